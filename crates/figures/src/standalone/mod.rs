//! A figure as a file that needs no browser.
//!
//! Drawing programs, slides and LaTeX know little CSS, so the style sheet is applied here, and each
//! element is written with plain attributes.

mod sheet;
mod style;

use crate::figure::Figure;
use crate::node::{Node, Px, escaped};
use sheet::{Element, StyleSheet};
use style::Style;

impl Figure {
    /// A file that stands alone, in the light theme. The caption becomes its description.
    pub fn to_svg(&self, caption: &str) -> String {
        let backdrop = Node::rect("backdrop", [0.0; 2], self.size);
        let nodes = [backdrop].into_iter().chain(self.nodes.iter().cloned());
        let drawing = styled(include_str!("../../figure.css"), Node::group("figure paper", nodes));
        let [width, height] = self.size.map(Px);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n<desc>{}</desc>\n{drawing}\n</svg>\n",
            escaped(&self.title),
            escaped(caption),
        )
    }
}

fn styled(css: &str, root: Node) -> String {
    let sheet = StyleSheet::parse(css);
    let mut path = vec![Element::ROOT];
    let style = Style::default().of_child(&Node::default(), &sheet.declarations_for(&path));
    flattened(&root, &sheet, &mut path, &style).iter().map(Node::to_string).collect()
}

/// What stands for a node in the file: nothing if it is invisible, and several for a row of
/// characters. `path` holds the node's ancestors.
fn flattened<'a>(
    node: &'a Node,
    sheet: &StyleSheet,
    path: &mut Vec<Element<'a>>,
    inherited: &Style,
) -> Vec<Node> {
    path.push(Element { tag: node.tag, classes: attribute(node, "class").unwrap_or_default() });
    let style = inherited.of_child(node, &sheet.declarations_for(path));
    let children = node.children.iter().flat_map(|child| flattened(child, sheet, path, &style));
    let children: Vec<Node> = children.collect();
    path.pop();

    let is_blank = if node.tag == "g" { children.is_empty() } else { !style.paints() };
    if is_blank || style.is_hidden() {
        return Vec::new();
    }
    let is_geometry = |name: &str| {
        !matches!(name, "class" | "dy") && !name.starts_with("data-") && !style::is_property(name)
    };
    let mut attributes = node.attributes.clone();
    attributes.retain(|(name, _)| is_geometry(name));
    attributes.extend(style.attributes_for(node.tag));
    let plain = Node { tag: node.tag, attributes, children, text: node.text.clone() };
    if node.tag != "text" {
        return vec![plain];
    }
    let drop = attribute(node, "dy").and_then(|dy| style.pixels(dy));
    one_for_each_position(&plain, drop.unwrap_or(0.0))
}

/// A text may list a position for each character, which few programs honour. Each is moved down by
/// `drop`.
fn one_for_each_position(text: &Node, drop: f64) -> Vec<Node> {
    let list = |name| attribute(text, name).unwrap_or("0").split_whitespace();
    let pieces: Vec<String> = match list("x").count() {
        1 => vec![text.text.clone()],
        _ => text.text.chars().map(String::from).collect(),
    };
    let mut unplaced = Node { text: String::new(), ..text.clone() };
    unplaced.attributes.retain(|(name, _)| !matches!(*name, "x" | "y"));
    let placed = |(piece, (x, y)): (String, (&str, &str))| {
        let y = y.parse().unwrap_or(0.0) + drop;
        Node { text: piece, ..unplaced.clone() }.with("x", x).with("y", Px(y))
    };
    pieces.into_iter().zip(list("x").zip(list("y"))).map(placed).collect()
}

fn attribute<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    node.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
}

#[cfg(test)]
mod tests;

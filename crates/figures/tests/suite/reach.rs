//! How far the marks of a drawing reach.

use qpuzzle_figures::Node;

const FONT_SIZE: f64 = 12.5;
/// In ems. Common fonts are no narrower, so a text that sticks out here does so on any screen.
const NARROW_CHARACTER: f64 = 0.45;
const DIGIT_HEIGHT: f64 = 0.7;

/// The outermost points of one mark.
pub struct Reach {
    pub mark: String,
    pub points: Vec<[f64; 2]>,
}

/// Of every mark in a node, whose parent has its origin at `origin`.
pub fn reaches(node: &Node, origin: [f64; 2]) -> Vec<Reach> {
    let origin = match attribute(node, "transform").strip_prefix("translate") {
        Some(shift) => moved(origin, points(shift)[0]),
        None => origin,
    };
    if node.tag == "g" {
        return node.children.iter().flat_map(|child| reaches(child, origin)).collect();
    }
    let points = corners(node).into_iter().map(|corner| moved(corner, origin)).collect();
    vec![Reach {
        mark: format!("{} {:?} {}", node.tag, attribute(node, "class"), node.text),
        points,
    }]
}

fn corners(node: &Node) -> Vec<[f64; 2]> {
    let first = |name| numbers(attribute(node, name))[0];
    match node.tag {
        "path" => points(attribute(node, "d")),
        "rect" => {
            let corner = [first("x"), first("y")];
            vec![corner, moved(corner, [first("width"), first("height")])]
        }
        "circle" => {
            let centre = [first("cx"), first("cy")];
            vec![moved(centre, [-first("r"); 2]), moved(centre, [first("r"); 2])]
        }
        "text" => corners_of_text(node),
        tag => panic!("the reach of a {tag} is not known"),
    }
}

fn corners_of_text(text: &Node) -> Vec<[f64; 2]> {
    let [xs, ys] = ["x", "y"].map(|name| numbers(attribute(text, name)));
    let anchors: Vec<[f64; 2]> = xs.into_iter().zip(ys).map(Into::into).collect();
    // Characters that are placed one by one stand inside the squares of a picture.
    let [anchor] = anchors[..] else { return anchors };
    let size = attribute(text, "font-size").parse().unwrap_or(FONT_SIZE);
    let width = NARROW_CHARACTER * size * text.text.chars().count() as f64;
    let half_height = DIGIT_HEIGHT * size / 2.0;
    let has_class = |name| attribute(text, "class").split(' ').any(|class| class == name);
    let start = match (has_class("start"), has_class("end")) {
        (true, _) => 0.0,
        (_, true) => -width,
        _ => -width / 2.0,
    };
    let is_upright = attribute(text, "transform").starts_with("rotate(-90");
    let placed = |[along, down]: [f64; 2]| {
        moved(anchor, if is_upright { [down, -along] } else { [along, down] })
    };
    vec![placed([start, -half_height]), placed([start + width, half_height])]
}

fn moved([x, y]: [f64; 2], [right, down]: [f64; 2]) -> [f64; 2] {
    [x + right, y + down]
}

fn attribute<'a>(node: &'a Node, name: &str) -> &'a str {
    node.attributes.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split([' ', 'M', 'L', '(', ')']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap()).collect()
}

fn points(text: &str) -> Vec<[f64; 2]> {
    numbers(text).as_chunks().0.to_vec()
}

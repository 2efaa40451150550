//! A figure's nodes as elements of the page.

use qpuzzle_figures::{Figure, Node};
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag, VText};

pub fn svg_of(node: Node) -> Html {
    let mut tag = VTag::new(node.tag);
    for (name, value) in node.attributes {
        tag.add_attribute(name, value);
    }
    if !node.text.is_empty() {
        tag.add_child(VText::new(node.text).into());
    } else if !node.children.is_empty() {
        let children = node.children.into_iter().map(svg_of).collect();
        tag.add_child(VList::with_children(children, None).into());
    }
    tag.into()
}

/// A small figure on its own, outside any card.
pub fn thumbnail(figure: Figure) -> Html {
    let [width, height] = figure.size.map(|side| side.to_string());
    let view_box = format!("0 0 {width} {height}");
    html! {
        <svg class="figure thumbnail" role="img" aria-label={figure.title} {width} {height} viewBox={view_box}>
            { for figure.nodes.into_iter().map(svg_of) }
        </svg>
    }
}

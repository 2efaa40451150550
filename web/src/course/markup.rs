//! A lesson's words as elements of the page. They are built one by one, and never parsed as HTML.

use qpuzzle_course::prose::{ATTRIBUTES, Element, Markup};
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag, VText};

pub fn prose(class: &'static str, markup: &[Markup]) -> Html {
    html! { <div class={classes!("prose", class)}>{ inline(markup) }</div> }
}

pub fn inline(markup: &[Markup]) -> Html {
    VList::with_children(markup.iter().map(node).collect(), None).into()
}

fn node(markup: &Markup) -> Html {
    match markup {
        Markup::Text(text) => VText::new(text.clone()).into(),
        Markup::Element(element) => tag_of(element).into(),
        Markup::Quote(_) | Markup::Box { .. } => Html::default(),
    }
}

fn tag_of(element: &Element) -> VTag {
    let mut tag = VTag::new(element.tag.clone());
    for attribute in &element.attributes {
        if let Some(name) = ATTRIBUTES.iter().find(|&&name| name == attribute.name) {
            tag.add_attribute(name, attribute.value.clone());
        }
    }
    if element.attributes.iter().any(|it| it.name == "href" && it.value.starts_with("http")) {
        tag.add_attribute("target", "_blank");
        tag.add_attribute("rel", "noopener noreferrer");
    }
    tag.add_child(inline(&element.children));
    tag
}

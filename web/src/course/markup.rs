//! A lesson's words as elements of the page. They are built one by one, and never parsed as HTML.

use qpuzzle_course::card::Input;
use qpuzzle_course::prose::{ATTRIBUTES, Element, Markup};
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag, VText};

pub fn prose(class: &'static str, markup: &[Markup]) -> Html {
    html! { <div class={classes!("prose", class)}>{ inline(markup) }</div> }
}

pub fn inline(markup: &[Markup]) -> Html {
    VList::with_children(markup.iter().map(node).collect(), None).into()
}

/// An answer as it is read, such as the label of a choice in place of its number.
pub fn spelled_answer(input: &Input, answer: &str) -> Html {
    match input {
        Input::Prediction => Html::default(),
        Input::Number | Input::Bar { .. } => answer.replace('-', "−").into(),
        Input::Choice(labels) => {
            let place = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            place.and_then(|place| labels.get(place)).map(|label| inline(label)).unwrap_or_default()
        }
        Input::Pieces | Input::Rules | Input::Penalty | Input::Circuit => {
            html! { <pre>{ answer.trim() }</pre> }
        }
    }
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
    // Leaving the page would lose any answers that the browser has refused to store.
    if element.tag == "a" {
        tag.add_attribute("target", "_blank");
        tag.add_attribute("rel", "noopener noreferrer");
    }
    tag.add_child(inline(&element.children));
    tag
}

//! A passage with its facts filled in by the solver.

use yew::prelude::*;

use super::content::Passage;
use crate::worker::requests::QuoteFacts;
use crate::worker::use_request;

#[derive(Properties, PartialEq)]
pub struct ProseProps {
    pub passage: &'static Passage,
}

#[component]
pub fn Prose(&ProseProps { passage }: &ProseProps) -> Html {
    let names: Vec<String> = passage.facts.iter().map(|fact| fact.name.into()).collect();
    let run = passage.run().ok().filter(|_| !names.is_empty());
    let quoted = use_request(run.map(|run| QuoteFacts { run, names }));
    let mut values = quoted.iter();
    let mut markup = String::new();
    for (place, piece) in passage.pieces.iter().enumerate() {
        markup += piece;
        if place < passage.facts.len() {
            let value = values.next().map_or("…", String::as_str);
            let escaped = value.replace('&', "&amp;").replace('<', "&lt;");
            markup += &format!(r#"<b class="fact">{escaped}</b>"#);
        }
    }
    html! {
        <div class="prose" aria-busy={quoted.is_running().to_string()}>
            { Html::from_html_unchecked(markup.into()) }
        </div>
    }
}

//! Content behind a summary. It costs nothing until it is first opened.

use yew::prelude::*;

pub fn fold(summary: &'static str, content: Html) -> Html {
    html! { <Fold {summary} {content} /> }
}

#[derive(Properties, PartialEq)]
struct FoldProps {
    summary: &'static str,
    content: Html,
}

#[component]
fn Fold(FoldProps { summary, content }: &FoldProps) -> Html {
    let was_opened = use_state_eq(|| false);
    let content = was_opened.then(|| content.clone());
    html! {
        <details ontoggle={move |_| was_opened.set(true)}>
            <summary>{ *summary }</summary>
            <div class="stack">{ content }</div>
        </details>
    }
}

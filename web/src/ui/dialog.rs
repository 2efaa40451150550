//! A modal dialog. The browser's own handles the focus and the Escape key.

use gloo::events::EventListener;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::buttons::button;

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), {
        let on_close = props.on_close.clone();
        move |node| {
            let dialog =
                node.cast::<HtmlDialogElement>().filter(|dialog| dialog.show_modal().is_ok());
            let listener = dialog
                .map(|dialog| EventListener::new(&dialog, "close", move |_| on_close.emit(())));
            move || drop(listener)
        }
    });
    let close = {
        let node = node.clone();
        Callback::from(move |_| {
            node.cast::<HtmlDialogElement>().into_iter().for_each(|dialog| dialog.close())
        })
    };
    html! {
        <dialog ref={node} aria-label={&props.title}>
            <div class="stack">
                <div class="row spread"><h2>{ &props.title }</h2>{ button("Close", close) }</div>
                { props.children.clone() }
            </div>
        </dialog>
    }
}

//! An address as a link, a QR code and a frame for a course page.

use gloo::utils::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::inviting_button;
use crate::worker::requests::DrawQrCode;
use crate::worker::use_request;

const ON_THIS_COMPUTER: &str = "This address is on your own computer, so a phone cannot open it. \
    Publish the site, or start “qpuzzle serve --host 0.0.0.0” and open it by this computer’s \
    network address.";
const NOT_HTTPS: &str = "This page is not on HTTPS, so it cannot be installed or reloaded offline. \
    An open tab keeps working if the network drops.";

#[derive(Properties, PartialEq)]
pub struct SharingProps {
    pub link: String,
    /// The same address, for a frame.
    pub embedded: String,
    /// What the link cannot hold.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Sharing(SharingProps { link, embedded, children }: &SharingProps) -> Html {
    let is_copied = use_state(|| false);
    let copy = {
        let link = link.clone();
        let is_copied = is_copied.setter();
        move |_| spawn_local(copy(link.clone(), is_copied.clone()))
    };
    let source = embedded.replace('&', "&amp;");
    let frame =
        format!(r#"<iframe src="{source}" title="qpuzzle" width="100%" height="720"></iframe>"#);
    html! {
        <>
            { copyable("Link", link.clone()) }
            // Without HTTPS there is no clipboard, and the link is copied by hand.
            if window().is_secure_context() {
                <div class="row">
                    { inviting_button("Copy link", copy.into()) }
                    <span aria-live="polite">{ is_copied.then_some("Link copied") }</span>
                </div>
            }
            { children.clone() }
            <QrCode link={link.clone()} />
            if let Some(warning) = host_warning() { <p class="warning">{ warning }</p> }
            { copyable("For a course page", frame) }
        </>
    }
}

async fn copy(link: String, is_copied: UseStateSetter<bool>) {
    let written = JsFuture::from(window().navigator().clipboard().write_text(&link)).await;
    is_copied.set(written.is_ok());
}

fn host_warning() -> Option<&'static str> {
    let host = window().location().hostname().unwrap_or_default();
    if host == "localhost" || host == "[::1]" || host.starts_with("127.") {
        Some(ON_THIS_COMPUTER)
    } else {
        (!window().is_secure_context()).then_some(NOT_HTTPS)
    }
}

fn copyable(label: &'static str, value: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! { <label class="field">{ label }<input readonly=true {value} {onfocus} /></label> }
}

#[derive(Properties, PartialEq)]
struct QrCodeProps {
    link: String,
}

#[component]
fn QrCode(QrCodeProps { link }: &QrCodeProps) -> Html {
    let drawing = use_request(Some(DrawQrCode { link: link.clone() }));
    if let Some(failure) = drawing.failure() {
        return html! { <p class="warning">{ failure.to_string() }</p> };
    }
    let Some(drawing) = drawing.first() else {
        // It holds the place, so that nothing jumps when the code arrives.
        return html! { <svg class="qr" aria-hidden="true" viewBox="0 0 1 1" /> };
    };
    let with_margin = format!("-4 -4 {0} {0}", drawing.side + 8);
    html! {
        <svg class="qr" role="img" aria-label="QR code of the link" viewBox={with_margin}>
            <path d={drawing.path.clone()} />
        </svg>
    }
}

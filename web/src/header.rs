//! The top bar: the two labs, the lessons, and the ways to share and present.

use gloo::utils::window;
use qpuzzle_core::Run;
use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::address;
use crate::app::use_lab;
use crate::lessons::{self, LESSONS};
use crate::mode::{Bookmark, Handout, Mode};
use crate::state::{Action, State};
use crate::ui::{Dialog, Same, button, toggle, use_keys};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub state: Same<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Lessons,
    Share,
}

#[component]
pub fn Header(Props { state }: &Props) -> Html {
    let mode = state.mode;
    let (lab, open, copied) = (use_lab(), use_state(|| None::<Open>), use_state(|| false));
    let set_mode = |new: Mode| lab.dispatch.reform(move |_: MouseEvent| Action::Present(new));
    let opener = |which: Option<Open>| {
        let open = open.setter();
        move || open.set(which)
    };
    use_keys({
        let dispatch = lab.dispatch.clone();
        move |key| {
            (key == "Escape" && mode.is_projected)
                .then(|| dispatch.emit(Action::Present(Mode { is_projected: false, ..mode })))
                .is_some()
        }
    });
    let shared = Mode { is_projected: false, is_embedded: false, ..mode };
    let copy = {
        let (state, copied, show_link) =
            (state.clone(), copied.setter(), opener(Some(Open::Share)));
        let show_link = std::rc::Rc::new(show_link);
        Callback::from(move |_| {
            let (state, copied, show_link) = (state.clone(), copied.clone(), show_link.clone());
            spawn_local(async move {
                // Without HTTPS there is no clipboard, so the link is shown to be copied by hand.
                match address::of(&state.linked(), shared)
                    .ok()
                    .filter(|_| window().is_secure_context())
                {
                    Some(link)
                        if JsFuture::from(window().navigator().clipboard().write_text(&link))
                            .await
                            .is_ok() =>
                    {
                        copied.set(true);
                        gloo::timers::future::TimeoutFuture::new(2000).await;
                        copied.set(false);
                    }
                    _ => show_link(),
                }
            });
        })
    };
    let is_tiling = lab.run.puzzle.as_tiling().is_some();
    let switch = |label: &str, preset: &'static str, is_current: bool| {
        let dispatch = lab.dispatch.clone();
        let choose = move |_| {
            Run::preset(preset)
                .filter(|_| !is_current)
                .into_iter()
                .for_each(|run| dispatch.emit(Action::Preset(Box::new(run))))
        };
        toggle(label, is_current, choose.into())
    };
    let start_lesson = |number: usize| {
        let (dispatch, close) = (lab.dispatch.clone(), opener(None));
        Callback::from(move |_: MouseEvent| {
            close();
            lessons::go_to(mode, &dispatch, Bookmark::start_of(number));
        })
    };
    let on_click = |act: Box<dyn Fn()>| Callback::from(move |_: MouseEvent| act());
    let close = opener(None);
    let on_close = Callback::from(move |()| close());
    html! {
        <header>
            <h1><img src="icon.svg" alt="" width="26" height="26" />{ "qpuzzle" }</h1>
            <nav class="segments" aria-label="Kind of puzzle">
                { switch("Sudoku", "4x4-2", !is_tiling) }
                { switch("Tiling", "5x8", is_tiling) }
            </nav>
            <div class="actions">
                { button("Lessons", on_click(Box::new(opener(Some(Open::Lessons))))) }
                <button type="button" onclick={copy}>{ "Copy link" }</button>
                { button("Share", on_click(Box::new(opener(Some(Open::Share))))) }
                <span class="wide-only">{ toggle("Projector", mode.is_projected, set_mode(Mode { is_projected: !mode.is_projected, ..mode })) }</span>
                <span class="toast" aria-live="polite">{ copied.then_some("Link copied") }</span>
            </div>
            if mode.is_embedded {
                <a class="leave" target="_blank" rel="noopener" href={address::of(&state.linked(), shared).unwrap_or_default()}>{ "Open in qpuzzle" }</a>
            }
            if *open == Some(Open::Lessons) {
                <Dialog title="Lessons" {on_close}>
                    <ol class="lessons">
                        for (number, lesson) in LESSONS.iter().enumerate() {
                            <li>
                                <button type="button" onclick={start_lesson(number)}>{ format!("{}. {}", number + 1, lesson.title) }</button>
                                for (label, handout) in [("Worksheet", Handout::Questions), ("Answer key", Handout::Key)] {
                                    <a target="_blank" href={Mode { lesson: Some(Bookmark::start_of(number)), handout: Some(handout), ..Mode::default() }.query()}>{ label }</a>
                                }
                            </li>
                        }
                    </ol>
                </Dialog>
            } else if *open == Some(Open::Share) {
                <Dialog title="Share this run" {on_close}>{ sharing(state, shared) }</Dialog>
            }
        </header>
    }
}

fn sharing(state: &State, mode: Mode) -> Html {
    let (link, embedded) = match (
        address::of(&state.linked(), mode),
        address::of(&state.linked(), Mode { is_embedded: true, ..mode }),
    ) {
        (Ok(link), Ok(embedded)) => (link, embedded.replace('&', "&amp;")),
        (Err(error), _) | (_, Err(error)) => {
            return html! { <p class="error" role="alert">{ error.to_string() }</p> };
        }
    };
    let host = window().location().hostname().unwrap_or_default();
    let is_local = host == "localhost" || host == "[::1]" || host.starts_with("127.");
    let select = Callback::from(|event: FocusEvent| {
        event.target_unchecked_into::<web_sys::HtmlInputElement>().select()
    });
    html! {
        <>
            { qr_code(&link) }
            if is_local {
                <p class="warning">{ "This address is on your own computer, so a phone cannot open it. Publish the site, or start “qpuzzle serve --host 0.0.0.0” and open it by this computer’s network address." }</p>
            } else if !window().is_secure_context() {
                <p class="warning">{ "This page is not on HTTPS, so it cannot be installed or reloaded offline. An open tab keeps working if the network drops." }</p>
            }
            <label class="field">{ "Link" }<input readonly=true value={link} onfocus={select.clone()} /></label>
            <label class="field">
                { "For a course page" }
                <input readonly=true onfocus={select} value={format!("<iframe src=\"{embedded}\" title=\"qpuzzle\" width=\"100%\" height=\"720\"></iframe>")} />
            </label>
        </>
    }
}

fn qr_code(link: &str) -> Html {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else {
        return html! { <p class="warning">{ "This link is too long for a QR code." }</p> };
    };
    let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let path: String = squares
        .filter(|&(x, y)| code.get_module(x, y))
        .map(|(x, y)| format!("M{x} {y}h1v1h-1z"))
        .collect();
    html! {
        <svg class="qr" role="img" aria-label="QR code of the link" viewBox={format!("-4 -4 {0} {0}", code.size() + 8)}>
            <path d={path} />
        </svg>
    }
}

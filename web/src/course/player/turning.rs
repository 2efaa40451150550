//! The buttons under a step, and the clicker's keys, which do the same.

use qpuzzle_course::card::Input;
use qpuzzle_course::progress::Settled;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::PlayerProps;
use super::marking::Marking;
use crate::course::sitting::Sitting;
use crate::ui::{button, icon_button, icons, maybe, use_keys};

/// A clicker scrolls a long step by this share of its room before it turns the page.
const PAGE_SHARE: f64 = 0.8;
/// Less than this out of sight is only padding.
const SLACK_PIXELS: i32 = 12;

/// What follows the last step.
#[derive(Clone, PartialEq)]
pub struct Ending {
    pub label: &'static str,
    pub act: Callback<()>,
}

#[derive(Properties, PartialEq)]
pub(super) struct TurningProps {
    pub player: PlayerProps,
    pub sitting: Option<Sitting>,
    pub marking: Marking,
    /// The box in which the step's words scroll.
    pub words: NodeRef,
}

/// Brings the last element that matches into sight.
pub(super) fn reveal_in(words: &Element, selector: &str) {
    let Ok(all) = words.query_selector_all(selector) else { return };
    let Some(last) = all.length().checked_sub(1).and_then(|last| all.get(last)) else { return };
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    wasm_bindgen::JsCast::unchecked_into::<Element>(last)
        .scroll_into_view_with_scroll_into_view_options(&options);
}

impl PlayerProps {
    fn settle(&self, step: usize, state: Settled) {
        self.notebook.change(&self.outline.steps[step], |attempt| attempt.state = state);
    }

    fn here(&self) -> usize {
        self.latest_step.emit(()).min(self.outline.steps.len() - 1)
    }

    /// Shows the open question's answer, or else goes on.
    fn go_forward(&self) {
        let step = self.here();
        if !self.script.is_homework() && self.notebook.latest().is_open(&self.outline.steps[step]) {
            self.settle(step, Settled::Shown);
        } else if step + 1 < self.outline.steps.len() {
            self.on_step.emit(step + 1);
        } else if let Some(ending) = &self.ending {
            ending.act.emit(());
        }
    }

    /// On a projector it first hides an answer that was shown too soon.
    fn go_back(&self) {
        let step = self.here();
        let is_shown = self.notebook.latest().at(&self.outline.steps[step]).state == Settled::Shown;
        match step.checked_sub(1) {
            _ if is_shown && self.mode.is_projected => self.settle(step, Settled::Open),
            Some(earlier) => self.on_step.emit(earlier),
            None => {}
        }
    }
}

/// Returns whether there was more to see.
fn scroll_on(words: &NodeRef) -> bool {
    let Some(words) = words.cast::<Element>() else { return false };
    let hidden = words.scroll_height() - words.client_height() - words.scroll_top();
    if hidden > SLACK_PIXELS {
        words.scroll_by_with_x_and_y(0.0, PAGE_SHARE * f64::from(words.client_height()));
    }
    hidden > SLACK_PIXELS
}

#[component]
pub(super) fn Turning(TurningProps { player, sitting, marking, words }: &TurningProps) -> Html {
    use_keys({
        let player = player.clone();
        let words = words.clone();
        move |key| {
            match key {
                // Elsewhere these keys scroll, and must not show a student the answer.
                _ if !player.mode.is_projected => return false,
                "PageDown" if scroll_on(&words) => {}
                "PageDown" => player.go_forward(),
                "PageUp" => player.go_back(),
                _ => return false,
            }
            true
        }
    });
    let pressing = |act: fn(&PlayerProps)| {
        let player = player.clone();
        Callback::from(move |_| act(&player))
    };
    let forward = pressing(PlayerProps::go_forward);
    let is_last = player.step + 1 == player.outline.steps.len();
    let is_open = !player.script.is_homework()
        && player.notebook.progress.is_open(&player.outline.steps[player.step]);
    let asked = sitting.as_ref().filter(|it| is_open && it.step == player.step);
    let question = asked.and_then(|sitting| sitting.card.question.as_ref());
    let has_hint =
        asked.zip(question).is_some_and(|(it, question)| it.attempt.hints < question.hints.len());
    let hint = asked
        .filter(|_| has_hint)
        .map(|it| button("Hint", it.changing(|_, attempt| attempt.hints += 1)));
    let is_marked = is_open && question.is_none_or(|question| question.input != Input::Prediction);
    let check = marking.check.filter_reform({
        let asked = asked.cloned();
        move |_| asked.clone()
    });
    // The main button stays one element, so that it keeps the focus from step to step.
    let (label, onclick) = match &player.ending {
        _ if is_marked => {
            ("Check", Some(Callback::from(move |event| check.emit(event).unwrap_or_default())))
        }
        _ if is_open => ("Show me", Some(forward.clone())),
        Some(ending) if is_last => (ending.label, Some(forward.clone())),
        _ => ("Next", (!is_last).then(|| forward.clone())),
    };
    let can_go_back = player.step > 0 || (player.mode.is_projected && player.is_answered(0));
    html! {
        <div class="row turning">
            { icon_button("Back", icons::BACK, can_go_back.then(|| pressing(PlayerProps::go_back))) }
            <button type="button" class="onward" aria-disabled={onclick.is_none().to_string()} {onclick}>
                { label }
            </button>
            { maybe(hint) }
            { maybe(is_marked.then(|| button("Show me", forward))) }
        </div>
    }
}

//! An open question's figure, in which a bar may be dragged to a guess.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::wording::numbers::significant;
use qpuzzle_course::Still;
use qpuzzle_course::card::{Input, Staged};
use qpuzzle_course::number::Typed;
use qpuzzle_figures::guess::{Guess, TRACK_ENDS};
use qpuzzle_figures::{Figure, Sheet, picture};
use web_sys::Element;
use yew::prelude::*;

use crate::course::sitting::Sitting;
use crate::stage::{Draw, Drawable, Drawing};
use crate::ui::{alert, is_within, maybe, thumbnail};
use crate::worker::requests::DrawStill;
use crate::worker::use_request;

const THUMBNAIL_SIDE: f64 = 150.0;

#[derive(Properties, PartialEq)]
pub(super) struct StillFigureProps {
    pub staged: Staged,
    pub sitting: Sitting,
}

struct Guessed {
    still: Rc<Still>,
    guess: Option<Guess>,
}

impl Drawable for Guessed {
    fn figure(&self, sheet: Sheet) -> Option<Figure> {
        Some(self.still.figure(sheet, self.guess))
    }
}

impl Guessed {
    fn into_draw(self) -> Draw {
        let mut hasher = DefaultHasher::new();
        Rc::as_ptr(&self.still).hash(&mut hasher);
        self.guess
            .map(|guess| (guess.is_marked, guess.amplitude.map(f64::to_bits)))
            .hash(&mut hasher);
        Draw { fingerprint: hasher.finish(), subject: Rc::new(self) }
    }
}

#[component]
pub(super) fn StillFigure(StillFigureProps { staged, sitting }: &StillFigureProps) -> Html {
    let frame = use_node_ref();
    let is_dragging = use_mut_ref(|| false);
    let replies = use_request(Some(DrawStill(staged.clone())));
    let guess = match sitting.card.question.as_ref().map(|question| &question.input) {
        Some(&Input::Bar { is_marked }) if sitting.card.answer.is_none() => {
            let amplitude = Typed::likeliest(&sitting.answer()).map(|typed| typed.value);
            Some(Guess { is_marked, amplitude, prompt: "drag me" })
        }
        _ => None,
    };
    let drag = sitting.writer().filter_reform({
        let frame = frame.clone();
        move |event: PointerEvent| {
            let frame = frame.cast::<Element>()?;
            if event.type_() == "pointerdown" {
                is_dragging.replace(is_within(&event, ".guess-track"));
                // The figure is drawn anew as the bar moves, so the frame holds the pointer.
                is_dragging.borrow().then(|| frame.set_pointer_capture(event.pointer_id()));
            }
            let is_held = *is_dragging.borrow() && event.buttons() != 0;
            is_held
                .then(|| amplitude_at(&frame, &event))?
                .map(|amplitude| significant(amplitude, 3))
        }
    });
    let drag = guess.map(|_| Callback::from(move |event| drag.emit(event).unwrap_or_default()));
    let still = replies.first();
    let is_puzzle = still.as_ref().is_some_and(|still| still.is_puzzle());
    // Unsolved, the other kinds are only a row of unknown bits.
    let has_picture =
        matches!(staged.run.puzzle, Puzzle::Sudoku(_) | Puzzle::Tiling(_) | Puzzle::Graph(_));
    let puzzle = (has_picture && still.is_some() && !is_puzzle).then(|| {
        let picture = picture::unsolved(&staged.run.puzzle, THUMBNAIL_SIDE);
        html! { <div class="beside">{ thumbnail(picture) }</div> }
    });
    let drawing =
        still.map(|still| html! { <Drawing draw={Guessed { still, guess }.into_draw()} /> });
    let class = classes!(
        guess.map(|_| "guessing"),
        is_puzzle.then_some("of-puzzle"),
        // A graph needs room for its labels.
        (is_puzzle && matches!(staged.run.puzzle, Puzzle::Graph(_))).then_some("of-graph")
    );
    html! {
        <>
            <figure
                ref={frame}
                data-stage=""
                {class}
                aria-label="The question’s figure"
                aria-busy={replies.is_running().to_string()}
                onpointerdown={drag.clone()}
                onpointermove={drag}
            >
                { alert(replies.failure()) }
                <div class="content">{ maybe(drawing) }</div>
            </figure>
            { maybe(puzzle) }
        </>
    }
}

/// To the nearest hundredth.
fn amplitude_at(frame: &Element, event: &PointerEvent) -> Option<f64> {
    let track = frame.query_selector(".guess-track").ok()??;
    let [lowest, highest] = TRACK_ENDS.map(|name| track.get_attribute(name)?.parse::<f64>().ok());
    let area = track.get_bounding_client_rect();
    let share = ((area.bottom() - f64::from(event.client_y())) / area.height()).clamp(0.0, 1.0);
    let amplitude = lowest? + share * (highest? - lowest?);
    Some((100.0 * amplitude).round() / 100.0)
}

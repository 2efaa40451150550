//! The tab in which the user writes an oracle: its text beside its circuit, checked at each change.

mod bench;
mod controls;
mod editor;
mod edits;
mod text_box;

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::check::{Inspection, Verdict};
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::wording::check::verdict_key;
use qpuzzle_figures::workshop::Workshop;
use qpuzzle_figures::{Caption, Figure, Pick, Sheet};
use yew::prelude::*;

use super::latest::use_latest;
use crate::lab::{Lab, use_lab};
use crate::stage::{Draw, Drawable, Stage};
use crate::state::{Action, Exhibit};
use crate::ui::{Same, button, inviting_button, maybe};
use crate::worker::requests::Inspect;
use crate::worker::{restart_controls, use_request};
use bench::Bench;
use controls::Console;
use editor::Editor;

const PURPOSE: &str = "An oracle is a circuit that flips the sign of each solution, and changes \
                       nothing else. Type its gates, or choose one and tap a wire.";

#[component]
pub fn WorkshopView() -> Html {
    let lab = use_lab();
    let bench: Rc<RefCell<Bench>> = use_mut_ref(Bench::default);
    let redraw = use_force_update();
    // A phone has room for only one of the two.
    let shows_text = use_state(|| false);
    let replies =
        use_request(Some(Inspect { run: (*lab.run).clone(), input: lab.selection.state }));
    let fresh = replies.first();
    let latest = use_latest(fresh.clone(), &lab.run).filter(|_| replies.failure().is_none());
    // A statement that is half typed does not take the drawing away.
    let drawn = use_latest(fresh.clone().filter(|it| !it.wires.is_empty()), &lab.run);
    use_exhibit(&lab, fresh.clone());

    let is_current = fresh.as_ref().zip(drawn.as_ref()).is_some_and(|(a, b)| Rc::ptr_eq(a, b));
    let console =
        drawn.map(|inspection| Console { lab: lab.clone(), bench, inspection, is_current, redraw });
    let template = || Some(Arc::from(latest.as_ref()?.template.as_deref()?));
    let text = lab.run.get(&ORACLE_TEXT).or_else(template);
    let is_unreadable =
        latest.as_ref().is_some_and(|it| it.faulty_line.is_some() || it.wires.is_empty());
    let class = classes!(
        "workshop",
        (*shows_text || console.is_none()).then_some("as-text"),
        is_unreadable.then_some("stale"),
        lab.run.get(&ORACLE_TEXT).is_none().then_some("untouched")
    );
    let switch = {
        let shows_text = shows_text.clone();
        button(
            if *shows_text { "Drawing" } else { "Text" },
            (move |_| shows_text.set(!*shows_text)).into(),
        )
    };
    let can_run = !is_unreadable
        && !lab.state.mode.is_in_lesson
        && !latest.as_ref().is_some_and(|it| it.is_whole);
    let run_it = text.clone().filter(|_| can_run).map(|text| {
        let latest = lab.latest.clone();
        let run = move |_| {
            Action::RunCircuit(latest.emit(()).run().get(&ORACLE_TEXT).unwrap_or(text.clone()))
        };
        inviting_button("Run Grover with it", lab.dispatch.reform(run))
    });
    let stepped_line = console.as_ref().and_then(Console::stepped_line);
    let editor = html! { <Editor {text} inspection={latest.clone().map(Same)} {stepped_line} /> };
    // A lesson gives its verdict when the student asks, since the reason may be its answer.
    let is_verdict_held = lab.state.mode.is_in_lesson;
    let judged = latest.as_deref().filter(|it| !is_verdict_held || it.faulty_line.is_some());
    let verdict = judged.map(|it| verdict_key(it.verdict));
    html! {
        <div {class} data-verdict={verdict} aria-busy={replies.is_running().to_string()}>
            <Stage
                caption={caption(judged)}
                may_caption_scroll=true
                draw={console.as_ref().map(Sketch::of)}
                on_pick={console.as_ref().map(picker)}
                page={editor}
            >
                { maybe(console.as_ref().map(Console::palette)) }
                { maybe(console.as_ref().map(Console::stepper)) }
                <span class="switch">{ switch }</span>
                { maybe(run_it) }
                { maybe(restart_controls(&replies.control)) }
            </Stage>
        </div>
    }
}

/// Puts the followed input on the puzzle, once the inspection of this very run has come.
#[hook]
fn use_exhibit(lab: &Lab, fresh: Option<Rc<Inspection>>) {
    let Lab { run, dispatch, .. } = lab.clone();
    use_effect_with(fresh.map(Same), move |fresh| {
        if let Some(inspection) = fresh.as_ref().filter(|it| it.faulty_line.is_none()) {
            let exhibit = inspection
                .followed
                .as_ref()
                .map(|it| Exhibit { run: run.0, example: it.example.clone() });
            dispatch.emit(Action::Exhibit(exhibit));
        }
    });
}

fn caption(inspection: Option<&Inspection>) -> Caption {
    let Some(inspection) = inspection else {
        return Caption::new("Write your own oracle", PURPOSE);
    };
    match inspection.faulty_line {
        Some(line) => {
            Caption::new(&inspection.headline, format!("Mend line {line} of the text first."))
        }
        None if inspection.template.is_some() && inspection.verdict != Verdict::Correct => {
            Caption::new("Write your own oracle", PURPOSE)
        }
        None => Caption::new(&inspection.headline, &inspection.explanation),
    }
}

fn picker(console: &Console) -> Callback<Pick> {
    let tap = console.working(|wire: u64, bench, circuit| bench.tap(wire as usize, circuit));
    let step = console.stepping(|gate: u64, _| gate as usize + 1);
    let follow = console.following();
    Callback::from(move |pick| match pick {
        Pick::Wire(wire) => tap.emit(wire),
        Pick::Gate(gate) => step.emit(gate),
        Pick::State(input) => follow.emit(input),
        _ => {}
    })
}

struct Sketch {
    inspection: Rc<Inspection>,
    bench: Bench,
}

impl Sketch {
    fn of(console: &Console) -> Draw {
        let sketch =
            Self { inspection: console.inspection.clone(), bench: console.bench.borrow().clone() };
        let mut hasher = DefaultHasher::new();
        (Rc::as_ptr(&sketch.inspection), sketch.bench.step, sketch.bench.prompt())
            .hash(&mut hasher);
        sketch.bench.controls.iter().for_each(|control| control.qubit.hash(&mut hasher));
        Draw { fingerprint: hasher.finish(), subject: Rc::new(sketch) }
    }
}

impl Drawable for Sketch {
    fn figure(&self, sheet: Sheet) -> Option<Figure> {
        let Self { inspection, bench } = self;
        let done = bench.done(inspection);
        let prompt = bench.prompt();
        Some(Workshop { inspection, done, controls: &bench.controls, prompt }.draw(sheet))
    }
}

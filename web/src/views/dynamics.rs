//! Exact quantum annealing and QAOA.

use qpuzzle_core::dynamics::{Landscape, Method, Qaoa};
use qpuzzle_core::words::{percent, significant};
use qpuzzle_core::{Mixer, Outcome, Run, Setting};
use qpuzzle_figures::{Pick, dynamics};
use yew::prelude::*;

use super::parts::{StepProps, draw_from, notes};
use crate::lab::use_lab;
use crate::ui::{Draw, FigureCard, button, note};
use crate::worker::requests::{ScanLevels, Solve};
use crate::worker::{Patience, Replies, use_task, use_tasks};

const TIMES: [f64; 8] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// Past this many variables, the extra runs behind a curve wait to be asked for.
const QUICK_VARIABLES: usize = 13;
const ABOUT_THE_GAP: &str = "With several solutions, as many levels end at energy 0, and mixing \
    among them does no harm. The gap that matters reaches from the lowest level to the first that \
    ends on a non-solution.";
const ABOUT_MIXERS: &str = "The no-overlap mixer starts from the empty board and visits only \
    boards on which nothing overlaps. It pays for that with wider gates.";

fn qaoa_of(outcome: &Outcome) -> Option<&Qaoa> {
    if let Method::Qaoa(qaoa) = &outcome.dynamics()?.method { Some(qaoa) } else { None }
}

#[component]
pub fn DynamicsView(props: &StepProps) -> Html {
    let lab = use_lab();
    let moment = props.step as usize;
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::dynamics) else {
        return Html::default();
    };
    let now = &report.moments[moment];
    let is_anneal = matches!(report.method, Method::Anneal { .. });
    let states = draw_from(&lab, Outcome::dynamics, moment, move |sheet, puzzle, report| {
        dynamics::likeliest(sheet, puzzle, report, moment)
    });
    let when = if is_anneal {
        format!("At s = {:.3}", now.position)
    } else {
        format!("After layer {moment}")
    };
    let narration = format!(
        "{when}, the chance of a solution is {} and the mean energy is {}.",
        percent(now.success),
        significant(now.mean_energy, 4)
    );
    let shaded = draw_from(&lab, Outcome::dynamics, moment, move |sheet, puzzle, report| {
        dynamics::shaded(sheet, puzzle, report, moment)
    });
    let flow = draw_from(&lab, Outcome::dynamics, moment, move |sheet, _, report| {
        dynamics::flow(sheet, report, moment)
    });
    html! {
        <>
            <FigureCard class="full lead" draw={states}>
                <p class="narration">{ narration }</p>
            </FigureCard>
            { shaded.card("half") }
            { flow.card("half spoiler") }
            if is_anneal { <Annealing step={props.step} /> } else { <Tuning /> }
            { draw_from(&lab, Outcome::dynamics, (), dynamics::counts).card("full spoiler") }
            { notes([report.method_note()].into_iter().chain(is_anneal.then(|| ABOUT_THE_GAP.into()))) }
        </>
    }
}

/// Runs extra jobs at once on a small puzzle. On a large one it gives a button to start and stop them.
#[hook]
fn use_extra_runs(runs: Vec<Run>, label: &'static str) -> (Replies<Outcome>, Html) {
    let lab = use_lab();
    let asked = use_state(|| None::<Vec<Run>>);
    let is_quick = lab
        .outcome
        .as_deref()
        .and_then(Outcome::dynamics)
        .is_some_and(|report| report.variables.count() <= QUICK_VARIABLES);
    let is_asked = asked.as_ref() == Some(&runs);
    let request = (is_quick || is_asked).then(|| Solve { runs: runs.clone() });
    let replies = use_tasks(request.into_iter().collect(), Patience::given(is_asked));
    let control = match replies.is_running() {
        _ if !is_asked && (!is_quick || replies.is_stopped()) => {
            button(label, (move |_| asked.set(Some(runs.clone()))).into())
        }
        true if is_asked => button("Working… cancel", replies.stopper()),
        _ => Html::default(),
    };
    (replies, html! { <div class="row small">{ control }</div> })
}

#[component]
fn Annealing(props: &StepProps) -> Html {
    let lab = use_lab();
    let timeless = lab.run.with([Setting::AnnealTime(0.0), Setting::Seed(0), Setting::Shots(1)]);
    let spectrum = use_task(Some(ScanLevels(timeless.clone())));
    let (curve, control) = use_extra_runs(
        TIMES.map(|time| timeless.with([Setting::AnnealTime(time)])).into(),
        "Work out the curve",
    );
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::dynamics) else {
        return Html::default();
    };
    let s = report.moments[props.step as usize].position;
    let chances: Vec<f64> =
        curve.iter().filter_map(|outcome| Some(outcome.dynamics()?.last().success)).collect();
    let chosen = [
        if let Method::Anneal { time, .. } = report.method { time } else { 0.0 },
        report.last().success,
    ];
    let inputs: Vec<u64> = chances.iter().chain(&chosen).map(|value| value.to_bits()).collect();
    let draw =
        Draw::new(inputs, move |sheet| dynamics::against_time(sheet, &TIMES, &chances, chosen));
    let levels = spectrum.first().map(|levels| {
        let inputs = (std::rc::Rc::as_ptr(&levels), s.to_bits());
        Draw::new(inputs, move |sheet| dynamics::levels(sheet, &levels, s))
    });
    let excuse = spectrum.failure().map_or("Working them out…".into(), ToString::to_string);
    html! {
        <>
            if let Some(levels) = levels {
                { levels.card("half") }
            } else {
                <div class="card half"><h3>{ "Energy levels" }</h3>{ note(&excuse) }</div>
            }
            <FigureCard class="half spoiler" {draw}>{ control }</FigureCard>
        </>
    }
}

#[component]
fn Tuning() -> Html {
    let lab = use_lab();
    let own = lab.run.settings.mixer;
    let other = if own == Mixer::Standard { Mixer::NoOverlap } else { Mixer::Standard };
    let rival = lab.run.with([
        Setting::Mixer(other),
        Setting::Gammas(Vec::new()),
        Setting::Betas(Vec::new()),
        Setting::Seed(0),
    ]);
    let (replies, control) = use_extra_runs(vec![rival], "Try the other mixer too");
    let Some(qaoa) = lab.outcome.as_deref().and_then(qaoa_of) else { return Html::default() };
    let theirs =
        replies.iter().find_map(qaoa_of).map(|qaoa| qaoa.depths.clone()).unwrap_or_default();
    let depths = draw_from(
        &lab,
        qaoa_of,
        theirs.iter().map(|d| d.success.to_bits()).collect::<Vec<_>>(),
        move |sheet, _, qaoa| {
            dynamics::against_depth(sheet, &[(own.label(), &qaoa.depths), (other.label(), &theirs)])
        },
    );
    let landscape = qaoa.landscape.clone();
    let on_pick = lab.setter(move |pick| {
        let Pick::Angles(square) = pick else { return Vec::new() };
        let angles = landscape
            .angles([square as usize % Landscape::SIDE, square as usize / Landscape::SIDE]);
        let [gamma, beta] =
            angles.map(|angle| vec![significant(angle, 4).parse().unwrap_or(angle)]);
        vec![Setting::Gammas(gamma), Setting::Betas(beta)]
    });
    let list = |angles: &[f64]| {
        angles.iter().map(|&angle| significant(angle, 3)).collect::<Vec<_>>().join(", ")
    };
    let angles = format!("Now γ = {} and β = {}.", list(&qaoa.gammas), list(&qaoa.betas));
    let map = draw_from(&lab, qaoa_of, (), |sheet, _, qaoa| dynamics::landscape(sheet, qaoa));
    let descent = draw_from(&lab, qaoa_of, (), |sheet, _, qaoa| dynamics::descent(sheet, qaoa));
    html! {
        <>
            <FigureCard class="half" draw={map} {on_pick}>
                { note(&format!("Click to try one layer there. {angles}")) }
            </FigureCard>
            <FigureCard class="half" draw={depths}>{ note(ABOUT_MIXERS) }{ control }</FigureCard>
            if qaoa.path.len() > 1 { { descent.card("full") } }
        </>
    }
}

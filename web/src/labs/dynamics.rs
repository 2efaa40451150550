//! Exact quantum annealing and QAOA.

use qpuzzle_core::dynamics::{Landscape, Method, Qaoa};
use qpuzzle_core::words::{percent, significant};
use qpuzzle_core::{Mixer, Outcome, Setting};
use qpuzzle_figures::{Pick, dynamics};
use yew::prelude::*;

use super::sampling::Props;
use super::{draw_from, notes};
use crate::app::use_lab;
use crate::ui::{Draw, FigureView, button};
use crate::worker::{Message, Replies, Request, use_task, use_tasks};

const TIMES: [f64; 8] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// Past this many variables, the extra runs behind a curve wait to be asked for.
const QUICK_VARIABLES: usize = 13;

fn qaoa_of(outcome: &Outcome) -> Option<&Qaoa> {
    if let Method::Qaoa(qaoa) = &outcome.dynamics()?.method { Some(qaoa) } else { None }
}

#[component]
pub fn DynamicsLab(props: &Props) -> Html {
    let (lab, moment) = (use_lab(), props.step as usize);
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::dynamics) else {
        return Html::default();
    };
    let (now, is_anneal) =
        (&report.moments[moment], matches!(report.method, Method::Anneal { .. }));
    let states = draw_from(&lab, Outcome::dynamics, moment, move |sheet, puzzle, report| {
        dynamics::likeliest(sheet, puzzle, report, moment)
    });
    let when = if is_anneal {
        format!("At s = {:.3}", now.position)
    } else {
        format!("After layer {moment}")
    };
    let gap = "With several solutions, as many levels end at energy 0, and mixing among them does no harm. \
               The gap that matters reaches from the lowest level to the first that ends on a non-solution.";
    html! {
        <>
            <FigureView class="full lead" draw={states}>
                <p class="narration">{ format!("{when}, the chance of a solution is {} and the mean energy is {}.", percent(now.success), significant(now.mean_energy, 4)) }</p>
            </FigureView>
            { draw_from(&lab, Outcome::dynamics, moment, move |sheet, puzzle, report| dynamics::shaded(sheet, puzzle, report, moment)).card("half") }
            { draw_from(&lab, Outcome::dynamics, moment, move |sheet, _, report| dynamics::flow(sheet, report, moment)).card("half spoiler") }
            if is_anneal { <Annealing step={props.step} /> } else { <Tuning /> }
            { draw_from(&lab, Outcome::dynamics, (), dynamics::counts).card("full spoiler") }
            { notes([report.method_note()].into_iter().chain(is_anneal.then(|| gap.into()))) }
        </>
    }
}

/// Runs extra jobs at once on a small puzzle. On a large one it gives a button to start and stop them.
#[hook]
fn use_extra_runs(request: Request, label: &'static str) -> (Replies, Html) {
    let (lab, asked) = (use_lab(), use_state(|| None::<Request>));
    let is_quick = lab
        .outcome
        .as_deref()
        .and_then(Outcome::dynamics)
        .is_some_and(|report| report.variables.count() <= QUICK_VARIABLES);
    let is_asked = asked.as_ref() == Some(&request);
    let (replies, stop) =
        use_tasks((is_quick || is_asked).then(|| request.clone()).into_iter().collect(), is_asked);
    let control = match replies.is_running() {
        _ if !is_asked && (!is_quick || replies.is_stopped()) => {
            button(label, (move |_| asked.set(Some(request.clone()))).into())
        }
        true if is_asked => button("Working… cancel", stop.reform(|_| ())),
        _ => Html::default(),
    };
    (replies, html! { <div class="row small">{ control }</div> })
}

fn outcomes(replies: &Replies) -> impl Iterator<Item = &Outcome> {
    replies.iter().filter_map(|message| {
        if let Message::Outcome(outcome) = message { Some(&**outcome) } else { None }
    })
}

#[component]
fn Annealing(props: &Props) -> Html {
    let lab = use_lab();
    let timeless = lab.run.with([Setting::AnnealTime(0.0), Setting::Seed(0), Setting::Shots(1)]);
    let spectrum = use_task(Some(Request::Levels(timeless.clone())));
    let (curve, control) = use_extra_runs(
        Request::Solve(TIMES.map(|time| timeless.with([Setting::AnnealTime(time)])).into()),
        "Work out the curve",
    );
    let Some(report) = lab.outcome.as_deref().and_then(Outcome::dynamics) else {
        return Html::default();
    };
    let s = report.moments[props.step as usize].position;
    let chances: Vec<f64> =
        outcomes(&curve).filter_map(|outcome| Some(outcome.dynamics()?.last().success)).collect();
    let chosen = [
        if let Method::Anneal { time, .. } = report.method { time } else { 0.0 },
        report.last().success,
    ];
    let inputs = (chances.iter().chain(&chosen).map(|value| value.to_bits()).collect::<Vec<_>>(),);
    html! {
        <>
            if let Some(message) = spectrum.messages.first().cloned() {
                { Draw::new((std::rc::Rc::as_ptr(&message), s.to_bits()), move |sheet| match &*message {
                    Message::Levels(levels) => dynamics::levels(sheet, levels, s),
                    _ => Default::default(),
                }).card("half") }
            } else {
                <div class="card half"><h3>{ "Energy levels" }</h3><p class="note">{ spectrum.error.map_or("Working them out…".into(), |error| error.to_string()) }</p></div>
            }
            <FigureView class="half spoiler" draw={Draw::new(inputs, move |sheet| dynamics::against_time(sheet, &TIMES, &chances, chosen))}>{ control }</FigureView>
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
    let (replies, control) = use_extra_runs(Request::Solve(vec![rival]), "Try the other mixer too");
    let Some(qaoa) = lab.outcome.as_deref().and_then(qaoa_of) else { return Html::default() };
    let theirs =
        outcomes(&replies).find_map(qaoa_of).map(|qaoa| qaoa.depths.clone()).unwrap_or_default();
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
    html! {
        <>
            <FigureView class="half" draw={draw_from(&lab, qaoa_of, (), |sheet, _, qaoa| dynamics::landscape(sheet, qaoa))} {on_pick}>
                <p class="note">{ format!("Click to try one layer there. Now γ = {} and β = {}.", list(&qaoa.gammas), list(&qaoa.betas)) }</p>
            </FigureView>
            <FigureView class="half" draw={depths}>
                <p class="note">{ "The no-overlap mixer starts from the empty board and visits only boards on which nothing overlaps. It pays for that with wider gates." }</p>
                { control }
            </FigureView>
            if qaoa.path.len() > 1 { { draw_from(&lab, qaoa_of, (), |sheet, _, qaoa| dynamics::descent(sheet, qaoa)).card("full") } }
        </>
    }
}

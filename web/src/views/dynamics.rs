//! A state that evolves under the QUBO's energy: an exact anneal, or QAOA.

use qpuzzle_core::Outcome;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::methods::qaoa::{BETAS, GAMMAS, MIXER};
use qpuzzle_core::solve::report::dynamics::{DynamicsReport, Landscape, Qaoa};
use qpuzzle_core::wording::notes::of_dynamics;
use qpuzzle_core::wording::numbers::significant;
use qpuzzle_figures::Pick;
use yew::prelude::*;

use super::parts::{StepProps, notes};
use super::plot::{Caption, Plot, caption_of};
use super::sweeping::{Start, Sweeping, use_sweep};
use crate::lab::{Lab, use_lab};
use crate::ui::{button, note};

/// Past this many bits, the extra runs behind a curve wait to be asked for.
const QUICK_BITS: usize = 13;

#[component]
pub fn DynamicsView(&StepProps { step }: &StepProps) -> Html {
    let lab = use_lab();
    let report = lab.outcome.as_deref().and_then(Outcome::dynamics);
    let is_quick = report.is_some_and(|report| report.legend.count() <= QUICK_BITS);
    let start = if is_quick { Start::AtOnce } else { Start::WhenAsked };
    let spectrum = use_sweep(FigureId::Spectrum, Start::AtOnce);
    let times = use_sweep(FigureId::SuccessAgainstTime, start);
    let depths = use_sweep(FigureId::SuccessAgainstDepth, start);
    let Some(report) = report else { return Html::default() };

    let position = f64::from(step);
    let has_spectrum = lab.setup.method.has_figure(FigureId::Spectrum);
    let mut small_print = vec![of_dynamics(report)];
    small_print.extend(has_spectrum.then(|| caption_of(&lab, FigureId::Spectrum)));
    html! {
        <>
            <Plot
                figure={FigureId::Likeliest}
                class="full lead"
                caption={Caption::Narration}
                {position}
            />
            <Plot figure={FigureId::Marginals} class="half" {position} />
            <Plot figure={FigureId::Flow} class="half spoiler" {position} />
            if has_spectrum { { levels(spectrum, position) } }
            <Plot
                figure={FigureId::SuccessAgainstTime}
                class="half spoiler"
                points={times.points.clone()}
            >
                { sweep_button(&times, start, "Work out the curve") }
            </Plot>
            { report.qaoa().map(|qaoa| landscape(&lab, qaoa)) }
            <Plot
                figure={FigureId::SuccessAgainstDepth}
                class="half"
                caption={Caption::Note}
                points={depths.points.clone()}
            >
                if lab.setup.offers(&MIXER.declaration) {
                    { sweep_button(&depths, start, "Try the other mixer too") }
                }
            </Plot>
            if was_tuned(report) { <Plot figure={FigureId::Descent} class="full" /> }
            <Plot figure={FigureId::DynamicsShots} class="full spoiler" />
            { notes(small_print) }
        </>
    }
}

fn was_tuned(report: &DynamicsReport) -> bool {
    report.qaoa().is_some_and(|qaoa| qaoa.path.len() > 1)
}

fn levels(spectrum: Sweeping, position: f64) -> Html {
    if spectrum.points.is_empty() {
        let excuse = spectrum.replies.failure().map(ToString::to_string);
        let excuse = excuse.as_deref().unwrap_or("Working them out…");
        return html! { <div class="card half"><h3>{ "Energy levels" }</h3>{ note(excuse) }</div> };
    }
    html! { <Plot figure={FigureId::Spectrum} class="half" {position} points={spectrum.points} /> }
}

/// Starts or stops a sweep that has not run by itself.
fn sweep_button(sweeping: &Sweeping, start: Start, label: &str) -> Html {
    let Sweeping { replies, was_asked, ask, .. } = sweeping;
    html! {
        <div class="row small">
            if *was_asked && replies.is_running() {
                { button("Working… cancel", replies.stopper()) }
            } else if replies.is_stopped() || (!was_asked && start == Start::WhenAsked) {
                { button(label, ask.clone()) }
            }
        </div>
    }
}

fn landscape(lab: &Lab, qaoa: &Qaoa) -> Html {
    let grid = qaoa.landscape.clone();
    let on_pick = lab.setter(move |pick| {
        let Pick::Angles(square) = pick else { return Vec::new() };
        let square = square as usize;
        let angles = grid.angles([square % Landscape::SIDE, square / Landscape::SIDE]);
        let [gamma, beta] = angles.map(|angle| significant(angle, 4).parse().unwrap_or(angle));
        vec![GAMMAS.to(vec![gamma]), BETAS.to(vec![beta])]
    });
    let [gammas, betas] = [&qaoa.gammas, &qaoa.betas].map(|angles| {
        angles.iter().map(|&angle| significant(angle, 3)).collect::<Vec<_>>().join(", ")
    });
    html! {
        <Plot figure={FigureId::Landscape} class="half" {on_pick}>
            { note(&format!("Click to try one layer there. Now γ = {gammas} and β = {betas}.")) }
        </Plot>
    }
}

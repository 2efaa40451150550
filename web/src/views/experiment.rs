//! The tiling paper's experiment: a hundred seeded runs, over several workers.

use qpuzzle_core::Run;
use qpuzzle_core::experiment::{Trial, to_csv};
use qpuzzle_core::settings::{SEED, VIEW, View, solver};
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::methods::exact;
use qpuzzle_core::solve::model::{WEIGHT_A, WEIGHT_B};
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::SPLIT;
use qpuzzle_core::sweep::{BATCH_RUNS, Part, Sweep, trials_in};
use qpuzzle_figures::picture;
use yew::prelude::*;

use super::parts::notes;
use super::plot::{Caption, Plot, caption_of};
use super::scoreboard::{scoreboard, tally};
use super::sweeping::{Start, use_sweep};
use crate::lab::{Lab, use_lab};
use crate::state::Action;
use crate::ui::files::save_text;
use crate::ui::{alert, button, inviting_button, note, table, thumbnail};
use crate::worker::requests::PerformSweep;
use crate::worker::use_request;

const GALLERY_SIZE: usize = 6;
/// The exact search does the same each time, so a few runs are enough to time it.
const CONTROL_PART: Part = Part { number: 0, of: 20 };
const ABOUT_THE_PAPER: &str = "The paper’s 48 and 51 of 100 are within each other’s intervals, so \
    they show no effect of the chip; in both, qbsolv also ran a classical tabu search on the whole \
    problem. Times here count failed runs too, and leave out building the model.";

#[component]
pub fn ExperimentView() -> Html {
    let lab = use_lab();
    let batch = use_sweep(FigureId::FinalEnergies, Start::WhenAsked);
    let control = use_request(batch.was_asked.then(|| PerformSweep {
        sweep: Sweep::Batch,
        run: lab.run.with([solver(&exact::METHOD)]),
        part: CONTROL_PART,
    }));
    let trials = trials_in(batch.points.all(), 0);
    let control = trials_in(control.iter().flatten(), 0);
    let scores = scoreboard(batch.was_asked.then_some(&trials[..]), &control);
    let points = batch.points.clone();
    let save = move |_| save_text("runs.csv", &to_csv(&trials_in(points.all(), 0)));
    let repeat = papers_repeater(&lab, &batch.ask_for);
    let is_running = batch.replies.is_running();
    let is_over = batch.was_asked && !is_running;
    let start_label = format!("Run these settings {BATCH_RUNS} times");
    let has_weights = [&WEIGHT_A, &WEIGHT_B].iter().all(|it| lab.setup.offers(&it.declaration));
    let has_sweep = has_weights && lab.setup.method.has_figure(FigureId::WeightRatio);
    html! {
        <>
            <div class="card full">
                <div class="row">
                    if is_running {
                        <progress
                            aria-label="Runs finished"
                            max={BATCH_RUNS.to_string()}
                            value={trials.len().to_string()}
                        />
                        { button("Cancel", batch.replies.stopper()) }
                    } else {
                        { inviting_button(&start_label, batch.ask) }
                        { button("Repeat the paper’s experiment", repeat) }
                        if !trials.is_empty() { { button("Save as CSV", save.into()) } }
                    }
                </div>
                { table("Results of the experiment", &scores) }
                <p aria-live="polite">{ is_over.then(|| tally(&trials)) }</p>
                { alert(batch.replies.failure()) }
            </div>
            if !trials.is_empty() {
                <Plot figure={FigureId::FinalEnergies} class="half" points={batch.points} />
                <div class="card half">{ galleries(&lab, &trials) }</div>
            }
            if has_sweep { <WeightSweep /> }
            { notes(vec![ABOUT_THE_PAPER.into()]) }
        </>
    }
}

fn papers_repeater(lab: &Lab, ask_for: &Callback<Run>) -> Callback<MouseEvent> {
    let lab = lab.clone();
    ask_for.reform(move |_| {
        let changes =
            [SPLIT.to(Some(Splitting::Qbsolv)), SEED.to(lab.run.seed()), VIEW.to(View::Experiment)];
        let run = Run::preset("5x8").expect("the paper’s board is a preset").with(changes);
        lab.dispatch.emit(Action::Open(Box::new(run.clone())));
        run
    })
}

fn galleries(lab: &Lab, trials: &[Trial]) -> Html {
    if trials.iter().any(|trial| trial.has_objective) {
        return gallery(lab, "Some answers", trials, |_| true);
    }
    let is_helped = |trial: &Trial| trial.is_valid() && !trial.is_own();
    html! {
        <>
            { gallery(lab, "Right answers", trials, Trial::is_own) }
            if trials.iter().any(is_helped) {
                { gallery(lab, "Right only with classical help", trials, is_helped) }
            }
            { gallery(lab, "Wrong answers", trials, |trial| !trial.is_valid()) }
        </>
    }
}

fn gallery(lab: &Lab, title: &str, trials: &[Trial], belongs: fn(&Trial) -> bool) -> Html {
    let replay_button = |trial: &Trial| {
        let answer = trial.answer.as_ref().filter(|_| belongs(trial))?;
        Some(html! {
            <button
                type="button"
                aria-label={format!("Replay seed {}", trial.seed)}
                title="Replay this run"
                onclick={lab.opener(lab.run.with([SEED.to(trial.seed)]))}
            >
                { thumbnail(picture::thumbnail(&lab.run.puzzle, answer, 120.0)) }
            </button>
        })
    };
    let shown: Vec<Html> = trials.iter().filter_map(replay_button).take(GALLERY_SIZE).collect();
    html! {
        <>
            <h3>{ title }</h3>
            <div class="row gallery" role="group" aria-label={title.to_owned()}>
                if shown.is_empty() { { note("None.") } } else { { for shown } }
            </div>
        </>
    }
}

#[component]
fn WeightSweep() -> Html {
    let lab = use_lab();
    let figure = FigureId::WeightRatio;
    let ratios = use_sweep(figure, Start::WhenAsked);
    if !ratios.was_asked {
        let caption = note(&caption_of(&lab, figure));
        return html! {
            <div class="card full">
                <div class="row">{ button("Sweep A / B", ratios.ask) }{ caption }</div>
            </div>
        };
    }
    let replies = &ratios.replies;
    let aside = html! { if replies.is_running() { { button("Cancel", replies.stopper()) } } };
    html! {
        <Plot {figure} class="full" caption={Caption::Note} {aside} points={ratios.points.clone()}>
            { alert(replies.failure()) }
        </Plot>
    }
}

//! An experiment: a hundred seeded runs, over several workers.

use qpuzzle_core::experiment::{Trial, to_csv};
use qpuzzle_core::settings::{SEED, VIEW, View, solver};
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::methods::exact;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::SPLIT;
use qpuzzle_core::sweep::{BATCH_RUNS, Part, Sweep, trials_in};
use qpuzzle_core::wording::papers;
use qpuzzle_core::{Preset, Run};
use qpuzzle_figures::{Caption, picture};
use yew::prelude::*;

use super::scoreboard::{scoreboard, tally};
use super::sweeping::{dealt, use_sweep};
use crate::lab::{Lab, use_clock, use_lab};
use crate::stage::{Plot, Stage};
use crate::state::Action;
use crate::ui::files::save_text;
use crate::ui::{button, note, table, thumbnail};
use crate::worker::requests::PerformSweep;
use crate::worker::{Phase, Start, errand_controls, start_study, use_study};

const GALLERY_SIZE: usize = 6;
/// The exact search does the same each time, so a few runs are enough to time it.
const CONTROL_PART: Part = Part { number: 0, of: 20 };
const PAPERS_BOARD: &str = "5x8";
const PURPOSE: &str = "One run may be lucky. An experiment repeats these settings with a hundred \
    seeds, and counts how often they succeed.";
const ABOUT_THE_PAPER: &str = "Its 48 and 51 successes are within each other’s intervals, so they \
    show no effect of the chip; in both, the program qbsolv also ran a classical tabu search on the \
    whole problem.";
const ABOUT_TIMES: &str = "Times count failed runs too, and any guessing that a run is compared \
    with. They leave out building the model.";

#[component]
pub fn ExperimentView() -> Html {
    let lab = use_lab();
    let batch = use_sweep(Some(Sweep::Batch), Start::WhenAsked);
    let phase = batch.control.phase;
    let has_begun = phase != Phase::NotStarted;
    // It waits for the batch, so that the two are not timed while they share the processor.
    let has_ended = has_begun && phase != Phase::Running;
    // With an objective, each run already says what the exact search has proved.
    let has_control = has_ended && lab.run.puzzle.problem().scoring().is_none();
    let control = has_control.then(|| control_of(&lab.run));
    let control = use_study(control.into_iter().collect(), Start::AtOnce);
    let is_papers_board = *use_memo(lab.run.clone(), |run| {
        Preset::of(run).is_some_and(|preset| preset.name.starts_with(PAPERS_BOARD))
    });
    let trials = trials_in(batch.points.all(), 0);
    let control = trials_in(control.iter().flatten(), 0);
    let scores = scoreboard(has_begun.then_some(&trials[..]), &control, is_papers_board);
    let page = html! {
        <>
            if is_papers_board { <p>{ papers::TILING }</p> }
            if !scores.rows.is_empty() { { table("Results of the experiment", &scores) } }
            if is_papers_board { { note(ABOUT_THE_PAPER) } } else { { note(papers::TILING) } }
            if !trials.is_empty() { { galleries(&lab, &trials) }{ note(ABOUT_TIMES) } }
        </>
    };
    let has_tally = phase != Phase::Running && !trials.is_empty();
    let caption =
        Caption::new("A hundred runs", if has_tally { tally(&trials) } else { PURPOSE.into() });
    let plot = Plot {
        points: batch.points.clone(),
        ..Plot::new(FigureId::FinalEnergies, &lab, use_clock())
    };
    let draw = (!trials.is_empty()).then(|| plot.into_draw());
    let save = move |_| save_text("runs.csv", &to_csv(&trials_in(batch.points.all(), 0)));
    let start_label = format!("Run these settings {BATCH_RUNS} times");
    let done = trials.len() as f64 / f64::from(BATCH_RUNS);
    html! {
        <div class="passing stacked">
            <Stage {caption} {draw} {page}>
                { errand_controls(&batch.control, &start_label, Some(done)) }
                if has_tally { { button("Save as CSV", save.into()) } }
                if phase != Phase::Running { { button("Repeat the paper’s experiment", papers_repeater(&lab)) } }
            </Stage>
        </div>
    }
}

fn control_of(run: &Run) -> PerformSweep {
    let run = Run::new(run.puzzle.clone()).with([solver(&exact::METHOD)]);
    PerformSweep { sweep: Sweep::Batch, run, part: CONTROL_PART }
}

fn papers_repeater(lab: &Lab) -> Callback<MouseEvent> {
    let seed = lab.run.seed();
    lab.dispatch.reform(move |_| {
        let changes = [SPLIT.to(Some(Splitting::Qbsolv)), SEED.to(seed)];
        let run = Run::preset(PAPERS_BOARD).expect("the paper’s board is a preset").with(changes);
        start_study(dealt(Sweep::Batch, &run));
        Action::Open(Box::new(run.with([VIEW.to(View::Experiment)])))
    })
}

fn replayer(lab: &Lab, seed: u64) -> Callback<MouseEvent> {
    let dispatch = lab.dispatch.clone();
    Callback::from(move |_| {
        dispatch.emit(Action::Set(vec![SEED.to(seed)]));
        dispatch.emit(Action::Show(View::Run));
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
                onclick={replayer(lab, trial.seed)}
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

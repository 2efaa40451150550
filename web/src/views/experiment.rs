//! The tiling paper's experiment: a hundred seeded runs, over several workers.

use std::rc::Rc;

use qpuzzle_core::experiment::{self, Summary, Trial, confidence_interval, seed_of};
use qpuzzle_core::words::{count, duration, percent, significant};
use qpuzzle_core::{Run, Setting, Solver, SplitKind, View};
use qpuzzle_figures::{Table, picture, sampling};
use yew::prelude::*;

use super::parts::notes;
use crate::lab::{Lab, use_lab};
use crate::state::Action;
use crate::ui::files::save_text;
use crate::ui::{Draw, FigureCard, alert, button, inviting_button, note, table, thumbnail};
use crate::worker::requests::{Batch, BatchTrial, RunTrials};
use crate::worker::{Patience, Replies, use_task, use_tasks};

const RUNS: u32 = 100;
const RATIOS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SWEEP_RUNS: u32 = 30;
const GALLERY: usize = 6;
const COLUMNS: &[&str] = &["Source", "Valid", "95% interval", "Time a solution", "Sub-problems"];
const ABOUT_THE_PAPER: &str = "The paper’s 48 and 51 of 100 are within each other’s intervals, so \
    they show no effect of the chip; in both, qbsolv also ran a classical tabu search on the whole \
    problem. Times here count failed runs too, and leave out building the model.";

/// Deals each run's seeds out to as many workers as the device can keep busy.
fn dealt(runs: &[Run], count: u32) -> Vec<RunTrials> {
    let workers = (gloo::utils::window().navigator().hardware_concurrency() as u32).clamp(1, 6);
    let share = |worker: u32, run: &Run| {
        let numbers = (worker..count).step_by(workers as usize);
        Batch { run: run.clone(), seeds: numbers.map(|n| seed_of(run.settings.seed, n)).collect() }
    };
    (0..workers)
        .map(|worker| RunTrials { batches: runs.iter().map(|run| share(worker, run)).collect() })
        .collect()
}

fn trials_of(replies: &Replies<Vec<BatchTrial>>, batch: usize) -> Vec<Trial> {
    let of_batch = replies.iter().flatten().filter(|each| each.batch == batch);
    let mut trials: Vec<Trial> = of_batch.map(|each| each.trial.clone()).collect();
    tiny_sort::stable::sort_by_key(&mut trials, |trial| trial.seed);
    trials
}

fn row(name: &str, trials: &[Trial]) -> Vec<String> {
    let summary = Summary::of(trials);
    let [low, high] = confidence_interval(summary.valid, summary.runs)
        .map(|share| format!("{:.0}", 100.0 * share));
    vec![
        name.into(),
        format!("{} of {}", summary.valid, summary.runs),
        format!("{low} to {high}%"),
        summary.seconds_per_solution.map_or("–".into(), duration),
        summary.subproblems_per_solution.map_or("–".into(), |mean| significant(mean, 3)),
    ]
}

fn papers_rows() -> [Vec<String>; 2] {
    [
        ("The paper, qbsolv on 5x8", 48, "1.62 s a run", "–"),
        ("The paper, 2000Q on 5x8", 51, "436 s a run", "297"),
    ]
    .map(|(name, valid, time, subproblems)| {
        let [low, high] =
            confidence_interval(valid, 100).map(|share| format!("{:.0}", 100.0 * share));
        vec![
            name.into(),
            format!("{valid} of 100"),
            format!("{low} to {high}%"),
            time.into(),
            subproblems.into(),
        ]
    })
}

#[component]
pub fn ExperimentView() -> Html {
    let lab = use_lab();
    let started = use_state(|| None::<Run>);
    let is_started = started.as_ref() == Some(&*lab.run);
    let requests =
        if is_started { dealt(std::slice::from_ref(&lab.run), RUNS) } else { Vec::new() };
    let replies = use_tasks(requests, Patience::Unlimited);
    let exact = lab.run.with([Setting::Solver(Some(Solver::Exact))]);
    let control = use_task(
        is_started.then(|| RunTrials { batches: vec![Batch { run: exact, seeds: vec![0; 5] }] }),
    );
    let start = Callback::from(move |run: Run| {
        // Clearing it first lets a run that was stopped start again.
        started.set(None);
        let started = started.clone();
        gloo::timers::callback::Timeout::new(0, move || started.set(Some(run))).forget();
    });
    let papers = Run::preset("5x8").map(|run| {
        run.with([Setting::Split(Some(SplitKind::Qbsolv)), Setting::Seed(lab.run.settings.seed)])
    });
    let repeat = {
        let dispatch = lab.dispatch.clone();
        let start = start.clone();
        move |_| {
            papers.iter().for_each(|run| {
                dispatch.emit(Action::Open(Box::new(run.with([Setting::View(View::Experiment)]))));
                start.emit(run.clone());
            });
        }
    };
    let trials = Rc::new(trials_of(&replies, 0));
    let mut rows = Vec::new();
    if is_started {
        let mut exact = row("Exact search, the control", &trials_of(&control, 0));
        exact[2] = "–".into();
        rows.extend([row("These runs", &trials), exact]);
    }
    rows.extend(papers_rows());
    let own = (*lab.run).clone();
    let run_own = start.reform(move |_| own.clone());
    let saved = trials.clone();
    let save = move |_| save_text("runs.csv", &experiment::to_csv(&saved));
    let drawn = trials.clone();
    let energies =
        Draw::new((lab.run.id(), trials.len()), move |sheet| sampling::energies(sheet, &drawn));
    html! {
        <>
            <div class="card full">
                <div class="row">
                    if replies.is_running() {
                        <progress
                            aria-label="Runs finished"
                            max={RUNS.to_string()}
                            value={trials.len().to_string()}
                        />
                        { button("Cancel", replies.stopper()) }
                    } else {
                        { inviting_button(&format!("Run these settings {RUNS} times"), run_own) }
                        { button("Repeat the paper’s experiment", repeat.into()) }
                        if !trials.is_empty() { { button("Save as CSV", save.into()) } }
                    }
                </div>
                { table("Results of the experiment", &Table::new(COLUMNS, rows)) }
                <p aria-live="polite">
                    { (is_started && !replies.is_running()).then(|| tally(&trials)) }
                </p>
                { alert(replies.failure()) }
            </div>
            if !trials.is_empty() {
                { energies.card("half") }
                <div class="card half">
                    { gallery(&lab, "Right answers", &trials, true) }
                    { gallery(&lab, "Wrong answers", &trials, false) }
                </div>
            }
            <Sweep />
            { notes([ABOUT_THE_PAPER.into()]) }
        </>
    }
}

fn tally(trials: &[Trial]) -> String {
    let summary = Summary::of(trials);
    let share = percent(summary.valid as f64 / summary.runs.max(1) as f64);
    format!(
        "{share} of {} were valid, with {}.",
        count(summary.runs, "run"),
        count(experiment::distinct(trials), "distinct answer")
    )
}

fn gallery(lab: &Lab, title: &str, trials: &[Trial], valid: bool) -> Html {
    let shown: Vec<_> = trials
        .iter()
        .filter(|trial| trial.is_valid() == valid)
        .filter_map(|trial| Some((trial.seed, trial.answer.as_ref()?)))
        .take(GALLERY)
        .collect();
    html! {
        <>
            <h3>{ title }</h3>
            <div class="row gallery">
                if shown.is_empty() { <p class="note">{ "None." }</p> }
                for (seed, answer) in shown {
                    <button
                        type="button"
                        aria-label={format!("Replay seed {seed}")}
                        title="Replay this run"
                        onclick={lab.opener(lab.run.with([Setting::Seed(seed)]))}
                    >
                        { thumbnail(picture::thumbnail(&lab.run.puzzle, answer, 120.0)) }
                    </button>
                }
            </div>
        </>
    }
}

#[component]
fn Sweep() -> Html {
    let lab = use_lab();
    let started = use_state(|| None::<Run>);
    // With the usual budget nearly every run succeeds, and the ratio would not show.
    let (budget, unit) =
        if lab.run.split() == SplitKind::None { (5000, "step") } else { (20, "round") };
    let budget = lab.run.settings.max_steps.unwrap_or(budget);
    let runs = RATIOS.map(|ratio| {
        lab.run.with([
            Setting::WeightA(ratio),
            Setting::WeightB(1.0),
            Setting::MaxSteps(Some(budget)),
        ])
    });
    let is_started = started.as_ref() == Some(&*lab.run);
    let requests = if is_started { dealt(&runs, SWEEP_RUNS) } else { Vec::new() };
    let replies = use_tasks(requests, Patience::Unlimited);
    let tallies: Vec<[usize; 2]> = (0..RATIOS.len())
        .map(|batch| Summary::of(&trials_of(&replies, batch)))
        .map(|summary| [summary.valid, summary.runs])
        .collect();
    let own = (*lab.run).clone();
    let start = move |_| started.set(Some(own.clone()));
    let caption =
        note(&format!("{SWEEP_RUNS} runs at each ratio, each given {}.", count(budget, unit)));
    let draw =
        Draw::new(tallies.clone(), move |sheet| sampling::weight_sweep(sheet, &RATIOS, &tallies));
    html! {
        if is_started {
            <FigureCard class="full" {draw}>
                <div class="row spread small">
                    { caption }
                    if replies.is_running() { { button("Cancel", replies.stopper()) } }
                </div>
                { alert(replies.failure()) }
            </FigureCard>
        } else {
            <div class="card full">
                <div class="row">{ button("Sweep A / B", start.into()) }{ caption }</div>
            </div>
        }
    }
}

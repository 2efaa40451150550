//! The solver's card: the few settings that matter most, with the rest folded away.

use qpuzzle_core::grover::GroverReport;
use qpuzzle_core::words::grouped;
use qpuzzle_core::{
    Nature, OracleKind, Outcome, Puzzle, Run, Schedule, Setting, Solver, SplitKind,
};
use yew::prelude::*;

use super::exports::Exports;
use super::setting::{Control, control, sliding};
use crate::lab::{Lab, use_lab};
use crate::seed::random_seed;
use crate::ui::{Choice, Select, button, checkbox, fold, note, slider};

const FAULT_LIMITS: &str = "These simulate the faulty circuit itself. Dirty scratch qubits and \
    readout error work up to 20 qubits in all, gate noise up to 15.";
pub const WEIGHTS: &[f64] = &[0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0];
const TIMES: &[f64] = &[0.1, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0];
const LAYERS: &[f64] = &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0];
const GATE_NOISE: &[f64] = &[0.0, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05];
const READOUT_ERROR: &[f64] = &[0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];

#[component]
pub fn SolverChoice() -> Html {
    let lab = use_lab();
    let natures = [Nature::SimulatedQuantum, Nature::Classical, Nature::Hardware];
    let choices: Vec<_> = natures
        .iter()
        .flat_map(|&nature| Solver::ALL.iter().filter(move |solver| solver.nature() == nature))
        .map(|solver| Choice::new(solver.key(), solver.label()).under(solver.nature().label()))
        .collect();
    let on_change = lab.setter(|key: String| Setting::parse("solver", &key).into_iter().collect());
    let value = lab.run.solver().key();
    html! { <div class="choice"><Select label="Solver" {value} {choices} {on_change} /></div> }
}

#[component]
pub fn SolverPanel() -> Html {
    let lab = use_lab();
    let run = &*lab.run;
    let solver = run.solver();
    // The last report stays while the next is made, so that a slider keeps its range under the hand.
    let kept = use_mut_ref(|| None);
    if lab.outcome.is_some() {
        kept.replace(lab.outcome.clone());
    }
    let kept = kept.borrow();
    let report = kept.as_deref().and_then(Outcome::grover);
    let is_tiling = run.puzzle.as_tiling().is_some();
    let except: &[&str] = if is_tiling { &[] } else { &["region"] };
    html! {
        <section class="card solver" aria-label="Solver settings">
            <h2 class="unseen">{ "Settings" }</h2>
            if solver == Solver::Grover { { iterations(&lab, report) } }
            if solver == Solver::Adiabatic { { sliding("anneal-time", "Anneal time T", TIMES) } }
            if solver == Solver::Qaoa { { layers(&lab) }{ control("mixer", "Mixer") } }
            if solver.uses_qubo() && is_tiling { { control("model", "Model") } }
            if solver.can_split() { <Control setting="split" label="Splitting" {except} /> }
            if run.split() == SplitKind::Qbsolv {
                { control("no-whole-tabu", "Turn off the whole-problem tabu") }
                { control("no-sub-solver", "Turn off the sub-solver") }
            }
            <div class="stack setup">
                if solver == Solver::Grover { { fold("Break it", faults(&lab, report)) } }
                { fold("More settings", more(&lab)) }
                if solver != Solver::Exact { { fold("Export", html! { <Exports /> }) } }
            </div>
        </section>
    }
}

fn iterations(lab: &Lab, report: Option<&GroverReport>) -> Html {
    let settings = &lab.run.settings;
    let report = report.filter(|_| settings.schedule == Schedule::Known);
    let choice = report.map(|report| {
        let peak = report.recommended;
        let k = settings.iterations.unwrap_or(peak);
        let shown =
            format!("k = {}{}", grouped(k), if k == peak { ", the first peak" } else { "" });
        let last = GroverReport::curve_end(peak).min(2_000_000).max(k);
        let set = lab.setter(move |k| vec![Setting::Iterations(Some(k).filter(|&k| k != peak))]);
        slider("Iterations", shown, k, last, set)
    });
    html! {
        <>
            { choice }
            <div class="setup">{ control("schedule", "How k is chosen") }</div>
        </>
    }
}

fn layers(lab: &Lab) -> Html {
    if lab.run.settings.gammas.is_empty() && lab.run.settings.betas.is_empty() {
        return sliding("layers", "Layers", LAYERS);
    }
    let optimise = lab.setter(|_| vec![Setting::Gammas(Vec::new()), Setting::Betas(Vec::new())]);
    html! {
        <div class="row">
            <span class="note">{ "The angles are set by hand." }</span>
            { button("Optimise them", optimise) }
        </div>
    }
}

fn faults(lab: &Lab, report: Option<&GroverReport>) -> Html {
    let settings = &lab.run.settings;
    let peak = report.map_or(0, |report| report.recommended);
    let too_many = lab.setter(move |on: bool| {
        vec![
            Setting::Iterations(on.then_some((2 * peak).max(1))),
            Setting::Schedule(Schedule::Known),
        ]
    });
    let dirty = lab.setter(|on| {
        vec![Setting::Oracle(if on { OracleKind::NoUncompute } else { OracleKind::Compiled })]
    });
    let rules = report
        .iter()
        .flat_map(|report| (1..).zip(&report.oracle.rules))
        .map(|(n, rule)| Choice::numbered(n, &format!("{n}. {}", rule.name)));
    let choices: Vec<_> = rules.collect();
    let value = settings.skip_rule.map(|n| n.to_string()).unwrap_or_default();
    let skip = lab.setter(|number: String| vec![Setting::SkipRule(number.parse().ok())]);
    let is_harmless = settings.skip_rule.is_some()
        && report.is_some_and(|report| report.marked == report.solutions);
    let elsewhere = Run::preset("4x4-2").map(|run| run.with([Setting::SkipRule(Some(1))]));
    let is_papers = matches!(&lab.run.puzzle, Puzzle::Sudoku(grid) if grid.to_line() == "....");
    html! {
        <>
            { checkbox("Too many iterations", settings.iterations.is_some_and(|k| k > peak), too_many) }
            if is_papers {
                { control("oracle", "Oracle") }
            } else {
                { checkbox("No uncomputation", settings.oracle == OracleKind::NoUncompute, dirty) }
            }
            <Select label="Leave out a rule" {value} blank="None" {choices} on_change={skip} />
            if let Some(run) = elsewhere.filter(|_| is_harmless) {
                <div class="row">{ button("Show a puzzle where a rule matters", lab.opener(run)) }</div>
            }
            { sliding("gate-noise", "Gate noise", GATE_NOISE) }
            { sliding("readout-error", "Readout error", READOUT_ERROR) }
            { note(FAULT_LIMITS) }
        </>
    }
}

fn more(lab: &Lab) -> Html {
    let run = &*lab.run;
    let solver = run.solver();
    let is_sudoku = matches!(run.puzzle, Puzzle::Sudoku(_));
    let controls = [
        (solver == Solver::Grover, "iterations", "Iterations, exactly"),
        (solver.uses_oracle() && is_sudoku, "encoding", "Encoding"),
        (solver == Solver::Grover, "full-state", "Full state, with no shortcut"),
        (solver == Solver::Qaoa, "gammas", "Angles γ, with commas"),
        (solver == Solver::Qaoa, "betas", "Angles β, with commas"),
        (solver.nature() == Nature::SimulatedQuantum, "shots", "Shots"),
        (
            run.split() != SplitKind::None || solver.uses_chip(),
            "sub-size",
            "Variables in a sub-problem",
        ),
        (solver == Solver::VirtualQpu, "chip", "Chip"),
        (solver == Solver::VirtualQpu, "chip-size", "Chip size"),
        (solver == Solver::Dwave, "chain-strength", "Chain strength, × the usual formula"),
        (solver.uses_chip(), "reads", "Reads in a job"),
        (solver.uses_qubo(), "weight-a", "Weight A"),
        (solver.uses_qubo(), "weight-b", "Weight B"),
        (solver.is_local_sampler(), "max-steps", "Give up after this many steps"),
        (true, "seed", "Seed"),
    ];
    let offered = controls.into_iter().filter(|(applies, ..)| *applies);
    html! {
        <>
            { for offered.map(|(_, setting, label)| control(setting, label)) }
            <div class="row">{ button("New seed", lab.setter(|_| vec![Setting::Seed(random_seed())])) }</div>
        </>
    }
}

//! Time is honest: a step shows only what has happened by then.
//!
//! An outcome is given another future, and all that is shown of its present must stay the same.
//! An axis may be scaled for the whole run, so later steps are put in another order, not dropped.

use qpuzzle_core::settings::SEED;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::grover::Simulation;
use qpuzzle_core::solve::{Tally, amplify};
use qpuzzle_core::{Outcome, Run, Status};
use qpuzzle_figures::{Gauge, Portrait, Scene, Selection, Sheet, Showing, registry};

use super::cases::{Pair, examples, pairs, taken};
use super::splits::split_forms;

const SHEET: Sheet = Sheet { width: 730.0, height: 430.0, with_table: true };

fn scene<'a>(run: &'a Run, outcome: &'a Outcome, selection: &'a Selection) -> Scene<'a> {
    let position = outcome.last_step().into();
    Scene { run, outcome: Some(outcome), position, hides_future: false, selection, points: &[] }
}

fn reverse_after<T>(items: &mut [T], now: usize) {
    items.get_mut(now + 1..).unwrap_or_default().reverse();
}

fn other_shots(counts: &[Tally]) -> Vec<Tally> {
    let shots = counts.iter().map(|tally| tally.shots).sum();
    vec![Tally { outcome: 0, shots }]
}

fn with_another_future(mut outcome: Outcome, step: u32) -> Outcome {
    let now = step as usize;
    outcome.status = Status::NotFound;
    outcome.answer = None;
    match &mut outcome.detail {
        Detail::None => {}
        Detail::Exact { moves } => *moves += 1000,
        Detail::Grover(report) => {
            report.counts = other_shots(&report.counts);
            match &mut report.simulation {
                Simulation::FullState(heights) => reverse_after(heights, now / 2),
                Simulation::GateByGate { frames, read } => {
                    reverse_after(frames, now);
                    read.reverse();
                }
                Simulation::Shortcut => {}
            }
        }
        Detail::Rounds(report) => {
            let now = report.moment(step);
            report.rounds.truncate(now.round + 1);
            let last = report.rounds[now.round].tries.last_mut().filter(|_| !now.is_measured);
            if let Some(last) = last {
                last.attempt.state ^= 1;
                last.attempt.is_valid ^= true;
                last.value += 1000.0;
            }
        }
        Detail::Dynamics(report) => {
            report.counts = other_shots(&report.counts);
            let positions: Vec<f64> = report.moments.iter().map(|it| it.position).collect();
            reverse_after(&mut report.moments, now);
            report.moments.iter_mut().zip(positions).for_each(|(it, at)| it.position = at);
        }
        Detail::Sampled(report) => {
            report.lowest = None;
            report.spent = None;
            report.control = None;
            report.replay.iter_mut().for_each(|replay| reverse_after(&mut replay.frames, now));
        }
    }
    outcome
}

fn assert_honest(pair: &Pair) {
    let outcome = pair.outcome();
    let selection = Selection::default();
    let before_end = outcome.last_step().saturating_sub(1);
    for step in [0, 1, before_end / 2, before_end].map(|step| step.min(before_end)) {
        let ended = scene(&pair.run, &outcome, &selection);
        let real = Scene { position: step.into(), hides_future: true, ..ended };
        let changed = with_another_future(outcome.clone(), step);
        let other = Scene { outcome: Some(&changed), ..real };
        let place = format!("step {step} of {pair}");
        assert!(real.shot().is_none() && real.next_solved_shot().is_none(), "{place}");
        assert_eq!(Portrait::of(&real), Portrait::of(&other), "{place}");
        assert_eq!(Gauge::of(&real), Gauge::of(&other), "{place}");
        for listing in registry::of_method(pair.method) {
            let name = listing.name;
            assert_eq!(listing.caption(&real), listing.caption(&other), "{name} at {place}");
            assert!(listing.draw(SHEET, &real) == listing.draw(SHEET, &other), "{name} at {place}");
        }
    }
}

#[test]
fn no_step_of_any_pair_gives_away_what_follows() {
    taken(pairs(&examples())).iter().for_each(assert_honest);
}

#[test]
fn nor_does_a_split_with_a_quantum_sub_solver() {
    split_forms().iter().for_each(assert_honest);
}

#[test]
fn nor_does_a_search_that_is_simulated_in_full_or_gate_by_gate() {
    let in_full = Run::preset("4x4-2").unwrap().with([amplify::FULL_STATE.to(true)]);
    for run in [in_full, Run::preset("paper-circuit").unwrap()] {
        assert_honest(&Pair { method: run.method(), run });
    }
}

#[test]
fn before_the_oracle_has_run_no_bar_stands_out() {
    let amplitudes = |text: &str| {
        let run = Run::new(text.parse().unwrap());
        let outcome = run.solve().unwrap();
        let selection = Selection::default();
        let start =
            Scene { position: 0.0, hides_future: true, ..scene(&run, &outcome, &selection) };
        let listing = registry::of_method(run.method()).find(|it| it.name == "amplitudes");
        listing.unwrap().draw(SHEET, &start).unwrap().nodes
    };
    assert!(amplitudes("marked: 101") == amplitudes("marked: 010"));
}

#[test]
fn before_the_first_round_no_try_is_drawn() {
    let start = |seed: u64| {
        let text = "rule: exactly 1 of a, b, c, d, e, f\nmaximise: a + 2b";
        let mut run = Run::new(text.parse().unwrap()).with([SEED.to(seed)]);
        run.set("solver", "grover").unwrap();
        let outcome = run.solve().unwrap();
        let selection = Selection::default();
        let start =
            Scene { position: 0.0, hides_future: true, ..scene(&run, &outcome, &selection) };
        let listing = registry::of_method(run.method()).find(|it| it.name == "rounds");
        listing.unwrap().draw(SHEET, &start).unwrap().to_svg("")
    };
    assert!(
        (1..8)
            .all(|seed| start(seed).matches("<circle").count()
                == start(0).matches("<circle").count())
    );
}

#[test]
fn measuring_again_and_again_deals_out_the_runs_own_shots() {
    for preset in ["2x2", "tiny-8"] {
        let mut run = Run::preset(preset).unwrap().with([SEED.to(3)]);
        run.set("shots", "60").unwrap();
        let outcome = run.solve().unwrap();
        let mut solved = Vec::new();
        for number in 0..60 {
            let selection = Selection { shot: number, ..Selection::default() };
            let scene = scene(&run, &outcome, &selection);
            let shot = scene.shot().unwrap();
            let answer = shot.answer.unwrap();
            assert_eq!(shot.is_solution, run.puzzle.accepts(&answer), "{preset}");
            assert_eq!(Portrait::of(&scene).showing, Showing::Filled(answer), "{preset}");
            solved.extend(shot.is_solution.then_some(number));
        }
        let of_search = outcome.grover().map(|report| report.valid_shots());
        let valid = of_search.or(outcome.dynamics().map(|report| report.valid_shots()));
        assert_eq!(Some(solved.len() as u32), valid, "{preset}");

        let next_after = |shot| {
            scene(&run, &outcome, &Selection { shot, ..Selection::default() }).next_solved_shot()
        };
        assert_eq!(next_after(solved[0]), Some(solved[1]), "{preset}");
        assert_eq!(next_after(59), Some(solved[0]), "{preset}");
    }
}

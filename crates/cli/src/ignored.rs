//! Finds and names the settings that have no effect on what a command does.

use qpuzzle_core::compare::Comparison;
use qpuzzle_core::hardware::Allowance;
use qpuzzle_core::settings::{SEED, SOLVER, STEP, VIEW};
use qpuzzle_core::solve::SHOTS;
use qpuzzle_core::solve::amplify::{FULL_STATE, ORACLE, SCHEDULE, SKIP_RULE, Schedule};
use qpuzzle_core::solve::model;
use qpuzzle_core::solve::oracle::ENCODING;
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::{Format, Run};

use crate::arguments::Hardware;
use crate::load::Loaded;
use crate::output;

type Declarations = Vec<&'static Declaration>;

/// For a link, which keeps the step and the tab.
pub fn by_solver(loaded: &Loaded) -> Declarations {
    named(loaded.run.ignored_among(&loaded.asked), &this_run(&loaded.run))
}

/// For a result, which has no step and no tab; or for a figure, which has a step.
pub fn by_result(loaded: &Loaded, has_step: bool) -> Declarations {
    let mut ignored = loaded.run.ignored_among(&loaded.asked);
    let is_idle = |asked: &&Declaration| {
        **asked == VIEW.declaration || (**asked == STEP.declaration && !has_step)
    };
    ignored.extend(loaded.asked.iter().copied().filter(is_idle));
    named(ignored, &this_run(&loaded.run))
}

pub fn by_export(loaded: &Loaded, format: Format) -> Declarations {
    if format.is_circuit() {
        let run = loaded.run.as_circuit(format);
        let ignored = run.ignored_among(&loaded.asked);
        // The script takes shots, and so does the counting that settles the iterations.
        let has_shots = format == Format::Qiskit || run.get(&SCHEDULE) == Schedule::Counting;
        let shapes_oracle = [&ENCODING.declaration, &ORACLE.declaration, &SKIP_RULE.declaration];
        let is_idle = |asked: &&Declaration| {
            let only_simulates = [&FULL_STATE.declaration, &STEP.declaration, &VIEW.declaration];
            ignored.contains(asked)
                || only_simulates.contains(asked)
                || (format == Format::Oracle && !shapes_oracle.contains(asked) && !is_exempt(asked))
                || (**asked == SHOTS.declaration && !has_shots)
        };
        let place = format!("on this circuit of {}", run.method().key);
        return named(loaded.asked.iter().copied().filter(is_idle).collect(), &place);
    }
    let task = loaded.run.task();
    let shapes_model = |asked: &Declaration| {
        model::USAGES.iter().any(|usage| usage.declaration == asked && usage.has_effect_on(&task))
    };
    let is_idle = |asked: &&Declaration| !shapes_model(asked) && !is_exempt(asked);
    named(loaded.asked.iter().copied().filter(is_idle).collect(), "on a model file")
}

pub fn by_comparison(loaded: &Loaded) -> Declarations {
    let dropped =
        loaded.asked.iter().copied().filter(|asked| !Comparison::uses(&loaded.run, asked));
    named(dropped.collect(), "on a comparison")
}

/// D-Wave's flags are no settings of a run, so they are named here and not in the JSON.
pub fn by_local_run(hardware: &Hardware) {
    let usual = Allowance::default();
    let flags = [
        ("max-jobs", hardware.max_jobs != usual.max_jobs),
        ("max-qpu-seconds", hardware.max_qpu_seconds != usual.max_qpu_seconds),
        ("dwave-solver", hardware.dwave_solver.is_some()),
    ];
    for (key, _) in flags.into_iter().filter(|(_, is_given)| *is_given) {
        output::warn_ignored(key, "on a run that does not use D-Wave");
    }
}

/// Scripts give these two to every command, and every link holds them.
fn is_exempt(declaration: &Declaration) -> bool {
    *declaration == SEED.declaration || *declaration == SOLVER.declaration
}

fn this_run(run: &Run) -> String {
    format!("on this run of {}", run.method().key)
}

fn named(ignored: Declarations, place: &str) -> Declarations {
    ignored.iter().for_each(|declaration| output::warn_ignored(declaration.key, place));
    ignored
}

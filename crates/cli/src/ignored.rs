//! Finds and names the settings that have no effect on what a command does.

use qpuzzle_core::settings::{SEED, SOLVER, STEP, VIEW};
use qpuzzle_core::solve::model;
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::{Format, Run};

use crate::load::Loaded;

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
        let run = loaded.run.as_circuit();
        return named(run.ignored_among(&loaded.asked), &this_run(&run));
    }
    let task = loaded.run.task();
    let shapes_model = |asked: &Declaration| {
        model::USAGES.iter().any(|usage| usage.declaration == asked && usage.has_effect_on(&task))
    };
    let is_idle = |asked: &&Declaration| !shapes_model(asked) && !is_exempt(asked);
    named(loaded.asked.iter().copied().filter(is_idle).collect(), "on a model file")
}

pub fn by_comparison(loaded: &Loaded) -> Declarations {
    let dropped = loaded.asked.iter().copied().filter(|asked| !asked.is_compared);
    named(dropped.collect(), "on a comparison")
}

/// Scripts give these two to every command, and every link holds them.
fn is_exempt(declaration: &Declaration) -> bool {
    *declaration == SEED.declaration || *declaration == SOLVER.declaration
}

fn this_run(run: &Run) -> String {
    format!("on this run of {}", run.method().key)
}

fn named(ignored: Declarations, place: &str) -> Declarations {
    for declaration in &ignored {
        eprintln!("qpuzzle: --{} has no effect {place}, so it is ignored.", declaration.key);
    }
    ignored
}

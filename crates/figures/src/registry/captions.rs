//! The captions that change with the scene.

use qpuzzle_core::solve::methods::virtual_qpu::ChainSweep;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::splitting;
use qpuzzle_core::sweep::{RUNS_AT_EACH_RATIO, steps_at_each_ratio};
use qpuzzle_core::wording::grover::narration;
use qpuzzle_core::wording::numbers::{count, energy, percent, significant};

use super::scene::Scene;
use crate::kinds::drawing_of;

pub(super) fn search_step(scene: &Scene) -> Option<String> {
    Some(narration(scene.grover()?, scene.step()))
}

pub(super) fn board(scene: &Scene) -> Option<String> {
    let drawing = drawing_of(scene.puzzle())?;
    let window = scene.replay()?.frames[scene.place()].state.window.len();
    Some(if window > 0 && drawing.outline(&[], 1.0).is_some() {
        format!("Outlined: the cells of a sub-problem of {}.", count(window, "variable"))
    } else {
        drawing.key().into()
    })
}

pub(super) fn chains(scene: &Scene) -> Option<String> {
    let state = &scene.replay()?.frames[scene.place()].state;
    let breaks = state.breaks.as_ref()?;
    Some(format!(
        "{}, {} broken in the read that was kept and {} over all reads. A majority vote settles a \
         broken chain.",
        count(state.window.len(), "chain"),
        breaks.chains.len(),
        percent(breaks.share)
    ))
}

pub(super) fn strength(_scene: &Scene) -> Option<String> {
    Some(format!(
        "{} reads of one sub-problem at each strength. Weak chains break. Strong ones squeeze the \
         puzzle’s own terms into the noise.",
        ChainSweep::READS
    ))
}

pub(super) fn weight_ratios(scene: &Scene) -> Option<String> {
    let unit = if splitting(&scene.run.settled()) == Splitting::None { "step" } else { "round" };
    let budget = count(steps_at_each_ratio(scene.run), unit);
    Some(format!("{RUNS_AT_EACH_RATIO} runs at each ratio, each given {budget}."))
}

pub(super) fn moment(scene: &Scene) -> Option<String> {
    let report = scene.dynamics()?;
    let now = &report.moments[scene.place()];
    let when = match report.evolution {
        Evolution::Anneal { .. } => format!("At s = {:.3}", now.position),
        Evolution::Qaoa(_) => format!("After layer {}", scene.step()),
    };
    let mean = now.mean_energy;
    let mean = if mean.abs() < 1e4 { significant(mean, 4) } else { energy(mean) };
    let chance = percent(now.success);
    Some(format!("{when}, the chance of a solution is {chance} and the mean energy is {mean}."))
}

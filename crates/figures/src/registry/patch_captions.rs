//! What is said at each step of a split whose sub-solver is quantum.

use qpuzzle_core::anneal::Sample;
use qpuzzle_core::solve::report::sampling::{Frame, Glimpse, Phase, Splitting, Stage};
use qpuzzle_core::solve::sampling::{splitting, sub_size};
use qpuzzle_core::wording::numbers::{count, energy, grouped};

use super::listing::Caption;
use crate::kinds::drawing_of;
use crate::scene::Scene;

pub(super) fn patch(scene: &Scene) -> Option<Caption> {
    let replay = scene.replay()?;
    let frame = &replay.frames[scene.place()];
    let number = frame.state.subproblems;
    let qubits = count(frame.state.window.len(), "qubit");
    let is_board = splitting(&scene.run.task()) == Splitting::Region;
    Some(match &frame.phase {
        _ if scene.has_ended() => ending(scene)?,
        None if scene.step() == 0 => {
            let task = drawing_of(scene.puzzle())?.task();
            let whole = grouped(replay.legend.count());
            let most = sub_size(&scene.run.settled());
            let sentence = format!(
                "{task} All at once that takes {whole} qubits, so Solve works on one small patch \
                 at a time, with at most {most}."
            );
            Caption::new("A large puzzle on a few qubits", sentence)
        }
        None => Caption::new(
            "The splitter works alone",
            "This step is classical: it has no patch that leaves the qubits a choice.",
        ),
        Some(Phase::Lifted) if is_board => Caption::new(
            format!("Patch {number}: pieces beside a gap are lifted"),
            format!(
                "The splitter is classical. It picks promising ways to lay a piece in the freed \
                 patch, one for each of {qubits}."
            ),
        ),
        Some(Phase::Lifted) => Caption::new(
            format!("Patch {number}: a few variables are set free"),
            format!("This step is classical. All the others are held, which leaves {qubits}."),
        ),
        Some(Phase::Evolving(glimpse)) => evolving(number, glimpse),
        Some(Phase::Measured(sample)) => {
            let before = &replay.frames[scene.place().saturating_sub(1)];
            let reached = energy(sample.energy);
            let sentence = format!(
                "Each qubit is now 0 or 1, which gives energy {reached}. {}",
                if is_board {
                    fate(sample, before, frame)
                } else {
                    "The splitter goes on from there."
                }
            );
            Caption::new(format!("Patch {number}: a measurement lands"), sentence)
        }
    })
}

fn evolving(number: u64, glimpse: &Glimpse) -> Caption {
    const KEY: &str = "The bar under each choice shows how likely it is.";
    let (headline, how) = match glimpse.stage {
        Stage::Anneal { s: 0.0 } | Stage::Layers(0) => {
            ("the qubits are prepared", "Their state does not yet depend on the energy.")
        }
        Stage::Anneal { .. } => {
            ("the qubits anneal", "As the energy is turned on, choices that fit together gain.")
        }
        Stage::Layers(_) => {
            ("the circuit runs", "Each layer moves amplitude towards choices that fit together.")
        }
        Stage::Round(1) => ("a first shot sets a threshold", "It is no better than a guess."),
        Stage::Round(_) => {
            ("the threshold falls", "Each round amplifies the states that beat the best so far.")
        }
    };
    Caption::new(format!("Patch {number}: {headline}"), format!("{KEY} {how}"))
}

/// What the splitter does with a sample.
fn fate(sample: &Sample, before: &Frame, after: &Frame) -> &'static str {
    let kept = &after.state.current.ones;
    if *kept == sample.ones {
        "The splitter keeps it."
    } else if *kept == before.state.current.ones {
        "The splitter puts the old pieces back."
    } else {
        "The splitter drops the pieces that clash, and keeps the rest."
    }
}

fn ending(scene: &Scene) -> Option<Caption> {
    let report = scene.sampled()?;
    let Some(spent) = report.spent else {
        return Some(Caption::new("No qubit was measured", "The splitter needed no sub-solver."));
    };
    let shots = count(spent.shots, "shot");
    let control = match report.control {
        Some(control) => format!(
            "As a control, the classical splitter ran again with {} at each patch. One run may be \
             lucky.",
            count(control.shots_each, "blind guess")
        ),
        None => "The time ran out before it could be compared with guessing.".into(),
    };
    let sentence =
        format!("This run took {shots} on at most {}. {control}", count(spent.widest, "qubit"));
    Some(Caption::new("What did the qubits add?", sentence))
}

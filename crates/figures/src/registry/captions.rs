//! The captions that change with the scene.

use qpuzzle_core::puzzles::{Scoring, Sense};
use qpuzzle_core::solve::methods::qaoa::{MIXER, Mixer};
use qpuzzle_core::solve::methods::virtual_qpu::ChainSweep;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::solve::report::grover::Phase;
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::splitting;
use qpuzzle_core::sweep::{Point, RUNS_AT_EACH_RATIO, steps_at_each_ratio};
use qpuzzle_core::wording::numbers::{self, count, grouped, percent, significant};
use qpuzzle_core::wording::{self, remarks};

use super::listing::Caption;
use crate::chip::{ChipJob, Occasion, Zoom};
use crate::kinds::drawing_of;
use crate::plane::{angle_name, multiple};
use crate::portrait::Portrait;
use crate::scene::Scene;

/// A run's first caption says what the puzzle is, and then what Solve will do.
fn opening(scene: &Scene, headline: &str, promise: &str) -> Option<Caption> {
    Some(Caption::new(headline, format!("{} {promise}", drawing_of(scene.puzzle())?.task())))
}

pub(super) fn effort(scene: &Scene) -> Option<Caption> {
    let headline = "Backtracking tries very few of the answers";
    match scene.outcome?.detail {
        Detail::Exact { moves } if scene.has_ended() => {
            let steps = count(moves, "step");
            let how =
                "It fills in one choice at a time, and turns back as soon as a rule is broken.";
            Some(Caption::new(headline, format!("This classical search took {steps}. {how}")))
        }
        _ => opening(
            scene,
            headline,
            "Solve runs a classical search, which turns back as soon as a rule is broken.",
        ),
    }
}

pub(super) fn rounds(scene: &Scene) -> Option<Caption> {
    let (report, now) = scene.rounds()?;
    if now.step == 0 || now.is_measured {
        return round_step(scene);
    }
    Some(Caption::new("A round searches until it succeeds", wording::rounds::progress(report, now)))
}

fn round_step(scene: &Scene) -> Option<Caption> {
    let (report, now) = scene.rounds()?;
    let headline = wording::rounds::headline(report, now);
    Some(of_step(scene, headline, wording::rounds::narration(report, now)))
}

fn of_step(scene: &Scene, headline: &str, narration: String) -> Caption {
    let first = (scene.step() == 0).then(|| opening(scene, headline, &narration));
    first.flatten().unwrap_or_else(|| Caption::new(headline, narration))
}

pub(super) fn search_step(scene: &Scene) -> Option<Caption> {
    let Some(report) = scene.grover() else { return round_step(scene) };
    let headline = wording::grover::headline(report, scene.step());
    Some(of_step(scene, headline, wording::grover::narration(report, scene.step())))
}

pub(super) fn plane(scene: &Scene) -> Option<Caption> {
    let search = scene.search()?;
    let report = search.report;
    let step = search.step();
    let goal = wording::grover::goal(report);
    let chance = percent(report.success_of(report.heights(step)));
    let Some(multiple) = multiple(report, step) else {
        let sentence = format!(
            "This circuit does not simply turn the state, so the arrow is dashed. Its height, \
             squared, is the chance of {goal}: {chance}."
        );
        return Some(Caption::new("The state as an arrow", sentence));
    };
    let angle = angle_name(report, multiple);
    let (goal, chance) = match report.marked == report.solutions {
        true => (goal, chance),
        false => ("a marked state", percent(report.rotation().success(f64::from(step / 2)))),
    };
    Some(match report.phase(step) {
        Phase::Superposition => Caption::new(
            "All the bars together make one arrow",
            format!(
                "The arrow is the whole state, and its height, squared, is the chance of {goal}. \
                 It starts at {angle}, and the search will turn it upwards."
            ),
        ),
        Phase::Oracle(_) => Caption::new(
            "The oracle mirrors the arrow in the level line",
            format!(
                "Flipping the marked states’ sign mirrors the arrow in the level line, to {angle}. Its \
                 height, squared, is still {chance}."
            ),
        ),
        Phase::Diffuser(_) => Caption::new(
            "Two mirrors make a turn of 2θ",
            format!(
                "The diffuser mirrors the arrow in the line that it started on, to {angle}. Its \
                 height, squared, is the chance of {goal}: {chance}."
            ),
        ),
        Phase::Measurement => Caption::new(
            format!("The steeper the arrow, the likelier {goal}"),
            format!(
                "After {} of 2θ the arrow stands at {angle}. Its height, squared, is the chance of \
                 {goal}: {chance}.",
                count(report.iterations, "turn")
            ),
        ),
    })
}

pub(super) fn success(scene: &Scene) -> Option<Caption> {
    let search = scene.search()?;
    let report = search.report;
    let goal = wording::grover::goal(report);
    let headline = match report.is_duality() {
        true => "Trying again is no better than guessing",
        false => "The chance rises, and then it falls again",
    };
    let remark = remarks::all(report)
        .into_iter()
        .next()
        .filter(|_| scene.has_ended() && scene.rounds().is_none());
    let iterations = count(search.step().min(report.last_step() - 1) / 2, "iteration");
    let chance = percent(report.success_of(report.heights(search.step())));
    Some(match remark {
        Some(remark) => Caption::new(headline, remark),
        None => Caption::new(
            "Each iteration changes the chance",
            format!(
                "An iteration is one call of the oracle and what follows it. After {iterations}, \
                 the chance of {goal} is {chance}."
            ),
        ),
    })
}

pub(super) fn own_circuit(scene: &Scene) -> Option<Caption> {
    scene.grover()?.own.as_ref()?;
    let sentence = "Each line is a qubit. The block named “Your oracle” holds your gates, written out \
                    as rotations and NOTs. The start and the diffuser are ours.";
    Some(Caption::new("This search runs your oracle", sentence))
}

pub(super) fn trace(scene: &Scene) -> Option<Caption> {
    let oracle = &Some(scene.search()?.report).filter(|it| it.own.is_none())?.oracle;
    let done = scene.selection.gate.unwrap_or(usize::MAX).min(oracle.stops().len());
    let narration = wording::trace::narration(oracle, scene.selection.state.unwrap_or(0), done);
    Some(Caption::new(wording::trace::headline(oracle, done), narration))
}

pub(super) fn shots(scene: &Scene) -> Option<Caption> {
    const MEANING: &str = "A shot is one run of the whole circuit, and one measurement at its end.";
    if scene.hides_future {
        let sentence = format!("{MEANING} The timeline has not reached the measurement yet.");
        return Some(Caption::new("Nothing has been measured yet", sentence));
    }
    let of_search = scene.grover().map(|report| [report.valid_shots(), report.shots]);
    let [valid, all] =
        of_search.or_else(|| scene.dynamics().map(|it| [it.valid_shots(), it.shots()]))?;
    let sentence =
        format!("{MEANING} {} of {} gave a solution.", grouped(valid), count(all, "shot"));
    Some(Caption::new("Each shot gives one answer", sentence))
}

pub(super) fn board(scene: &Scene) -> Option<Caption> {
    let window = scene.replay()?.frames[scene.place()].state.window.len();
    let key = Portrait::of(scene).key(scene.puzzle());
    let sentence = match window {
        0 => key.into(),
        _ => format!("{key} The line goes round a sub-problem of {}.", count(window, "variable")),
    };
    Some(Caption::new("The solver’s state", sentence))
}

pub(super) fn energy(scene: &Scene) -> Option<Caption> {
    let report = scene.sampled()?;
    let frame = &scene.replay()?.frames[scene.place()];
    let scoring = scene.puzzle().problem().scoring();
    if scene.step() == 0 && !scene.has_ended() && scoring.is_some() {
        let promise = "Each answer has a score called the energy, and Solve looks for the lowest.";
        return opening(scene, "A better answer has less energy", promise);
    }
    if scene.step() == 0 && !scene.has_ended() {
        return opening(
            scene,
            "Every broken rule costs energy",
            "Each broken rule adds to a score called the energy, and Solve looks for a state \
             whose energy is 0.",
        );
    }
    let lowest = numbers::energy(frame.best_energy);
    let effort = count(frame.step, &report.step_name);
    let split = match frame.state.window.len() {
        0 => String::new(),
        window => format!(
            " The line on the puzzle goes round a sub-problem of {}.",
            count(window, "variable")
        ),
    };
    let score = match scoring {
        None => "The energy is the price of all broken rules".into(),
        Some(Scoring { name, sense, .. }) => {
            let way = if sense == Sense::Maximise { "falls" } else { "rises" };
            let has_rules = drawing_of(scene.puzzle())?.ledger(None, 0).left_out > 0;
            let penalty = if has_rules { ", and a broken rule adds to it" } else { "" };
            format!("The energy {way} as the {name} rises{penalty}")
        }
    };
    Some(match scene.step() == scene.outcome?.last_step() {
        true => Caption::new(
            format!("The run ends with energy {lowest}"),
            format!("{score}. The lowest in {effort} was {lowest}."),
        ),
        false => Caption::new(
            "The solver looks for a lower energy",
            format!(
                "{score}. After {effort} it is {}, and the lowest so far is {lowest}.{split}",
                numbers::energy(frame.state.current.energy)
            ),
        ),
    })
}

pub(super) fn schedule(scene: &Scene) -> Option<Caption> {
    Some(match scene.replay()?.frames[0].state.transverse_field {
        Some(_) => Caption::new(
            "An imitated quantum field is turned down",
            "While the field is strong, the copies of the state are free to differ. As it falls, \
             they are made to agree.",
        ),
        None => Caption::new(
            "The temperature is lowered",
            "While it is hot, the solver often accepts a change that raises the energy, and so \
             escapes dead ends. As it cools, it settles.",
        ),
    })
}

pub(super) fn chains(scene: &Scene) -> Option<Caption> {
    let meaning = match scene.selection.chip.zoom {
        Zoom::Qubits => {
            "Each bar is a qubit. A solid dot couples it within its chain, and a hollow one to another."
        }
        Zoom::Chip | Zoom::Chains | Zoom::Close => {
            "Each tile is a variable, held by a chain of qubits. A filled qubit read 1."
        }
    };
    let job = ChipJob::of(scene)?;
    let occasion = match job.occasion {
        Occasion::Whole => "In the best read".into(),
        Occasion::SubProblem(number) => format!("In sub-problem {}’s best read", grouped(number)),
        Occasion::Trial { strength } => format!("In a trial at strength {strength}"),
    };
    let chains = count(job.chains.len(), "chain");
    let sentence = match job.chains.iter().filter(|chain| chain.is_broken).count() {
        _ if job.chains.is_empty() && scene.has_ended() => {
            "This run ended without using the chip. If qbsolv’s own tabu search solved it first, \
             turn that off in Settings."
                .into()
        }
        _ if job.chains.is_empty() => "Each line is a qubit, and a variable takes a chain of \
                                       them. Nothing has been sent to the chip yet."
            .into(),
        0 => format!(
            "{meaning} {occasion}, none of {chains} broke; over all reads, {} did.",
            percent(job.broken_share)
        ),
        broken => format!(
            "{meaning} {occasion}, {broken} of {chains} broke (orange), so a vote settles them."
        ),
    };
    Some(Caption::new("One variable takes a chain of qubits", sentence))
}

pub(super) fn strength(_scene: &Scene) -> Option<Caption> {
    let sentence = format!(
        "Each dot is {} reads of one sub-problem. Weak chains break, and strong ones squeeze the \
         puzzle’s own terms into the noise.",
        ChainSweep::READS
    );
    Some(Caption::new("Chains can be too weak, and too strong", sentence))
}

pub(super) fn weight_ratios(scene: &Scene) -> Option<Caption> {
    let unit = if splitting(&scene.run.settled()) == Splitting::None { "step" } else { "round" };
    let sentence = format!(
        "The weights A and B are the prices of the two sorts of rule. Each dot is \
         {RUNS_AT_EACH_RATIO} runs at one ratio, each cut short at {}.",
        count(steps_at_each_ratio(scene.run), unit)
    );
    Some(Caption::new("The balance of the penalties matters", sentence))
}

/// `None` unless the run is at its start.
fn start_of_dynamics(scene: &Scene) -> Option<Caption> {
    let has_objective = scene.puzzle().problem().scoring().is_some();
    let promise = match scene.dynamics().filter(|_| scene.step() == 0)?.evolution {
        Evolution::Anneal { .. } if has_objective => {
            "Solve simulates a quantum anneal, which slowly makes worse answers cost energy. Only \
             the best count as solutions."
        }
        Evolution::Qaoa(_) if has_objective => {
            "Solve simulates a quantum circuit whose layers favour better answers. Only the best \
             count as solutions."
        }
        Evolution::Anneal { .. } => {
            "Solve simulates a quantum anneal, which starts with all choices equally likely and \
             slowly makes broken rules cost energy."
        }
        Evolution::Qaoa(_) => {
            "Solve simulates a quantum circuit whose layers move the chances towards answers that \
             break few rules."
        }
    };
    opening(scene, "Nothing has been decided yet", promise)
}

/// Where the run stands, as a sentence.
fn standing(scene: &Scene) -> Option<String> {
    let report = scene.dynamics()?;
    let now = report.moment(scene.step());
    let when = match report.evolution {
        Evolution::Anneal { .. } => format!("At s = {:.3}", now.position),
        Evolution::Qaoa(_) => format!("After layer {}", now.position),
    };
    let mean = now.mean_energy;
    let mean = if mean.abs() < 1e4 { significant(mean, 4) } else { numbers::energy(mean) };
    let chance = percent(now.success);
    Some(format!("{when}, the chance of a solution is {chance} and the mean energy is {mean}."))
}

pub(super) fn flow(scene: &Scene) -> Option<Caption> {
    let later = || Some(Caption::new("Probability flows into the solutions", standing(scene)?));
    start_of_dynamics(scene).or_else(later)
}

pub(super) fn likeliest(scene: &Scene) -> Option<Caption> {
    let later = || {
        let sentence =
            format!("Each bar is the chance of measuring one answer. {}", standing(scene)?);
        Some(Caption::new("The likeliest answers", sentence))
    };
    start_of_dynamics(scene).or_else(later)
}

pub(super) fn levels(scene: &Scene) -> Option<Caption> {
    let gap = match scene.points.first() {
        Some(Point::Levels(levels)) => levels.smallest_gap(),
        _ => None,
    };
    let danger = gap.map_or(String::new(), |gap| {
        format!(
            " Haste makes it jump to a grey one, most easily across the gap at s = {:.2}.",
            gap.s
        )
    });
    let sentence = format!(
        "Each curve is an energy that the state can have, and it starts on the lowest.{danger}"
    );
    start_of_dynamics(scene)
        .or(Some(Caption::new("A slow anneal stays on the lowest level", sentence)))
}

pub(super) fn depths(scene: &Scene) -> Option<Caption> {
    let has_both_mixers = scene.run.method().offers(scene.run.task(), &MIXER.to(Mixer::NoOverlap));
    let rest = match has_both_mixers {
        true => {
            "The no-overlap mixer starts empty and never lets choices overlap, at the price of \
             wider gates."
        }
        false => "Its angles were tuned beforehand.",
    };
    let sentence = format!("Each dot is a whole circuit with so many layers. {rest}");
    Some(Caption::new("More layers give a better chance", sentence))
}

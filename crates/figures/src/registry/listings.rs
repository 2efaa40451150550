//! Each figure's name, tab, caption and drawing.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::amplify::{SCHEDULE, Schedule, has_own_oracle, has_rounds};
use qpuzzle_core::solve::dynamics::LevelScan;
use qpuzzle_core::solve::methods::qaoa::GAMMAS;
use qpuzzle_core::solve::model::{USAGES, WEIGHT_A, WEIGHT_B};
use qpuzzle_core::solve::report::sampling::Splitting;
use qpuzzle_core::solve::sampling::splitting;
use qpuzzle_core::solve::{FigureId, Method, Task};
use qpuzzle_core::sweep::Sweep;

use super::listing::FigureSpec;
use super::{captions, drawings, patch_captions};
use crate::{patch, portrait};

/// A method's figures in its own order, and the answer among them.
pub fn of_method(method: &Method) -> impl Iterator<Item = FigureSpec> + use<> {
    let answer = (!method.has_figure(FigureId::Answer)).then_some(FigureId::Answer);
    method.figures().chain(answer).map(listing)
}

pub fn listing(id: FigureId) -> FigureSpec {
    match id {
        FigureId::Answer => FigureSpec::new("answer", drawings::answer)
            .saying("The answer", "The puzzle, with its answer if any."),
        FigureId::Effort => FigureSpec::new("effort", drawings::effort)
            .in_tab(View::Effort)
            .narrated(captions::effort),

        FigureId::Rounds => FigureSpec::new("rounds", drawings::rounds)
            .in_tab(View::Rounds)
            .only_if(has_rounds)
            .narrated(captions::rounds),
        FigureId::Amplitudes => FigureSpec::new("amplitudes", drawings::amplitudes)
            .in_tab(View::Amplitudes)
            .narrated(captions::search_step),
        FigureId::OracleShots => FigureSpec::new("counts", drawings::oracle_shots)
            .in_tab(View::Shots)
            .only_if(|task| !has_rounds(task))
            .narrated(captions::shots),
        FigureId::Plane => FigureSpec::new("plane", drawings::plane)
            .in_tab(View::Rotation)
            .narrated(captions::plane),
        FigureId::SuccessAgainstIterations => FigureSpec::new("success", drawings::success)
            .in_tab(View::Chance)
            .narrated(captions::success),
        FigureId::Circuit => FigureSpec::new("circuit", drawings::circuit).in_tab(View::Circuit).saying(
            "The circuit is built from the rules, never from the answer",
            "Each line is a qubit. The oracle checks every rule onto a scratch qubit, flips the \
             sign if all are kept, and undoes its checks.",
        ).narrated(captions::own_circuit),
        FigureId::Trace => FigureSpec::new("trace", drawings::trace)
            .in_tab(View::Oracle)
            .only_if(|task| !has_own_oracle(task))
            .narrated(captions::trace),
        FigureId::Estimates => FigureSpec::new("estimates", drawings::estimates)
            .in_tab(View::Counting)
            .only_if(|task| task.get(&SCHEDULE) == Schedule::Counting)
            .saying(
                "A quantum circuit counts the solutions first",
                "The right number of iterations depends on how many solutions there are. Each shot \
                 of a counting circuit estimates that, and the search uses the commonest estimate.",
            ),

        FigureId::Entry => FigureSpec::new("entry", drawings::entry)
            .in_tab(View::Qubo)
            .saying("One entry", "The two choices behind one entry of the QUBO’s matrix."),

        FigureId::Patch => FigureSpec::new("patch", patch::draw)
            .in_tab(View::Patch)
            .narrated(patch_captions::patch),
        FigureId::Board => FigureSpec::new("board", portrait::board).narrated(captions::board),
        FigureId::Energy => FigureSpec::new("energy", drawings::energy)
            .in_tab(View::Energy)
            .narrated(captions::energy),
        FigureId::Schedule => FigureSpec::new("schedule", drawings::schedule)
            .in_tab(View::Schedule)
            .only_if(is_whole)
            .narrated(captions::schedule),
        FigureId::Replicas => FigureSpec::new("replicas", drawings::replicas)
            .in_tab(View::Replicas)
            .only_if(is_whole)
            .saying(
                "Classical copies imitate a superposition",
                "This classical method keeps several copies of the state, each pulled towards its \
                 neighbours. The pull grows until they agree.",
            ),
        FigureId::Chip => FigureSpec::new("chip", drawings::chains)
            .in_tab(View::Chip)
            .narrated(captions::chains),
        FigureId::ChainStrength => FigureSpec::new("strength", drawings::strength)
            .in_tab(View::Strength)
            .of_sweep(Sweep::ChainStrength)
            .narrated(captions::strength),
        FigureId::FinalEnergies => FigureSpec::new("energies", drawings::final_energies)
            .in_tab(View::Experiment)
            .of_sweep(Sweep::Batch)
            .saying("A hundred runs", "The energies on which a hundred seeded runs ended."),
        FigureId::WeightRatio => FigureSpec::new("weights", drawings::weight_ratios)
            .in_tab(View::Weights)
            .only_if(has_both_weights)
            .of_sweep(Sweep::WeightRatio)
            .narrated(captions::weight_ratios),

        FigureId::Flow => FigureSpec::new("success", drawings::flow)
            .in_tab(View::Chance)
            .narrated(captions::flow),
        FigureId::Likeliest => FigureSpec::new("states", drawings::likeliest)
            .in_tab(View::States)
            .narrated(captions::likeliest),
        FigureId::DynamicsShots => FigureSpec::new("counts", drawings::dynamics_shots)
            .in_tab(View::Shots)
            .narrated(captions::shots),
        FigureId::Marginals => FigureSpec::new("board", drawings::marginals).in_tab(View::Choices).saying(
            "Each qubit stands for one choice",
            "The first picture holds all the choices at once. Each of the others is one choice, \
             with the chance that a measurement now would make it.",
        ),
        FigureId::Spectrum => FigureSpec::new("levels", drawings::spectrum)
            .in_tab(View::Levels)
            .only_if(LevelScan::fits)
            .of_sweep(Sweep::Spectrum)
            .narrated(captions::levels),
        FigureId::SuccessAgainstTime => FigureSpec::new("time", drawings::times)
            .in_tab(View::Time)
            .of_sweep(Sweep::AnnealTime)
            .saying(
                "A slower anneal succeeds more often",
                "Each dot is a whole anneal of another length. A hurried one jumps out of the \
                 lowest energy level, and so ends on a wrong answer.",
            ),
        FigureId::Landscape => FigureSpec::new("landscape", drawings::landscape).in_tab(View::Landscape).saying(
            "Two angles set what a layer does",
            "The angle γ turns each answer’s phase by its energy, and β mixes the answers. Strong \
             colour marks the pairs that give a low mean energy after one layer.",
        ),
        FigureId::Descent => FigureSpec::new("path", drawings::descent)
            .in_tab(View::Optimiser)
            .only_if(|task| task.get(&GAMMAS).is_empty())
            .saying(
                "A classical optimiser chose the angles beforehand",
                "Before the circuit runs, a classical optimiser tunes its angles to lower the mean \
                 energy, adding one layer at a time.",
            ),
        FigureId::SuccessAgainstDepth => FigureSpec::new("depth", drawings::depths)
            .in_tab(View::Depth)
            .of_sweep(Sweep::OtherMixer)
            .narrated(captions::depths),
    }
}

/// A split run records its sub-problems, and not what goes on inside one.
fn is_whole(task: &Task) -> bool {
    splitting(task) == Splitting::None
}

fn has_both_weights(task: &Task) -> bool {
    let is_weight = |it| it == &WEIGHT_A.declaration || it == &WEIGHT_B.declaration;
    USAGES
        .iter()
        .filter(|usage| is_weight(usage.declaration))
        .all(|usage| usage.has_effect_on(task))
}

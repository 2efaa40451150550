//! Each figure's name, caption and drawing.

use qpuzzle_core::solve::methods::qaoa::MIXER;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::solve::sampling::CHAIN_STRENGTH;
use qpuzzle_core::solve::{FigureId, Method};
use qpuzzle_core::sweep::{Point, Sweep, trials_in};

use super::captions;
use super::listing::FigureSpec;
use super::scene::Scene;
use crate::figure::{Figure, Sheet};
use crate::qaoa::Series;
use crate::{batch, chip, circuit, dynamics, grover, picture, qaoa, rotation, sampling};

/// A method's figures in its own order, and last the answer.
pub fn of_method(method: &Method) -> impl Iterator<Item = FigureSpec> + use<> {
    method.figures().chain([FigureId::Answer]).map(listing)
}

pub fn listing(id: FigureId) -> FigureSpec {
    match id {
        FigureId::Answer => {
            FigureSpec::new("answer", "The puzzle, with its answer if any.", answer)
        }

        FigureId::Amplitudes => {
            FigureSpec::new("amplitudes", "Each state’s amplitude at one step.", amplitudes)
                .narrated(captions::search_step)
        }
        FigureId::OracleShots => FigureSpec::new("counts", SHOTS, |sheet, scene| {
            Some(grover::counts(sheet, scene.puzzle(), scene.grover()?))
        }),
        FigureId::Plane => FigureSpec::new(
            "plane",
            "The state as an arrow, between the marked states and the others.",
            |sheet, scene| Some(rotation::plane(sheet, scene.grover()?, scene.clamped())),
        ),
        FigureId::SuccessAgainstIterations => FigureSpec::new(
            "success",
            "The chance of a solution after each number of oracle calls.",
            |sheet, scene| Some(rotation::success(sheet, scene.grover()?, scene.step())),
        ),
        FigureId::Circuit => {
            FigureSpec::new("circuit", "The circuit, with a block for each rule.", circuit)
        }
        FigureId::Estimates => FigureSpec::new(
            "estimates",
            "How often quantum counting gave each estimate.",
            |sheet, scene| Some(grover::estimates(sheet, scene.grover()?.counting()?)),
        ),

        FigureId::Entry => FigureSpec::new(
            "entry",
            "The two choices behind one entry of the QUBO’s matrix.",
            entry,
        ),

        FigureId::Board => FigureSpec::new("board", "The sampler’s state at one step.", board)
            .narrated(captions::board),
        FigureId::Energy => FigureSpec::new(
            "energy",
            "The energy at each step, and the lowest so far.",
            |sheet, scene| {
                Some(sampling::energy(sheet, scene.sampled()?, scene.replay()?, scene.place()))
            },
        ),
        FigureId::Schedule => {
            FigureSpec::new("schedule", "What the annealer lowers as it runs.", schedule)
        }
        FigureId::Replicas => {
            FigureSpec::new("replicas", "The coupled copies of the state at one step.", replicas)
        }
        FigureId::Chip => FigureSpec::new("chip", "No sub-problem has been sent yet.", chains)
            .narrated(captions::chains),
        FigureId::ChainStrength => FigureSpec::new("strength", "", strength)
            .of_sweep(Sweep::ChainStrength)
            .narrated(captions::strength),
        FigureId::FinalEnergies => FigureSpec::new(
            "energies",
            "The energies on which a hundred seeded runs ended.",
            |sheet, scene| {
                Some(batch::energies(sheet, &trials_in(scene.points.iter().copied(), 0)))
            },
        )
        .of_sweep(Sweep::Batch),
        FigureId::WeightRatio => FigureSpec::new("weights", "", weight_ratios)
            .of_sweep(Sweep::WeightRatio)
            .narrated(captions::weight_ratios),

        FigureId::Flow => FigureSpec::new(
            "success",
            "The chance of a solution as the state evolves.",
            |sheet, scene| Some(dynamics::flow(sheet, scene.dynamics()?, scene.place())),
        ),
        FigureId::Likeliest => {
            FigureSpec::new("states", "The likeliest states at one step.", |sheet, scene| {
                Some(dynamics::likeliest(sheet, scene.puzzle(), scene.dynamics()?, scene.place()))
            })
            .narrated(captions::moment)
        }
        FigureId::DynamicsShots => FigureSpec::new("counts", SHOTS, |sheet, scene| {
            Some(dynamics::counts(sheet, scene.puzzle(), scene.dynamics()?))
        }),
        FigureId::Marginals => {
            FigureSpec::new("board", "How likely each choice is at one step.", |sheet, scene| {
                Some(dynamics::shaded(sheet, scene.puzzle(), scene.dynamics()?, scene.place()))
            })
        }
        FigureId::Spectrum => FigureSpec::new(
            "levels",
            "With several solutions, as many levels end at energy 0, and mixing among them does \
             no harm. The gap that matters reaches from the lowest level to the first that ends \
             on a non-solution.",
            spectrum,
        )
        .of_sweep(Sweep::Spectrum),
        FigureId::SuccessAgainstTime => {
            FigureSpec::new("time", "The chance of a solution after anneals of each length.", times)
                .of_sweep(Sweep::AnnealTime)
        }
        FigureId::Landscape => FigureSpec::new(
            "landscape",
            "The mean energy after one layer, for each pair of angles.",
            |sheet, scene| Some(qaoa::landscape(sheet, scene.dynamics()?.qaoa()?)),
        ),
        FigureId::Descent => FigureSpec::new(
            "path",
            "The mean energy at each step of the classical optimiser.",
            |sheet, scene| Some(qaoa::descent(sheet, scene.dynamics()?.qaoa()?)),
        ),
        FigureId::SuccessAgainstDepth => FigureSpec::new(
            "depth",
            "The chance of a solution with each number of layers. Where choices can overlap, the \
             no-overlap mixer starts empty and never lets them. It pays for that with wider gates.",
            depths,
        )
        .of_sweep(Sweep::OtherMixer),
    }
}

const SHOTS: &str = "The commonest outcomes of measuring the final state.";

fn answer(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let answer = scene.outcome.and_then(|outcome| outcome.answer.as_ref());
    let title = if answer.is_some() { "Answer" } else { "The puzzle" };
    Some(picture::figure(sheet, title, scene.puzzle(), answer, &[]))
}

fn amplitudes(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.grover()?;
    let window = scene.selection.window.clone().unwrap_or(0..report.states());
    let selected = scene.selection.state;
    Some(grover::amplitudes(sheet, scene.puzzle(), report, scene.clamped(), window, selected))
}

fn circuit(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.grover()?;
    let all = || (0..report.oracle.blocks.len()).collect();
    let open = scene.selection.open_blocks.clone().unwrap_or_else(all);
    Some(circuit::draw(sheet, report, &open, &scene.selection.focus))
}

fn entry(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let of_replay = || Some(&*scene.replay()?.legend);
    let legend = scene.legend.or_else(of_replay).or_else(|| Some(&*scene.dynamics()?.legend))?;
    let last = legend.count().checked_sub(1)?;
    let [row, column] = scene.selection.entry.unwrap_or([0, 1]).map(|bit| bit.min(last) as u32);
    let mut both = vec![row, column];
    both.dedup();
    Some(picture::bits(sheet, &format!("Entry (q{row}, q{column})"), scene.puzzle(), legend, &both))
}

fn board(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay()?;
    let window = &replay.frames[scene.place()].state.window;
    Some(match scene.selection.chain.and_then(|chain| window.get(chain..=chain)) {
        Some(bit) => {
            picture::bits(sheet, "What this chain stands for", scene.puzzle(), &replay.legend, bit)
        }
        None => {
            sampling::board(sheet, scene.puzzle(), replay, scene.place(), scene.outcome?.finder)
        }
    })
}

fn schedule(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay().filter(|replay| replay.frames[0].state.temperature.is_some())?;
    Some(sampling::schedule(sheet, scene.sampled()?, replay, scene.place()))
}

fn replicas(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay().filter(|it| !it.frames[scene.place()].state.replicas.is_empty())?;
    Some(sampling::replicas(sheet, scene.puzzle(), replay, scene.place()))
}

fn chains(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay()?;
    let layout = replay.chip.as_ref()?;
    Some(chip::draw(sheet, scene.puzzle(), layout, replay, scene.place(), scene.selection.chain))
}

fn strength(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let chain = |point: &&Point| if let Point::Chain(chain) = point { Some(*chain) } else { None };
    let points: Vec<_> = scene.points.iter().filter_map(chain).collect();
    Some(chip::strength(sheet, &points, scene.run.get(&CHAIN_STRENGTH)))
}

fn weight_ratios(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Sweep::WeightRatio.fits(scene.run).then(|| batch::weight_ratios(sheet, scene.points))
}

fn spectrum(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let s = scene.dynamics()?.moments[scene.place()].position;
    let Point::Levels(levels) = scene.points.first()? else { return None };
    Some(dynamics::levels(sheet, levels, s))
}

fn times(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.dynamics()?;
    let Evolution::Anneal { time, .. } = report.evolution else { return None };
    let anneal = |point: &&Point| match point {
        Point::Anneal { time, success } => Some([*time, *success]),
        _ => None,
    };
    let points: Vec<[f64; 2]> = scene.points.iter().filter_map(anneal).collect();
    Some(dynamics::against_time(sheet, &points, [time, report.last().success]))
}

fn depths(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let depths = &scene.dynamics()?.qaoa()?.depths;
    let mut mixers = vec![Series { name: scene.run.get(&MIXER).label(), depths }];
    for point in scene.points {
        if let Point::Depths { mixer, depths } = point {
            mixers.push(Series { name: mixer.label(), depths });
        }
    }
    Some(qaoa::against_depth(sheet, &mixers))
}

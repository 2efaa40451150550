//! Takes from a scene what each figure needs, and has it drawn.

use qpuzzle_core::solve::methods::qaoa::MIXER;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::dynamics::Evolution;
use qpuzzle_core::solve::sampling::chain_strength;
use qpuzzle_core::sweep::{Point, Sweep, trials_in};

use crate::amplitudes::Bars;
use crate::figure::{Figure, Sheet};
use crate::portrait::{Portrait, Showing};
use crate::qaoa::Series;
use crate::sampling::Past;
use crate::scene::{Scene, Search};
use crate::{batch, chip, dynamics, grover, picture, qaoa, sampling};

pub(super) fn answer(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let outcome = scene.outcome.filter(|_| !scene.hides_future);
    let (title, showing) = match outcome.and_then(|outcome| outcome.answer.clone()) {
        Some(answer) => ("Answer", Showing::Filled(answer)),
        None => ("The puzzle", Showing::Unsolved),
    };
    let portrait = Portrait { showing, outlined: Vec::new(), tariff: None };
    Some(portrait.figure(sheet, title, scene.puzzle()))
}

pub(super) fn effort(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let Detail::Exact { moves } = scene.outcome?.detail else { return None };
    Some(crate::effort::draw(sheet, scene.puzzle(), scene.has_ended().then_some(moves)))
}

pub(super) fn rounds(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let (report, now) = scene.rounds()?;
    Some(crate::rounds::draw(sheet, report, now, scene.hides_future))
}

pub(super) fn amplitudes(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let Search { report, position } = scene.search()?;
    if report.unlisted > 0 {
        return crate::rounds::crowds(sheet, report, position.ceil() as u32);
    }
    let bars = Bars {
        puzzle: scene.puzzle(),
        report,
        position,
        window: scene.selection.window.clone().unwrap_or(0..report.states()),
        selected: scene.selection.state,
        measured: scene.shot().and_then(|shot| shot.state).or(scene.measured_in_round()),
        shows_move: true,
    };
    Some(bars.draw(sheet))
}

pub(super) fn oracle_shots(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(grover::counts(sheet, scene.puzzle(), scene.grover()?, !scene.hides_future))
}

pub(super) fn plane(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let Search { report, position } = scene.search()?;
    Some(crate::plane::draw(sheet, report, position))
}

pub(super) fn success(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let search = scene.search()?;
    let known_until = if scene.hides_future { search.step() } else { u32::MAX };
    Some(crate::success::draw(sheet, search.report, search.step(), known_until))
}

pub(super) fn circuit(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.search()?.report;
    let all = || (0..report.oracle.blocks.len()).collect();
    let open = scene.selection.open_blocks.clone().unwrap_or_else(all);
    Some(crate::circuit::draw(sheet, report, &open, &scene.selection.focus))
}

pub(super) fn trace(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let state = scene.selection.state.unwrap_or(0);
    let done = scene.selection.gate.unwrap_or(usize::MAX);
    // The user's gates need not keep each wire a plain bit, so they have a figure of their own.
    let report = scene.search().map(|search| search.report).filter(|it| it.own.is_none())?;
    Some(crate::trace::draw(sheet, &report.oracle, state, done))
}

pub(super) fn estimates(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(grover::estimates(sheet, scene.grover()?.counting()?))
}

/// The first entry off the diagonal.
pub(super) fn entry(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let of_replay = scene.replay().map(|replay| &*replay.legend);
    let legend = of_replay.or_else(|| Some(&*scene.dynamics()?.legend))?;
    let column = legend.count().checked_sub(1)?.min(1) as u32;
    let both: Vec<u32> = (0..=column).collect();
    Some(picture::bits(sheet, &format!("Entry (q0, q{column})"), scene.puzzle(), legend, &both))
}

fn past<'a>(scene: &Scene<'a>) -> Option<Past<'a>> {
    let replay = scene.replay()?;
    let known = replay.frames.len().min((scene.known_until() as usize).saturating_add(1));
    Some(Past { report: scene.sampled()?, replay, now: scene.place(), known })
}

pub(super) fn energy(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(past(scene)?.energy(sheet))
}

pub(super) fn schedule(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let past = past(scene).filter(|past| past.replay.frames[0].state.temperature.is_some())?;
    Some(past.schedule(sheet))
}

pub(super) fn replicas(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay().filter(|it| !it.frames[scene.place()].state.replicas.is_empty())?;
    Some(sampling::replicas(sheet, scene.puzzle(), replay, scene.place()))
}

pub(super) fn chains(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(chip::draw(sheet, &chip::ChipJob::of(scene)?, scene.selection.chip))
}

pub(super) fn strength(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let points = chip::strengths_tried(scene);
    Some(chip::strength(sheet, &points, chain_strength(&scene.run.task())))
}

pub(super) fn final_energies(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(batch::energies(sheet, &trials_in(scene.points.iter().copied(), 0)))
}

pub(super) fn weight_ratios(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Sweep::WeightRatio.fits(scene.run).then(|| batch::weight_ratios(sheet, scene.points))
}

pub(super) fn flow(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(dynamics::flow(sheet, scene.dynamics()?, scene.step(), scene.known_until()))
}

pub(super) fn likeliest(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(dynamics::likeliest(sheet, scene.puzzle(), scene.dynamics()?, scene.step()))
}

pub(super) fn dynamics_shots(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(dynamics::counts(sheet, scene.puzzle(), scene.dynamics()?, !scene.hides_future))
}

pub(super) fn marginals(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(dynamics::choices(sheet, scene.puzzle(), scene.dynamics()?, scene.step()))
}

pub(super) fn spectrum(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let s = scene.dynamics()?.moment(scene.step()).position;
    let Point::Levels(levels) = scene.points.first()? else { return None };
    Some(dynamics::levels(sheet, levels, s))
}

pub(super) fn times(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.dynamics()?;
    let Evolution::Anneal { time, .. } = report.evolution else { return None };
    let anneal = |point: &&Point| match point {
        Point::Anneal { time, success } => Some([*time, *success]),
        _ => None,
    };
    let points: Vec<[f64; 2]> = scene.points.iter().filter_map(anneal).collect();
    let success = (!scene.hides_future).then(|| report.last().success);
    Some(dynamics::against_time(sheet, &points, time, success))
}

pub(super) fn landscape(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(qaoa::landscape(sheet, scene.dynamics()?.qaoa()?))
}

pub(super) fn descent(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    Some(qaoa::descent(sheet, scene.dynamics()?.qaoa()?))
}

pub(super) fn depths(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let depths = &scene.dynamics()?.qaoa()?.depths;
    let mut mixers = vec![Series { name: scene.run.get(&MIXER).label(), depths }];
    for point in scene.points {
        if let Point::Depths { mixer, depths } = point {
            mixers.push(Series { name: mixer.label(), depths });
        }
    }
    Some(qaoa::against_depth(sheet, &mixers))
}

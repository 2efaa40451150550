//! Sweeps: the extra runs behind a figure that shows more than one run.

use qpuzzle_solve::dynamics::{LevelScan, Levels};
use qpuzzle_solve::methods::adiabatic::ANNEAL_TIME;
use qpuzzle_solve::methods::qaoa::{BETAS, GAMMAS, MIXER, Mixer};
use qpuzzle_solve::methods::virtual_qpu::{ChainPoint, ChainSweep, Specimen};
use qpuzzle_solve::model::{WEIGHT_A, WEIGHT_B};
use qpuzzle_solve::parameter::Setting;
use qpuzzle_solve::report::dynamics::Depth;
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{CHAIN_STRENGTH, MAX_STEPS, splitting};
use qpuzzle_solve::{Refusal, SHOTS};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::experiment::{Trial, seed_of};
use crate::job::Plan;
use crate::run::Run;
use crate::settings::{SEED, STEP, VIEW};

pub const ANNEAL_TIMES: [f64; 8] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
pub const WEIGHT_RATIOS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
pub const BATCH_RUNS: u32 = 100;
pub const RUNS_AT_EACH_RATIO: u32 = 30;
/// With the usual budget nearly every run succeeds, and the ratio would not show.
const STEPS_AT_EACH_RATIO: u64 = 5000;
const ROUNDS_AT_EACH_RATIO: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sweep {
    /// The lowest levels along the anneal.
    Spectrum,
    /// An anneal of each of [`ANNEAL_TIMES`].
    AnnealTime,
    /// QAOA with the mixer that the run does not use.
    OtherMixer,
    /// One sub-problem on the virtual chip, at each stop of the chain strength.
    ChainStrength,
    /// [`BATCH_RUNS`] seeds.
    Batch,
    /// [`RUNS_AT_EACH_RATIO`] seeds at each of [`WEIGHT_RATIOS`].
    WeightRatio,
}

/// One result of a sweep. They come one at a time, so a figure can grow as they do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Point {
    Levels(Levels),
    Anneal {
        time: f64,
        success: f64,
    },
    Depths {
        mixer: Mixer,
        depths: Vec<Depth>,
    },
    /// It comes before the points of the chain strength, which are all of it.
    Specimen(Box<Specimen>),
    Chain(ChainPoint),
    /// `group` is a place in [`WEIGHT_RATIOS`], and 0 in a batch.
    Trial {
        group: usize,
        trial: Trial,
    },
}

/// One worker's part of a sweep's seeds: every `of`th, from the `number`th on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub number: u32,
    pub of: u32,
}

impl Part {
    pub const WHOLE: Self = Self { number: 0, of: 1 };
}

/// What a sweep needs from whoever performs it.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub code: Code,
    /// It gives seconds.
    pub clock: &'a dyn Fn() -> f64,
}

/// The code that a sweep may reach. The page's first module links only [`Code::LIGHT`].
#[derive(Clone, Copy)]
pub struct Code {
    plan: fn(&Run) -> Result<Plan, Error>,
    try_strengths: fn(&Run, Emit) -> Result<(), Error>,
    scan_levels: fn(&Run) -> Result<Levels, Refusal>,
}

type Emit<'a> = &'a mut dyn FnMut(Point);

impl Code {
    pub const ALL: Self = Self {
        plan: Plan::new,
        try_strengths,
        scan_levels: |run| Ok(LevelScan::new(run.settled())?.finish()),
    };
    pub const LIGHT: Self = Self {
        plan: Plan::light,
        try_strengths: |_, _| Err(Refusal::NotLoaded.into()),
        scan_levels: |_| Err(Refusal::NotLoaded),
    };
}

impl Sweep {
    /// The run without the settings that cannot change this sweep, and with those that it fixes.
    /// Runs with the same basis have the same sweep, so a page need not repeat it.
    pub fn basis(self, run: &Run) -> Run {
        let timeless = [ANNEAL_TIME.unset(), SEED.unset(), SHOTS.to(Some(1))];
        let changes: Vec<Setting> = match self {
            Self::Spectrum | Self::AnnealTime => timeless.into(),
            Self::OtherMixer => {
                vec![GAMMAS.unset(), BETAS.unset(), SEED.unset(), SHOTS.to(Some(1))]
            }
            Self::ChainStrength => vec![CHAIN_STRENGTH.unset()],
            Self::Batch => Vec::new(),
            Self::WeightRatio => {
                let steps = MAX_STEPS.to(Some(steps_at_each_ratio(run)));
                vec![WEIGHT_A.unset(), WEIGHT_B.unset(), steps]
            }
        };
        run.normalised().with(changes.into_iter().chain([STEP.unset(), VIEW.unset()]))
    }

    /// Whether it has anything to vary on this run. A model may have only one of the weights.
    pub fn fits(self, run: &Run) -> bool {
        let weights = [&WEIGHT_A.declaration, &WEIGHT_B.declaration];
        self != Self::WeightRatio || run.ignored_among(&weights).is_empty()
    }

    /// Whether it is made of many seeds, which several workers can share.
    pub fn has_parts(self) -> bool {
        matches!(self, Self::Batch | Self::WeightRatio)
    }

    /// Does the work, and hands over each point as it comes.
    pub fn perform(
        self,
        run: &Run,
        part: Part,
        means: Means,
        emit: &mut dyn FnMut(Point),
    ) -> Result<(), Error> {
        let run = self.basis(run);
        run.check()?;
        match self {
            Self::Spectrum => emit(Point::Levels((means.code.scan_levels)(&run)?)),
            Self::AnnealTime => {
                for time in ANNEAL_TIMES {
                    let outcome =
                        (means.code.plan)(&run.with([ANNEAL_TIME.to(time)]))?.attempt(0)?;
                    let success = outcome.detail.odds().map_or(0.0, |odds| odds.chance);
                    emit(Point::Anneal { time, success });
                }
            }
            Self::OtherMixer => {
                let is_rival = |&&mixer: &&Mixer| {
                    mixer != run.get(&MIXER) && run.method().offers(run.task(), &MIXER.to(mixer))
                };
                for &mixer in Mixer::ALL.iter().filter(is_rival) {
                    let outcome = (means.code.plan)(&run.with([MIXER.to(mixer)]))?.attempt(0)?;
                    if let Some(qaoa) = outcome.dynamics().and_then(|report| report.qaoa()) {
                        emit(Point::Depths { mixer, depths: qaoa.depths.clone() });
                    }
                }
            }
            Self::ChainStrength => (means.code.try_strengths)(&run, emit)?,
            Self::Batch => {
                trials(&run, BATCH_RUNS, part, means, &mut |trial| {
                    emit(Point::Trial { group: 0, trial });
                })?;
            }
            Self::WeightRatio => {
                for (group, ratio) in WEIGHT_RATIOS.into_iter().enumerate() {
                    let weighted = run.with([WEIGHT_A.to(ratio)]);
                    trials(&weighted, RUNS_AT_EACH_RATIO, part, means, &mut |trial| {
                        emit(Point::Trial { group, trial });
                    })?;
                }
            }
        }
        Ok(())
    }
}

fn try_strengths(run: &Run, emit: Emit) -> Result<(), Error> {
    let sweep = ChainSweep::new(run.settled())?;
    emit(Point::Specimen(sweep.specimen.clone().into()));
    for &strength in CHAIN_STRENGTH.declaration.stops {
        emit(Point::Chain(sweep.at(strength, run.seed())));
    }
    Ok(())
}

/// The budget of each run in a sweep of the weights: flips, or rounds if the run is split.
pub fn steps_at_each_ratio(run: &Run) -> u64 {
    let is_split = splitting(&run.settled()) != Splitting::None;
    run.get(&MAX_STEPS).unwrap_or(if is_split { ROUNDS_AT_EACH_RATIO } else { STEPS_AT_EACH_RATIO })
}

/// The trials of one group among some points, in order of seed.
pub fn trials_in<'a>(points: impl IntoIterator<Item = &'a Point>, wanted: usize) -> Vec<Trial> {
    let of_group = points.into_iter().filter_map(|point| match point {
        Point::Trial { group, trial } if *group == wanted => Some(trial.clone()),
        _ => None,
    });
    let mut trials: Vec<Trial> = of_group.collect();
    tiny_sort::stable::sort_by_key(&mut trials, |trial| trial.seed);
    trials
}

fn trials(
    run: &Run,
    runs: u32,
    part: Part,
    Means { code, clock }: Means,
    emit: &mut dyn FnMut(Trial),
) -> Result<(), Error> {
    let plan = (code.plan)(run)?;
    for number in (part.number..runs).step_by(part.of.max(1) as usize) {
        let seed = seed_of(run.seed(), number);
        let start = clock();
        let outcome = plan.attempt(seed)?;
        emit(Trial::new(&run.puzzle, seed, clock() - start, &outcome));
    }
    Ok(())
}

//! The one number that says how a run stands.

use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::rounds::{Moment, RoundsReport};
use qpuzzle_core::wording::grover::goal;
use qpuzzle_core::wording::numbers::{energy, percent};

use crate::kinds::Price;
use crate::portrait::{Portrait, shows_repair};
use crate::scene::Scene;

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub name: &'static str,
    pub value: String,
    /// What to compare it with, or what it is made of.
    pub aside: String,
}

impl Gauge {
    pub fn of(scene: &Scene) -> Option<Self> {
        let step = scene.step();
        match &scene.outcome?.detail {
            Detail::Grover(report) if report.has_searched() => {
                Some(Self::of_chance(report.success_of(report.heights(step)), report.guess()))
            }
            Detail::Rounds(report) => Some(Self::of_round(report, report.moment(step))),
            Detail::Dynamics(report) => {
                Some(Self::of_chance(report.moment(step).success, report.guess))
            }
            Detail::Sampled(report) => {
                let frame = &report.replay.as_ref()?.frames[scene.place()];
                let now = energy(frame.shown().energy);
                if frame.is_under_way() {
                    return Some(Self {
                        name: "Energy",
                        value: now,
                        aside: "before this patch".into(),
                    });
                }
                if shows_repair(scene) {
                    let aside = "the puzzle shows it repaired, classically".into();
                    return Some(Self { name: "Energy of the sample", value: now, aside });
                }
                let portrait = Portrait::of(scene);
                let items = portrait.price(scene.puzzle()).map(|price| price.items);
                let has_objective = scene.puzzle().problem().scoring().is_some();
                let usual = if has_objective { "lower is better" } else { "a solution has 0" };
                let aside = items.unwrap_or_else(|| usual.into());
                Some(Self { name: "Energy", value: now, aside })
            }
            Detail::None | Detail::Exact { .. } | Detail::Grover(_) => None,
        }
    }

    /// For what the user has put together.
    pub fn by_hand(price: Price) -> Self {
        let value = price.energy.map_or("none".into(), energy);
        Self { name: "Energy of your pieces", value, aside: price.items }
    }

    fn of_round(report: &RoundsReport, now: Moment) -> Self {
        let round = &report.rounds[now.round];
        let best = round.found().filter(|_| now.is_measured).or(round.threshold);
        let value = best.map_or("none".into(), |best| energy(best.value));
        let search = report.search(now.round);
        let chance = percent(search.success_of(search.heights(now.step)));
        let (name, aside) = match now {
            Moment { is_result: true, .. } => ("Best found", format!("in round {}", now.round + 1)),
            Moment { is_measured: true, .. } => {
                ("Best so far", format!("after round {}", now.round + 1))
            }
            _ => ("Best so far", format!("{chance} for {}", goal(search))),
        };
        Self { name, value, aside }
    }

    fn of_chance(chance: f64, guess: f64) -> Self {
        let aside = format!("a guess has {}", percent(guess));
        Self { name: "Chance of a solution", value: percent(chance), aside }
    }
}

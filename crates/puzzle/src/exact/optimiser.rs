//! Branch and bound: the exact search for the lowest energy among the fillings that keep the rules.

use super::deduction::BitValue;
use super::outlook::{Outlook, Prospect};
use super::tree::Tree;
use crate::search::SLICE_STEPS;
use crate::{Literal, Rules, shortest};

/// The search that says whether another method's answer is the best. It takes well under a second.
const QUICK_STEPS: u64 = 2_000_000;
/// Past this many terms, that search could not even reach a first filling.
const QUICK_TERMS: usize = 200_000;

/// What is wanted of the fillings that share the lowest energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Skip,
    Count,
}

/// The best filling so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub literals: Vec<Literal>,
    /// Without the objective's constant.
    rise: f64,
    /// How many fillings were met at this energy.
    pub ties: u64,
}

#[derive(Clone, Debug)]
pub struct Optimiser {
    tree: Tree,
    outlook: Outlook,
    ties: Ties,
    rounding: f64,
    constant: f64,
    /// With no rule, a bit that can only do harm or only do good need not be tried both ways.
    is_unruled: bool,
    best: Option<Best>,
    is_finished: bool,
}

impl Optimiser {
    /// There is none for rules without an objective.
    pub fn new(rules: &Rules, ties: Ties) -> Option<Self> {
        let objective = rules.objective.as_deref()?;
        Some(Self {
            outlook: Outlook::new(objective),
            tree: Tree::new(rules.clone()),
            ties,
            rounding: rules.rounding(),
            constant: objective.constant,
            is_unruled: rules.rules.is_empty(),
            best: None,
            is_finished: false,
        })
    }

    /// Once the search is finished, this is the best of all, and if there is none then no filling
    /// keeps the rules.
    pub fn best(&self) -> Option<&Best> {
        self.best.as_ref()
    }

    /// The energy of [`Self::best`].
    pub fn lowest_energy(&self) -> Option<f64> {
        self.best.as_ref().map(|best| shortest(best.rise + self.constant, self.rounding))
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn moves(&self) -> u64 {
        self.tree.moves
    }

    pub fn steps(&self) -> u64 {
        self.tree.steps()
    }

    /// Works for a few milliseconds.
    pub fn advance(&mut self) {
        self.run_until(self.steps() + SLICE_STEPS);
    }

    pub fn run_until(&mut self, limit: u64) {
        while !self.is_finished && self.steps() < limit {
            let couplings = self.outlook.follow(self.tree.trail(), self.tree.unchanged());
            self.tree.charge(couplings + self.tree.known().len());
            if self.tree.is_spent || self.is_hopeless() {
                self.is_finished = !self.tree.back_up();
            } else if let Some(bit) = self.weightiest() {
                let prospect = self.outlook.prospects[bit];
                let setting = BitValue { bit, value: prospect.mean() < 0.0 };
                self.tree.branch(setting, self.is_one_sided(prospect));
            } else if let Some(literals) = self.tree.harvest() {
                self.record(literals);
            }
        }
    }

    /// How far above the best so far an energy may be and still matter.
    fn allowance(&self) -> f64 {
        match self.ties {
            Ties::Skip => -self.rounding,
            Ties::Count => self.rounding,
        }
    }

    fn is_hopeless(&self) -> bool {
        self.best.as_ref().is_some_and(|best| {
            let excess = self.outlook.bound(self.tree.known()) - best.rise;
            excess > self.allowance() || (excess == 0.0 && self.ties == Ties::Skip)
        })
    }

    /// Whether one value of a bit is the better one, whatever the other bits do.
    fn is_one_sided(&self, Prospect { field, down, up }: Prospect) -> bool {
        let least_gain = f64::max(field + down, -(field + up));
        let is_gain = least_gain > self.rounding || (least_gain >= 0.0 && self.ties == Ties::Skip);
        self.is_unruled && is_gain
    }

    /// An open bit that needs no choice, or else the one whose setting tightens the bound most.
    fn weightiest(&self) -> Option<usize> {
        let mut chosen = None;
        let mut heaviest = -1.0;
        for (bit, &prospect) in self.outlook.prospects.iter().enumerate() {
            if self.tree.known()[bit].is_some() {
                continue;
            }
            if self.is_one_sided(prospect) {
                return Some(bit);
            }
            let weight = prospect.mean().abs() + (prospect.up - prospect.down) / 2.0;
            if weight > heaviest {
                heaviest = weight;
                chosen = Some(bit);
            }
        }
        chosen
    }

    fn record(&mut self, literals: Vec<Literal>) {
        let rise = self.outlook.energy;
        match &mut self.best {
            Some(best) if rise >= best.rise - self.rounding => best.ties += 1,
            _ => self.best = Some(Best { literals, rise, ties: 1 }),
        }
    }
}

/// The best filling of rules with an objective, if that is quick to prove.
pub fn quick_optimum(rules: &Rules) -> Option<Best> {
    let objective = rules.objective.as_deref()?;
    if objective.linear.len() + objective.pairs.len() > QUICK_TERMS {
        return None;
    }
    let mut optimiser = Optimiser::new(rules, Ties::Skip)?;
    optimiser.run_until(QUICK_STEPS);
    optimiser.best.filter(|_| optimiser.is_finished)
}

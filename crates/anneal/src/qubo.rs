//! A quadratic function of bits, kept as squared sums plus sparse pairs.
//!
//! The squared sums are never expanded in storage: 20,000 placements have 50 million couplers.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::rows::Rows;
use crate::walk::SmallWeights;

/// The term `weight · (target - Σ members)²`. No member is listed twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub weight: f64,
    pub target: i32,
    pub members: Vec<u32>,
}

/// The terms whose sum is a [`Qubo`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub constant: f64,
    /// One weight for each variable.
    pub linear: Vec<f64>,
    /// Weights on products of two variables, in any order. Repeats add up.
    pub pairs: Vec<(u32, u32, f64)>,
    pub groups: Vec<Group>,
}

/// The variables that are 1, in order, and the model's energy there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub ones: Vec<u32>,
    pub energy: f64,
}

#[derive(Debug)]
pub struct Qubo {
    /// Its pairs are sorted and merged, with the lower variable first.
    terms: Terms,
    groups_of: Rows<u32>,
    neighbours: Rows<(u32, f64)>,
    /// How many shares [`Self::each_coupling`] visits for all the variables together.
    couplings: u64,
    /// The smallest and the largest of [`Self::magnitudes`], or 1 if there are none.
    magnitude_range: [f64; 2],
    small_weights: OnceLock<Option<SmallWeights>>,
}

impl Qubo {
    pub fn new(mut terms: Terms) -> Self {
        let variables = terms.linear.len();
        let mut pairs = sorted(std::mem::take(&mut terms.pairs), variables);
        pairs.dedup_by(|later, first| {
            let is_same = (later.0, later.1) == (first.0, first.1);
            first.2 += if is_same { later.2 } else { 0.0 };
            is_same
        });
        pairs.retain(|&(i, j, weight)| {
            terms.linear[i as usize] += if i == j { weight } else { 0.0 };
            i != j && weight != 0.0
        });
        let both_ways = pairs.iter().flat_map(|&(i, j, w)| [(i, (j, w)), (j, (i, w))]);
        let neighbours = Rows::filed(variables, both_ways);
        terms.pairs = pairs;

        let memberships = (0..)
            .zip(&terms.groups)
            .flat_map(|(number, group)| group.members.iter().map(move |&member| (member, number)));
        let groups_of = Rows::filed(variables, memberships);
        let sizes = terms.groups.iter().map(|group| group.members.len() as u64);
        let in_groups: u64 = sizes.map(|size| size * size.saturating_sub(1)).sum();
        let couplings = in_groups + 2 * terms.pairs.len() as u64;
        let widen = |[low, high]: [f64; 2], size: f64| [low.min(size), high.max(size)];
        let range = magnitudes(&terms).fold([f64::INFINITY, 0.0], widen);
        let magnitude_range = if range[1] > 0.0 { range } else { [1.0; 2] };
        let small_weights = OnceLock::new();
        Self { terms, groups_of, neighbours, couplings, magnitude_range, small_weights }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn variables(&self) -> usize {
        self.terms.linear.len()
    }

    /// The energy with every variable at 0.
    pub fn constant(&self) -> f64 {
        let squares = self.terms.groups.iter().map(|g| g.weight * f64::from(g.target * g.target));
        self.terms.constant + squares.sum::<f64>()
    }

    /// The variable's weight once the squares are multiplied out.
    pub fn linear(&self, variable: usize) -> f64 {
        let squares = self.groups(variable).map(|g| g.weight * f64::from(1 - 2 * g.target));
        self.terms.linear[variable] + squares.sum::<f64>()
    }

    fn groups(&self, variable: usize) -> impl Iterator<Item = &Group> {
        self.groups_of[variable].iter().map(|&number| &self.terms.groups[number as usize])
    }

    /// The partners that pairs give the variable, in order.
    pub(crate) fn neighbours(&self, variable: usize) -> &[(u32, f64)] {
        &self.neighbours[variable]
    }

    /// The positions of the groups that the variable is in.
    pub(crate) fn groups_of(&self, variable: usize) -> &[u32] {
        &self.groups_of[variable]
    }

    pub(crate) fn couplings(&self) -> u64 {
        self.couplings
    }

    /// Whether a flip is quicker through its neighbours than by a pass over all variables.
    pub(crate) fn is_sparse(&self) -> bool {
        self.sparse_effort() < self.variables() as u64
    }

    /// The time of one flip of a search that knows what every flip costs, in variables passed over.
    pub fn flip_effort(&self) -> u64 {
        self.sparse_effort().min(self.variables() as u64)
    }

    fn sparse_effort(&self) -> u64 {
        const OF_A_NEIGHBOUR: u64 = 100;
        const OF_THE_INDEX: u64 = 1000;
        OF_THE_INDEX + OF_A_NEIGHBOUR * self.couplings / self.variables().max(1) as u64
    }

    /// Visits each share of the variable's couplers. Shares with the same partner add up.
    #[inline(always)]
    pub fn each_coupling(&self, variable: usize, mut visit: impl FnMut(usize, f64)) {
        let groups = if self.terms.groups.is_empty() { &[] } else { &self.groups_of[variable] };
        for group in groups.iter().map(|&number| &self.terms.groups[number as usize]) {
            let others = group.members.iter().filter(|&&other| other as usize != variable);
            others.for_each(|&other| visit(other as usize, 2.0 * group.weight));
        }
        self.neighbours[variable].iter().for_each(|&(other, weight)| visit(other as usize, weight));
    }

    /// Visits each non-zero coupler once, as `(i, j, weight)` with i < j, in order.
    pub fn each_coupler(&self, mut visit: impl FnMut(u32, u32, f64)) {
        let mut row = vec![0.0; self.variables()];
        for i in 0..self.variables() {
            if self.groups_of[i].is_empty() {
                let later = self.neighbours[i].iter().filter(|&&(j, _)| j as usize > i);
                later.for_each(|&(j, weight)| visit(i as u32, j, weight));
                continue;
            }
            self.each_coupling(i, |j, weight| row[j] += weight);
            for (j, weight) in row.iter_mut().map(std::mem::take).enumerate().skip(i + 1) {
                if weight != 0.0 {
                    visit(i as u32, j as u32, weight);
                }
            }
        }
    }

    pub fn coupler_count(&self) -> u64 {
        let mut count = 0;
        self.each_coupler(|_, _, _| count += 1);
        count
    }

    /// The same function with every square multiplied out.
    pub fn expanded(&self) -> Terms {
        let mut pairs = Vec::new();
        self.each_coupler(|i, j, weight| pairs.push((i, j, weight)));
        let linear = (0..self.variables()).map(|variable| self.linear(variable)).collect();
        Terms { constant: self.constant(), linear, pairs, groups: Vec::new() }
    }

    /// The energy where exactly `ones`, which are sorted, are 1.
    pub fn energy(&self, ones: &[u32]) -> f64 {
        let mut energy = self.terms.constant;
        // A product, not a test: in a random guess, no branch on a bit can be predicted.
        let mut bits = vec![0_u8; self.variables()];
        for &one in ones {
            bits[one as usize] = 1;
            let earlier =
                self.neighbours[one as usize].iter().take_while(|(other, _)| *other < one);
            let pairs = earlier.map(|&(other, weight)| weight * f64::from(bits[other as usize]));
            energy += self.terms.linear[one as usize] + pairs.sum::<f64>();
        }
        let squares = self.terms.groups.iter().zip(self.shortfalls(ones));
        energy + squares.map(|(group, short)| group.weight * f64::from(short * short)).sum::<f64>()
    }

    pub fn sample(&self, mut ones: Vec<u32>) -> Sample {
        if !ones.is_sorted() {
            tiny_sort::stable::sort(&mut ones);
        }
        Sample { energy: self.energy(&ones), ones }
    }

    /// For each group, its target less its members among `ones`.
    fn shortfalls(&self, ones: &[u32]) -> Vec<i32> {
        let mut shortfalls: Vec<i32> = self.terms.groups.iter().map(|group| group.target).collect();
        let touched = ones.iter().flat_map(|&one| &self.groups_of[one as usize]);
        touched.for_each(|&group| shortfalls[group as usize] -= 1);
        shortfalls
    }

    /// The model over `free`, with the `fixed` variables at 1 and all others at 0.
    ///
    /// Both lists are sorted and share nothing. Energies stay those of the whole model.
    pub fn clamp(&self, fixed: &[u32], free: &[u32]) -> Self {
        let mut terms = Terms { constant: self.energy(fixed), ..Terms::default() };
        let mut members = vec![Vec::new(); self.terms.groups.len()];
        for (place, &variable) in (0..).zip(free) {
            let mut linear = self.terms.linear[variable as usize];
            for &(other, weight) in &self.neighbours[variable as usize] {
                match free.binary_search(&other) {
                    Ok(partner) if other > variable => {
                        terms.pairs.push((place, partner as u32, weight))
                    }
                    Err(_) if fixed.binary_search(&other).is_ok() => linear += weight,
                    _ => {}
                }
            }
            terms.linear.push(linear);
            self.groups_of[variable as usize].iter().for_each(|&g| members[g as usize].push(place));
        }
        for ((group, target), members) in
            self.terms.groups.iter().zip(self.shortfalls(fixed)).zip(members)
        {
            if !members.is_empty() {
                terms.constant -= group.weight * f64::from(target * target);
                terms.groups.push(Group { weight: group.weight, target, members });
            }
        }
        Self::new(terms)
    }

    /// What breaking one constraint costs on average, if the model is made of constraints.
    pub(crate) fn penalty(&self) -> Option<f64> {
        let groups = &self.terms.groups;
        let total: f64 = groups.iter().map(|group| group.weight).sum();
        (total > 0.0).then(|| total / groups.len() as f64)
    }

    /// Every weight that an energy difference is made of, without signs or zeros.
    pub(crate) fn magnitudes(&self) -> impl Iterator<Item = f64> {
        magnitudes(&self.terms)
    }

    pub(crate) fn magnitude_range(&self) -> [f64; 2] {
        self.magnitude_range
    }

    /// No single flip changes the energy by more than this.
    pub(crate) fn flip_bound(&self) -> f64 {
        let bound = |variable: usize| {
            let squares =
                self.groups(variable).map(|g| 2.0 * g.weight.abs() * g.members.len() as f64);
            let pairs = self.neighbours[variable].iter().map(|pair| pair.1.abs());
            self.linear(variable).abs() + squares.chain(pairs).sum::<f64>()
        };
        (0..self.variables()).map(bound).fold(0.0, f64::max)
    }

    pub(crate) fn small_weights(&self) -> Option<&SmallWeights> {
        self.small_weights.get_or_init(|| SmallWeights::of(self)).as_ref()
    }

    /// Builds now what the first walk would otherwise build.
    pub fn warm_up(&self) {
        self.small_weights();
    }
}

fn magnitudes(Terms { linear, pairs, groups, .. }: &Terms) -> impl Iterator<Item = f64> {
    let weights = linear.iter().copied().chain(pairs.iter().map(|pair| pair.2));
    weights.chain(groups.iter().map(|group| group.weight)).map(f64::abs).filter(|&w| w > 0.0)
}

/// In order, with the lower variable first. Repeats keep their order, and so their rounding.
fn sorted(mut pairs: Vec<(u32, u32, f64)>, variables: usize) -> Vec<(u32, u32, f64)> {
    pairs.iter_mut().for_each(|(i, j, _)| (*i, *j) = (*i.min(j), *i.max(j)));
    if pairs.is_sorted_by_key(|&(i, j, _)| (i, j)) {
        return pairs;
    }
    pairs = Rows::filed(variables, pairs.iter().map(|&pair| (pair.1, pair))).into_items();
    Rows::filed(variables, pairs.iter().map(|&pair| (pair.0, pair))).into_items()
}

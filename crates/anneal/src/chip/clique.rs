//! Embeds a complete graph with L-shaped chains, around dead qubits and couplers.
//!
//! The method is that of "Fast clique minor generation in Chimera qubit connectivity graphs".
//! Tracks are taken in bundles, which form a grid. A rectangle on that grid starts wide and one
//! row high; each step drops a column from one side and adds a row at the top or bottom. The new
//! row and the column about to go make an L, and every L crosses every other. Dynamic programming
//! over rectangles finds the steps with the most intact chains.

use std::collections::BTreeSet;

use super::{Embedding, Graph};
use crate::Rng;

/// How many ways of giving up one end of each dead crossing coupler are tried.
const SELECTIONS: u64 = 6;

/// For one track, the unbroken run of qubits that starts at each grid position.
#[derive(Clone, Default)]
struct Track {
    /// At each position: the qubit, and its number along the track.
    qubits: Vec<(u32, u8)>,
    /// From each position, one past the last position that can be reached.
    reach: Vec<usize>,
}

/// The vertical bundles from left to right, and the horizontal ones from top to bottom.
struct Grid([Vec<Vec<Track>>; 2]);

/// A column and a row of the grid, and the stretch of each that a chain must cover.
#[derive(Clone, Copy)]
struct Ell {
    lines: [usize; 2],
    stretches: [[usize; 2]; 2],
}

impl Grid {
    fn new(graph: &Graph, given_up: &BTreeSet<u32>) -> Self {
        let segments = graph.topology.segments();
        let bundle = graph.topology.bundle();
        let side =
            segments.iter().map(|s| s.span[1].max(s.track + 1).div_ceil(bundle)).max().unwrap_or(0)
                as usize;
        let mut grid = Self([vec![Vec::new(); side], vec![Vec::new(); side]]);
        for run in
            segments.chunk_by(|a, b| (a.is_horizontal, a.track) == (b.is_horizontal, b.track))
        {
            let mut track = Track { qubits: vec![(0, 0); side], reach: vec![0; side] };
            let mut next: Option<(u32, usize)> = None;
            for (number, segment) in run.iter().enumerate().rev() {
                let [start, end] = segment.span.map(|line| (line / bundle) as usize);
                let works =
                    graph.qubits.contains(&segment.qubit) && !given_up.contains(&segment.qubit);
                let reach = next
                    .filter(|(qubit, _)| graph.has_coupler(segment.qubit, *qubit))
                    .map_or(end, |n| n.1);
                track.qubits[start..end].fill((segment.qubit, number as u8));
                track.reach[start..end].fill(if works { reach } else { 0 });
                next = works.then_some((segment.qubit, reach));
            }
            grid.0[usize::from(run[0].is_horizontal)][(run[0].track / bundle) as usize].push(track);
        }
        grid
    }

    fn side(&self) -> usize {
        self.0[0].len()
    }

    /// The intact tracks of one arm, each with its length in qubits.
    fn arms(&self, ell: &Ell, arm: usize) -> impl Iterator<Item = (u8, &Track)> + Clone {
        let [start, end] = ell.stretches[arm];
        let intact =
            self.0[arm][ell.lines[arm]].iter().filter(move |track| track.reach[start] >= end);
        intact.map(move |track| (track.qubits[end - 1].1 - track.qubits[start].1 + 1, track))
    }

    /// Pairs vertical with horizontal arms, as many as fit `longest` qubits a chain.
    fn chains(&self, ell: &Ell, longest: u8) -> Vec<Vec<u32>> {
        let [mut vertical, mut horizontal] =
            [0, 1].map(|arm| self.arms(ell, arm).collect::<Vec<_>>());
        tiny_sort::stable::sort_by_key(&mut vertical, |arm| std::cmp::Reverse(arm.0));
        tiny_sort::stable::sort_by_key(&mut horizontal, |arm| std::cmp::Reverse(arm.0));
        let mut chains = Vec::new();
        for (length, down) in vertical {
            if let Some((_, across)) = horizontal.pop_if(|(other, _)| length + *other <= longest) {
                let arms = [down, across].into_iter().zip(ell.stretches);
                let mut chain: Vec<u32> =
                    arms.flat_map(|(track, [a, b])| &track.qubits[a..b]).map(|q| q.0).collect();
                chain.dedup();
                chains.push(chain);
            }
        }
        chains
    }

    /// How many chains `chains` would give. An arm's length takes two values at most.
    fn count(&self, ell: &Ell, longest: u8) -> u16 {
        let [down, across] = [0, 1].map(|arm| {
            self.arms(ell, arm).fold((u8::MAX / 2, 0, 0), |(shortest, short, all), (length, _)| {
                match length {
                    _ if length < shortest => (length, 1, all + 1),
                    _ => (shortest, short + u16::from(length == shortest), all + 1),
                }
            })
        });
        match longest.checked_sub(down.0 + across.0) {
            None => 0,
            Some(0) => down.1.min(across.1),
            Some(1) => down.2.min(across.2).min(down.1 + across.1),
            Some(_) => down.2.min(across.2),
        }
    }

    /// The most chains that rectangles starting `width` wide can give.
    fn best_clique(&self, width: usize, longest: u8) -> Vec<Vec<u32>> {
        let side = self.side();
        // Choice bit 0: the column is the rectangle's right one. Bit 1: the row is its bottom one.
        let ell = |height: usize, [left, top]: [usize; 2], choice: usize| {
            let stretches = [[top, top + height], [left, left + width + 1 - height]];
            let lines =
                [(1, choice & 1), (0, choice >> 1)].map(|(arm, far)| stretches[arm][far] - far);
            Ell { lines, stretches }
        };
        // scores[height][left, top]: the best total once the L of this height has dropped its
        // column, and the choice that gave it.
        let mut scores = vec![vec![(0_u16, 0_u8); (side + 1) * (side + 1)]; width + 1];
        let at = |[left, top]: [usize; 2]| left * (side + 1) + top;
        let before = |[left, top]: [usize; 2], choice: usize| [left, top + 1 - (choice >> 1)];
        for height in 1..=width {
            for corner in (0..side + height - width)
                .flat_map(|left| (0..=side - height).map(move |top| [left, top]))
            {
                for choice in 0..4 {
                    let total = scores[height - 1][at(before(corner, choice))].0
                        + self.count(&ell(height, corner, choice), longest);
                    let after = &mut scores[height][at([corner[0] + 1 - (choice & 1), corner[1]])];
                    // Choices are stored plus 1, so that 0 marks a rectangle that nothing leads to.
                    if total > after.0 || after.1 == 0 {
                        *after = (total, choice as u8 + 1);
                    }
                }
            }
        }
        let end =
            (0..scores[width].len()).rev().max_by_key(|&place| scores[width][place].0).unwrap_or(0);
        let mut corner = [end / (side + 1), end % (side + 1)];
        let mut chains = Vec::new();
        for height in (1..=width).rev() {
            let Some(choice) = usize::from(scores[height][at(corner)].1).checked_sub(1) else {
                break;
            };
            corner[0] -= 1 - (choice & 1);
            chains.extend(self.chains(&ell(height, corner, choice), longest));
            corner = before(corner, choice);
        }
        chains
    }
}

const ANY_LENGTH: u8 = 100;

/// The chip without one end of each crossing coupler that has died between live qubits.
fn grids(graph: &Graph) -> impl Iterator<Item = Grid> {
    let is_live = |qubit: u32| graph.qubits.contains(&qubit);
    let mut dead = graph.topology.crossings();
    dead.retain(|&(a, b)| is_live(a) && is_live(b) && !graph.has_coupler(a, b));
    (0..if dead.is_empty() { 1 } else { SELECTIONS }).map(move |seed| {
        let mut rng = Rng::new(seed);
        let mut given_up = BTreeSet::new();
        let losses = |qubit: u32| dead.iter().filter(|(a, b)| *a == qubit || *b == qubit).count();
        for &(a, b) in &dead {
            if !given_up.contains(&a) && !given_up.contains(&b) {
                given_up.insert(if (losses(a), rng.coin()) > (losses(b), false) { a } else { b });
            }
        }
        Grid::new(graph, &given_up)
    })
}

/// Chains for `size` variables that all touch one another, as short as this method gets them.
pub fn embed_clique(graph: &Graph, size: usize) -> Option<Embedding> {
    let narrowest = size.div_ceil(graph.topology.bundle() as usize).max(1);
    let chains = grids(graph).find_map(|grid| {
        let attempt = |width: usize, longest: u8| {
            let mut chains = grid.best_clique(width, longest);
            tiny_sort::stable::sort_by_key(&mut chains, Vec::len);
            chains.truncate(size);
            (chains.len() == size).then_some((width, chains))
        };
        let (width, mut chains) =
            (narrowest..=grid.side()).find_map(|width| attempt(width, ANY_LENGTH))?;
        while let Some(shorter) = chains.last().map(|chain| chain.len() as u8 - 1)
            && let Some((_, better)) =
                (width..=grid.side().min(width + 2)).find_map(|width| attempt(width, shorter))
        {
            chains = better;
        }
        Some(chains)
    })?;
    Some(Embedding::new(graph, chains))
}

/// The largest size that [`embed_clique`] can embed.
pub fn largest_clique(graph: &Graph) -> usize {
    let largest =
        |grid: Grid| (1..=grid.side()).map(|width| grid.best_clique(width, ANY_LENGTH).len()).max();
    grids(graph).filter_map(largest).max().unwrap_or(0)
}

//! Splitting by region: lift the pieces around a gap, and let the sampler fill the freed cells.
//!
//! Nothing here searches for a tiling. It only picks which pieces to lift and keeps the books.

use std::sync::Arc;

use qpuzzle_anneal::split::{Splitter, SubProblem};
use qpuzzle_anneal::{Qubo, Rng, Sample};
use qpuzzle_puzzle::Tiling;
use qpuzzle_puzzle::tiling::{Board, Cell, Placement, Pockets};

/// With fewer pieces lifted, nothing could change.
const MIN_LIFTED: usize = 2;

pub(super) struct Region {
    qubo: Arc<Qubo>,
    tiling: Tiling,
    board: Board,
    placements: Vec<Placement>,
    /// For each square, the placements that cover it.
    covering: Vec<Vec<u32>>,
    size: usize,
    rng: Rng,
    /// Pieces that neither overlap nor pass their counts.
    laid: Vec<u32>,
    best: Sample,
}

/// Some pieces left lying, and what could be laid among them.
#[derive(Clone)]
struct Opening {
    kept: Vec<u32>,
    /// For each placement, how many of its cells are taken.
    blocked: Vec<u8>,
    copies: Vec<u32>,
}

impl Region {
    pub fn new(
        qubo: Arc<Qubo>,
        tiling: &Tiling,
        placements: &[Placement],
        size: usize,
        rng: Rng,
    ) -> Self {
        let board = tiling.free_board();
        let mut covering = vec![Vec::new(); board.rows() * board.columns()];
        for (variable, placement) in (0..).zip(placements) {
            placement.cells.iter().for_each(|&cell| covering[board.index(cell)].push(variable));
        }
        let (best, tiling, placements) =
            (qubo.sample(Vec::new()), tiling.clone(), placements.to_vec());
        let mut region =
            Self { qubo, tiling, board, placements, covering, size, rng, laid: Vec::new(), best };
        // The start is random: pieces dropped wherever they happen to fit.
        region.laid = region.without_conflicts((0..region.placements.len() as u32).collect());
        region
    }

    /// Lays `wanted` in random order, skipping what no longer fits.
    fn without_conflicts(&mut self, mut wanted: Vec<u32>) -> Vec<u32> {
        self.rng.shuffle(&mut wanted);
        let mut opening = self.opening(&[]);
        for variable in wanted {
            if self.fits(&opening, variable) {
                self.shift(&mut opening, variable, true);
            }
        }
        opening.kept
    }

    fn opening(&self, laid: &[u32]) -> Opening {
        let blocked = vec![0; self.placements.len()];
        let mut opening = Opening { kept: Vec::new(), blocked, copies: self.tiling.copies_left() };
        laid.iter().for_each(|&variable| self.shift(&mut opening, variable, true));
        opening
    }

    /// Lays or lifts one piece.
    fn shift(&self, opening: &mut Opening, variable: u32, lay: bool) {
        let Placement { piece, cells } = &self.placements[variable as usize];
        let change = if lay { 1 } else { -1 };
        for &other in cells.iter().flat_map(|&cell| &self.covering[self.board.index(cell)]) {
            opening.blocked[other as usize] =
                opening.blocked[other as usize].wrapping_add_signed(change);
        }
        opening.copies[*piece] = opening.copies[*piece].wrapping_add_signed((-change).into());
        if lay {
            opening.kept.push(variable)
        } else {
            opening.kept.retain(|&kept| kept != variable)
        }
    }

    fn fits(&self, opening: &Opening, variable: u32) -> bool {
        opening.blocked[variable as usize] == 0
            && opening.copies[self.placements[variable as usize].piece] > 0
    }

    fn freed(&self, opening: &Opening) -> Board {
        self.board.without(opening.kept.iter().map(|&kept| &self.placements[kept as usize]))
    }

    /// The placements that fit the freed cells without sealing off a pocket of the wrong size.
    fn candidates(&self, opening: &Opening) -> Vec<u32> {
        let mut fitting: Vec<u32> =
            (0..self.placements.len() as u32).filter(|&v| self.fits(opening, v)).collect();
        let pockets = Pockets::new(&self.tiling, self.freed(opening), &opening.copies);
        // If the cells cannot be tiled anyway, any placement may help to move the gaps.
        if !pockets.sealed_by(&[]) {
            fitting.retain(|&v| !pockets.sealed_by(&[&self.placements[v as usize]]));
        }
        fitting
    }

    /// The kept piece to lift next: most likely one that borders much of the freed area.
    fn next_to_lift(&mut self, opening: &Opening) -> Option<u32> {
        let freed = self.freed(opening);
        let contacts =
            |cells: &[Cell]| cells.iter().flat_map(|&cell| freed.neighbours(cell)).count();

        let scored = opening.kept.iter().filter_map(|&kept| {
            let contacts = contacts(&self.placements[kept as usize].cells);
            (contacts > 0).then(|| (kept, contacts as f64 + 2.0 * self.rng.normal()))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(kept, _)| kept)
    }

    /// Lifts pieces for as long as the placements that fit stay within the size.
    fn next_subproblem(&mut self) -> SubProblem {
        let mut opening = self.opening(&self.laid);
        let mut candidates = self.candidates(&opening);
        while let Some(piece) = self.next_to_lift(&opening) {
            let mut wider = opening.clone();
            self.shift(&mut wider, piece, false);
            let more = self.candidates(&wider);
            if more.len() > self.size && opening.kept.len() + MIN_LIFTED <= self.laid.len() {
                break;
            }
            (opening, candidates) = (wider, more);
        }
        self.rng.shuffle(&mut candidates);
        candidates.truncate(self.size);
        SubProblem::new(&self.qubo, opening.kept, candidates)
    }
}

impl Splitter for Region {
    fn propose(&mut self, most: usize) -> Vec<SubProblem> {
        (0..most).map(|_| self.next_subproblem()).collect()
    }

    fn accept(&mut self, answers: &[(SubProblem, Sample)]) {
        let mut fullest: Option<Vec<u32>> = None;
        for (sub, sample) in answers {
            let merged = self.qubo.sample(sub.merged(sample));
            let laid = self.without_conflicts(merged.ones.clone());
            if merged.energy < self.best.energy {
                self.best = merged;
            }
            if fullest.as_ref().is_none_or(|fullest| laid.len() > fullest.len()) {
                fullest = Some(laid);
            }
        }
        if let Some(laid) = fullest.filter(|laid| laid.len() >= self.laid.len()) {
            self.laid = laid;
        }
    }

    fn is_done(&self) -> bool {
        self.best.energy <= 1e-9
    }

    fn current(&self) -> Sample {
        self.qubo.sample(self.laid.clone())
    }

    fn best(&self) -> Sample {
        self.best.clone()
    }
}

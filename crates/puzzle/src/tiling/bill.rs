//! The energy of some pieces on the board, item by item, so that it can be read off a picture.

use super::{Placement, Pockets, Tiling};
use crate::Tariff;

/// What the QUBO charges for one state of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Bill {
    /// For each piece, the charge for laying too few or too many.
    pub pieces: Vec<f64>,
    /// For each square of the board, the charge for leaving it bare.
    pub gaps: Vec<f64>,
    /// For each square, the charge for covering it more than once.
    pub overlaps: Vec<f64>,
    /// The pairs that the strong model charges for.
    pub seals: Vec<Seal>,
    /// The placements for which the strong model has no variable.
    pub dropped: Vec<Placement>,
}

/// Two pieces that together seal off a region which cannot be filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Seal {
    pub pair: [Placement; 2],
    pub charge: f64,
}

impl Bill {
    /// There is none if the model cannot hold this state.
    pub fn energy(&self) -> Option<f64> {
        let items = self.pieces.iter().chain(&self.gaps).chain(&self.overlaps);
        let seals = self.seals.iter().map(|seal| &seal.charge);
        self.dropped.is_empty().then(|| items.chain(seals).sum())
    }
}

impl Tiling {
    /// `placed` includes the pins.
    pub fn bill(&self, placed: &[Placement], tariff: Tariff) -> Bill {
        let squared = |wanted: u32, had: u32| f64::from(wanted.abs_diff(had)).powi(2);
        let laid = |piece| placed.iter().filter(|it| it.piece == piece).count() as u32;
        let pieces = self.pieces.iter().enumerate();
        let cover = self.board.cover(placed);
        let mut bill = Bill {
            pieces: pieces.map(|(at, it)| tariff.a * squared(it.copies, laid(at))).collect(),
            gaps: vec![0.0; cover.len()],
            overlaps: vec![0.0; cover.len()],
            seals: Vec::new(),
            dropped: Vec::new(),
        };
        for square in self.board.cells().map(|cell| self.board.index(cell)) {
            let items = if cover[square] == 0 { &mut bill.gaps } else { &mut bill.overlaps };
            items[square] = tariff.b * squared(1, cover[square]);
        }
        if tariff.is_strong {
            self.add_strong_items(&mut bill, placed, tariff.b);
        }
        bill
    }

    /// A test of whether one placement by itself seals off a region that cannot be filled.
    pub fn sealing_test(&self) -> impl Fn(&Placement) -> bool {
        let pockets = Pockets::new(self, self.free_board(), &self.copies_left());
        move |placement| pockets.sealed_by(&[placement])
    }

    fn add_strong_items(&self, bill: &mut Bill, placed: &[Placement], charge: f64) {
        let pockets = Pockets::new(self, self.free_board(), &self.copies_left());
        let free = placed.iter().filter(|placement| !self.pins.contains(placement)).cloned();
        let kept: Vec<Placement>;
        (bill.dropped, kept) = free.partition(|placement| pockets.sealed_by(&[placement]));
        let pairs = pockets.sealing_pairs(&kept);
        if !pairs.is_empty() && pockets.pairs_are_tested_among(&self.placements()) {
            let seal = |(first, second)| Seal {
                pair: [first, second].map(|at: u32| kept[at as usize].clone()),
                charge,
            };
            bill.seals = pairs.into_iter().map(seal).collect();
        }
    }
}

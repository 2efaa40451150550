//! A tiling's text, link and answers.

use serde_json::{Value, json};

use super::counting::TilingCensus;
use super::packed::Packed;
use super::{Placement, Tiling, text};
use crate::exact::Counter;
use crate::sketch::{Square, walled};
use crate::{Choice, Kind, Reader, TextError};

const GAP: Square = Square { region: usize::MAX, symbol: '.' };
const OVERLAP: Square = Square { region: usize::MAX - 1, symbol: '*' };

impl Kind for Tiling {
    type Answer = Vec<Placement>;
    type Packed = Packed;

    const EXAMPLE: &'static str = "board: 2x3\npieces: I2 x3";

    const TEXT: Option<Reader<Self>> = Some(text::READER);

    fn check(&self) -> Result<(), TextError> {
        Self::check(self)
    }

    fn from_tidy(text: &str) -> Option<Self> {
        super::tidy::read(text)
    }

    fn counter(&self, budget: u64) -> Counter {
        Counter::by(Box::new(TilingCensus::new(self, budget)), self)
    }

    fn pack(&self) -> Result<Packed, TextError> {
        Ok(Packed::of(self))
    }

    fn unpack(packed: Packed) -> Result<Self, TextError> {
        packed.unpack()
    }

    fn answer(&self, filling: &[Choice]) -> Vec<Placement> {
        self.laid(filling)
    }

    fn accepts(&self, placed: &Vec<Placement>) -> bool {
        self.is_solved_by(placed)
    }

    fn lines(&self, placed: &Vec<Placement>) -> Vec<String> {
        placed.iter().map(|placement| self.describe(placement)).collect()
    }

    fn sketch(&self, placed: &Vec<Placement>) -> String {
        let board = &self.board;
        walled(board.rows, board.columns, |row, column| {
            let cell = Some([row as u8, column as u8]).filter(|&cell| board.contains(cell))?;
            let mut owners = (0..placed.len()).filter(|&at| placed[at].cells.contains(&cell));
            let Some(owner) = owners.next() else { return Some(GAP) };
            if owners.next().is_some() {
                return Some(OVERLAP);
            }
            let symbol = self.pieces[placed[owner].piece].name.chars().next().unwrap_or('?');
            Some(Square { region: owner, symbol })
        })
    }

    fn json(&self, placed: &Vec<Placement>) -> Value {
        let piece = |Placement { piece, cells }: &Placement| {
            let name = &self.pieces[*piece].name;
            json!({ "name": name, "cells": cells })
        };
        json!({ "pieces": placed.iter().map(piece).collect::<Value>() })
    }
}

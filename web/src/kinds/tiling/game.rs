//! A tiling with the pieces laid on it by hand, and the edits of both. It touches no browser API.

use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::puzzles::{TextError, Tiling};
use qpuzzle_core::{Answer, Puzzle};

use super::hand::{Hand, Move};
use crate::kinds::desk::{Desk, Edit, Handiwork, Present};

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub tiling: Tiling,
    pub hand: Hand,
}

impl Game {
    /// An answer holds the pins too, which the hand cannot move.
    pub fn new(tiling: &Tiling, answer: Option<&Answer>) -> Self {
        let mut laid =
            if let Some(Answer::Pieces(all)) = answer { all.clone() } else { Vec::new() };
        laid.retain(|placement| !tiling.pins.contains(placement));
        Self { tiling: tiling.clone(), hand: Hand { laid } }
    }

    /// With the user's own pieces, as they are now.
    pub fn own(desk: &Desk) -> Option<Self> {
        let Handiwork { puzzle: Puzzle::Tiling(tiling), hand } = desk.latest.emit(()).work else {
            return None;
        };
        Some(Self::new(&tiling, hand.as_ref()))
    }

    /// With the user's pieces if they are on show, and else with those of the picture.
    pub fn on_show(desk: &Desk, shown: &Option<Answer>) -> Option<Self> {
        let Present { work, shows_hand } = desk.latest.emit(());
        let Puzzle::Tiling(tiling) = &work.puzzle else { return None };
        let answer = if shows_hand { &work.hand } else { shown };
        Some(Self::new(tiling, answer.as_ref()).fitted())
    }

    /// Without the pins and pieces that the board no longer has room for.
    pub fn fitted(mut self) -> Self {
        for pin in std::mem::take(&mut self.tiling.pins) {
            let has_copy = self.tiling.copies_left().get(pin.piece).is_some_and(|&left| left > 0);
            if has_copy && self.tiling.allows(&pin) {
                self.tiling.pins.push(pin);
            }
        }
        self.hand.laid.retain(|placement| self.tiling.allows(placement));
        self
    }

    /// Later pieces move up in the list, and their placements follow them.
    pub fn without_piece(mut self, piece: usize) -> Self {
        self.tiling.pieces.remove(piece);
        for placements in [&mut self.tiling.pins, &mut self.hand.laid] {
            placements.retain(|placement| placement.piece != piece);
            placements.iter_mut().filter(|it| it.piece > piece).for_each(|it| it.piece -= 1);
        }
        self
    }

    /// Nothing, if the move changes nothing.
    pub fn after(&self, step: Move) -> Option<Self> {
        let hand = self.hand.after(&self.tiling, step);
        (hand != self.hand).then(|| Self { tiling: self.tiling.clone(), hand })
    }

    pub fn pinned(mut self) -> Self {
        self.tiling.pins.append(&mut self.hand.laid);
        self
    }

    pub fn unpinned(mut self) -> Self {
        self.hand.laid.append(&mut self.tiling.pins);
        self
    }

    pub fn answer(&self) -> Answer {
        let all: Vec<Placement> = [&self.tiling.pins[..], &self.hand.laid].concat();
        Answer::Pieces(all)
    }

    /// An edit that leaves the user's pieces on show, even if there are none.
    pub fn into_edit(self, stroke: Option<u32>) -> Result<Edit, TextError> {
        self.tiling.check()?;
        let hand = Some(self.answer());
        Ok(Edit { result: Handiwork { puzzle: Puzzle::Tiling(self.tiling), hand }, stroke })
    }
}

/// Each placement as its piece's number, then the row and column of each cell, all from 0.
pub fn spell(placements: &[Placement]) -> String {
    let of_placement = |Placement { piece, cells }: &Placement| {
        let cells: String = cells.iter().map(|[row, column]| format!(" {row},{column}")).collect();
        format!("{piece}{cells};")
    };
    placements.iter().map(of_placement).collect()
}

pub fn read(spelled: &str) -> Option<Vec<Placement>> {
    let cell = |text: &str| {
        let (row, column) = text.split_once(',')?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    let placement = |text: &str| {
        let mut words = text.split(' ');
        let piece = words.next()?.parse().ok()?;
        Some(Placement { piece, cells: words.map(cell).collect::<Option<_>>()? })
    };
    spelled.split_terminator(';').map(placement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid(text: &str, pieces: &[usize]) -> Game {
        let mut game = Game::new(&text.parse().unwrap(), None);
        for &piece in pieces {
            game.hand = game.hand.after(&game.tiling, Move::Add(piece));
        }
        game
    }

    fn described(game: &Game, placements: &[Placement]) -> Vec<String> {
        placements.iter().map(|placement| game.tiling.describe(placement)).collect()
    }

    #[test]
    fn a_smaller_board_keeps_the_pins_that_still_fit() {
        let mut game = laid("board: 1x4\npieces: I2 x2", &[0, 0]).pinned();
        game.tiling.board = "###\npieces: I2".parse::<Tiling>().unwrap().board;
        let game = game.fitted();
        assert_eq!(described(&game, &game.tiling.pins), ["I2 on r1c1 r1c2"]);
    }

    #[test]
    fn removing_one_kind_of_piece_leaves_the_others_where_they_lie() {
        let game = laid("board: 1x5\npieces: I2, I3", &[0, 1]).without_piece(0);
        assert_eq!(described(&game, &game.hand.laid), ["I3 on r1c3 r1c4 r1c5"]);
    }
}

//! What the user's presses, drags and keys do to the pieces on the board.

use std::cell::Cell as Shared;
use std::rc::Rc;

use qpuzzle_core::Answer;
use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::tiling::Cell;
use yew::UseStateSetter;

use super::game::Game;
use super::hand::{Move, corner};
use crate::kinds::desk::Desk;

#[derive(Clone, Copy)]
pub enum Command {
    Do(Move),
    /// Starts to drag a new piece from the tray.
    Take {
        piece: usize,
        stroke: u32,
    },
    /// Starts to drag the piece on a cell.
    Grab {
        at: [i32; 2],
        stroke: u32,
    },
    DragTo([i32; 2]),
    Release,
    Pin,
    Unpin,
}

#[derive(Clone, Copy)]
pub struct Drag {
    /// From the pointer's cell to the piece's corner.
    offset: [i32; 2],
    stroke: u32,
    /// Where the piece was grabbed, until it has moved.
    grabbed_at: Option<Cell>,
}

/// Carries out commands on the game as it is now. To move one of the solver's pieces is to take them
/// all over, in place of the user's own. So a command that moves nothing must not count as an edit.
pub struct Mover {
    pub desk: Desk,
    /// The answer in the picture.
    pub shown: Option<Answer>,
    pub drag: Rc<Shared<Option<Drag>>>,
    pub set_refusal: UseStateSetter<Option<TextError>>,
}

impl Mover {
    pub fn obey(&self, command: Command) -> Option<()> {
        let game = self.outcome_of(command)?;
        let edit = game.into_edit(self.drag.get().map(|drag| drag.stroke));
        self.set_refusal.set(edit.map(|edit| self.desk.on_edit.emit(edit)).err());
        Some(())
    }

    fn on_show(&self) -> Option<Game> {
        Game::on_show(&self.desk, &self.shown)
    }

    /// Nothing, if the command changes nothing.
    fn outcome_of(&self, command: Command) -> Option<Game> {
        let drag = self.drag.take();
        match command {
            // A piece from the tray joins the user's own pieces, and not the solver's.
            Command::Do(Move::Add(piece)) => Game::own(&self.desk)?.after(Move::Add(piece)),
            Command::Do(step) => self.on_show()?.after(step),
            Command::Take { piece, stroke } => {
                // A piece that fits nowhere starts no drag, which would move some other piece.
                let game = Game::own(&self.desk)?.after(Move::Add(piece))?;
                self.drag.set(Some(Drag { offset: [0, 0], stroke, grabbed_at: None }));
                Some(game)
            }
            Command::Grab { at, stroke } => self.grab(at, stroke),
            Command::DragTo(at) => self.drag_to(drag?, at),
            Command::Release => None,
            Command::Pin => Some(self.on_show()?.pinned()),
            Command::Unpin => Some(Game::own(&self.desk)?.unpinned()),
        }
    }

    /// The game on show, with its top piece on a cell selected.
    fn selecting(&self, cell: Cell) -> Option<Game> {
        let game = self.on_show()?;
        Some(game.after(Move::Select(cell)).unwrap_or(game))
    }

    fn grab(&self, at: [i32; 2], stroke: u32) -> Option<Game> {
        let cell = at.map(|part| part as u8);
        let game = self.selecting(cell)?;
        let grabbed = game.hand.laid.last().filter(|piece| piece.cells.contains(&cell))?;
        let offset = [0, 1].map(|axis| corner(grabbed)[axis] - at[axis]);
        self.drag.set(Some(Drag { offset, stroke, grabbed_at: Some(cell) }));
        self.desk.latest.emit(()).shows_hand.then_some(game)
    }

    fn drag_to(&self, drag: Drag, at: [i32; 2]) -> Option<Game> {
        self.drag.set(Some(drag));
        let before = match drag.grabbed_at {
            Some(cell) => self.selecting(cell)?,
            None => Game::own(&self.desk)?,
        };
        let after = before.after(Move::To([0, 1].map(|axis| at[axis] + drag.offset[axis])))?;
        self.drag.set(Some(Drag { grabbed_at: None, ..drag }));
        Some(after)
    }
}

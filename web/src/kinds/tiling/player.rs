//! What the user's presses, drags and keys do to the pieces on the board.

use std::cell::Cell as Shared;
use std::rc::Rc;

use qpuzzle_core::puzzles::TextError;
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
}

/// Carries out commands on the game as it is now.
pub struct Player {
    pub desk: Desk,
    pub drag: Rc<Shared<Option<Drag>>>,
    pub set_refusal: UseStateSetter<Option<TextError>>,
}

impl Player {
    pub fn obey(&self, command: Command) -> Option<()> {
        let game = self.outcome_of(command)?;
        let edit = game.into_edit(self.drag.get().map(|drag| drag.stroke));
        self.set_refusal.set(edit.map(|edit| self.desk.on_edit.emit(edit)).err());
        Some(())
    }

    /// Nothing, if the command changes nothing.
    fn outcome_of(&self, command: Command) -> Option<Game> {
        let moved = |game: Game, step| Game { hand: game.hand.after(&game.tiling, step), ..game };
        let drag = self.drag.take();
        Some(match command {
            // A piece from the tray joins the user's own pieces, and not the solver's.
            Command::Do(Move::Add(piece)) => moved(Game::own(&self.desk)?, Move::Add(piece)),
            Command::Do(step) => moved(Game::on_show(&self.desk)?, step),
            Command::Take { piece, stroke } => {
                let before = Game::own(&self.desk)?;
                let after = moved(before.clone(), Move::Add(piece));
                // A piece that fits nowhere starts no drag, which would move some other piece.
                self.drag.set((after != before).then_some(Drag { offset: [0, 0], stroke }));
                after
            }
            Command::Grab { at, stroke } => {
                let cell = at.map(|part| part as u8);
                let game = moved(Game::on_show(&self.desk)?, Move::Select(cell));
                let grabbed = game.hand.laid.last().filter(|piece| piece.cells.contains(&cell))?;
                let offset = [0, 1].map(|axis| corner(grabbed)[axis] - at[axis]);
                self.drag.set(Some(Drag { offset, stroke }));
                game
            }
            Command::DragTo(at) => {
                self.drag.set(drag);
                let offset = drag?.offset;
                let before = Game::own(&self.desk)?;
                let after =
                    moved(before.clone(), Move::To([0, 1].map(|axis| at[axis] + offset[axis])));
                (after != before).then_some(after)?
            }
            Command::Release => return None,
            Command::Pin => Game::on_show(&self.desk)?.pinned(),
            Command::Unpin => Game::own(&self.desk)?.unpinned(),
        })
    }
}

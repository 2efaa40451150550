//! Laying pieces by hand: dragging, pinning and undoing. It touches no browser API.

use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::puzzles::{TextError, Tiling};

use super::hand::{Hand, Move, corner};

#[derive(Default)]
pub struct Game {
    pub hand: Hand,
    /// Why the last pins were not taken.
    pub refusal: Option<TextError>,
    history: Vec<Snapshot>,
    drag: Option<Drag>,
}

struct Snapshot {
    hand: Hand,
    pins: Vec<Placement>,
}

#[derive(Clone, Copy)]
struct Drag {
    /// From the pointer's cell to the piece's corner.
    offset: [i32; 2],
    /// A whole drag is one step of Undo.
    is_recorded: bool,
}

#[derive(Clone, Copy)]
pub enum Command {
    Do(Move),
    /// Starts to drag a new piece from the tray.
    Take(usize),
    /// Starts to drag the piece on a cell.
    Grab([i32; 2]),
    DragTo([i32; 2]),
    Release,
    Undo,
    Pin,
    Unpin,
}

impl Game {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Returns the puzzle anew, if its pins change.
    pub fn obey(&mut self, tiling: &Tiling, command: Command) -> Option<Tiling> {
        let before = self.hand.clone();
        let mut pins = tiling.pins.clone();
        let mut is_undoable = true;
        match command {
            Command::Do(step) => self.hand = before.after(tiling, step),
            Command::Take(piece) => {
                self.hand = before.after(tiling, Move::Add(piece));
                self.drag = Some(Drag { offset: [0, 0], is_recorded: true });
            }
            Command::Grab(at) => {
                let cell = at.map(|part| part as u8);
                self.hand = before.after(tiling, Move::Select(cell));
                let grabbed = self.hand.laid.last().filter(|piece| piece.cells.contains(&cell));
                self.drag = grabbed.map(|piece| Drag {
                    offset: [0, 1].map(|axis| corner(piece)[axis] - at[axis]),
                    is_recorded: false,
                });
                is_undoable = false;
            }
            Command::DragTo(at) => {
                let drag = self.drag.as_mut()?;
                let goal = [0, 1].map(|axis| at[axis] + drag.offset[axis]);
                self.hand = before.after(tiling, Move::To(goal));
                is_undoable = !drag.is_recorded;
                drag.is_recorded |= self.hand != before;
            }
            Command::Release => self.drag = None,
            Command::Undo => {
                let earlier = self.history.pop()?;
                self.hand = earlier.hand;
                pins = earlier.pins;
                is_undoable = false;
            }
            Command::Pin => pins.append(&mut self.hand.laid),
            Command::Unpin => self.hand.laid.append(&mut pins),
        }
        let repinned = (pins != tiling.pins).then(|| Tiling { pins, ..tiling.clone() });
        self.refusal = repinned.as_ref().and_then(|tiling| tiling.check().err());
        if self.refusal.is_some() {
            self.hand = before;
            return None;
        }
        if is_undoable && self.hand != before {
            self.history.push(Snapshot { hand: before, pins: tiling.pins.clone() });
        }
        repinned
    }
}

//! All that can be asked of the state.

use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::saved::Reopened;
use qpuzzle_core::settings::View;
use qpuzzle_core::solve::parameter::Setting;
use qpuzzle_core::{Opened, Run};
use qpuzzle_figures::Selection;

use super::history::Gesture;
use super::{Drawer, Exhibit, Material, Order, Paid, Unread};
use crate::failure::Failure;
use crate::kinds::Edit;
use crate::mode::Mode;
use crate::notice::Notice;
use crate::worker::requests::Reading;

pub enum Action {
    /// A run with its own step and view.
    Open(Box<Run>),
    /// A link from the address bar.
    Follow(Box<Opened>),
    /// A preset, which starts at the beginning of its timeline.
    Preset(Box<Run>),
    /// The draft of the kind with this key.
    Resume(&'static str),
    /// The text of a starter, which opens with the Edit drawer and the usual solver.
    Begin(&'static str),
    Edit(Edit),
    /// What the box of puzzle text now holds.
    Type(String),
    /// A file, or a text that was pasted or dropped.
    Import(Material),
    /// What a worker made of the unread text.
    Read(Box<Result<Reading, Failure>>),
    /// The same text again, with other hints or for another of its puzzles.
    Reread(Order),
    /// What the box of the user's circuit now holds.
    TypeCircuit(Arc<str>),
    /// The circuit's text after a gate was placed or removed.
    EditCircuit(Arc<str>),
    /// A file that is meant to hold a circuit.
    ImportCircuit(Material),
    /// Plays Grover's search with this circuit as its oracle.
    RunCircuit(Arc<str>),
    /// The input that is being followed through the circuit, for the puzzle's picture.
    Exhibit(Option<Exhibit>),
    Set(Vec<Setting>),
    Undo,
    Redo,
    Solve,
    Seek(Option<u32>),
    ShowHand(bool),
    Show(View),
    Select(Selection),
    Pull(Option<Drawer>),
    Present(Mode),
    Notify(Option<Notice>),
    Keep(Paid),
    /// A past run on D-Wave.
    Reopen(Rc<Reopened>),
    /// The past run on D-Wave with this name has been deleted.
    Forget(String),
    /// The past runs may have changed.
    Relist,
}

impl Action {
    pub(super) fn gesture(&self, unread: Option<&Unread>) -> Option<Gesture> {
        match self {
            Self::Edit(edit) => edit.stroke.map(Gesture::Stroke),
            Self::Type(_) => Some(Gesture::Typing),
            Self::Read(_) => unread?.is_typed().then_some(Gesture::Typing),
            Self::TypeCircuit(_) => Some(Gesture::TypingCircuit),
            Self::Set(changes) => Some(Gesture::Sliding { parameter: changes.first()?.id }),
            _ => None,
        }
    }
}

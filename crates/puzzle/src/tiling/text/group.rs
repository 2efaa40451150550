//! The lines that name or draw some pieces.

use super::drawing::{Drawing, Row, shape_of};
use super::picture::{self, Patch};
use super::pieces::{Entry, Given};
use super::values;
use crate::TextError;
use crate::tiling::Piece;

/// A line about pieces, with whatever is drawn in it or below it.
pub(super) struct Group {
    pub line: usize,
    pub heading: Heading,
    pub rows: Vec<Row>,
}

pub(super) enum Heading {
    List(String),
    /// The name and count of a drawn piece.
    One(String),
    Several,
}

impl Group {
    pub fn entries(&self) -> Result<Vec<Entry>, TextError> {
        let line = self.line;
        let pieces = match &self.heading {
            Heading::List(list) => Given::List(list.clone()),
            Heading::One(label) => Given::Drawn(self.piece(label)?),
            Heading::Several => match self.letters() {
                Some(letters) => Given::List(letters),
                None => return nameless(picture::patches(&self.rows)),
            },
        };
        Ok(vec![Entry { line, pieces }])
    }

    fn piece(&self, label: &str) -> Result<Piece, TextError> {
        let at_line = |cause| TextError::at(self.line, cause);
        let (name, copies) = match values::counted(label).map_err(at_line)? {
            // "Box2" is a name, not two of "Bo".
            (name, copies) if label[name.len()..].starts_with([' ', '\t']) => (name, copies),
            _ => (label, 1),
        };
        let shape = Drawing::of(&self.rows)?.shape().map_err(at_line)?;
        Ok(Piece { name: name.into(), shape, copies })
    }

    /// Letters that each come once are names, since nobody draws each monomino in its own letter.
    fn letters(&self) -> Option<String> {
        let marks = self.rows.iter().flat_map(Row::cells).map(|(_, mark)| mark);
        let letters: String = marks.take(27).collect();
        let is_name = |mark: char| mark.is_alphabetic() && letters.matches(mark).count() == 1;
        (letters.len() > 1 && letters.chars().all(is_name)).then_some(letters)
    }
}

pub(super) fn nameless(patches: Vec<Patch>) -> Result<Vec<Entry>, TextError> {
    let entry = |Patch { line, squares }| {
        let shape = shape_of(&squares).map_err(|cause| TextError::at(line, cause))?;
        Ok(Entry { line, pieces: Given::Nameless(shape) })
    };
    patches.into_iter().map(entry).collect()
}

//! How many placements each piece has, and which variables stand for them.

use qpuzzle_core::puzzles::{Tiling, Variable};
use qpuzzle_core::wording::numbers::{grouped, large};
use qpuzzle_figures::Table;
use yew::prelude::*;

use crate::ui::{maybe, note, table};

/// A placement's tag is its piece.
pub fn list(tiling: &Tiling, placements: &[Variable]) -> Html {
    let mut rows = Vec::new();
    let mut first = 0;
    let mut combinations = 1.0;
    for of_one_piece in placements.chunk_by(|a, b| a.tag == b.tag) {
        let piece = of_one_piece[0].tag;
        let count = of_one_piece.len();
        let variables = format!("q{first} to q{}", first + count - 1);
        rows.push(vec![tiling.pieces[piece].name.clone(), grouped(count), variables]);
        combinations *= binomial(count, tiling.copies_left()[piece]);
        first += count;
    }
    let total = combinations.is_finite().then(|| {
        format!("Choosing the right number of each gives {} combinations.", large(combinations))
    });
    html! {
        <>
            { table("Placements", &Table::new(&["Piece", "Placements", "Variables"], rows)) }
            { maybe(total.as_deref().map(note)) }
        </>
    }
}

fn binomial(among: usize, chosen: u32) -> f64 {
    (0..chosen).map(|i| (among as f64 - f64::from(i)) / f64::from(i + 1)).product()
}

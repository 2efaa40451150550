//! A string of bits as squares, for a kind whose bits have no names.

use qpuzzle_core::solve::report::Likelihood;

use super::drawing::{LEGIBLE, Vocabulary};
use super::pencil::{FULL_SIZE, Mark};
use crate::node::Node;

/// Up to this many bits stand in one row.
const ROW: usize = 8;

const KEY: &str = "Each square is one bit, in reading order; coloured ones are 1.";

pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    state: "The bits",
    prefers_pictures: false,
    likely: "In each square, 0 and 1 are drawn as large as they are likely.",
    filled: KEY,
    priced: KEY,
};

fn columns(bits: usize) -> usize {
    // Longer strings wrap into a block about twice as wide as it is high.
    bits.clamp(1, ROW * (2 * bits).isqrt().div_ceil(ROW).max(1))
}

pub(super) fn shape(bits: usize) -> [f64; 2] {
    [columns(bits) as f64, bits.div_ceil(columns(bits)).max(1) as f64]
}

fn corner(place: usize, length: usize, unit: f64) -> [f64; 2] {
    [(place % columns(length)) as f64 * unit, (place / columns(length)) as f64 * unit]
}

/// A bit that is not among the choices stays unknown, so that the chance of one bit is not taken
/// for that of a string.
pub(super) fn draw_likely(length: usize, choices: &[Likelihood], unit: f64) -> Node {
    let corner = |place| corner(place, length, unit);
    let mut nodes = vec![Node::squares("square", (0..length).map(corner), unit)];
    for place in 0..length {
        let Some(one) = choices.iter().find(|it| it.choice.variable.tag == place) else {
            let centre = corner(place).map(|at| at + unit / 2.0);
            nodes.push(Node::characters("sized", FULL_SIZE * unit, &[(centre, '?')]));
            continue;
        };
        let marks = [
            Mark { symbol: '0', place: 0, of: 2, probability: 1.0 - one.probability },
            Mark { symbol: '1', place: 1, of: 2, probability: one.probability },
        ];
        nodes.extend(marks.iter().filter_map(|mark| mark.draw(corner(place), unit)));
    }
    Node::group("", nodes)
}

/// A bit that is not known shows as a question mark.
pub(super) fn draw(bits: &[Option<bool>], unit: f64) -> Node {
    let corner = |place| corner(place, bits.len(), unit);
    let corners = |wanted: fn(Option<bool>) -> bool| {
        (0..bits.len()).filter(move |&place| wanted(bits[place])).map(corner)
    };
    let mut nodes = vec![
        Node::squares("square", corners(|_| true), unit),
        Node::squares("bit", corners(|bit| bit == Some(true)), unit),
    ];
    if unit >= LEGIBLE {
        let symbol = |(place, bit): (usize, &Option<bool>)| {
            let symbol = bit.map_or('?', |is_set| if is_set { '1' } else { '0' });
            (corner(place).map(|at| at + unit / 2.0), symbol)
        };
        let symbols: Vec<_> = bits.iter().enumerate().map(symbol).collect();
        nodes.push(Node::characters(
            "sized",
            unit * if unit < 20.0 { 0.8 } else { FULL_SIZE },
            &symbols,
        ));
    }
    Node::group("", nodes)
}

//! A string of bits as squares, for the kinds that have no picture of their own.

use super::drawing::{LEGIBLE, Shade};
use crate::node::Node;

/// Up to this many bits stand in one row.
const ROW: usize = 8;

pub(super) const KEY: &str = "Each square is one bit, in reading order; coloured ones are 1.";

fn columns(bits: usize) -> usize {
    // Longer strings wrap into a block about twice as wide as it is high.
    bits.clamp(1, ROW * (2 * bits).isqrt().div_ceil(ROW).max(1))
}

pub(super) fn shape(bits: usize) -> [f64; 2] {
    [columns(bits) as f64, bits.div_ceil(columns(bits)).max(1) as f64]
}

/// Each chosen bit at its likelier value. The others stay unknown, so that the chance of one bit
/// is not taken for that of a string.
pub(super) fn draw_shaded(length: usize, choices: &[Shade], unit: f64) -> Node {
    let mut bits = vec![None; length];
    for shade in choices {
        bits[shade.choice.variable.tag] = Some(shade.likelihood > 0.5);
    }
    draw(&bits, unit)
}

/// A bit that is not known shows as a question mark.
pub(super) fn draw(bits: &[Option<bool>], unit: f64) -> Node {
    let columns = columns(bits.len());
    let corner = |place: usize| [(place % columns) as f64 * unit, (place / columns) as f64 * unit];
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
        nodes.push(Node::characters("sized", unit * if unit < 20.0 { 0.8 } else { 0.6 }, &symbols));
    }
    Node::group("", nodes)
}

//! Bits as squares, each with its name and its value.

use qpuzzle_core::puzzles::ModelFile;
use qpuzzle_core::puzzles::logic::Logic;
use qpuzzle_core::solve::report::Likelihood;

use super::drawing::LEGIBLE;
use super::pencil::Mark;
use super::seating::Seating;
use crate::lettering::shortened;
use crate::node::{Node, Px};
use crate::picture::outline;

/// Smaller squares hold no name.
const NAMED_UNIT: f64 = 28.0;
/// More bits are never drawn large enough for their names.
const MOST_NAMED: usize = 400;
/// As shares of a square: the size of a name at most, and the side of the part that holds the value.
const NAME_SIZE: f64 = 0.25;
const VALUE_ROOM: f64 = 0.74;

pub struct NamedBits {
    /// It is empty if there are very many bits.
    pub names: Vec<String>,
    /// For 0 and for 1.
    symbols: [char; 2],
    seating: Seating,
}

impl NamedBits {
    pub fn of_logic(logic: &Logic) -> Self {
        Self::new(logic.names().len(), &|bit| logic.names()[bit].clone(), false)
    }

    pub fn of_model(model: &ModelFile) -> Self {
        let name = |bit| match model.labels {
            Some(_) => model.bare_name(bit),
            None => format!("q{bit}"),
        };
        Self::new(model.terms.linear.len(), &name, model.spins)
    }

    fn new(bits: usize, name: &dyn Fn(usize) -> String, are_spins: bool) -> Self {
        let symbols = if are_spins { ['−', '+'] } else { ['0', '1'] };
        if bits > MOST_NAMED {
            return Self { names: Vec::new(), symbols, seating: Seating::in_rows(bits) };
        }
        let names: Vec<String> = (0..bits).map(name).collect();
        Self { seating: Seating::of(&names), names, symbols }
    }

    pub fn count(&self) -> usize {
        self.seating.squares.len()
    }

    pub fn shape(&self) -> [f64; 2] {
        [self.seating.columns as f64, self.seating.rows as f64]
    }

    /// The top left of a bit's square.
    pub fn corner(&self, bit: usize, unit: f64) -> [f64; 2] {
        let Seating { columns, squares, .. } = &self.seating;
        [squares[bit] % columns, squares[bit] / columns].map(|place| place as f64 * unit)
    }

    /// A bit with no value shows as a question mark.
    pub(super) fn draw(&self, value: &dyn Fn(usize) -> Option<bool>, unit: f64) -> Node {
        let ones = (0..self.count()).filter(|&bit| value(bit) == Some(true));
        let mut nodes = vec![
            self.squares(unit),
            Node::squares("one", ones.map(|bit| self.corner(bit, unit)), unit),
        ];
        for bit in (0..self.count()).filter(|_| unit >= LEGIBLE && !self.names.is_empty()) {
            let is_one = value(bit) == Some(true);
            let symbol = value(bit).map_or('?', |it| self.symbols[usize::from(it)]);
            nodes.extend(self.name(bit, if is_one { "inverse" } else { "" }, unit));
            nodes.push(self.symbol(bit, if is_one { "inverse" } else { "sized" }, symbol, unit));
        }
        Node::group("", nodes)
    }

    /// Each square fills up as its bit grows likely to be 1. A bit with no choice stays unknown.
    pub(super) fn draw_likely(&self, choices: &[Likelihood], unit: f64) -> Node {
        let mut nodes = vec![self.squares(unit)];
        for bit in 0..self.names.len() {
            let chosen = choices.iter().find(|it| it.choice.variable.tag == bit);
            if let Some(&Likelihood { probability, .. }) = chosen {
                let [left, top] = self.corner(bit, unit);
                let level = [left, top + (1.0 - probability) * unit];
                nodes.push(Node::rect("level", level, [unit, probability * unit]));
                let (corner, side) = self.value_room(bit, unit);
                for (place, probability) in [1.0 - probability, probability].into_iter().enumerate()
                {
                    let mark = Mark { symbol: self.symbols[place], place, of: 2, probability };
                    nodes.extend(mark.draw(corner, side));
                }
            } else if unit >= LEGIBLE {
                nodes.push(self.symbol(bit, "", '?', unit));
            }
            nodes.extend(self.name(bit, "label", unit));
        }
        Node::group("", nodes)
    }

    pub(super) fn outline(&self, bits: &[usize], unit: f64) -> Node {
        let seats = bits.iter().filter_map(|&bit| self.seating.squares.get(bit));
        let mut squares: Vec<usize> = seats.copied().collect();
        tiny_sort::stable::sort(&mut squares);
        outline(&squares, self.seating.columns, unit)
    }

    fn squares(&self, unit: f64) -> Node {
        Node::squares("square", (0..self.count()).map(|bit| self.corner(bit, unit)), unit)
    }

    /// The corner and the side of what the name leaves of a square.
    fn value_room(&self, bit: usize, unit: f64) -> ([f64; 2], f64) {
        let side = if unit < NAMED_UNIT { unit } else { VALUE_ROOM * unit };
        let [left, top] = self.corner(bit, unit);
        ([left + (unit - side) / 2.0, top + unit - side], side)
    }

    fn symbol(&self, bit: usize, class: &str, symbol: char, unit: f64) -> Node {
        let (corner, side) = self.value_room(bit, unit);
        let size = side * if unit < 20.0 { 0.8 } else { 0.6 };
        Node::text(class, corner.map(|at| at + side / 2.0), symbol).with("font-size", Px(size))
    }

    fn name(&self, bit: usize, class: &str, unit: f64) -> Option<Node> {
        let name = shortened(self.names.get(bit).filter(|_| unit >= NAMED_UNIT)?, 9);
        let size = unit * NAME_SIZE.min(1.55 / name.chars().count() as f64);
        let [left, top] = self.corner(bit, unit);
        let at = [left + unit / 2.0, top + 0.21 * unit];
        Some(Node::text(class, at, name).with("font-size", Px(size)))
    }
}

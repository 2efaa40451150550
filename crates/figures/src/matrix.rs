//! A window of a QUBO's matrix that is small enough to show its numbers.

use qpuzzle_core::solve::model::Tile;
use qpuzzle_core::wording::numbers::{signed, significant};

use crate::figure::{Figure, Pick, Sheet};
use crate::gates::clipped;
use crate::lettering::width_of;
use crate::node::{Node, Px};
use crate::table::Table;

/// Smaller squares cannot hold a number.
const LEAST_SQUARE: f64 = 16.0;
const WIDEST_SQUARE: f64 = 64.0;
const MARGIN: [f64; 2] = [42.0, 20.0];
/// The share of the width that the rows’ names may take.
const NAME_ROOM: f64 = 0.16;

pub struct Window<'a> {
    /// With one pixel for each entry.
    pub tile: &'a Tile,
    /// The first row and the first column.
    pub corner: [usize; 2],
    pub chosen: Option<[usize; 2]>,
}

/// The most rows that can be drawn with their numbers.
pub fn rows_within(sheet: Sheet) -> usize {
    let room = (sheet.width - MARGIN[0]).min(sheet.height - MARGIN[1]);
    ((room / LEAST_SQUARE) as usize).clamp(4, Tile::MOST_NAMED)
}

/// How strongly an entry is tinted, from 0 to 1. The diagonal is far larger than the couplers in
/// the Ising form, so it does not set the scale.
pub fn tints(tile: &Tile) -> impl Iterator<Item = f32> {
    let couplers = tile.weights.iter().enumerate().filter(|(at, _)| at % (tile.side + 1) != 0);
    let largest = couplers.fold(f32::MIN_POSITIVE, |largest, (_, it)| it.abs().max(largest));
    tile.weights.iter().map(move |weight| (weight.abs() / largest).min(1.0).sqrt())
}

impl Window<'_> {
    /// Each pair stands once, above the diagonal, so that the entries shown add up to the energy.
    pub fn draw(&self, sheet: Sheet) -> Figure {
        let side = self.tile.side;
        let names = &self.tile.row_names;
        let longest = names.iter().map(|name| width_of(name)).fold(0.0, f64::max);
        let spare = sheet.width - MARGIN[0] - LEAST_SQUARE * side as f64;
        let name_room = longest.min(NAME_ROOM * sheet.width).min(spare).max(0.0);
        let margin = MARGIN[0] + name_room;
        let room = [sheet.width - margin - 2.0, sheet.height - MARGIN[1] - 2.0];
        let high = (room[1] / side as f64).min(WIDEST_SQUARE);
        let wide = (room[0] / side as f64).min(1.5 * high);
        let left = margin + (room[0] - wide * side as f64) / 2.0;
        let corner_of = |row: usize, column: usize| {
            [left + wide * column as f64, MARGIN[1] + high * row as f64]
        };
        let size = (0.5 * high.min(wide)).clamp(10.0, 20.0);

        let mut nodes = Vec::new();
        let stride = (MARGIN[0] * 0.8 / wide).ceil() as usize;
        for place in 0..side {
            let [x, y] = corner_of(place, place);
            let [row, column] = self.corner.map(|first| format!("q{}", first + place));
            nodes.push(Node::text("end", [left - 6.0, y + high / 2.0], row));
            if let Some(name) = names.get(place).filter(|_| name_room >= longest.min(LEAST_SQUARE))
            {
                let at = [left - MARGIN[0] + 4.0, y + high / 2.0];
                nodes.push(Node::text("end lit", at, clipped(name, name_room)));
            }
            let middle = x + wide / 2.0;
            let has_room = middle + width_of(&column) / 2.0 <= sheet.width;
            let is_named = place % stride == 0 && has_room;
            nodes.extend(is_named.then(|| Node::text("", [middle, 9.0], column)));
        }
        for (place, tint) in tints(self.tile).enumerate() {
            let [row, column] = [place / side, place % side];
            if self.corner[0] + row > self.corner[1] + column {
                continue;
            }
            let [x, y] = corner_of(row, column);
            let weight = f64::from(self.tile.weights[place]);
            let square =
                |class: &str| Node::rect(class, [x + 0.5, y + 0.5], [wide - 1.0, high - 1.0]);
            nodes.push(match weight {
                0.0 => square("band"),
                _ => square(if weight < 0.0 { "bar warn" } else { "bar accent" })
                    .with("fill-opacity", format!("{:.2}", 0.08 + 0.3 * tint)),
            });
            let number = signed(weight, 3);
            let size = size.min(1.55 * wide / number.chars().count() as f64);
            let class = if weight == 0.0 { "nought" } else { "value" };
            nodes.push(
                Node::text(class, [x + wide / 2.0, y + high / 2.0], number)
                    .with("font-size", Px(size)),
            );
            nodes.push(square("target").picks(Pick::Entry(place as u64)));
        }
        let in_view = |at: [usize; 2]| {
            let place =
                |axis: usize| at[axis].checked_sub(self.corner[axis]).filter(|&it| it < side);
            Some(corner_of(place(0)?, place(1)?))
        };
        nodes.extend(self.chosen.and_then(in_view).map(|at| Node::rect("ring", at, [wide, high])));
        sheet
            .figure("The matrix", sheet.size(), vec![Node::group("matrix", nodes)], || self.table())
    }

    fn table(&self) -> Table {
        let side = self.tile.side;
        let name = |axis: usize, place: usize| format!("q{}", self.corner[axis] + place);
        let line = |(row, weights): (usize, &[f32])| {
            let entry = |(column, &weight): (usize, &f32)| {
                let is_shown = self.corner[0] + row <= self.corner[1] + column;
                if is_shown { significant(weight.into(), 6) } else { String::new() }
            };
            [name(0, row)].into_iter().chain(weights.iter().enumerate().map(entry)).collect()
        };
        Table {
            columns: ["row".into()].into_iter().chain((0..side).map(|it| name(1, it))).collect(),
            rows: self.tile.weights.chunks(side.max(1)).enumerate().map(line).collect(),
        }
    }
}

//! A tile for each variable of a job: its placement on the patch of board, or else its name.

use super::job::{Chain, ChipJob};
use crate::figure::Pick;
use crate::lettering::{CHARACTER, shortened};
use crate::node::{Node, Px};
use crate::tiles::{Grid, MARGIN, Patch};

const LARGEST_SQUARE: f64 = 22.0;
/// A tile that holds a name is so high, and has room for so many characters, at most.
const LABEL_HEIGHT: f64 = 28.0;
const LONGEST_NAME: usize = 14;
const FONT_SIZES: [f64; 2] = [7.0, 12.5];

pub(super) fn draw(job: &ChipJob, lit: Option<usize>, room: [f64; 2]) -> Node {
    let choices: Vec<_> = job.chains.iter().filter_map(|chain| job.choice_of(chain)).collect();
    let patch = Patch::of(job.puzzle, &choices);
    let largest = match &patch {
        Some(patch) => patch.size.map(|squares| squares * LARGEST_SQUARE),
        None => {
            let names = job.chains.iter().map(|chain| job.name_of(chain).chars().count());
            [(names.max().unwrap_or(0).min(LONGEST_NAME) + 3) as f64 * CHARACTER, LABEL_HEIGHT]
        }
    };
    let grid = Grid::new(job.chains.len(), largest, room);
    let inner = grid.tile.map(|side| side - 2.0 * MARGIN);
    let tile = |(number, chain): (usize, &Chain)| {
        let state = if lit == Some(number) { "lit" } else { chain.condition() };
        let frame = Node::rect(&format!("tile {state}"), [0.0; 2], inner).with("rx", 3);
        let content = match &patch {
            Some(patch) => {
                let is_laid = chain.is_one || lit == Some(number);
                patch.draw(job.choice_of(chain).as_ref(), inner, is_laid)
            }
            None => label(job, chain, inner),
        };
        let corner = grid.corner(number).map(|at| at + MARGIN);
        Node::group("pickable", [frame, content]).at(corner).picks(Pick::Chain(number as u64))
    };
    Node::group("", job.chains.iter().enumerate().map(tile))
}

/// A tile that is too small for words stays blank. The vote names its variable when it is picked.
fn label(job: &ChipJob, chain: &Chain, [width, height]: [f64; 2]) -> Node {
    let [least, usual] = FONT_SIZES;
    let size = (0.66 * height).min(usual);
    let name = shortened(&job.name_of(chain), (width / CHARACTER * usual / size) as usize);
    let class = if chain.is_one { "strong" } else { "" };
    let text = Node::text(class, [width / 2.0, height / 2.0], name).with("font-size", Px(size));
    Node::group("", (size >= least).then_some(text))
}

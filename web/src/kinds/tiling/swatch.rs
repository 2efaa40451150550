//! A small picture of one piece.

use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_figures::kinds::tiling as drawing;
use yew::prelude::*;

use crate::ui::svg_of;

const UNIT: f64 = 24.0;
const MARGIN: f64 = 4.0;

pub fn swatch(tiling: &Tiling, piece: usize) -> Html {
    let shape = &tiling.pieces[piece].shape;
    let is_upright = shape.extent()[0] > shape.extent()[1];
    let shape = if is_upright && tiling.rotations { shape.turned() } else { shape.clone() };
    let [high, wide] = shape.extent().map(|side| side as f64 * UNIT);
    // Small pieces share one scale, so that they can be compared.
    let width = high.max(wide).max(4.0 * UNIT) + 2.0 * MARGIN;
    let height = high.max(0.7 * width) + 2.0 * MARGIN;
    let centred = format!("{} {} {width} {height}", (wide - width) / 2.0, (high - height) / 2.0);
    let placement = Placement { piece, cells: shape.cells().into() };
    let node = drawing::piece(&tiling.pieces, &placement, UNIT);
    html! { <svg class="figure swatch" aria-hidden="true" viewBox={centred}>{ svg_of(node) }</svg> }
}

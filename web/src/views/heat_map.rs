//! A part of the QUBO's matrix that is too large for numbers, as colours on a canvas.

use std::rc::Rc;

use qpuzzle_core::solve::model::Tile;
use qpuzzle_figures::matrix::tints;
use wasm_bindgen::Clamped;
use web_sys::{HtmlCanvasElement, ImageData};
use yew::prelude::*;

use crate::ui::files::context_of;
use crate::ui::{Same, square_at};

const PIXELS: usize = 768;
/// Both show on a light and on a dark page, and differ for the colour-blind.
const POSITIVE: [u8; 3] = [78, 108, 235];
const NEGATIVE: [u8; 3] = [226, 110, 40];

/// A square of the matrix, and where it lies.
pub struct Patch {
    pub tile: Rc<Tile>,
    pub corner: [usize; 2],
    pub span: usize,
}

#[derive(Properties, PartialEq)]
pub struct HeatMapProps {
    pub patch: Same<Patch>,
    pub canvas: NodeRef,
    pub chosen: Option<[usize; 2]>,
    pub on_choose: Callback<[usize; 2]>,
    pub on_point: Callback<Option<[usize; 2]>>,
}

#[component]
pub fn HeatMap(props: &HeatMapProps) -> Html {
    let HeatMapProps { patch, canvas, chosen, .. } = props;
    use_effect_with((Same(patch.tile.clone()), *chosen), {
        let canvas = canvas.clone();
        let patch = patch.clone();
        move |(_, chosen)| {
            canvas.cast().and_then(|it| paint(&it, &patch, *chosen)).unwrap_or_default()
        }
    });
    let onclick = props.on_choose.filter_reform({
        let patch = patch.clone();
        move |event: MouseEvent| entry_at(&patch, &event)
    });
    let onmousemove = props.on_point.reform({
        let patch = patch.clone();
        move |event: MouseEvent| entry_at(&patch, &event)
    });
    html! {
        <div class="drawing">
            <canvas
                ref={canvas}
                class="heat-map"
                width={PIXELS.to_string()}
                height={PIXELS.to_string()}
                role="img"
                aria-label="The matrix"
                onclick={move |event| onclick.emit(event).unwrap_or_default()}
                {onmousemove}
                onmouseleave={props.on_point.reform(|_| None)}
            />
        </div>
    }
}

fn entry_at(patch: &Patch, event: &MouseEvent) -> Option<[usize; 2]> {
    let square = square_at(&event.target_dyn_into()?, [patch.span; 2], event)?;
    let [row, column] = [0, 1].map(|axis| patch.corner[axis] + square[axis]);
    (row <= column).then_some([row, column])
}

/// Each pair stands once, above the diagonal, as it does where the numbers show.
fn paint(canvas: &HtmlCanvasElement, patch: &Patch, chosen: Option<[usize; 2]>) -> Option<()> {
    let Patch { tile, corner, span } = patch;
    let variable = |axis: usize, place: usize| corner[axis] + place * span / tile.side;
    let colour = |(place, tint): (usize, f32)| {
        let [red, green, blue] = if tile.weights[place] < 0.0 { NEGATIVE } else { POSITIVE };
        let is_shown = variable(0, place / tile.side) <= variable(1, place % tile.side);
        [red, green, blue, if is_shown { (255.0 * tint) as u8 } else { 0 }]
    };
    let colours: Vec<[u8; 4]> = tints(tile).enumerate().map(colour).collect();
    let mut pixels = Vec::with_capacity(PIXELS * PIXELS);
    for row in (0..PIXELS).map(|y| &colours[y * tile.side / PIXELS * tile.side..]) {
        pixels.extend((0..PIXELS).map(|x| row[x * tile.side / PIXELS]));
    }
    let context = context_of(canvas)?;
    let bytes = Clamped(pixels.as_flattened());
    let image = ImageData::new_with_u8_clamped_array(bytes, PIXELS as u32).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()?;

    let chosen = chosen?;
    let cell = PIXELS as f64 / *span as f64;
    let side = cell.max(14.0);
    let [y, x] =
        [0, 1].map(|axis| (chosen[axis] as f64 - corner[axis] as f64 + 0.5) * cell - side / 2.0);
    for (colour, width) in [("#fff", 7.0), ("#1a2030", 3.0)] {
        context.set_stroke_style_str(colour);
        context.set_line_width(width);
        context.stroke_rect(x, y, side, side);
    }
    Some(())
}

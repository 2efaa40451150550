//! The QUBO's matrix on a canvas, zoomed around the chosen entry.

use qpuzzle_core::Run;
use qpuzzle_core::solve::model::Tile;
use wasm_bindgen::Clamped;
use web_sys::{HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::latest::use_latest;
use crate::ui::files::{context_of, save_canvas};
use crate::ui::{button, icon_button, icons, note};
use crate::worker::requests::ReadTile;
use crate::worker::use_request;

const PIXELS: usize = 768;
const FEWEST_ROWS: usize = 12;
/// Both show on a light and on a dark page, and differ for the colour-blind.
const POSITIVE: [u8; 3] = [78, 108, 235];
const NEGATIVE: [u8; 3] = [226, 110, 40];
const KEYS: &str =
    "The matrix of weights. Arrow keys choose an entry, which is described next to it.";

#[derive(Properties, PartialEq)]
pub struct MatrixProps {
    pub run: Run,
    pub size: usize,
    pub at: [usize; 2],
    pub is_ising: bool,
    pub on_choose: Callback<[usize; 2]>,
}

fn paint(canvas: &HtmlCanvasElement, tile: &Tile, span: usize, chosen: [usize; 2]) -> Option<()> {
    // The diagonal is far larger than the couplers in the Ising form, so it does not set the scale.
    let couplers =
        tile.weights.iter().enumerate().filter(|(place, _)| place % (tile.side + 1) != 0);
    let largest =
        couplers.fold(f32::MIN_POSITIVE, |largest, (_, weight)| weight.abs().max(largest));
    let colour = |&weight: &f32| {
        let [red, green, blue] = if weight < 0.0 { NEGATIVE } else { POSITIVE };
        [red, green, blue, (255.0 * (weight.abs() / largest).sqrt()) as u8]
    };
    let colours: Vec<[u8; 4]> = tile.weights.iter().map(colour).collect();
    let mut pixels = Vec::with_capacity(PIXELS * PIXELS);
    for row in (0..PIXELS).map(|y| &colours[y * tile.side / PIXELS * tile.side..]) {
        pixels.extend((0..PIXELS).map(|x| row[x * tile.side / PIXELS]));
    }
    let context = context_of(canvas)?;
    let bytes = Clamped(pixels.as_flattened());
    let image = ImageData::new_with_u8_clamped_array(bytes, PIXELS as u32).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()?;
    let cell = PIXELS as f64 / span as f64;
    let side = cell.max(14.0);
    let [y, x] = chosen.map(|place| (place as f64 + 0.5) * cell - side / 2.0);
    for (colour, width) in [("#fff", 7.0), ("#1a2030", 3.0)] {
        context.set_stroke_style_str(colour);
        context.set_line_width(width);
        context.stroke_rect(x, y, side, side);
    }
    Some(())
}

#[component]
pub fn Matrix(props: &MatrixProps) -> Html {
    let &MatrixProps { ref run, size, at, is_ising, ref on_choose } = props;
    let canvas = use_node_ref();
    let zoom = use_state(|| 1_usize);
    let span = size.div_ceil(*zoom).max(FEWEST_ROWS).min(size);
    let corner = at.map(|variable| (variable / span * span).min(size - span));
    let tile = use_request(Some(ReadTile { run: run.clone(), corner, span, is_ising }));
    let tile = use_latest(tile.first(), run);
    use_effect_with((tile.as_ref().map(std::rc::Rc::as_ptr), at, corner), {
        let canvas = canvas.clone();
        move |_| {
            if let (Some(canvas), Some(tile)) = (canvas.cast(), tile.as_deref()) {
                paint(&canvas, tile, span, [at[0] - corner[0], at[1] - corner[1]]);
            }
        }
    });
    let onclick = on_choose.reform(move |event: MouseEvent| {
        let area = event.target_unchecked_into::<web_sys::Element>().get_bounding_client_rect();
        let shares = [
            (f64::from(event.client_y()) - area.y()) / area.height(),
            (f64::from(event.client_x()) - area.x()) / area.width(),
        ];
        [0, 1].map(|axis| corner[axis] + ((shares[axis] * span as f64) as usize).min(span - 1))
    });
    let onkeydown = {
        let on_choose = on_choose.clone();
        move |event: KeyboardEvent| {
            let moves = [
                ("ArrowUp", [-1, 0]),
                ("ArrowDown", [1, 0]),
                ("ArrowLeft", [0, -1]),
                ("ArrowRight", [0, 1]),
            ];
            if let Some((_, by)) = moves.iter().find(|(key, _)| *key == event.key()) {
                event.prevent_default();
                on_choose.emit([0, 1].map(|axis| at[axis].saturating_add_signed(by[axis])));
            }
        }
    };
    let zoom_to = |new: usize, is_possible: bool| {
        let zoom = zoom.setter();
        is_possible.then(|| Callback::from(move |_| zoom.set(new)))
    };
    let saved = canvas.clone();
    let save =
        move |_| saved.cast().iter().for_each(|canvas| save_canvas("qubo-matrix.png", canvas));
    let range = |axis: usize| format!("q{} to q{}", corner[axis], corner[axis] + span - 1);
    let caption = format!(
        "Rows {}, columns {}. Blue costs energy, orange gains it. Click an entry.",
        range(0),
        range(1)
    );
    html! {
        <figure class="card half lead">
            <div class="row spread small">
                <h3>{ "The matrix" }</h3>
                <div class="row">
                    { icon_button("Zoom in", icons::PLUS, zoom_to(*zoom * 3, span > FEWEST_ROWS)) }
                    { icon_button("Zoom out", icons::MINUS, zoom_to(*zoom / 3, *zoom > 1)) }
                    { button("PNG", save.into()) }
                </div>
            </div>
            <canvas
                ref={canvas}
                class="matrix"
                width={PIXELS.to_string()}
                height={PIXELS.to_string()}
                tabindex="0"
                role="application"
                aria-label={KEYS}
                {onclick}
                {onkeydown}
            />
            { note(&caption) }
        </figure>
    }
}

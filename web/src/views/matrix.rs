//! The QUBO's matrix on the stage: with its numbers where they fit, and else as colours.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use qpuzzle_core::Run;
use qpuzzle_figures::matrix::{Window, rows_within};
use qpuzzle_figures::{Caption, Figure, Pick, Sheet};
use yew::prelude::*;

use super::heat_map::{HeatMap, Patch};
use super::latest::use_latest;
use crate::stage::{Draw, Drawable, Stage};
use crate::ui::files::save_canvas;
use crate::ui::{Same, button, icon_button, icons};
use crate::worker::requests::ReadTile;
use crate::worker::use_request;

/// A larger matrix opens whole, as colours.
const MAX_NUMBERED_AT_FIRST: usize = 24;
/// Until the stage has been measured.
const USUAL_ROWS: usize = 12;
const ZOOM_FACTOR: usize = 3;

#[derive(Properties, PartialEq)]
pub struct MatrixProps {
    pub run: Run,
    /// There is at least one variable.
    pub size: usize,
    pub is_ising: bool,
    pub chosen: Option<[usize; 2]>,
    pub on_choose: Callback<[usize; 2]>,
    pub on_point: Callback<Option<[usize; 2]>>,
    pub caption: Caption,
    pub page: Html,
    pub children: Html,
}

struct Numbers {
    patch: Rc<Patch>,
    chosen: Option<[usize; 2]>,
}

impl Drawable for Numbers {
    fn figure(&self, sheet: Sheet) -> Option<Figure> {
        let Patch { tile, corner, .. } = &*self.patch;
        Some(Window { tile, corner: *corner, chosen: self.chosen }.draw(sheet))
    }
}

impl Numbers {
    fn into_draw(self) -> Draw {
        let mut hasher = DefaultHasher::new();
        (Rc::as_ptr(&self.patch.tile), self.chosen).hash(&mut hasher);
        Draw { fingerprint: hasher.finish(), subject: Rc::new(self) }
    }
}

#[component]
pub fn Matrix(props: &MatrixProps) -> Html {
    let &MatrixProps { ref run, size, is_ising, chosen, .. } = props;
    let canvas = use_node_ref();
    let rows = use_state_eq(|| USUAL_ROWS);
    let zoomed = use_state(|| None::<usize>);
    let at_first = if size <= MAX_NUMBERED_AT_FIRST { 0 } else { size };
    let span = zoomed.unwrap_or(at_first).max(*rows).min(size);
    let corner =
        chosen.unwrap_or_default().map(|variable| (variable / span * span).min(size - span));
    let tile = use_request(Some(ReadTile { run: run.clone(), corner, span, is_ising }));
    let patch = use_latest(tile.first().map(|tile| Rc::new(Patch { tile, corner, span })), run);

    let numbered = patch.clone().filter(|patch| patch.span <= *rows);
    let entry_of = {
        let patch = numbered.clone();
        move |pick: Pick| {
            let (Pick::Entry(place), Some(patch)) = (pick, &patch) else { return None };
            let place = place as usize;
            Some([patch.corner[0] + place / patch.span, patch.corner[1] + place % patch.span])
        }
    };
    let on_point = props.on_point.reform({
        let entry_of = entry_of.clone();
        move |pick: Option<Pick>| pick.and_then(&entry_of)
    });
    let on_choose = props.on_choose.clone();
    let on_pick =
        Callback::from(move |pick| entry_of(pick).into_iter().for_each(|at| on_choose.emit(at)));
    let picture = patch.filter(|_| numbered.is_none()).map(|patch| {
        let MatrixProps { on_choose, on_point, .. } = props;
        html! { <HeatMap patch={Same(patch)} canvas={canvas.clone()} {chosen} {on_choose} {on_point} /> }
    });
    let zoom_to = |new: usize, is_possible: bool| {
        let zoomed = zoomed.setter();
        is_possible.then(|| Callback::from(move |_| zoomed.set(Some(new))))
    };
    let save =
        move |_| canvas.cast().iter().for_each(|canvas| save_canvas("qubo-matrix.png", canvas));
    let set_rows = rows.setter();
    html! {
        <Stage
            caption={props.caption.clone()}
            draw={numbered.map(|patch| Numbers { patch, chosen }.into_draw())}
            picture={picture.clone()}
            page={props.page.clone()}
            on_sheet={Callback::from(move |sheet| set_rows.set(rows_within(sheet)))}
            {on_pick}
            {on_point}
        >
            { props.children.clone() }
            if size > *rows {
                { icon_button("Zoom in", icons::PLUS, zoom_to(span / ZOOM_FACTOR, span > *rows)) }
                { icon_button("Zoom out", icons::MINUS, zoom_to(span * ZOOM_FACTOR, span < size)) }
            }
            if picture.is_some() { { button("PNG", save.into()) } }
        </Stage>
    }
}

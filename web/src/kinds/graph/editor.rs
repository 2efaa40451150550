//! A graph's picture as something to draw on, by mouse, touch or keyboard.

use std::sync::Arc;

use qpuzzle_core::puzzles::graph::Graph;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_figures::kinds::graph::{Canvas, SQUARES};
use yew::prelude::*;

use super::change::is_editable;
use super::pen::{STEPS, use_pen};
use super::tools;
use crate::kinds::desk::{Desk, Picture};
use crate::ui::{alert, maybe, square_at, svg_of};

const KEYS: &str = "The graph. Arrow keys move the cursor, and N takes it to the next node. Enter adds a \
    node, selects one, or joins the selected one to another. Shift with an arrow moves the selected \
    node, and Delete removes it.";

#[derive(Properties, PartialEq)]
pub struct GraphEditorProps {
    pub graph: Arc<Graph>,
    pub picture: Picture,
    pub desk: Desk,
}

#[component]
pub fn GraphEditor(GraphEditorProps { graph, picture, desk }: &GraphEditorProps) -> Html {
    let frame = use_node_ref();
    let pen = use_pen(desk);
    let selected = pen.selected_in(graph).filter(|_| is_editable(graph));
    let size =
        format!("{}, {}", count(graph.nodes().len(), "node"), count(graph.edges().len(), "edge"));
    let tools = match selected {
        Some(node) => tools::of_node(graph, node, &pen),
        None => tools::of_graph(graph, &pen, desk),
    };
    let under = html! {
        <>
            <div class="under graph small">
                { picture.summary_line(size, desk) }
                <div class="row setup">{ tools }</div>
            </div>
            { alert(pen.refusal()) }
        </>
    };
    if !is_editable(graph) {
        return html! { <>{ picture.still() }{ under }</> };
    }
    let on_pointer = Callback::from({
        let pen = pen.clone();
        let frame = frame.clone();
        move |event: PointerEvent| {
            let square = frame.cast().and_then(|frame| square_at(&frame, [STEPS; 2], &event));
            if event.is_primary() {
                pen.point(&event, square.map(|[row, column]| [column as f64, row as f64]));
            }
        }
    });
    let onkeydown = {
        let pen = pen.clone();
        move |event: KeyboardEvent| pen.key(&event).map_or((), |()| event.prevent_default())
    };
    let canvas = Canvas::new(graph, picture.unit);
    let side = SQUARES * picture.unit;
    let cursor = pen.cursor().map(|at| at * side / STEPS as f64);
    let [cx, cy] = cursor.map(|at| at.to_string());
    let name = |node: usize| graph.nodes()[node].name.as_str();
    let pointed = pen.has_used_keys().then(|| canvas.node_at(cursor).map_or("an empty spot", name));
    html! {
        <>
            <svg
                ref={frame}
                class="figure picture canvas"
                tabindex="0"
                role="application"
                aria-label={KEYS}
                viewBox={picture.view_box.clone()}
                onpointerdown={on_pointer.clone()}
                onpointermove={on_pointer.clone()}
                onpointerup={on_pointer.clone()}
                onpointercancel={on_pointer}
                {onkeydown}
            >
                <rect class="paper" width={side.to_string()} height={side.to_string()} rx="10" />
                { picture.nodes.clone() }
                { maybe(selected.map(|node| svg_of(canvas.selection(node)))) }
                <circle class="key-cursor" {cx} {cy} r={(1.35 * canvas.radius).to_string()} />
            </svg>
            <p class="unseen" aria-live="polite">
                { pointed.map(|name| format!("The cursor is on {name}. ")) }
                { selected.map(|node| format!("{} is selected.", name(node))) }
            </p>
            { under }
        </>
    }
}

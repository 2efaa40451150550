//! A graph's picture as something to draw on, by mouse, touch or keyboard.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::graph::Graph;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_figures::kinds::graph::{Canvas, MOST_DETAILED, SQUARES};
use yew::prelude::*;

use super::change::Change;
use super::tools;
use crate::kinds::desk::{Desk, Edit, Picture};
use crate::ui::{alert, square_at, svg_of};

const KEYS: &str = "The graph. Arrow keys move the cursor, and N takes it to the next node. Enter adds a \
    node, selects one, or joins the selected one to another. Shift with an arrow moves the selected \
    node, and Delete removes it.";
/// A point of the picture is a number of steps across and down.
const STEPS: usize = 200;
const KEY_STEPS: f64 = 10.0;
/// A finger that strays no farther has still tapped.
const SLACK_STEPS: f64 = 7.0;

pub fn is_editable(graph: &Graph) -> bool {
    graph.nodes().len() <= MOST_DETAILED
}

fn canvas_of(graph: &Graph) -> Canvas<'_> {
    Canvas::new(graph, STEPS as f64 / SQUARES)
}

#[derive(Properties, PartialEq)]
pub struct GraphEditorProps {
    pub graph: Arc<Graph>,
    pub picture: Picture,
    pub desk: Desk,
}

/// What the editor remembers. It is shared, so that a quick second press sees what the first did.
#[derive(Default)]
struct Memory {
    /// By its name, which Undo and typing cannot hand to another node as they can a position.
    selected: Cell<String>,
    press: Cell<Option<Press>>,
    /// Where the keys have led.
    cursor: Cell<Option<[f64; 2]>>,
    refusal: Cell<Option<String>>,
}

#[derive(Clone, Copy)]
struct Press {
    at: [f64; 2],
    node: Option<usize>,
    stroke: u32,
    has_strayed: bool,
}

/// Carries out presses and keys on the graph as it is now.
#[derive(Clone)]
pub struct Pen {
    desk: Desk,
    memory: Rc<Memory>,
    redraw: UseForceUpdateHandle,
}

impl Pen {
    fn graph(&self) -> Option<Arc<Graph>> {
        if let Puzzle::Graph(graph) = self.desk.latest_puzzle() { Some(graph) } else { None }
    }

    fn selected_in(&self, graph: &Graph) -> Option<usize> {
        let name = self.memory.selected.take();
        let node = graph.nodes().iter().position(|node| node.name == name);
        // A node that is gone stays unselected if its name is used again.
        self.memory.selected.set(if node.is_some() { name } else { String::new() });
        node
    }

    /// An empty name selects nothing.
    pub fn select(&self, name: &str) {
        self.memory.selected.set(name.into());
        self.memory.refusal.set(None);
        self.redraw.force_update();
    }

    pub fn try_to(&self, change: Change, stroke: Option<u32>) -> Result<(), TextError> {
        let Some(graph) = self.graph() else { return Ok(()) };
        let puzzle = Puzzle::Graph(change.applied_to(&graph)?.into());
        self.desk.on_edit.emit(Edit { stroke, ..Edit::giving(puzzle) });
        Ok(())
    }

    pub fn make(&self, change: Change) {
        self.memory.refusal.set(self.try_to(change, None).err().map(|error| error.cause));
        self.redraw.force_update();
    }

    fn tap(&self, at: [f64; 2]) -> Option<()> {
        let graph = self.graph()?;
        let canvas = canvas_of(&graph);
        let selected = self.selected_in(&graph);
        self.select("");
        match (canvas.node_at(at), selected) {
            (None, _) => self.make(Change::Add(canvas.place_at(at))),
            (Some(node), None) => self.select(&graph.nodes()[node].name),
            (Some(node), Some(first)) if node != first => self.make(Change::Join([first, node])),
            (Some(_), Some(_)) => {}
        }
        Some(())
    }

    fn point(&self, event: &PointerEvent, at: Option<[f64; 2]>) -> Option<()> {
        let press = self.memory.press.take();
        match event.type_().as_str() {
            "pointerdown" if event.button() == 0 => {
                let node = canvas_of(&*self.graph()?).node_at(at?);
                let stroke = event.time_stamp() as u32;
                self.memory.press.set(Some(Press { at: at?, node, stroke, has_strayed: false }));
                Some(())
            }
            "pointermove" if event.buttons() != 0 => self.drag(press?, at),
            "pointerup" => self.tap(press.filter(|press| !press.has_strayed)?.at),
            _ => None,
        }
    }

    fn drag(&self, mut press: Press, to: Option<[f64; 2]>) -> Option<()> {
        let is_near = |to: [f64; 2]| (0..2).all(|it| (to[it] - press.at[it]).abs() <= SLACK_STEPS);
        press.has_strayed |= !to.is_some_and(is_near);
        self.memory.press.set(Some(press));
        let node = press.node.filter(|_| press.has_strayed)?;
        let to = canvas_of(&*self.graph()?).place_at(to?);
        self.try_to(Change::Move { node, to }, Some(press.stroke)).ok()
    }

    fn cursor(&self) -> [f64; 2] {
        self.memory.cursor.get().unwrap_or([STEPS as f64 / 2.0; 2])
    }

    /// Nothing, if the key has no use here.
    fn key(&self, event: &KeyboardEvent) -> Option<()> {
        let graph = self.graph()?;
        let canvas = canvas_of(&graph);
        let selected = self.selected_in(&graph);
        let stepped = |way: [f64; 2]| {
            let dragged = selected.filter(|_| event.shift_key());
            let from = dragged.map_or(self.cursor(), |node| canvas.centres[node]);
            let last = STEPS as f64 - KEY_STEPS;
            let to = [0, 1].map(|axis| (from[axis] + KEY_STEPS * way[axis]).clamp(KEY_STEPS, last));
            if let Some(node) = dragged {
                self.make(Change::Move { node, to: canvas.place_at(to) });
            }
            self.memory.cursor.set(Some(to));
        };
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
            "ArrowLeft" => stepped([-1.0, 0.0]),
            "ArrowRight" => stepped([1.0, 0.0]),
            "ArrowUp" => stepped([0.0, -1.0]),
            "ArrowDown" => stepped([0.0, 1.0]),
            "n" | "N" => {
                let next = canvas.node_at(self.cursor()).map_or(0, |node| node + 1);
                self.memory.cursor.set(Some(canvas.centres[next % canvas.centres.len()]));
            }
            "Enter" | " " => self.tap(self.cursor())?,
            "Delete" | "Backspace" => self.make(Change::Remove(selected?)),
            "Escape" => selected.map(|_| self.select(""))?,
            _ => return None,
        }
        self.redraw.force_update();
        Some(())
    }
}

#[component]
pub fn GraphEditor(GraphEditorProps { graph, picture, desk }: &GraphEditorProps) -> Html {
    let frame = use_node_ref();
    let memory = use_memo((), |()| Memory::default());
    let pen = Pen { desk: desk.clone(), memory, redraw: use_force_update() };
    let selected = pen.selected_in(graph).filter(|_| is_editable(graph));
    let refusal = pen.memory.refusal.take();
    pen.memory.refusal.set(refusal.clone());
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
            { alert(refusal) }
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
    let pointed =
        pen.memory.cursor.get().map(|_| canvas.node_at(cursor).map_or("an empty spot", name));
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
                { selected.map(|node| svg_of(canvas.selection(node))) }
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

//! Turns presses, drags and keys into changes of a graph.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::graph::Graph;
use qpuzzle_figures::kinds::graph::{Canvas, SQUARES};
use yew::prelude::*;

use super::change::Change;
use crate::kinds::desk::{Desk, Edit};

/// A point of the picture is a number of steps across and down.
pub const STEPS: usize = 200;
const KEY_STEPS: f64 = 10.0;
/// A finger that strays no farther has still tapped.
const SLACK_STEPS: f64 = 7.0;

fn canvas_of(graph: &Graph) -> Canvas<'_> {
    Canvas::new(graph, STEPS as f64 / SQUARES)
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

#[hook]
pub fn use_pen(desk: &Desk) -> Pen {
    let memory = use_memo((), |()| Memory::default());
    Pen { desk: desk.clone(), memory, redraw: use_force_update() }
}

impl Pen {
    /// Why the last change could not be made.
    pub fn refusal(&self) -> Option<String> {
        let refusal = self.memory.refusal.take();
        self.memory.refusal.set(refusal.clone());
        refusal
    }

    pub fn has_used_keys(&self) -> bool {
        self.memory.cursor.get().is_some()
    }

    fn graph(&self) -> Option<Arc<Graph>> {
        if let Puzzle::Graph(graph) = self.desk.latest_puzzle() { Some(graph) } else { None }
    }

    pub fn selected_in(&self, graph: &Graph) -> Option<usize> {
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

    pub fn point(&self, event: &PointerEvent, at: Option<[f64; 2]>) -> Option<()> {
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

    pub fn cursor(&self) -> [f64; 2] {
        self.memory.cursor.get().unwrap_or([STEPS as f64 / 2.0; 2])
    }

    /// Nothing, if the key has no use here.
    pub fn key(&self, event: &KeyboardEvent) -> Option<()> {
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

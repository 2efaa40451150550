//! The palette of gates, and the buttons that step through the circuit and change it.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::check::Inspection;
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use yew::prelude::*;

use super::bench::{Bench, Circuit};
use super::edits::Tool;
use crate::lab::Lab;
use crate::state::Action;
use crate::ui::{button, icon_button, icons, maybe, slider, toggle};

const PALETTE: [Tool; 7] = [
    Tool { op: 'x', controls: 0 },
    Tool { op: 'z', controls: 0 },
    Tool { op: 'h', controls: 0 },
    Tool { op: 'x', controls: 1 },
    Tool { op: 'z', controls: 1 },
    Tool { op: 'x', controls: 2 },
    Tool { op: 'z', controls: 2 },
];

/// All that a tap or a button works on.
#[derive(Clone)]
pub(super) struct Console {
    pub lab: Lab,
    pub bench: Rc<RefCell<Bench>>,
    pub inspection: Rc<Inspection>,
    /// Whether the inspection is of the lab's run.
    pub is_current: bool,
    pub redraw: UseForceUpdateHandle,
}

impl Console {
    /// A callback that works on the latest text, and may give a new one.
    pub fn working<E>(
        &self,
        work: impl Fn(E, &mut Bench, &Circuit) -> Option<String> + 'static,
    ) -> Callback<E> {
        let console = self.clone();
        Callback::from(move |event| {
            console.work(Box::new(|bench, circuit| work(event, bench, circuit)))
        })
    }

    fn work(&self, work: Deed) {
        let state = self.lab.latest.emit(());
        let template = || self.inspection.template.as_deref().unwrap_or_default().into();
        let circuit = Circuit {
            text: state.run().get(&ORACLE_TEXT).unwrap_or_else(template),
            inspection: &self.inspection,
            is_current: self.is_current && Rc::ptr_eq(state.run(), &self.lab.run.0),
        };
        let edited = work(&mut self.bench.borrow_mut(), &circuit);
        self.redraw.force_update();
        if let Some(text) = edited {
            self.lab.dispatch.emit(Action::EditCircuit(text.into()));
        }
    }

    pub fn stepping<E>(&self, to: impl Fn(E, usize) -> usize + 'static) -> Callback<E> {
        self.working(move |event, bench, circuit| {
            bench.go_to(to(event, bench.done(circuit.inspection)), circuit.inspection);
            None
        })
    }

    /// A callback that follows another input through the gates.
    pub fn following(&self) -> Callback<u64> {
        let selection = self.lab.selection.clone();
        self.lab.dispatch.reform(move |input| {
            let mut selection = selection.clone();
            selection.state = Some(input);
            Action::Select(selection)
        })
    }

    /// The line of the last gate to act, while the user is stepping.
    pub fn stepped_line(&self) -> Option<usize> {
        let done = self.bench.borrow().step.filter(|_| self.is_current)?;
        Some(self.inspection.gates.get(done.checked_sub(1)?)?.line)
    }

    /// The way to the inputs that the table leaves out, and to any of them by keyboard.
    fn input_chooser(&self) -> Option<Html> {
        let input = self.inspection.followed.as_ref()?.input;
        let follow = |other: Option<u64>| {
            let other = other.filter(|&other| other < 1 << self.inspection.search_qubits)?;
            Some(self.following().reform(move |_| other))
        };
        Some(html! {
            <span class="row inputs">
                <span class="note">{ "Input" }</span>
                { icon_button("Previous input", icons::BACK, follow(input.checked_sub(1))) }
                { icon_button("Next input", icons::FORWARD, follow(Some(input + 1))) }
            </span>
        })
    }

    pub fn palette(&self) -> Html {
        let bench = self.bench.borrow();
        let choose = |tool: Tool| {
            self.working(move |_, bench, _| {
                bench.tool = tool;
                bench.controls.truncate(tool.controls);
                None
            })
        };
        let is_wide = !PALETTE.contains(&bench.tool);
        let tools = PALETTE.into_iter().chain(is_wide.then_some(bench.tool));
        let most_controls = self.inspection.wires.len().saturating_sub(1);
        let wider = Tool { controls: (bench.tool.controls + 1).min(most_controls), ..bench.tool };
        let add_scratch = self.working(|_, _, circuit| Some(circuit.with_scratch_qubit()));
        html! {
            <div class="row palette" role="group" aria-label="Gates">
                for tool in tools { { toggle(&tool.label(), tool == bench.tool, choose(tool)) } }
                { button("+ control", choose(wider)) }
                { button("+ qubit", add_scratch) }
                <span class="note" aria-live="polite">{ bench.prompt() }</span>
                { maybe(self.input_chooser()) }
            </div>
        }
    }

    pub fn stepper(&self) -> Html {
        let all = self.inspection.gates.len();
        let done = self.bench.borrow().done(&self.inspection);
        let back = (done > 0).then(|| self.stepping(|_, done| done.saturating_sub(1)));
        let forward = (done < all).then(|| self.stepping(|_, done| done + 1));
        let remove = (done > 0).then(|| self.working(|_, bench, circuit| bench.remove(circuit)));
        let on_move = self.stepping(|to: u32, _| to as usize);
        html! {
            <div class="row stepper">
                { icon_button("Previous gate", icons::BACK, back) }
                { icon_button("Next gate", icons::FORWARD, forward) }
                { icon_button("Remove the last gate to act", icons::BIN, remove) }
                { slider("Gate", format!("{done} of {all}"), done as u32, all as u32, on_move) }
            </div>
        }
    }
}

/// It is boxed so that the page has one copy of [`Console::work`].
type Deed<'a> = Box<dyn FnOnce(&mut Bench, &Circuit) -> Option<String> + 'a>;

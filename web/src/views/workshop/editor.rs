//! The circuit's text, with its faults, its size and its files.

use std::sync::Arc;

use qpuzzle_core::check::{Costs, Inspection};
use qpuzzle_core::circuit::Cost;
use qpuzzle_core::solve::amplify::{ORACLE, has_own_oracle};
use qpuzzle_core::wording::numbers::grouped;
use qpuzzle_figures::Table;
use yew::prelude::*;

use super::text_box::TextBox;
use crate::lab::use_lab;
use crate::panels::{circuit_saver, long_circuit_warning};
use crate::state::{Action, Material};
use crate::ui::{Same, alert, button, file_button, maybe, table};

#[derive(Properties, PartialEq)]
pub(super) struct EditorProps {
    /// The user's text, or else the template once that has come.
    pub text: Option<Arc<str>>,
    /// It may be of a text that has been changed since.
    pub inspection: Option<Same<Inspection>>,
    pub stepped_line: Option<usize>,
}

#[component]
pub(super) fn Editor(EditorProps { text, inspection, stepped_line }: &EditorProps) -> Html {
    let lab = use_lab();
    let warning = use_memo(lab.run.clone(), |_| long_circuit_warning(&lab.state));
    let faulty = inspection.as_deref().filter(|it| it.faulty_line.is_some());
    let faulty_line = faulty.and_then(|it| it.faulty_line);
    let use_ours = || button("Use our oracle", lab.setter(|_| vec![ORACLE.unset()]));
    let open = lab.dispatch.reform(|file| Action::ImportCircuit(Material::File(file)));
    html! {
        <>
            <TextBox text={text.clone()} {faulty_line} stepped_line={*stepped_line} />
            { alert(faulty.map(|it| &it.explanation)) }
            if !lab.state.mode.is_in_lesson {
                { (*warning).clone() }
                { maybe(inspection.as_ref().and_then(|it| it.costs).map(sizes)) }
                <div class="row small">
                    { file_button(open) }
                    { maybe(text.clone().map(circuit_saver)) }
                    { maybe(has_own_oracle(&lab.setup.settled).then(use_ours)) }
                </div>
            }
        </>
    }
}

fn sizes(Costs { yours, ours }: Costs) -> Html {
    let row = |name: &str, cost: Cost| {
        let numbers = [cost.qubits as u64, cost.gates, cost.toffolis, cost.depth].map(grouped);
        [name.into()].into_iter().chain(numbers).collect()
    };
    let columns = ["Circuit", "Qubits", "Gates", "Toffolis", "Depth"];
    table(
        "Your circuit beside ours",
        &Table::new(&columns, [row("Yours", yours), row("Ours", ours)]),
    )
}

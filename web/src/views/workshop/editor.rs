//! The circuit's text, with its faults, its size and its files.

use std::sync::Arc;

use qpuzzle_core::check::{Costs, Inspection};
use qpuzzle_core::circuit::Cost;
use qpuzzle_core::solve::amplify::{ORACLE, ORACLE_TEXT, has_own_oracle};
use qpuzzle_core::wording::numbers::grouped;
use qpuzzle_figures::Table;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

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
}

#[component]
pub(super) fn Editor(EditorProps { text, inspection }: &EditorProps) -> Html {
    let lab = use_lab();
    let field = use_node_ref();
    // Writing back what was typed would, on a slow device, wipe out the keys that came since.
    use_effect_with(text.clone(), {
        let field = field.clone();
        let latest = lab.latest.clone();
        move |text| {
            let text = latest.emit(()).run().get(&ORACLE_TEXT).or(text.clone()).unwrap_or_default();
            if let Some(field) =
                field.cast::<HtmlTextAreaElement>().filter(|it| it.value() != *text)
            {
                let old = field.value();
                let scroll = field.scroll_top();
                field.set_value(&text);
                // A gate that was added at the end is brought into sight.
                let has_grown = !old.is_empty() && text.starts_with(&old);
                field.set_scroll_top(if has_grown { field.scroll_height() } else { scroll });
            }
        }
    });
    let oninput = lab.dispatch.reform(|event: InputEvent| {
        Action::TypeCircuit(event.target_unchecked_into::<HtmlTextAreaElement>().value().into())
    });
    let warning = use_memo(lab.run.clone(), |_| long_circuit_warning(&lab.state));
    let faulty = inspection.as_deref().filter(|it| it.faulty_line.is_some());
    let use_ours = || button("Use our oracle", lab.setter(|_| vec![ORACLE.unset()]));
    let open = lab.dispatch.reform(|file| Action::ImportCircuit(Material::File(file)));
    html! {
        <>
            <textarea
                ref={field}
                class="circuit-text"
                aria-label="Your oracle in OpenQASM"
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                autocorrect="off"
                aria-invalid={faulty.is_some().to_string()}
                {oninput}
            />
            { alert(faulty.map(|it| &it.explanation)) }
            { (*warning).clone() }
            { maybe(inspection.as_ref().and_then(|it| it.costs).map(sizes)) }
            <div class="row small">
                { file_button(open) }
                { maybe(text.clone().map(circuit_saver)) }
                { maybe(has_own_oracle(&lab.setup.settled).then(use_ours)) }
            </div>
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

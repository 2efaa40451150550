//! Things that are only read: notes, errors, facts and tables.

use qpuzzle_core::wording::Line;
use qpuzzle_figures::Table;
use yew::prelude::*;

/// A table on the page shows this many rows; its CSV has them all.
const MAX_ROWS: usize = 300;

pub fn note(text: &str) -> Html {
    html! { <p class="note">{ text }</p> }
}

pub fn alert(error: Option<impl ToString>) -> Html {
    alert_saying(error.map(|error| error.to_string()))
}

fn alert_saying(message: Option<String>) -> Html {
    html! { if let Some(message) = message { <p class="error" role="alert">{ message }</p> } }
}

/// A child that keeps its place while it is absent. Yew pairs a list's children from its end, so a
/// bare `Option` that comes or goes has its earlier siblings made anew, without their focus or text.
pub fn maybe(child: Option<Html>) -> Html {
    child.unwrap_or_default()
}

pub fn facts(lines: Vec<Line>) -> Html {
    html! {
        <dl class="facts">
            for Line { name, value } in lines { <div><dt>{ name }</dt><dd>{ value }</dd></div> }
        </dl>
    }
}

pub fn table(caption: &str, table: &Table) -> Html {
    let rows = table.rows.len();
    let cut = (rows > MAX_ROWS)
        .then(|| format!("The first {MAX_ROWS} of {rows} rows. The CSV file has them all."));
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label={caption.to_owned()}>
            <table>
                <thead>
                    <tr>for column in &table.columns { <th scope="col">{ column }</th> }</tr>
                </thead>
                <tbody>
                    for row in table.rows.iter().take(MAX_ROWS) {
                        <tr>for cell in row { <td>{ cell }</td> }</tr>
                    }
                </tbody>
            </table>
            { maybe(cut.as_deref().map(note)) }
        </div>
    }
}

//! The marks that are wanted and those that the user's circuit makes, for a few inputs.

use qpuzzle_core::check::{Column, Inspection, Sign};

use crate::figure::Pick;
use crate::lettering::width_of;
use crate::node::Node;
use crate::table::Table;

const ROW: f64 = 18.0;
pub(super) const HEIGHT: f64 = 4.0 * ROW + 6.0;
/// The width of the rows' names.
const MARGIN: f64 = 78.0;
/// The width of the dots that stand for further inputs.
const DOTS: f64 = 12.0;

fn headings(inspection: &Inspection) -> [&'static str; 4] {
    match inspection.flag {
        Some(_) => ["input", "flag wanted", "your flag", "scratch"],
        None => ["input", "sign wanted", "your sign", "scratch"],
    }
}

fn cells<'a>(inspection: &Inspection, column: &'a Column) -> [&'a str; 4] {
    let symbols = if inspection.flag.is_some() { ["0", "1", "?"] } else { ["+", "−", "?"] };
    let symbol = |sign: Sign| symbols[sign as usize];
    [
        &column.label,
        symbol(column.wanted),
        symbol(column.found),
        if column.is_dirty { "set" } else { "0" },
    ]
}

/// As many columns as fit, with the followed input among them.
pub(super) fn draw(inspection: &Inspection, width: f64) -> Node {
    let all = &inspection.columns;
    let followed = inspection.followed.as_ref().map(|it| it.input);
    let least = all.iter().map(|column| width_of(&column.label)).fold(20.0, f64::max) + 6.0;
    let room = width - MARGIN - DOTS;
    let shown = ((room / least) as usize).clamp(1, all.len().max(1));
    let place = all.iter().position(|column| Some(column.input) == followed).unwrap_or(0);
    let first = place.saturating_sub(shown / 2).min(all.len().saturating_sub(shown));
    let step = (room / shown as f64).min(least + 14.0);
    let y = |row: usize| 4.0 + ROW * (row as f64 + 0.5);

    let heading = |(row, name)| Node::text("start", [0.0, y(row)], name);
    let mut nodes: Vec<Node> = headings(inspection).into_iter().enumerate().map(heading).collect();
    let window = &all[first..all.len().min(first + shown)];
    let dots = |x: f64| Node::text("", [x, y(0)], "…");
    if window.first().is_some_and(|column| column.input > 0) {
        nodes.push(dots(MARGIN - DOTS / 2.0));
    }
    if window.last().is_some_and(|column| column.input + 1 < 1 << inspection.search_qubits) {
        nodes.push(dots(MARGIN + step * shown as f64 + DOTS / 2.0));
    }
    for (place, column) in window.iter().enumerate() {
        let left = MARGIN + step * place as f64;
        let area = |class| Node::rect(class, [left, 3.0], [step, HEIGHT - 4.0]).with("rx", 5);
        nodes.extend((Some(column.input) == followed).then(|| area("chosen")));
        let are_faults = [false, false, column.found != column.wanted, column.is_dirty];
        for (row, (cell, is_fault)) in
            cells(inspection, column).into_iter().zip(are_faults).enumerate()
        {
            nodes.push(Node::text(
                if is_fault { "of-gap" } else { "value" },
                [left + step / 2.0, y(row)],
                cell,
            ));
        }
        nodes.push(area("target").picks(Pick::State(column.input)));
    }
    Node::group("", nodes)
}

pub(super) fn table(inspection: &Inspection) -> Table {
    let row = |column| cells(inspection, column).map(String::from).into();
    Table::new(&headings(inspection), inspection.columns.iter().map(row))
}

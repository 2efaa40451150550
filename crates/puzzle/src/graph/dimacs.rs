//! DIMACS graphs, as in `.col` files. They do not say how many colours to use.

use super::builder::{Builder, Reading, Repeats};
use super::check_size;
use super::edge_list::{Counts, Pair};
use crate::records::{Record, records};
use crate::{Fit, TextError};

const HEADER: &str = "p edge NODES EDGES";
const FORMATS: [&str; 3] = ["edge", "edges", "col"];

pub(super) fn fit(text: &str) -> Fit {
    Fit::sure_if(records(text).next().is_some_and(|first| first.declares(&FORMATS)))
}

pub(super) fn read(text: &str) -> Result<Reading, TextError> {
    let mut records = records(text);
    let first =
        records.next().ok_or(TextError::whole(format!("The line “{HEADER}” is missing.")))?;
    let counts = first.declares(&FORMATS).then(|| Counts::of(&first.first_fields()[2..])).flatten();
    let counts = counts.ok_or_else(|| first.is_not(HEADER))?;
    check_size(counts.nodes, counts.edges).map_err(|cause| first.error(cause))?;
    let mut builder = Builder::numbered(1..counts.nodes + 1, Repeats::AreTheSame);
    let mut listed = 0;
    let mut has_node_weights = false;
    for record in records {
        match record.first_fields()[..] {
            ["n" | "N", ..] => has_node_weights = true,
            ["e" | "E", ref fields @ ..] => {
                add_edge(&mut builder, &record, fields)?;
                listed += 1;
            }
            _ => return Err(record.is_not("e NODE NODE")),
        }
    }
    // Files differ in whether an edge counts once or for each of its directions.
    let different = builder.parts.edges.len();
    if ![listed, different, 2 * different].contains(&counts.edges) {
        return Err(counts.mismatch(&first, listed));
    }
    let mut reading = builder.finish()?;
    reading.notices.extend(has_node_weights.then(|| "The nodes’ weights are left out.".into()));
    Ok(reading)
}

fn add_edge(builder: &mut Builder, record: &Record, fields: &[&str]) -> Result<(), TextError> {
    let pair = Pair::of(fields).ok_or_else(|| record.is_not("e NODE NODE"))?;
    pair.add_to(builder, 1).map_err(|cause| record.error(cause))
}

//! DIMACS graphs, as in `.col` files. They do not say how many colours to use.

use super::builder::{Builder, Reading, Repeats};
use super::check_size;
use super::pair::Pair;
use crate::dimacs::{self, content, first_fields, is_not};
use crate::{Fit, TextError, scan};

const EDGE: &str = "e NODE NODE";

pub(super) fn fit(text: &str) -> Fit {
    Fit::sure_if(dimacs::declares(text, &["edge", "edges", "col"]))
}

pub(super) fn read(text: &str) -> Result<Reading, TextError> {
    let mut lines = content(scan::lines(text));
    let header = dimacs::header(&mut lines, 2, "p edge NODES EDGES")?;
    let [nodes, edges] = header.counts;
    check_size(nodes, edges).map_err(|cause| header.line.error(cause))?;
    let mut builder = Builder::numbered(1..nodes + 1, Repeats::AreTheSame);
    let mut listed = 0;
    let mut has_node_weights = false;
    for line in lines {
        match first_fields(line)[..] {
            ["n" | "N", ..] => has_node_weights = true,
            ["e" | "E", ref fields @ ..] => {
                let pair = Pair::of(fields).ok_or_else(|| is_not(line, EDGE))?;
                pair.add_to(&mut builder, 1).map_err(|cause| line.error(cause))?;
                listed += 1;
            }
            _ => return Err(is_not(line, EDGE)),
        }
    }
    // Files differ in whether an edge counts once or for each of its directions.
    let different = builder.parts.edges.len();
    if ![listed, different, 2 * different].contains(&edges) {
        return Err(header.mismatch("edges", listed));
    }
    let mut reading = builder.finish()?;
    reading.notices.extend(has_node_weights.then(|| "The nodes’ weights are left out.".into()));
    Ok(reading)
}

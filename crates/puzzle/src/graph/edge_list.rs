//! The Max-Cut files of Gset, Biq Mac and MQLib: two counts, then a weighted pair on each line.

use super::builder::{Builder, Reading, Repeats};
use super::pair::Pair;
use super::{Goal, Graph, Parts, check_size, dimacs, parse};
use crate::dimacs::{content, fields, first_fields, header, is_not};
use crate::scan::{self, Line};
use crate::{Fit, TextError};

const HEADER: &str = "NODES EDGES";

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    scan::listed(content(scan::lines(text)))
}

/// With a diagonal, the same layout is a QUBO.
pub(super) fn fit(text: &str) -> Fit {
    let mut lines = lines(text);
    let Ok([nodes, edges]) = header(&mut lines, 0, HEADER).map(|header| header.counts) else {
        return Fit::No;
    };
    if check_size(nodes, edges).is_err() {
        let is_weighted = |line| first_fields(line).len() == 3;
        return if lines.next().is_some_and(is_weighted) { Fit::Near } else { Fit::No };
    }
    let mut listed = 0;
    let mut is_weighted = false;
    for line in lines {
        match Pair::of(&first_fields(line)) {
            Some(Pair { numbers: [first, second], .. }) if first == second => return Fit::No,
            Some(pair) => is_weighted |= pair.weight.is_some(),
            None => return if is_weighted { Fit::Near } else { Fit::No },
        }
        listed += 1;
    }
    match (listed == edges, is_weighted) {
        (true, true) => Fit::Sure,
        // Two lines of two numbers are a grid or a matrix.
        (true, false) => Fit::sure_if(listed > 1 && nodes > 2),
        (false, true) => Fit::Near,
        (false, false) => Fit::No,
    }
}

pub(super) fn read(text: &str) -> Result<Reading, TextError> {
    // Any graph can be asked for its cut.
    let is_dimacs = dimacs::fit(text) == Fit::Sure;
    if is_dimacs || parse::fit(text) == Fit::Sure {
        let Reading { graph, notices } =
            if is_dimacs { dimacs::read(text) } else { parse::read(text) }?;
        let graph = Graph::new(Parts { goal: Some(Goal::MaxCut), ..graph.parts })?;
        return Ok(Reading { graph, notices });
    }
    let has_zero = |line| fields(line).take(2).any(|field| scan::whole_number(field) == Some(0));
    let first_number = usize::from(!lines(text).skip(1).any(has_zero));
    let mut lines = lines(text);
    let header = header(&mut lines, 0, HEADER)?;
    let [nodes, edges] = header.counts;
    check_size(nodes, edges).map_err(|cause| header.line.error(cause))?;
    let mut builder = Builder::numbered(first_number..first_number + nodes, Repeats::AddUp);
    builder.parts.goal = Some(Goal::MaxCut);
    let mut listed = 0;
    for line in lines {
        let pair = Pair::of(&first_fields(line)).ok_or_else(|| is_not(line, "NODE NODE WEIGHT"))?;
        pair.add_to(&mut builder, first_number).map_err(|cause| line.error(cause))?;
        listed += 1;
    }
    if listed != edges {
        return Err(header.mismatch("edges", listed));
    }
    builder.finish()
}

//! The Max-Cut files of Gset, Biq Mac and MQLib: two counts, then a weighted pair on each line.

use super::builder::{Builder, Reading, Repeats};
use super::{Goal, Graph, Parts, check_size, dimacs, parse};
use crate::records::{Record, number, records};
use crate::{Fit, TextError};

const HEADER: &str = "NODES EDGES";

pub(super) struct Counts {
    pub nodes: usize,
    pub edges: usize,
}

/// An edge, between nodes with the file's own numbers.
pub(super) struct Pair {
    numbers: [usize; 2],
    weight: Option<f64>,
}

impl Counts {
    pub fn of(fields: &[&str]) -> Option<Self> {
        let &[nodes, edges] = fields else { return None };
        Some(Self { nodes: number(nodes)?, edges: number(edges)? })
    }

    pub fn mismatch(&self, header: &Record, listed: usize) -> TextError {
        header.error(format!(
            "this line promises {} edges, but the file has {listed}. If none is lost, correct \
             the number.",
            self.edges
        ))
    }
}

impl Pair {
    pub fn of(fields: &[&str]) -> Option<Self> {
        let (ends, weight) = match *fields {
            [first, second] => ([first, second], None),
            [first, second, weight] => ([first, second], Some(number(weight)?)),
            _ => return None,
        };
        Some(Self { numbers: [number(ends[0])?, number(ends[1])?], weight })
    }

    /// The file numbers its nodes from `first`.
    pub fn add_to(&self, builder: &mut Builder, first: usize) -> Result<(), String> {
        let numbers = first..first + builder.parts.nodes.len();
        if let Some(stray) = self.numbers.iter().find(|number| !numbers.contains(number)) {
            return Err(format!(
                "there is no node {stray}: the file promises {}, numbered from {first}.",
                numbers.len()
            ));
        }
        builder.join(self.numbers.map(|number| number - first), self.weight.unwrap_or(1.0))
    }
}

/// With a diagonal, the same layout is a QUBO.
pub(super) fn fit(text: &str) -> Fit {
    let mut records = records(text);
    let Some(counts) = records.next().and_then(|first| Counts::of(&first.first_fields())) else {
        return Fit::No;
    };
    if check_size(counts.nodes, counts.edges).is_err() {
        let is_weighted = |record: Record| record.first_fields().len() == 3;
        return if records.next().is_some_and(is_weighted) { Fit::Near } else { Fit::No };
    }
    let mut listed = 0;
    let mut weighted = 0;
    for record in records {
        match Pair::of(&record.first_fields()) {
            Some(Pair { numbers: [first, second], .. }) if first == second => return Fit::No,
            Some(pair) => weighted += usize::from(pair.weight.is_some()),
            None => return if weighted > 0 { Fit::Near } else { Fit::No },
        }
        listed += 1;
    }
    // Two lines of two numbers are a grid or a matrix.
    match (listed == counts.edges, weighted > 0) {
        (true, true) => Fit::Sure,
        (true, false) => Fit::sure_if(listed > 1 && counts.nodes > 2),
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
    let header = records(text).next();
    let header = header.ok_or(TextError::whole(format!("The line “{HEADER}” is missing.")))?;
    let counts = Counts::of(&header.first_fields()).ok_or_else(|| header.is_not(HEADER))?;
    check_size(counts.nodes, counts.edges).map_err(|cause| header.error(cause))?;
    let has_zero = |record: Record| record.fields().take(2).any(|field| field == "0");
    let first_number = usize::from(!records(text).skip(1).any(has_zero));
    let mut builder = Builder::numbered(first_number..first_number + counts.nodes, Repeats::AddUp);
    builder.parts.goal = Some(Goal::MaxCut);
    let mut listed = 0;
    for record in records(text).skip(1) {
        let pair = Pair::of(&record.first_fields());
        let pair = pair.ok_or_else(|| record.is_not("NODE NODE WEIGHT"))?;
        pair.add_to(&mut builder, first_number).map_err(|cause| record.error(cause))?;
        listed += 1;
    }
    if listed != counts.edges {
        return Err(counts.mismatch(&header, listed));
    }
    builder.finish()
}

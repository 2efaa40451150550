//! qbsolv's `.qubo` format.

use super::{ModelFile, check_size, check_weight, comments, expanded_within_limit, lines};
use crate::{Qubo, Terms};

const HEADER: &str = "p qubo 0 MAX_NODES NODES COUPLERS";

/// One line for each variable and each pair. The format has no constant, so a comment holds it.
pub fn to_qubo_text(model: &Qubo, notes: &[String]) -> Result<String, String> {
    let Terms { constant, linear, pairs, .. } = expanded_within_limit(model)?;
    let mut text =
        format!("c constant {constant} (add it to every energy)\n") + &comments("c", notes);
    text += &format!("p qubo 0 {0} {0} {1}\n", linear.len(), pairs.len());
    let diagonal = (0..).zip(linear).map(|(i, weight)| (i, i, weight));
    text.extend(diagonal.chain(pairs).map(|(i, j, weight)| format!("{i} {j} {weight}\n")));
    Ok(text)
}

pub(super) fn is_header(line: &str) -> bool {
    line.split_whitespace().take(2).eq(["p", "qubo"])
}

/// Entries for the same pair add up, whichever triangle they are in.
pub(super) fn parse(text: &str) -> Result<ModelFile, String> {
    let at = |number: usize| move |cause: String| format!("Line {number}: {cause}");
    let mut content = lines(text).filter(|(_, line)| !line.starts_with('c'));
    let (header_line, header) = content.next().unwrap_or((1, ""));
    let [variables, nodes, couplers] = read_header(header).map_err(at(header_line))?;
    let mut terms = Terms { linear: vec![0.0; variables], ..Terms::default() };
    for (number, line) in content {
        terms.pairs.push(read_entry(line, variables).map_err(at(number))?);
    }
    let diagonal = terms.pairs.iter().filter(|(i, j, _)| i == j).count();
    let others = terms.pairs.len() - diagonal;
    if (diagonal, others) != (nodes, couplers) {
        return Err(at(header_line)(format!(
            "the header promises {nodes} node lines and {couplers} coupler lines, \
             but the file has {diagonal} and {others}."
        )));
    }
    Ok(ModelFile { terms, spins: false, labels: None })
}

fn read_header(line: &str) -> Result<[usize; 3], String> {
    let counts = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "qubo", "0" | "unconstrained", a, b, c] => [a, b, c].map(|word| word.parse().ok()),
        _ => [None; 3],
    };
    let [Some(variables), Some(nodes), Some(couplers)] = counts else {
        return Err(format!("expected the header “{HEADER}”."));
    };
    check_size(variables)?;
    Ok([variables, nodes, couplers])
}

fn read_entry(line: &str, variables: usize) -> Result<(u32, u32, f64), String> {
    let entry = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [i, j, weight] => (i.parse::<u32>(), j.parse::<u32>(), weight.parse()),
        _ => return Err("expected three numbers: two variables and a weight.".into()),
    };
    let (Ok(i), Ok(j), Ok(weight)) = entry else {
        return Err("expected two variable numbers and a weight, such as “0 1 -1.5”.".into());
    };
    if i.max(j) as usize >= variables {
        let last = i.max(j);
        return Err(format!(
            "variable {last} is out of range: the header has {variables}, from 0."
        ));
    }
    Ok((i, j, check_weight(weight)?))
}

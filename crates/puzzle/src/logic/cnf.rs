//! DIMACS CNF, the format of SAT solvers: each clause is a rule, and variable 1 is `x1`.

use super::statement::{Connective, Expression, Statement};
use super::{Logic, MAX_BITS, MAX_RULES};
use crate::dimacs::{self, content, fields};
use crate::scan;
use crate::text::quote;
use crate::{Fit, TextError};

const HEADER: &str = "p cnf VARIABLES CLAUSES";
const MAX_LITERALS: usize = 500_000;

pub(super) fn fit(text: &str) -> Fit {
    Fit::sure_if(dimacs::declares(text, &["cnf", "wcnf"]))
}

pub(super) fn read(text: &str) -> Result<Logic, TextError> {
    if dimacs::declares(text, &["wcnf"]) {
        return Err(TextError::whole(
            "Clauses with weights are not read. Write the hard ones as rules, and the rest as an \
             objective.",
        ));
    }
    // SATLIB's files end with the lines `%` and `0`.
    let mut lines = content(scan::lines(text).take_while(|line| !line.words().eq(["%"])));
    let header = dimacs::header(&mut lines, 2, HEADER)?;
    let [variables, promised] = header.counts;
    if !(1..=MAX_BITS).contains(&variables) || promised > MAX_RULES {
        return Err(header.line.error(format!(
            "a formula has 1 to {MAX_BITS} variables and at most {MAX_RULES} clauses, not \
             {variables} and {promised}."
        )));
    }
    let mut clauses = Vec::new();
    let mut open = Vec::new();
    let all_fields = lines.flat_map(|line| fields(line).map(move |field| (line, field)));
    for (place, (line, field)) in all_fields.enumerate() {
        if place == MAX_LITERALS {
            return Err(line.error(format!("the limit is {MAX_LITERALS} literals.")));
        }
        match literal(field, variables).map_err(|cause| line.error(cause))? {
            Some(literal) => open.push(literal),
            // That ending has lost its `%`.
            None if open.is_empty() && clauses.len() == promised => {}
            None => clauses.push(clause(std::mem::take(&mut open))),
        }
    }
    clauses.extend((!open.is_empty()).then(|| clause(open)));
    if clauses.len() != promised {
        return Err(header.mismatch("clauses", clauses.len()));
    }
    // A problem needs a rule to be written down.
    clauses.extend(clauses.is_empty().then_some(Statement::Formula(Expression::Constant(true))));
    let names = (1..=variables).map(|number| format!("x{number}")).collect();
    Ok(Logic::new(names, clauses, None, None))
}

/// The 0 that ends a clause is no literal.
fn literal(field: &str, variables: usize) -> Result<Option<Expression>, String> {
    let whole = scan::number(field).ok().filter(|number| number.fract() == 0.0);
    let signed = whole.map(|number| number as i64).ok_or_else(|| {
        format!("{} is not a literal. Write the number of a variable, or minus it.", quote(field))
    })?;
    if signed.unsigned_abs() > variables as u64 {
        return Err(format!("there is no variable {signed}: the “p” line promises {variables}."));
    }
    let Some(position) = (signed.unsigned_abs() as usize).checked_sub(1) else { return Ok(None) };
    let bit = Expression::Bit(position);
    Ok(Some(if signed < 0 { Expression::Not(Box::new(bit)) } else { bit }))
}

fn clause(literals: Vec<Expression>) -> Statement {
    Statement::Formula(match literals.is_empty() {
        true => Expression::Constant(false),
        false => Expression::chain(Connective::Or, literals),
    })
}

//! DIMACS CNF, the format of SAT solvers: each clause is a rule, and variable 1 is `x1`.

use super::statement::{Connective, Expression, Statement};
use super::{Logic, MAX_BITS, MAX_RULES};
use crate::records::{Record, number, records};
use crate::text::quote;
use crate::{Fit, TextError};

const HEADER: &str = "p cnf VARIABLES CLAUSES";
const MAX_LITERALS: usize = 500_000;

struct Header {
    variables: usize,
    clauses: usize,
}

pub(super) fn fit(text: &str) -> Fit {
    Fit::sure_if(records(text).next().is_some_and(|first| first.declares(&["cnf", "wcnf"])))
}

pub(super) fn read(text: &str) -> Result<Logic, TextError> {
    let mut records = records(text);
    let first =
        records.next().ok_or(TextError::whole(format!("The line “{HEADER}” is missing.")))?;
    let header = read_header(&first)?;
    let mut clauses = Vec::new();
    let mut open = Vec::new();
    let mut literals = 0;
    // SATLIB's files end with the lines `%` and `0`.
    for record in records.take_while(|record| record.fields().next() != Some("%")) {
        for field in record.fields() {
            literals += 1;
            if literals > MAX_LITERALS {
                return Err(record.error(format!("the limit is {MAX_LITERALS} literals.")));
            }
            match literal(field, header.variables).map_err(|cause| record.error(cause))? {
                Some(literal) => open.push(literal),
                // That ending has lost its `%`.
                None if open.is_empty() && clauses.len() == header.clauses => {}
                None => clauses.push(clause(std::mem::take(&mut open))),
            }
        }
    }
    clauses.extend((!open.is_empty()).then(|| clause(open)));
    if clauses.len() != header.clauses {
        return Err(first.error(format!(
            "this line promises {} clauses, but the file has {}. Each clause ends with a 0. If \
             none is lost, correct the number.",
            header.clauses,
            clauses.len()
        )));
    }
    // A problem needs a rule to be written down.
    clauses.extend(clauses.is_empty().then_some(Statement::Formula(Expression::Constant(true))));
    let names = (1..=header.variables).map(|number| format!("x{number}")).collect();
    Ok(Logic::new(names, clauses, None, None))
}

fn read_header(record: &Record) -> Result<Header, TextError> {
    if record.declares(&["wcnf"]) {
        return Err(record.error(
            "clauses with weights are not read. Write the hard ones as rules, and the rest as an \
             objective.",
        ));
    }
    let counts = match record.first_fields()[..] {
        [_, _, variables, clauses] if record.declares(&["cnf"]) => {
            number(variables).zip(number(clauses))
        }
        _ => None,
    };
    let (variables, clauses) = counts.ok_or_else(|| record.is_not(HEADER))?;
    if !(1..=MAX_BITS).contains(&variables) || clauses > MAX_RULES {
        return Err(record.error(format!(
            "a formula has 1 to {MAX_BITS} variables and at most {MAX_RULES} clauses, not \
             {variables} and {clauses}."
        )));
    }
    Ok(Header { variables, clauses })
}

/// The 0 that ends a clause is no literal.
fn literal(field: &str, variables: usize) -> Result<Option<Expression>, String> {
    let signed: i64 = number(field).ok_or_else(|| {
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

//! The value of a short sum, such as `(3/4)^2` or `1/2√2`.

use winnow::ascii::float;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::prelude::*;
use winnow::token::one_of;

/// It also bounds the parser's depth.
const MAX_BYTES: usize = 100;

type Value = winnow::Result<f64>;

/// The text has no spaces.
pub(crate) fn value_of(text: &str) -> Option<f64> {
    let value = (text.len() <= MAX_BYTES).then(|| sum.parse(text).ok())??;
    value.is_finite().then_some(value)
}

fn sum(input: &mut &str) -> Value {
    let first = product(input)?;
    let add = |total, (sign, term)| if sign == '+' { total + term } else { total - term };
    repeat(0.., (one_of(['+', '-']), product)).fold(move || first, add).parse_next(input)
}

fn product(input: &mut &str) -> Value {
    let first = signed(input)?;
    let multiply =
        |total, (sign, factor)| if sign == '/' { total / factor } else { total * factor };
    repeat(0.., (one_of(['*', '×', '/']), signed)).fold(move || first, multiply).parse_next(input)
}

fn signed(input: &mut &str) -> Value {
    match opt('-').parse_next(input)? {
        Some(_) => signed(input).map(|value| -value),
        None => power(input),
    }
}

/// A root directly after a number belongs to it, as in `2√2`.
fn power(input: &mut &str) -> Value {
    let base = atom(input)?;
    let exponent = opt(preceded('^', signed)).parse_next(input)?;
    let root = opt(root).parse_next(input)?;
    Ok(exponent.map_or(base, |exponent| libm::pow(base, exponent)) * root.unwrap_or(1.0))
}

fn root(input: &mut &str) -> Value {
    preceded('√', atom).map(libm::sqrt).parse_next(input)
}

fn atom(input: &mut &str) -> Value {
    alt((float, delimited('(', sum, ')'), root)).parse_next(input)
}

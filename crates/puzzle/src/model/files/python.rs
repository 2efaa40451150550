//! The part of Python in which models are typed and printed: literals, and assignments of them.
//! Nothing is evaluated.

use serde_json::Value as Json;
use winnow::Parser;
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, peek, preceded, repeat, terminated,
};
use winnow::error::ModalResult;
use winnow::token::{any, one_of, take_till, take_while};

use crate::TextError;
use crate::model::limits::{MAX_NESTING, MAX_VARIABLES};
use crate::scan::{check_weight, is_space};
use crate::text::quote;

/// Calls that only say what type their last argument has.
#[rustfmt::skip]
const WRAPPERS: [&str; 15] = [
    "defaultdict", "OrderedDict", "Counter", "dict", "array", "float", "float16", "float32",
    "float64", "int", "int8", "int16", "int32", "int64", "str_",
];
/// Calls whose arguments are the parts of a model.
const CONSTRUCTORS: [&str; 4] = ["BinaryQuadraticModel", "BQM", "from_qubo", "from_ising"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(String),
    /// An identifier, such as `None` or `dimod.SPIN`.
    Name(String),
    /// A tuple or a list.
    Sequence(Vec<Value>),
    Dictionary(Vec<(Value, Value)>),
}

pub(super) struct Statement {
    /// What the value is assigned to. `h, J = …` has two.
    pub names: Vec<String>,
    pub values: Vec<Value>,
}

impl Value {
    /// As dimod stores a label, if it can be one. `bare` says whether an identifier counts as text.
    pub fn as_label(&self, bare: bool) -> Option<Json> {
        Some(match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                (*number as i64).into()
            }
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::Name(name) => match name.as_str() {
                "True" | "true" => true.into(),
                "False" | "false" => false.into(),
                "None" | "null" => Json::Null,
                _ => bare.then(|| name.as_str().into())?,
            },
            Self::Sequence(parts) => {
                parts.iter().map(|part| part.as_label(bare)).collect::<Option<_>>()?
            }
            Self::Dictionary(_) => return None,
        })
    }
}

pub(super) fn statements(text: &str) -> Result<Vec<Statement>, TextError> {
    let mut all = preceded(gap, repeat(0.., preceded(not(eof), cut_err(statement))));
    all.parse(text).map_err(|error| {
        let (before, rest) = text.split_at(error.offset());
        let found = rest.lines().next().unwrap_or_default();
        let cause = if rest.is_empty() {
            "the text ends before its brackets are closed.".into()
        } else if found.starts_with(['(', '[', '{']) {
            format!(
                "{} is out of place, or is past the limit of {MAX_NESTING} brackets in one another.",
                quote(found)
            )
        } else {
            format!(
                "{} is not part of a plain dictionary, such as {{('a', 'b'): 2}}. If this is a \
                 program, paste what it prints.",
                quote(found)
            )
        };
        TextError::at(before.matches('\n').count() + 1, cause)
    })
}

/// The one value of a text.
pub(super) fn value_in(text: &str) -> Option<Value> {
    preceded(gap, |input: &mut &str| value(input, 0)).parse(text).ok()
}

/// A number such as `np.float64(2.5)`.
pub(super) fn weight_in(text: &str) -> Option<f64> {
    let Value::Number(number) = value_in(text)? else { return None };
    check_weight(number).ok()
}

/// The labels of a `labels:` line, as JSON. Commas or spaces separate them.
pub(super) fn labels(text: &str) -> Result<Vec<String>, String> {
    let label = terminated(|input: &mut &str| value(input, 0), opt(symbol(',')));
    let values: Option<Vec<Value>> = repeat(1..=MAX_VARIABLES, label).parse(text).ok();
    let values = match values.as_deref() {
        // A Python script has them all in one list.
        Some([Value::Sequence(listed)]) => listed,
        Some(values) => values,
        None => &[],
    };
    let labels = values.iter().map(|value| Some(value.as_label(true)?.to_string()));
    labels.collect::<Option<Vec<_>>>().filter(|labels| !labels.is_empty()).ok_or_else(|| {
        "expected labels such as a, b, 'x[0]'. Put quotes round any that is not one word.".into()
    })
}

/// Space and comments.
fn gap(input: &mut &str) -> ModalResult<()> {
    let comment = ('#', take_till(0.., '\n')).void();
    repeat(0.., alt((take_while(1.., is_space).void(), comment))).parse_next(input)
}

fn symbol(mark: char) -> impl FnMut(&mut &str) -> ModalResult<()> {
    move |input| (mark, gap).void().parse_next(input)
}

fn name<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    let rest = take_while(0.., |c: char| c.is_alphanumeric() || c == '_' || c == '.');
    (first, rest).take().parse_next(input)
}

fn statement(input: &mut &str) -> ModalResult<Statement> {
    let target = terminated(name.map(String::from), (gap, opt(symbol(','))));
    let names = opt(terminated(repeat(1..=3, target), symbol('='))).parse_next(input)?;
    let mut values = vec![value(input, 0)?];
    while opt(symbol(',')).parse_next(input)?.is_some() && !input.is_empty() {
        values.push(value(input, 0)?);
    }
    opt(symbol(';')).parse_next(input)?;
    Ok(Statement { names: names.unwrap_or_default(), values })
}

/// A value and the space after it. `depth` counts the brackets around it.
fn value(input: &mut &str, depth: usize) -> ModalResult<Value> {
    let inner = |input: &mut &str| value(input, depth + 1);
    let found = match peek(any).parse_next(input)? {
        '(' | '[' | '{' if depth >= MAX_NESTING => cut_err(fail).parse_next(input)?,
        '(' => Value::Sequence(bracketed(input, ')', inner)?),
        '[' => Value::Sequence(bracketed(input, ']', inner)?),
        '{' => {
            let entry =
                |input: &mut &str| (terminated(inner, symbol(':')), inner).parse_next(input);
            Value::Dictionary(bracketed(input, '}', entry)?)
        }
        '\'' | '‘' | '’' | '"' | '“' | '”' => Value::Text(string(input)?),
        // As in `defaultdict(<class 'int'>, {…})`.
        '<' => Value::Name(delimited('<', take_till(0.., '>'), '>').parse_next(input)?.into()),
        first if first.is_alphabetic() || first == '_' => name_or_call(input, depth)?,
        _ => Value::Number(number(input)?),
    };
    gap(input)?;
    Ok(found)
}

/// Items between an opening bracket and `close`, with a comma after any but perhaps the last.
fn bracketed<T>(
    input: &mut &str,
    close: char,
    item: impl Fn(&mut &str) -> ModalResult<T>,
) -> ModalResult<Vec<T>> {
    (any, gap).parse_next(input)?;
    let mut items = Vec::new();
    while opt(close).parse_next(input)?.is_none() {
        items.push(cut_err(&item).parse_next(input)?);
        cut_err(alt((symbol(','), peek(close).void()))).parse_next(input)?;
    }
    Ok(items)
}

fn name_or_call(input: &mut &str, depth: usize) -> ModalResult<Value> {
    let start = *input;
    let whole_name = name(input)?;
    if !input.starts_with('(') {
        return Ok(Value::Name(whole_name.into()));
    }
    let function = whole_name.rsplit('.').next().unwrap_or(whole_name);
    let is_wrapper = WRAPPERS.contains(&function);
    if !is_wrapper && !CONSTRUCTORS.contains(&function) {
        *input = start;
        return cut_err(fail).parse_next(input);
    }
    match value(input, depth)? {
        Value::Sequence(mut arguments) if is_wrapper => {
            Ok(arguments.pop().unwrap_or(Value::Sequence(arguments)))
        }
        arguments => Ok(arguments),
    }
}

fn number(input: &mut &str) -> ModalResult<f64> {
    let sign = opt(terminated(one_of(['+', '-', '−', '–']), gap)).parse_next(input)?;
    let mantissa = take_while(1.., ('0'..='9', '.', '_'));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), take_while(1.., '0'..='9'));
    let digits = (mantissa, opt(exponent)).take();
    let size: f64 =
        digits.verify_map(|it: &str| it.replace('_', "").parse().ok()).parse_next(input)?;
    Ok(if matches!(sign, None | Some('+')) { size } else { -size })
}

/// A word processor may have curled the quotes.
fn string(input: &mut &str) -> ModalResult<String> {
    let closers: &[char] = match any.parse_next(input)? {
        '\'' => &['\''],
        '"' => &['"'],
        '‘' | '’' => &['‘', '’', '\''],
        _ => &['“', '”', '"'],
    };
    let mut text = String::new();
    loop {
        match cut_err(one_of(|c| c != '\n')).parse_next(input)? {
            c if closers.contains(&c) => return Ok(text),
            '\\' => text.push(cut_err(escape).parse_next(input)?),
            c => text.push(c),
        }
    }
}

fn escape(input: &mut &str) -> ModalResult<char> {
    let code = |digits: usize| {
        let hex = take_while(digits, |c: char| c.is_ascii_hexdigit());
        hex.verify_map(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?))
    };
    alt((
        one_of(['\\', '\'', '"', '/']),
        'n'.value('\n'),
        'r'.value('\r'),
        't'.value('\t'),
        'b'.value('\u{8}'),
        'f'.value('\u{c}'),
        preceded('x', code(2)),
        preceded('u', code(4)),
        preceded('U', code(8)),
    ))
    .parse_next(input)
}

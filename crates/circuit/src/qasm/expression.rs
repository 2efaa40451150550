//! Arithmetic on constants: reading it, and working it out.

use std::f64::consts::{E, PI, TAU};

use super::error::{Fault, Result};
use super::syntax::{Expression, Name, Number, Operator, Term};
use super::tokens::{Sort, Tokens};

const MAX_NESTING: usize = 64;

pub(super) fn read<'a>(tokens: &mut Tokens<'a>) -> Result<Expression<'a>> {
    let byte = tokens.next.byte;
    let mut reader = Reader { tokens, terms: Vec::new(), nesting: 0 };
    reader.chain(0)?;
    Ok(Expression { terms: reader.terms, byte })
}

struct Reader<'t, 'a> {
    tokens: &'t mut Tokens<'a>,
    terms: Vec<Term<'a>>,
    nesting: usize,
}

impl Operator {
    fn of(sort: Sort) -> Option<Self> {
        Some(match sort {
            Sort::Symbol('+') => Self::Add,
            Sort::Symbol('-') => Self::Subtract,
            Sort::Symbol('*') => Self::Multiply,
            Sort::Symbol('/') => Self::Divide,
            Sort::Symbol('%') => Self::Remainder,
            Sort::Symbol('^') => Self::Caret,
            Sort::Power => Self::Power,
            _ => return None,
        })
    }

    fn tightness(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => 0,
            Self::Multiply | Self::Divide | Self::Remainder => 1,
            Self::Power | Self::Caret => 2,
        }
    }
}

impl Reader<'_, '_> {
    /// Values with operators between them, none of which is looser than `least_tightness`.
    fn chain(&mut self, least_tightness: u8) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let cause =
                format!("this is nested more than {MAX_NESTING} deep. Write it more simply.");
            return Err(Fault::at(self.tokens.next.byte, cause));
        }
        self.value()?;
        while let Some(operator) = Operator::of(self.tokens.next.sort)
            && operator.tightness() >= least_tightness
        {
            self.tokens.take();
            let groups_leftwards = !matches!(operator, Operator::Power | Operator::Caret);
            self.chain(operator.tightness() + u8::from(groups_leftwards))?;
            self.terms.push(Term::Operator(operator));
        }
        self.nesting -= 1;
        Ok(())
    }

    fn value(&mut self) -> Result<()> {
        match self.tokens.next.sort {
            Sort::Number(number) => {
                self.tokens.take();
                self.terms.push(Term::Number(number));
                if self.tokens.next.sort == Sort::Name && !self.tokens.is_at_new_line() {
                    return Err(self.tokens.lacking("an operator such as “*”"));
                }
            }
            Sort::Symbol(sign @ ('-' | '+')) => {
                self.tokens.take();
                self.chain(Operator::Power.tightness())?;
                if sign == '-' {
                    self.terms.push(Term::Function(|it| Number { value: -it.value, ..it }));
                }
            }
            Sort::Symbol('(') => self.bracketed()?,
            _ => self.named()?,
        }
        Ok(())
    }

    fn bracketed(&mut self) -> Result<()> {
        self.tokens.expect('(')?;
        self.chain(0)?;
        self.tokens.expect(')')
    }

    fn named(&mut self) -> Result<()> {
        let name = self.tokens.name("a number")?;
        if !self.tokens.is_at('(') && !self.tokens.is_at('[') {
            self.terms.push(Term::Name(name));
            return Ok(());
        }
        let function = function(name.text).ok_or_else(|| match self.tokens.is_at('[') {
            true => name.fault(
                "stands where a number should. A gate’s qubits take no round brackets, as in \
                 “cx q[0], q[1];”.",
            ),
            false => name.fault("is no function that qpuzzle knows. Write the value out."),
        })?;
        // A cast may give a width, as in `int[32](x)`.
        if self.tokens.takes('[') {
            self.tokens.take();
            self.tokens.expect(']')?;
        }
        self.bracketed()?;
        self.terms.push(Term::Function(function));
        Ok(())
    }
}

fn function(name: &str) -> Option<fn(Number) -> Number> {
    Some(match name {
        "int" | "uint" => |it| Number::whole(it.value),
        "float" | "angle" => |it| Number::real(it.value),
        "floor" => |it| Number::whole(it.value.floor()),
        "ceiling" | "ceil" => |it| Number::whole(it.value.ceil()),
        "sqrt" => |it| Number::real(it.value.sqrt()),
        "sin" => |it| Number::real(libm::sin(it.value)),
        "cos" => |it| Number::real(libm::cos(it.value)),
        "tan" => |it| Number::real(libm::tan(it.value)),
        "asin" | "arcsin" => |it| Number::real(libm::asin(it.value)),
        "acos" | "arccos" => |it| Number::real(libm::acos(it.value)),
        "atan" | "arctan" => |it| Number::real(libm::atan(it.value)),
        "exp" => |it| Number::real(libm::exp(it.value)),
        "ln" | "log" => |it| Number::real(libm::log(it.value)),
        _ => return None,
    })
}

pub(super) fn built_in_constant(name: &str) -> Option<Number> {
    Some(Number::real(match name {
        "pi" | "π" | "PI" | "Pi" => PI,
        "tau" | "τ" => TAU,
        "euler" | "ℇ" => E,
        _ => return None,
    }))
}

/// What a value is wanted for, which settles what `1/2` is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// A size or a place, where the quotient of whole numbers is whole.
    Whole,
    /// An angle or a power, where whoever writes `1/2` means a half.
    Real,
}

impl Expression<'_> {
    pub fn is_literal(&self) -> bool {
        matches!(self.terms[..], [Term::Number(_)])
    }

    pub fn value(
        &self,
        wanted: Wanted,
        look_up: impl Fn(Name) -> Result<Number>,
    ) -> Result<Number> {
        let mut stack: Vec<Number> = Vec::with_capacity(4);
        // The reader has put each term's operands before it.
        let top = |stack: &mut Vec<Number>| stack.pop().unwrap_or(Number::real(f64::NAN));
        for term in &self.terms {
            let number = match *term {
                Term::Number(number) => number,
                Term::Name(name) => look_up(name)?,
                Term::Function(function) => function(top(&mut stack)),
                Term::Operator(Operator::Caret) if wanted == Wanted::Whole => {
                    let cause = "on whole numbers “^” may mean a power or an exclusive or. Write \
                                 “**” for a power, or else write the value out.";
                    return Err(Fault::at(self.byte, cause));
                }
                Term::Operator(operator) => {
                    let right = top(&mut stack);
                    combined(top(&mut stack), operator, right, wanted)
                }
            };
            if !number.value.is_finite() {
                let cause =
                    "this has no finite value. Look for a division by zero or a huge power.";
                return Err(Fault::at(self.byte, cause));
            }
            stack.push(number);
        }
        Ok(top(&mut stack))
    }
}

fn combined(left: Number, operator: Operator, right: Number, wanted: Wanted) -> Number {
    let are_whole = left.is_whole && right.is_whole;
    let value = match operator {
        Operator::Add => left.value + right.value,
        Operator::Subtract => left.value - right.value,
        Operator::Multiply => left.value * right.value,
        Operator::Divide if are_whole && wanted == Wanted::Whole => {
            (left.value / right.value).trunc()
        }
        Operator::Divide => left.value / right.value,
        Operator::Remainder => left.value % right.value,
        Operator::Power | Operator::Caret => libm::pow(left.value, right.value),
    };
    Number { value, is_whole: are_whole && value.fract() == 0.0 }
}

//! Statements as they are written, before any name is looked up.

use std::rc::Rc;

use super::error::{Fault, quote};

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub byte: usize,
}

impl Name<'_> {
    /// A fault whose sentence starts with this name.
    pub fn fault(self, rest: &str) -> Fault {
        Fault::at(self.byte, format!("{} {rest}", quote(self.text)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub value: f64,
    pub is_whole: bool,
}

impl Number {
    pub fn whole(value: f64) -> Self {
        Self { value: value.trunc(), is_whole: true }
    }

    pub fn real(value: f64) -> Self {
        Self { value, is_whole: false }
    }
}

/// Its terms are in postfix order, so that no length of sum can overflow the stack.
#[derive(Debug)]
pub(super) struct Expression<'a> {
    pub terms: Vec<Term<'a>>,
    pub byte: usize,
}

#[derive(Debug)]
pub(super) enum Term<'a> {
    Number(Number),
    Name(Name<'a>),
    Function(fn(Number) -> Number),
    Operator(Operator),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    /// `^` is a power in version 2, and an exclusive or of whole numbers in version 3.
    Caret,
}

/// A register, or some of its qubits or bits.
#[derive(Debug)]
pub(super) struct Operand<'a> {
    pub name: Name<'a>,
    pub selection: Option<Selection<'a>>,
}

/// Some whole numbers: places in a register, or the values of a loop.
#[derive(Debug)]
pub(super) enum Selection<'a> {
    One(Expression<'a>),
    Set(Vec<Expression<'a>>),
    /// It includes its last number.
    Range {
        first: Option<Expression<'a>>,
        step: Option<Expression<'a>>,
        last: Option<Expression<'a>>,
    },
}

#[derive(Debug)]
pub(super) enum Modifier<'a> {
    Control { value: bool, count: Option<Expression<'a>> },
    Inverse,
    Power(Expression<'a>),
}

#[derive(Debug)]
pub(super) struct Application<'a> {
    pub modifiers: Vec<Modifier<'a>>,
    pub gate: Name<'a>,
    pub angles: Vec<Expression<'a>>,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Debug)]
pub(super) struct GateDefinition<'a> {
    pub name: Name<'a>,
    pub angles: Vec<Name<'a>>,
    pub qubits: Vec<Name<'a>>,
    pub body: Vec<Statement<'a>>,
}

/// What `def` defines.
#[derive(Debug)]
pub(super) struct Subroutine<'a> {
    pub parameters: Vec<Parameter<'a>>,
    pub body: Vec<Statement<'a>>,
}

#[derive(Debug)]
pub(super) struct Parameter<'a> {
    pub name: Name<'a>,
    pub is_quantum: bool,
}

#[derive(Debug)]
pub(super) enum Argument<'a> {
    Qubits(Operand<'a>),
    Number(Expression<'a>),
}

#[derive(Debug)]
pub(super) enum Statement<'a> {
    /// What changes no state, such as a barrier or the version.
    Idle,
    Qubits {
        name: Name<'a>,
        size: Option<Expression<'a>>,
    },
    Bits {
        name: Name<'a>,
        size: Option<Expression<'a>>,
        measured: Option<Operand<'a>>,
    },
    Constant {
        name: Name<'a>,
        is_whole: bool,
        value: Expression<'a>,
    },
    Alias {
        name: Name<'a>,
        parts: Vec<Operand<'a>>,
    },
    Define(Rc<GateDefinition<'a>>),
    Apply(Application<'a>),
    Invoke {
        name: Name<'a>,
        subroutine: Rc<Subroutine<'a>>,
        arguments: Vec<Argument<'a>>,
    },
    Measure {
        qubits: Operand<'a>,
        bits: Option<Operand<'a>>,
    },
    Reset(Operand<'a>),
    Loop {
        variable: Name<'a>,
        values: Box<Selection<'a>>,
        body: Vec<Statement<'a>>,
    },
}

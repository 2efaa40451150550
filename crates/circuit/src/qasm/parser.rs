//! Tokens to statements.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::error::{Fault, Result, count, quote};
use super::syntax::{
    Application, Argument, Expression, GateDefinition, Modifier, Name, Operand, Parameter,
    Selection, Statement, Subroutine,
};
use super::tokens::{Sort, Tokens};
use super::{expression, refusals};

const MAX_NESTING: usize = 32;
/// Every gate of these files is built in, so none is ever opened.
const KNOWN_INCLUDES: [&str; 4] = ["qelib1.inc", "stdgates.inc", "qdk.inc", "braket_gates.inc"];
const A_QUBIT: &str = "a qubit such as q[0]";

pub(super) struct Parser<'a> {
    pub tokens: Tokens<'a>,
    /// A call can be read only by one who knows which of its arguments are qubits.
    subroutines: BTreeMap<&'a str, Rc<Subroutine<'a>>>,
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { tokens: Tokens::of(text), subroutines: BTreeMap::new(), nesting: 0 }
    }

    pub fn statement(&mut self) -> Result<Statement<'a>> {
        let tokens = &mut self.tokens;
        if tokens.takes(';') {
            return Ok(Statement::Idle);
        }
        if tokens.is_at('#') || tokens.is_at('@') || tokens.next.text == "pragma" {
            let byte = tokens.next.byte;
            let line = tokens.take_line();
            let refusal = refusals::of_pragma(line).filter(|_| line.contains("pragma"));
            return refusal.map_or(Ok(Statement::Idle), |cause| Err(Fault::at(byte, cause)));
        }
        let word = tokens.name("a gate or a declaration")?;
        if let Some(refusal) = refusals::of_keyword(word.text) {
            return Err(word.fault(&refusal));
        }
        match word.text {
            "gate" | "def" | "qubit" | "qreg" if self.nesting > 0 => {
                Err(word.fault("cannot stand inside braces. Move it out, or close them with “}”."))
            }
            "gate" => self.gate_definition(),
            "def" => self.subroutine(),
            "for" => self.for_loop(),
            _ => {
                let statement = self.simple_statement(word)?;
                self.semicolon()?;
                Ok(statement)
            }
        }
    }

    fn semicolon(&mut self) -> Result<()> {
        if self.tokens.is_at_new_line() && !self.tokens.is_at(';') {
            return Err(Fault::at(self.tokens.taken_until, "this statement has no end. Add “;”."));
        }
        self.tokens.expect(';')
    }

    fn simple_statement(&mut self, word: Name<'a>) -> Result<Statement<'a>> {
        let tokens = &mut self.tokens;
        match word.text {
            _ if word.text.eq_ignore_ascii_case("OPENQASM") => version(tokens),
            "include" => include(tokens),
            "qubit" | "qreg" => {
                let (name, size) = register(tokens)?;
                Ok(Statement::Qubits { name, size })
            }
            "bit" | "creg" => bits(tokens),
            "const" | "output" => {
                let kind = tokens.name("a type such as int")?;
                if kind.text == "bit" { bits(tokens) } else { constant(tokens, kind) }
            }
            "int" | "uint" | "float" | "angle" => constant(tokens, word),
            "let" => alias(tokens),
            "measure" => {
                let qubits = operand(tokens)?;
                let has_bits = tokens.takes_if(tokens.next.sort == Sort::Arrow);
                Ok(Statement::Measure {
                    qubits,
                    bits: has_bits.then(|| operand(tokens)).transpose()?,
                })
            }
            "reset" => Ok(Statement::Reset(operand(tokens)?)),
            "barrier" | "delay" | "opaque" => idle(tokens),
            _ if tokens.is_at('[') || is_at_assignment(tokens) => assignment(tokens, word),
            _ => match self.subroutines.get(word.text) {
                Some(subroutine) => invocation(tokens, word, subroutine.clone()),
                None => application(tokens, word).map(Statement::Apply),
            },
        }
    }

    /// Statements in braces, or a single one.
    fn body(&mut self) -> Result<Vec<Statement<'a>>> {
        let start = self.tokens.next.byte;
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let cause = format!("loops are nested more than {MAX_NESTING} deep. Use fewer.");
            return Err(Fault::at(start, cause));
        }
        let mut statements = Vec::new();
        if self.tokens.takes('{') {
            while !self.tokens.takes('}') {
                if self.tokens.next.sort == Sort::End {
                    return Err(Fault::at(start, "this “{” is never closed. Add “}”."));
                }
                statements.push(self.statement()?);
            }
        } else {
            statements.push(self.statement()?);
        }
        self.nesting -= 1;
        Ok(statements)
    }

    fn braced_body(&mut self) -> Result<Vec<Statement<'a>>> {
        if self.tokens.is_at('{') { self.body() } else { Err(self.tokens.lacking("“{”")) }
    }

    fn gate_definition(&mut self) -> Result<Statement<'a>> {
        let tokens = &mut self.tokens;
        let name = tokens.name("the gate’s name")?;
        let angles = match tokens.takes('(') {
            true => tokens.list(')', |tokens| tokens.name("an angle’s name"))?,
            false => Vec::new(),
        };
        let mut qubits = Vec::new();
        while qubits.is_empty() || tokens.takes(',') {
            qubits.push(tokens.name("a name for one of the gate’s qubits")?);
        }
        let body = self.braced_body()?;
        Ok(Statement::Define(Rc::new(GateDefinition { name, angles, qubits, body })))
    }

    fn subroutine(&mut self) -> Result<Statement<'a>> {
        let name = self.tokens.name("the subroutine’s name")?;
        self.tokens.expect('(')?;
        let parameters = self.tokens.list(')', |tokens| {
            let kind = tokens.name("a type such as qubit")?;
            let (name, _size) = register(tokens)?;
            Ok(Parameter { name, is_quantum: matches!(kind.text, "qubit" | "qreg") })
        })?;
        if self.tokens.next.sort == Sort::Arrow {
            return Err(name.fault(refusals::RETURN_TYPE));
        }
        let body = self.braced_body()?;
        self.subroutines.insert(name.text, Rc::new(Subroutine { parameters, body }));
        Ok(Statement::Idle)
    }

    fn for_loop(&mut self) -> Result<Statement<'a>> {
        const EXAMPLE: &str = "a loop such as “for int i in [0:2]”";
        let tokens = &mut self.tokens;
        // The variable's type may be left out.
        let mut variable = tokens.name(EXAMPLE)?;
        if !tokens.takes_word("in") {
            size(tokens)?;
            variable = tokens.name(EXAMPLE)?;
            if !tokens.takes_word("in") {
                return Err(tokens.lacking("“in”"));
            }
        }
        let values = match tokens.next.sort {
            Sort::Symbol('{') => selection(tokens)?,
            Sort::Symbol('[') => bracketed_selection(tokens)?,
            _ => return Err(tokens.lacking("a range such as [0:2]")),
        };
        Ok(Statement::Loop { variable, values: Box::new(values), body: self.body()? })
    }
}

fn version<'a>(tokens: &mut Tokens<'a>) -> Result<Statement<'a>> {
    let is_known = matches!(tokens.next.sort, Sort::Number(it) if (2.0..4.0).contains(&it.value));
    if tokens.takes_if(is_known) { Ok(Statement::Idle) } else { Err(tokens.lacking("2.0 or 3.0")) }
}

fn include<'a>(tokens: &mut Tokens<'a>) -> Result<Statement<'a>> {
    if tokens.next.sort != Sort::Quoted {
        return Err(tokens.lacking("a name in quotes, such as \"stdgates.inc\","));
    }
    let token = tokens.take();
    let mut unquoted = token.text.chars();
    unquoted.next();
    unquoted.next_back();
    let path = unquoted.as_str();
    if path.rsplit(['/', '\\']).next().is_some_and(|file| KNOWN_INCLUDES.contains(&file)) {
        return Ok(Statement::Idle);
    }
    let cause = format!(
        "the include {} is not built in, and qpuzzle opens no other file. Paste its definitions here.",
        quote(path)
    );
    Err(Fault::at(token.byte, cause))
}

fn size<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Expression<'a>>> {
    if !tokens.takes('[') {
        return Ok(None);
    }
    let size = expression::read(tokens)?;
    tokens.expect(']')?;
    Ok(Some(size))
}

/// A name with its size, which version 3 puts before it and version 2 after it.
fn register<'a>(tokens: &mut Tokens<'a>) -> Result<(Name<'a>, Option<Expression<'a>>)> {
    let before = size(tokens)?;
    let name = tokens.name("a name")?;
    if tokens.is_at('(') {
        return Err(Fault::at(
            tokens.next.byte,
            "a size takes square brackets. Write it as in “q[3]”.",
        ));
    }
    Ok((name, if before.is_some() { before } else { size(tokens)? }))
}

fn bits<'a>(tokens: &mut Tokens<'a>) -> Result<Statement<'a>> {
    let (name, size) = register(tokens)?;
    let has_value = tokens.takes('=');
    // No gate may depend on a bit, so its first value is of no account.
    let is_literal = matches!(tokens.next.sort, Sort::Quoted | Sort::Number(_));
    let is_measured = has_value && !tokens.takes_if(is_literal);
    let measured = is_measured.then(|| measurement(tokens, name)).transpose()?;
    Ok(Statement::Bits { name, size, measured })
}

fn constant<'a>(tokens: &mut Tokens<'a>, kind: Name) -> Result<Statement<'a>> {
    if let Some(refusal) = refusals::of_keyword(kind.text) {
        return Err(kind.fault(&refusal));
    }
    let (name, _width) = register(tokens)?;
    if !tokens.takes('=') {
        return Err(name.fault("has no value. Give it one here, as in “const int n = 3;”."));
    }
    let is_whole = matches!(kind.text, "int" | "uint");
    Ok(Statement::Constant { name, is_whole, value: expression::read(tokens)? })
}

fn alias<'a>(tokens: &mut Tokens<'a>) -> Result<Statement<'a>> {
    let name = tokens.name("a name")?;
    tokens.expect('=')?;
    let mut parts = vec![operand(tokens)?];
    while tokens.takes('+') {
        tokens.expect('+')?;
        parts.push(operand(tokens)?);
    }
    Ok(Statement::Alias { name, parts })
}

/// Passes over a statement, but never into the next line, where a gate might be lost.
fn idle<'a>(tokens: &mut Tokens<'a>) -> Result<Statement<'a>> {
    let mut goes_on = false;
    while !matches!(tokens.next.sort, Sort::Symbol(';') | Sort::EndlessComment | Sort::End) {
        if tokens.is_at_new_line() && !goes_on {
            break;
        }
        goes_on = tokens.take().sort == Sort::Symbol(',');
    }
    Ok(Statement::Idle)
}

fn is_at_assignment(tokens: &Tokens) -> bool {
    "=+-*/^|&".chars().any(|symbol| tokens.is_at(symbol))
}

/// The one assignment that is run is that of a measurement.
fn assignment<'a>(tokens: &mut Tokens<'a>, name: Name<'a>) -> Result<Statement<'a>> {
    let bits = operand_named(tokens, name)?;
    if !is_at_assignment(tokens) {
        return Err(name.fault("has no gate before it. Write one, as in “x q[0];”."));
    }
    tokens.take();
    Ok(Statement::Measure { qubits: measurement(tokens, name)?, bits: Some(bits) })
}

fn measurement<'a>(tokens: &mut Tokens<'a>, bits: Name) -> Result<Operand<'a>> {
    if tokens.takes_word("measure") {
        operand(tokens)
    } else {
        Err(bits.fault(refusals::ASSIGNMENT))
    }
}

fn invocation<'a>(
    tokens: &mut Tokens<'a>,
    name: Name<'a>,
    subroutine: Rc<Subroutine<'a>>,
) -> Result<Statement<'a>> {
    tokens.expect('(')?;
    let mut parameters = subroutine.parameters.iter();
    let arguments = tokens.list(')', |tokens| match parameters.next() {
        Some(Parameter { is_quantum: false, .. }) => expression::read(tokens).map(Argument::Number),
        _ => operand(tokens).map(Argument::Qubits),
    })?;
    if arguments.len() != subroutine.parameters.len() {
        let wanted = count(subroutine.parameters.len(), "argument");
        return Err(name.fault(&format!("is given {}. Give it {wanted}.", arguments.len())));
    }
    Ok(Statement::Invoke { name, subroutine, arguments })
}

fn application<'a>(tokens: &mut Tokens<'a>, mut gate: Name<'a>) -> Result<Application<'a>> {
    let mut modifiers = Vec::new();
    loop {
        let mut angles = match tokens.takes('(') {
            true => tokens.list(')', expression::read)?,
            false => Vec::new(),
        };
        let is_count_optional = angles.len() <= 1;
        modifiers.push(match gate.text {
            "ctrl" | "negctrl" if is_count_optional => {
                Modifier::Control { value: gate.text == "ctrl", count: angles.pop() }
            }
            "inv" if angles.is_empty() => Modifier::Inverse,
            "pow" if angles.len() == 1 => Modifier::Power(angles.remove(0)),
            _ => return Ok(Application { modifiers, gate, angles, operands: operands(tokens)? }),
        });
        tokens.expect('@')?;
        gate = tokens.name("a gate")?;
    }
}

fn operands<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<Operand<'a>>> {
    let mut operands = Vec::new();
    while !tokens.is_at(';') {
        operands.push(operand(tokens)?);
        if !tokens.takes(',') {
            if tokens.next.sort == Sort::Name && !tokens.is_at_new_line() {
                return Err(tokens.lacking("“,” or “;”"));
            }
            break;
        }
    }
    Ok(operands)
}

fn operand<'a>(tokens: &mut Tokens<'a>) -> Result<Operand<'a>> {
    let name = tokens.name(A_QUBIT)?;
    operand_named(tokens, name)
}

fn operand_named<'a>(tokens: &mut Tokens<'a>, name: Name<'a>) -> Result<Operand<'a>> {
    let selection = tokens.is_at('[').then(|| bracketed_selection(tokens)).transpose()?;
    Ok(Operand { name, selection })
}

fn bracketed_selection<'a>(tokens: &mut Tokens<'a>) -> Result<Selection<'a>> {
    tokens.expect('[')?;
    let selection = selection(tokens)?;
    tokens.expect(']')?;
    Ok(selection)
}

fn selection<'a>(tokens: &mut Tokens<'a>) -> Result<Selection<'a>> {
    if tokens.takes('{') {
        return tokens.list('}', expression::read).map(Selection::Set);
    }
    let optional = |tokens: &mut Tokens<'a>| {
        let is_left_out = tokens.is_at(':') || tokens.is_at(']');
        (!is_left_out).then(|| expression::read(tokens)).transpose()
    };
    let first = optional(tokens)?;
    if !tokens.takes(':') {
        return first.map(Selection::One).ok_or_else(|| tokens.lacking("a number"));
    }
    let second = optional(tokens)?;
    Ok(match tokens.takes(':') {
        true => Selection::Range { first, step: second, last: optional(tokens)? },
        false => Selection::Range { first, step: None, last: second },
    })
}

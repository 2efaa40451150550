//! Runs the statements, which writes out every definition and loop as calls of built-in gates.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::error::{Fault, Place, Result};
use super::expression::Wanted;
use super::parser::Parser;
use super::syntax::{
    Argument, Expression, GateDefinition, Name, Number, Operand, Selection, Statement, Subroutine,
};
use super::tokens::Sort;
use super::{Circuit, MAX_CALLS, MAX_QUBITS};

/// Definitions can multiply each other's length while they apply no gate at all. So every name,
/// number and statement that is gone through is counted too.
const MAX_STEPS: usize = 10_000_000;
/// Entering a definition or a pass of a loop takes about as long as this many steps.
const STEPS_OF_A_SCOPE: usize = 8;
const MAX_DEPTH: usize = 100;

#[derive(Clone, Debug)]
pub(super) enum Binding {
    Number(Number),
    Qubit(usize),
    Qubits(Rc<[usize]>),
    Bits(usize),
}

type Scope<'a> = BTreeMap<&'a str, Binding>;

#[derive(Default)]
pub(super) struct Expansion<'a> {
    pub circuit: Circuit,
    pub globals: Scope<'a>,
    /// The scopes inside the present definition, outermost first.
    pub locals: Vec<Scope<'a>>,
    pub definitions: BTreeMap<&'a str, Rc<GateDefinition<'a>>>,
    /// Where the definition that is being written out starts. It sees only earlier ones.
    pub inside: Option<usize>,
    /// The bytes of the outermost statement that is being run.
    pub statement: Range<usize>,
    /// How far each qubit has come.
    pub stages: Vec<Stage>,
    /// Whether the qubits are a device's, which are named `$0`, `$1` and are not declared.
    pub is_physical: bool,
    /// The qubits that the outermost statement has reset.
    newly_reset: Vec<usize>,
    steps: usize,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Fresh,
    Used,
    Measured,
}

pub(super) fn expand(text: &str) -> Result<Circuit> {
    let mut parser = Parser::new(text);
    let mut expansion = Expansion::default();
    let mut place = Place::START;
    while parser.tokens.next.sort != Sort::End {
        let start = parser.tokens.next.byte;
        place = place.after(&text[expansion.statement.start..start]);
        let statement = parser.statement()?;
        expansion.statement = start..parser.tokens.taken_until;
        expansion.run(&statement)?;
        for qubit in expansion.newly_reset.drain(..) {
            expansion.circuit.resets.entry(qubit).or_insert(place);
        }
    }
    let Expansion { mut circuit, stages, .. } = expansion;
    circuit.measured = (0..stages.len()).filter(|&it| stages[it] == Stage::Measured).collect();
    Ok(circuit)
}

impl<'a> Expansion<'a> {
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS || self.circuit.calls.len() > MAX_CALLS {
            let cause = format!(
                "written out, the circuit passes the limit of {},000 gates or {} million steps \
                 here. Look for a loop or a definition that repeats too often.",
                MAX_CALLS / 1000,
                MAX_STEPS / 1_000_000
            );
            return Err(Fault::at(self.statement.start, cause));
        }
        Ok(())
    }

    fn run(&mut self, statement: &Statement<'a>) -> Result<()> {
        self.spend(1)?;
        match statement {
            Statement::Idle => Ok(()),
            Statement::Qubits { name, size } => self.declare_qubits(*name, size.as_ref()),
            Statement::Bits { name, size, measured } => {
                let size = size.as_ref().map_or(Ok(1), |size| self.size(size))?;
                self.bind(*name, Binding::Bits(size))?;
                measured.as_ref().map_or(Ok(()), |qubits| self.measure(qubits))
            }
            Statement::Constant { name, is_whole, value } => {
                let number = match is_whole {
                    true => Number::whole(self.number(value, Wanted::Whole)?.value),
                    false => Number::real(self.number(value, Wanted::Real)?.value),
                };
                self.bind(*name, Binding::Number(number))
            }
            Statement::Alias { name, parts } => {
                let mut qubits = Vec::new();
                for part in parts {
                    qubits.extend(self.qubits(part)?);
                }
                self.bind(*name, Binding::Qubits(qubits.into()))
            }
            Statement::Define(definition) => {
                let name = definition.name;
                self.circuit.last_definition = Some(name.text.into());
                match self.definitions.insert(name.text, definition.clone()) {
                    Some(_) => Err(name.fault("is defined twice. Rename or remove one of them.")),
                    None => Ok(()),
                }
            }
            Statement::Apply(application) => self.apply(application),
            Statement::Invoke { name, subroutine, arguments } => {
                self.invoke(*name, subroutine, arguments)
            }
            Statement::Measure { qubits, bits } => {
                bits.as_ref().map_or(Ok(()), |bits| self.check_bits(bits))?;
                self.measure(qubits)
            }
            Statement::Reset(qubits) => self.reset(qubits),
            Statement::Loop { variable, values, body } => self.repeat(*variable, values, body),
        }
    }

    fn bind(&mut self, name: Name<'a>, binding: Binding) -> Result<()> {
        let scope = self.locals.last_mut().unwrap_or(&mut self.globals);
        match scope.insert(name.text, binding) {
            Some(_) => Err(name.fault("is declared twice. Rename or remove one of them.")),
            None => Ok(()),
        }
    }

    fn declare_qubits(&mut self, name: Name<'a>, size: Option<&Expression>) -> Result<()> {
        if self.is_physical {
            return Err(name.fault("is declared after qubits such as $0. Use only one of the two."));
        }
        let first = self.circuit.qubits.len();
        let Some(size) = size else {
            self.add_qubits(name, 1, |_| name.text.into())?;
            return self.bind(name, Binding::Qubit(first));
        };
        let size = self.size(size)?;
        self.add_qubits(name, size, |place| format!("{}[{place}]", name.text))?;
        self.bind(name, Binding::Qubits((first..first + size).collect()))
    }

    pub fn add_qubits(
        &mut self,
        cause: Name,
        count: usize,
        name_of: impl Fn(usize) -> String,
    ) -> Result<()> {
        if count > MAX_QUBITS - self.stages.len() {
            return Err(
                cause.fault(&format!("passes the limit of {MAX_QUBITS} qubits. Use fewer."))
            );
        }
        self.spend(count * cause.text.len())?;
        self.circuit.qubits.extend((0..count).map(name_of));
        self.circuit.declared_at.resize(self.circuit.qubits.len(), self.statement.start);
        self.stages.resize(self.circuit.qubits.len(), Stage::Fresh);
        Ok(())
    }

    fn measure(&mut self, operand: &Operand) -> Result<()> {
        if self.inside.is_some() {
            return Err(operand.name.fault("is measured inside a gate. Measure it at the end."));
        }
        for qubit in self.qubits(operand)? {
            self.stages[qubit] = Stage::Measured;
        }
        Ok(())
    }

    fn reset(&mut self, operand: &Operand) -> Result<()> {
        let qubits = self.qubits(operand)?;
        if qubits.iter().any(|&qubit| self.stages[qubit] != Stage::Fresh) {
            return Err(operand.name.fault(
                "has a “reset” after it was used. That measures it, which qpuzzle does only at the \
                 end. Undo the gates that set it instead.",
            ));
        }
        self.newly_reset.extend(qubits);
        Ok(())
    }

    fn repeat(
        &mut self,
        variable: Name<'a>,
        values: &Selection,
        body: &[Statement<'a>],
    ) -> Result<()> {
        for value in self.loop_values(variable, values)? {
            self.run_in(variable, vec![(variable, Binding::Number(value))], body)?;
        }
        Ok(())
    }

    fn invoke(
        &mut self,
        name: Name,
        subroutine: &Subroutine<'a>,
        arguments: &[Argument],
    ) -> Result<()> {
        let mut bindings = Vec::new();
        for (parameter, argument) in subroutine.parameters.iter().zip(arguments) {
            let binding = match argument {
                Argument::Qubits(operand) => Binding::Qubits(self.qubits(operand)?.into()),
                Argument::Number(value) => Binding::Number(self.number(value, Wanted::Real)?),
            };
            bindings.push((parameter.name, binding));
        }
        self.run_apart(name, bindings, &subroutine.body)
    }

    /// Runs a definition's body, which cannot see the names around its call.
    pub fn run_apart(
        &mut self,
        cause: Name,
        bindings: Vec<(Name<'a>, Binding)>,
        body: &[Statement<'a>],
    ) -> Result<()> {
        let around = std::mem::take(&mut self.locals);
        self.run_in(cause, bindings, body)?;
        self.locals = around;
        Ok(())
    }

    fn run_in(
        &mut self,
        cause: Name,
        bindings: Vec<(Name<'a>, Binding)>,
        body: &[Statement<'a>],
    ) -> Result<()> {
        self.spend(STEPS_OF_A_SCOPE + bindings.len())?;
        if self.depth == MAX_DEPTH {
            return Err(cause.fault(&format!("is nested more than {MAX_DEPTH} deep. Nest fewer.")));
        }
        self.depth += 1;
        self.locals.push(Scope::new());
        bindings.into_iter().try_for_each(|(name, binding)| self.bind(name, binding))?;
        body.iter().try_for_each(|statement| self.run(statement))?;
        self.locals.pop();
        self.depth -= 1;
        Ok(())
    }
}

//! One application of a gate: its operands, its definition and its modifiers.

use std::rc::Rc;

use super::MAX_QUBITS;
use super::call::Call;
use super::error::{Fault, Result, count, quote};
use super::expansion::{Binding, Expansion, Stage};
use super::expression::Wanted;
use super::library::{self, BuiltIn};
use super::syntax::{Application, GateDefinition, Modifier, Name, Number};
use crate::Control;

/// The rounding of a larger angle would show in a check.
const MAX_ANGLE: f64 = 1e6;

enum Callee<'a> {
    Defined(Rc<GateDefinition<'a>>),
    BuiltIn(BuiltIn),
}

/// What the modifiers come to together.
struct Modified {
    /// The value that each control waits for.
    controls: Vec<bool>,
    power: f64,
}

impl<'a> Expansion<'a> {
    pub fn apply(&mut self, application: &Application<'a>) -> Result<()> {
        let name = application.gate;
        let callee = self.callee(name)?;
        let mut modified = self.modified(application)?;
        let (angle_count, target_count) = match &callee {
            Callee::Defined(definition) => (definition.angles.len(), definition.qubits.len()),
            Callee::BuiltIn(gate) => (gate.base.angles, gate.base.targets),
        };
        let mut operands = Vec::new();
        for operand in &application.operands {
            operands.push(self.qubits(operand)?);
        }
        if let Callee::BuiltIn(gate) = &callee {
            // A gate of any width takes its registers end to end.
            if gate.controls.is_none() {
                operands = operands.concat().into_iter().map(|qubit| vec![qubit]).collect();
            }
            let spare = operands.len().saturating_sub(modified.controls.len() + target_count);
            let own_controls = gate.controls.unwrap_or(spare);
            modified.controls.extend(std::iter::repeat_n(true, own_controls));
        }
        if application.angles.len() != angle_count {
            let given = count(application.angles.len(), "angle");
            return Err(name.fault(&format!("is given {given} here. Give it {angle_count}.")));
        }
        check_operands(application, &operands, modified.controls.len() + target_count)?;

        let mut angles = Vec::new();
        for expression in &application.angles {
            let angle = self.number(expression, Wanted::Real)?.value;
            if angle.abs() > MAX_ANGLE {
                return Err(Fault::at(expression.byte, "this angle is past a million. Reduce it."));
            }
            angles.push(angle);
        }
        for qubits in rows(name, &operands)? {
            self.check_distinct(name, &qubits)?;
            let (controls, targets) = qubits.split_at(modified.controls.len());
            let first = self.circuit.calls.len();
            self.write_out(name, &callee, &angles, targets)?;
            self.raise(name, first, modified.power)?;
            let control = |(&qubit, &value)| Control { qubit, value };
            let controls: Vec<Control> =
                controls.iter().zip(&modified.controls).map(control).collect();
            self.control(name, first, &controls)?;
        }
        Ok(())
    }

    fn callee(&self, name: Name) -> Result<Callee<'a>> {
        let defined = self.definitions.get(name.text);
        let is_earlier =
            |it: &&Rc<GateDefinition>| self.inside.is_none_or(|own| it.name.byte < own);
        if let Some(definition) = defined.filter(is_earlier) {
            return Ok(Callee::Defined(definition.clone()));
        }
        library::find(name.text).map(Callee::BuiltIn).ok_or_else(|| match defined {
            Some(_) => name.fault(
                "is used before its definition ends. A gate can call only those above it, and \
                 never itself.",
            ),
            None => name.fault(
                "is no gate that qpuzzle knows. Check its spelling, or define it above with “gate”.",
            ),
        })
    }

    fn modified(&mut self, application: &Application) -> Result<Modified> {
        let mut modified = Modified { controls: Vec::new(), power: 1.0 };
        for modifier in &application.modifiers {
            self.spend(1)?;
            match modifier {
                Modifier::Control { value, count } => {
                    let count = count.as_ref().map_or(Ok(1), |count| self.size(count))?;
                    if count > MAX_QUBITS - modified.controls.len() {
                        return Err(application
                            .gate
                            .fault("has more controls than qubits. Use fewer."));
                    }
                    modified.controls.extend(std::iter::repeat_n(*value, count));
                }
                Modifier::Inverse => modified.power = -modified.power,
                Modifier::Power(power) => modified.power *= self.number(power, Wanted::Real)?.value,
            }
        }
        Ok(modified)
    }

    fn check_distinct(&self, name: Name, qubits: &[usize]) -> Result<()> {
        let mut sorted = qubits.to_vec();
        sorted.sort_unstable();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(self.given_twice(name, pair[0])),
            None => Ok(()),
        }
    }

    fn given_twice(&self, name: Name, qubit: usize) -> Fault {
        let qubit = quote(&self.circuit.qubits[qubit]);
        name.fault(&format!("is given {qubit} twice. Give it different qubits."))
    }

    /// Adds the calls of a gate without its modifiers.
    fn write_out(
        &mut self,
        name: Name,
        callee: &Callee<'a>,
        angles: &[f64],
        targets: &[usize],
    ) -> Result<()> {
        match callee {
            Callee::BuiltIn(gate) => {
                targets.iter().try_for_each(|&qubit| self.touch(name, qubit))?;
                self.circuit.calls.push(Call::new(
                    gate.base,
                    angles,
                    targets,
                    self.statement.clone(),
                ));
                self.spend(1)
            }
            Callee::Defined(definition) => {
                let numbers = angles.iter().map(|&angle| Binding::Number(Number::real(angle)));
                let values = numbers.chain(targets.iter().map(|&qubit| Binding::Qubit(qubit)));
                let names = definition.angles.iter().chain(&definition.qubits).copied();
                let around = self.inside.replace(definition.name.byte);
                self.run_apart(name, names.zip(values).collect(), &definition.body)?;
                self.inside = around;
                Ok(())
            }
        }
    }

    fn touch(&mut self, name: Name, qubit: usize) -> Result<()> {
        if self.stages[qubit] == Stage::Measured {
            return Err(name.fault(&format!(
                "acts on {} after a “measure”, and qpuzzle measures only at the end. Move the \
                 measurement there.",
                quote(&self.circuit.qubits[qubit])
            )));
        }
        self.stages[qubit] = Stage::Used;
        Ok(())
    }

    /// Raises the calls from `first` on to a power.
    fn raise(&mut self, name: Name, first: usize, power: f64) -> Result<()> {
        if power == 1.0 {
            return Ok(());
        }
        let mut calls = self.circuit.calls.split_off(first);
        let size: usize = calls.iter().map(Call::bulk).sum();
        if let [call] = &mut calls[..]
            && call.is_rotation()
            && (call.power * power).abs() <= MAX_ANGLE
        {
            call.power *= power;
            self.circuit.calls.append(&mut calls);
            return Ok(());
        }
        if power.fract() != 0.0 {
            return Err(name.fault("takes only a whole power. Write its root as gates."));
        }
        if power < 0.0 {
            calls.reverse();
            calls.iter_mut().for_each(|call| call.power = -call.power);
        }
        for _ in 0..power.abs() as u64 {
            self.spend(1 + size)?;
            self.circuit.calls.extend_from_slice(&calls);
        }
        self.spend(0)
    }

    /// Puts the calls from `first` on under further controls.
    fn control(&mut self, name: Name, first: usize, controls: &[Control]) -> Result<()> {
        if controls.is_empty() {
            return Ok(());
        }
        controls.iter().try_for_each(|control| self.touch(name, control.qubit))?;
        for place in first..self.circuit.calls.len() {
            self.circuit.calls[place].controls.splice(0..0, controls.iter().copied());
            // A definition may name a register directly, and so reach one of these controls.
            let qubits: Vec<usize> = self.circuit.calls[place].qubits().collect();
            self.spend(self.circuit.calls[place].bulk())?;
            self.check_distinct(name, &qubits)?;
        }
        Ok(())
    }
}

fn check_operands(application: &Application, operands: &[Vec<usize>], wanted: usize) -> Result<()> {
    let given = operands.len();
    if given == wanted {
        return Ok(());
    }
    let is_control = |modifier: &Modifier| matches!(modifier, Modifier::Control { .. });
    let remedy = if operands.iter().any(|qubits| qubits.len() > 1) {
        format!("A register counts as one, so name {wanted} single qubits")
    } else if given > wanted && application.modifiers.iter().any(is_control) {
        format!("Give it {wanted}, or say how many are controls, as in “ctrl({}) @”", given - 1)
    } else {
        format!("Give it {wanted}")
    };
    Err(application.gate.fault(&format!("is given {} here. {remedy}.", count(given, "qubit"))))
}

/// The qubits of each application. A register gives one to each, and a single qubit is in all.
fn rows<'o>(
    name: Name,
    operands: &'o [Vec<usize>],
) -> Result<impl Iterator<Item = Vec<usize>> + use<'o>> {
    let mut sizes = operands.iter().map(Vec::len).filter(|&size| size != 1);
    let length = sizes.next().unwrap_or(1);
    if let Some(other) = sizes.find(|&size| size != length) {
        return Err(name.fault(&format!(
            "is given registers of {length} and {other} qubits. Make them the same size, or name \
             single qubits."
        )));
    }
    Ok((0..length).map(|row| operands.iter().map(|qubits| qubits[row % qubits.len()]).collect()))
}

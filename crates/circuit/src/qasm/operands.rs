//! What names and indices stand for at one point of the text.

use super::error::{Fault, Result, count};
use super::expansion::{Binding, Expansion};
use super::expression::{Wanted, built_in_constant};
use super::syntax::{Expression, Name, Number, Operand, Selection};

/// Whole numbers past this are not held exactly.
const MAX_WHOLE: f64 = 9e15;

impl Expansion<'_> {
    fn binding(&self, name: Name) -> Option<&Binding> {
        self.locals.iter().rev().chain([&self.globals]).find_map(|scope| scope.get(name.text))
    }

    pub fn number(&mut self, expression: &Expression, wanted: Wanted) -> Result<Number> {
        self.spend(expression.terms.len())?;
        expression.value(wanted, |name| match self.binding(name) {
            Some(Binding::Number(number)) => Ok(*number),
            Some(_) => Err(name.fault("is a register. Write a number here.")),
            None => built_in_constant(name.text).ok_or_else(|| {
                name.fault("has no value. Write a number, or declare it as a constant.")
            }),
        })
    }

    fn whole(&mut self, expression: &Expression) -> Result<i64> {
        let value = self.number(expression, Wanted::Whole)?.value;
        if value.fract() != 0.0 || value.abs() > MAX_WHOLE {
            return Err(Fault::at(
                expression.byte,
                "write a whole number of up to 15 digits here.",
            ));
        }
        Ok(value as i64)
    }

    pub fn size(&mut self, expression: &Expression) -> Result<usize> {
        match self.whole(expression)? {
            ..0 => Err(Fault::at(expression.byte, "this is negative. Write a count here.")),
            size => Ok(size.try_into().unwrap_or(usize::MAX)),
        }
    }

    pub fn qubits(&mut self, operand: &Operand) -> Result<Vec<usize>> {
        let name = operand.name;
        let register = match self.binding(name).cloned() {
            Some(Binding::Qubits(register)) => register,
            Some(Binding::Qubit(qubit)) => [qubit].into(),
            Some(_) => return Err(name.fault("holds no qubits. Name a qubit here.")),
            None => [self.physical_qubit(name)?].into(),
        };
        let places = self.places(operand, register.len(), "qubit")?;
        Ok(places.into_iter().map(|place| register[place]).collect())
    }

    fn physical_qubit(&mut self, name: Name) -> Result<usize> {
        let number = name.text.strip_prefix('$').and_then(|digits| digits.parse::<usize>().ok());
        let Some(number) = number else {
            return Err(name.fault(&format!(
                "is not declared. Check its spelling, or declare it first, as in “qubit[3] {};”.",
                if name.text.len() < 20 { name.text } else { "q" }
            )));
        };
        let known = self.circuit.qubits.len();
        if known > 0 && !self.is_physical {
            return Err(name.fault("is used beside declared qubits. Use only one of the two."));
        }
        self.is_physical = true;
        let missing = number.saturating_add(1).saturating_sub(known);
        self.add_qubits(name, missing, |place| format!("${}", known + place))?;
        Ok(number)
    }

    pub fn check_bits(&mut self, operand: &Operand) -> Result<()> {
        match self.binding(operand.name) {
            Some(_) if operand.selection.is_none() => Ok(()),
            Some(&Binding::Bits(size)) => self.places(operand, size, "bit").map(drop),
            _ => Err(operand.name.fault("is no register of bits. Declare one, as in “bit[3] c;”.")),
        }
    }

    /// The places that an operand picks in a register. A negative one counts from the end.
    fn places(&mut self, operand: &Operand, size: usize, noun: &str) -> Result<Vec<usize>> {
        let Some(selection) = &operand.selection else {
            self.spend(size)?;
            return Ok((0..size).collect());
        };
        let length = i64::try_from(size).unwrap_or(i64::MAX);
        let place = |expansion: &mut Self, expression: &Expression| {
            let index = expansion.whole(expression)?;
            if !(-length..length).contains(&index) {
                let is_range = matches!(selection, Selection::Range { .. });
                let may_be_range_end = index == length && (is_range || !expression.is_literal());
                let remedy = match size {
                    0 => "Make the register larger".into(),
                    _ if may_be_range_end => {
                        format!("Use 0 to {}, and note that a range includes its end", size - 1)
                    }
                    _ => format!("Use 0 to {}, or make the register larger", size - 1),
                };
                let has = count(size, noun);
                return Err(operand
                    .name
                    .fault(&format!("has {has} and no number {index}. {remedy}.")));
            }
            Ok(index.rem_euclid(length))
        };
        let places = match selection {
            Selection::One(index) => vec![place(self, index)?],
            Selection::Set(indices) => {
                indices.iter().map(|index| place(self, index)).collect::<Result<_>>()?
            }
            Selection::Range { first, step, last } => {
                let step = self.step(step.as_ref())?;
                let [start, end] = if step > 0 { [0, length - 1] } else { [length - 1, 0] };
                let first = first.as_ref().map_or(Ok(start), |index| place(self, index))?;
                let last = last.as_ref().map_or(Ok(end), |index| place(self, index))?;
                self.range(first, step, last)?
            }
        };
        Ok(places.into_iter().map(|place| place as usize).collect())
    }

    pub fn loop_values(&mut self, variable: Name, values: &Selection) -> Result<Vec<Number>> {
        match values {
            Selection::Set(values) => {
                values.iter().map(|it| self.number(it, Wanted::Real)).collect()
            }
            Selection::Range { first: Some(first), step, last: Some(last) } => {
                let step = self.step(step.as_ref())?;
                let first = self.whole(first)?;
                let last = self.whole(last)?;
                let wholes = self.range(first, step, last)?;
                Ok(wholes.into_iter().map(|whole| Number::whole(whole as f64)).collect())
            }
            Selection::One(_) | Selection::Range { .. } => {
                Err(variable.fault("needs a first and a last value, as in “[0:2]”."))
            }
        }
    }

    fn step(&mut self, step: Option<&Expression>) -> Result<i64> {
        let Some(step) = step else { return Ok(1) };
        match self.whole(step)? {
            0 => Err(Fault::at(step.byte, "a step of 0 never ends. Use another.")),
            step => Ok(step),
        }
    }

    fn range(&mut self, first: i64, step: i64, last: i64) -> Result<Vec<i64>> {
        let span = last - first;
        let length = if span.signum() == -step.signum() { 0 } else { span / step + 1 };
        self.spend(length.try_into().unwrap_or(usize::MAX))?;
        Ok((0..length).map(|place| first + place * step).collect())
    }
}

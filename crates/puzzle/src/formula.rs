//! A Boolean formula over bits, in the two operations that gates and QUBOs are made of.

/// An `or` is the negation of an [`Operation::All`] of negations.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub operation: Operation,
    pub is_negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// The bit at this position is 1.
    Bit(usize),
    /// Every part holds. With no part, that is true.
    All(Vec<Formula>),
    /// An odd number of the parts hold.
    Odd(Vec<Formula>),
}

impl From<Operation> for Formula {
    fn from(operation: Operation) -> Self {
        Self { operation, is_negated: false }
    }
}

impl std::ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl Formula {
    pub fn any(parts: Vec<Self>) -> Self {
        !Self::from(Operation::All(parts.into_iter().map(|part| !part).collect()))
    }

    /// Whether it holds, if the bits that are known already show that.
    pub fn value(&self, known: &impl Fn(usize) -> Option<bool>) -> Option<bool> {
        let value = match &self.operation {
            Operation::Bit(bit) => known(*bit),
            Operation::All(parts) => all(parts.iter().map(|part| part.value(known))),
            Operation::Odd(parts) => {
                parts.iter().try_fold(false, |is_odd, part| Some(is_odd != part.value(known)?))
            }
        };
        value.map(|value| value != self.is_negated)
    }

    /// Visits each mention of a bit.
    pub fn each_bit(&self, visit: &mut impl FnMut(usize)) {
        match &self.operation {
            Operation::Bit(bit) => visit(*bit),
            Operation::All(parts) | Operation::Odd(parts) => {
                parts.iter().for_each(|part| part.each_bit(visit));
            }
        }
    }
}

impl Operation {
    /// In words, to name a wire or a helper variable.
    pub fn spelled(&self, name_of: &dyn Fn(usize) -> String) -> String {
        let joined = |parts: &[Formula], symbol: &str| {
            let spelled: Vec<String> = parts.iter().map(|part| part.as_part(name_of)).collect();
            spelled.join(symbol)
        };
        match self {
            Self::Bit(bit) => name_of(*bit),
            Self::All(parts) if parts.is_empty() => "true".into(),
            Self::All(parts) => joined(parts, " and "),
            Self::Odd(parts) => joined(parts, " xor "),
        }
    }
}

impl Formula {
    /// As [`Operation::spelled`], with its sign and with brackets where it needs them.
    pub fn as_part(&self, name_of: &dyn Fn(usize) -> String) -> String {
        let sign = if self.is_negated { "not " } else { "" };
        let spelled = self.operation.spelled(name_of);
        match self.operation {
            Operation::Bit(_) => format!("{sign}{spelled}"),
            Operation::All(_) | Operation::Odd(_) => format!("{sign}({spelled})"),
        }
    }
}

/// One false part decides it, even among unknown ones.
fn all(parts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut so_far = Some(true);
    for part in parts {
        match part {
            Some(false) => return Some(false),
            Some(true) => {}
            None => so_far = None,
        }
    }
    so_far
}

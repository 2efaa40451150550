//! A model as a link holds it. These types are a stored format.

use serde::{Deserialize, Serialize};

use super::ModelFile;
use super::terms::merged;
use crate::{Kind, Objective, Sense, TextError};

/// Each takes a byte at least, so more than this would pass a link's limit in any case.
const MAX_WEIGHTS: usize = 65_536;
const MAX_DECIMALS: u8 = 9;
/// Whole numbers up to this are exact as floats.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// A later layout is a further variant, which an older release reports as too new.
#[derive(Serialize, Deserialize)]
pub enum Packed {
    Version1(Version1),
}

#[derive(Serialize, Deserialize)]
pub struct Version1 {
    spins: bool,
    is_maximised: bool,
    labels: Option<Vec<String>>,
    /// The energy's constant, then the shift.
    constants: Numbers,
    linear: Numbers,
    /// For each pair, how far it lies past the one before, in the matrix's reading order.
    gaps: Vec<u32>,
    pair_weights: Numbers,
}

#[derive(Serialize, Deserialize)]
enum Numbers {
    /// Each is its digits over 10 to the power `decimals`. Small ones take a byte.
    Decimal {
        decimals: u8,
        digits: Vec<i64>,
    },
    Floats(Vec<f64>),
}

impl Packed {
    pub(super) fn of(model: &ModelFile) -> Result<Self, TextError> {
        if model.terms.linear.len() + model.terms.pairs.len() > MAX_WEIGHTS {
            return Err(TextError::whole(format!(
                "This model has more than {MAX_WEIGHTS} weights, which is past the limit of a link. \
                 Share its file."
            )));
        }
        let Objective { constant, linear, pairs } = merged(Objective::clone(&model.terms));
        let size = linear.len() as u32;
        let mut last_place = 0;
        let gap = |&(i, j, _): &(u32, u32, f64)| {
            let place = i * size + j;
            place - std::mem::replace(&mut last_place, place)
        };
        Ok(Self::Version1(Version1 {
            spins: model.spins,
            is_maximised: model.sense == Sense::Maximise,
            labels: model.labels.clone(),
            constants: Numbers::of(vec![constant, model.shift]),
            linear: Numbers::of(linear),
            gaps: pairs.iter().map(gap).collect(),
            pair_weights: Numbers::of(pairs.iter().map(|&(.., weight)| weight).collect()),
        }))
    }

    pub(super) fn unpack(self) -> Result<ModelFile, TextError> {
        let Self::Version1(packed) = self;
        let mut model =
            packed.model().ok_or_else(|| TextError::whole("The model in this link is damaged."))?;
        model.check()?;
        model.terms = merged(Objective::clone(&model.terms)).into();
        Ok(model)
    }
}

impl Version1 {
    fn model(self) -> Option<ModelFile> {
        let [constant, shift] = self.constants.values()?.try_into().ok()?;
        let linear = self.linear.values()?;
        let weights = self.pair_weights.values().filter(|all| all.len() == self.gaps.len())?;
        let size = linear.len() as u32;
        let mut place = 0_u32;
        let mut pairs = Vec::new();
        for (gap, weight) in self.gaps.into_iter().zip(weights) {
            place = place.checked_add(gap)?;
            pairs.push((place.checked_div(size)?, place % size, weight));
        }
        Some(ModelFile {
            terms: Objective { constant, linear, pairs }.into(),
            spins: self.spins,
            labels: self.labels,
            sense: if self.is_maximised { Sense::Maximise } else { Sense::Minimise },
            shift,
        })
    }
}

impl Numbers {
    fn of(values: Vec<f64>) -> Self {
        let with_decimals = |decimals: u8| {
            let scale = scale_of(decimals)?;
            let digits_of = |&value: &f64| {
                let digits = (value * scale).round();
                (digits.abs() <= MAX_EXACT && digits / scale == value).then_some(digits as i64)
            };
            let digits = values.iter().map(digits_of).collect::<Option<_>>()?;
            Some(Self::Decimal { decimals, digits })
        };
        (0..=MAX_DECIMALS).find_map(with_decimals).unwrap_or(Self::Floats(values))
    }

    fn values(self) -> Option<Vec<f64>> {
        match self {
            Self::Floats(values) => Some(values),
            Self::Decimal { decimals, digits } => {
                let scale = scale_of(decimals)?;
                Some(digits.into_iter().map(|digits| digits as f64 / scale).collect())
            }
        }
    }
}

fn scale_of(decimals: u8) -> Option<f64> {
    10_u32.checked_pow(decimals.into()).map(f64::from)
}

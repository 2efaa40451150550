//! Judges a typed number, or the height of a dragged bar.

use qpuzzle_core::Error;
use qpuzzle_core::wording::numbers::significant;

use super::{Judge, Ruling};
use crate::lesson::{Ask, Wanted};
use crate::number::Typed;

/// How near a dragged bar must come, unless its question says otherwise.
const BAR_WITHIN: f64 = 0.03;

struct Target {
    value: f64,
    is_percent: bool,
    within: Option<f64>,
}

impl Target {
    /// `quote` is the wanted number, or a typical wrong one with the same tolerance.
    fn of(judge: Judge, wanted: Wanted, quote: usize) -> Result<Self, Error> {
        let fact = judge.facts.of_quote(&judge.lesson.quotes[quote])?;
        let value =
            fact.number.ok_or_else(|| Error::new(format!("“{}” is not a number.", fact.text)))?;
        let is_percent = fact.text.ends_with('%');
        let within = match wanted.within {
            Some(share) if share.is_percent && !is_percent => Some(share.value * value.abs()),
            Some(within) => Some(within.value),
            None => matches!(judge.question.ask, Ask::Bar { .. }).then_some(BAR_WITHIN),
        };
        Ok(Self { value, is_percent, within })
    }

    fn is_met_by(&self, readings: &[Typed]) -> bool {
        readings.iter().any(|typed| typed.is_near(self.value, self.within))
    }
}

pub(super) fn rule<'a>(
    judge: Judge<'a>,
    wanted: Wanted,
    answer: &str,
) -> Result<Ruling<'a>, Error> {
    let target = Target::of(judge, wanted, wanted.quote)?;
    let mut readings = Typed::readings(answer);
    let Some(&first) = readings.first() else {
        return Ok(Ruling::unreadable("Type a number, such as 0.25, 1/4 or 25%."));
    };
    // Asked for a percentage, many leave out its sign.
    let lacks_sign = target.is_percent && !first.is_percent;
    if lacks_sign {
        readings.extend(readings.clone().into_iter().map(Typed::as_percent));
    }
    if target.is_met_by(&readings) {
        return Ok(Ruling::right());
    }
    for slip in &judge.question.slips {
        let Some(quote) = slip.quote else { continue };
        if Target::of(judge, wanted, quote)?.is_met_by(&readings) {
            return Ok(Ruling::wrong("", Some(slip)));
        }
    }
    let meant = if lacks_sign && first.value > 1.0 { first.as_percent() } else { first };
    let reason = if (Target { value: -target.value, ..target }).is_met_by(&readings) {
        "That has the right size, but the wrong sign."
    } else if target.within.is_none() && meant.is_rounding_of(target.value) {
        "That is near, but it needs more digits."
    } else if meant.value > target.value {
        "That is too high."
    } else {
        "That is too low."
    };
    Ok(Ruling::wrong(reason, None))
}

/// The fact as the lab words it, or with more digits if the tolerance needs them.
pub(super) fn model_answer(judge: Judge, wanted: Wanted) -> Result<String, Error> {
    let text = judge.facts.of_quote(&judge.lesson.quotes[wanted.quote])?.text;
    let target = Target::of(judge, wanted, wanted.quote)?;
    Ok(match target.is_met_by(&Typed::readings(&text)) {
        true => text,
        false if target.is_percent => format!("{}%", significant(100.0 * target.value, 8)),
        false => significant(target.value, 8),
    })
}

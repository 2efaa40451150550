//! Numbers as people type them, and whether one is near enough to another.

use crate::arithmetic::value_of;

/// One way to read a typed number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    /// A percentage is divided by 100.
    pub value: f64,
    pub is_percent: bool,
    /// What its last digit counts, such as 0.01 in `0.25`. A sum has none.
    unit: Option<f64>,
}

/// Without a tolerance of its own, an answer may be this far off, as a share of the right one.
const USUAL_SHARE: f64 = 0.005;
/// Covers the last bits of a float, and a value that lies half way between two roundings.
const SLACK: f64 = 1.0 + 1e-9;

impl Typed {
    /// The likelier first. `4,096` may be thousands or a decimal, so it has two.
    pub fn readings(text: &str) -> Vec<Self> {
        let text = &without_words(text);
        let is_grouped = text.split(',').skip(1).all(|group| {
            group.bytes().take_while(u8::is_ascii_digit).count() == 3
                && !text.trim_start_matches('-').starts_with(['0', ','])
        });
        let as_thousands = is_grouped.then(|| text.replace(',', ""));
        let as_decimal = text.contains(',').then(|| text.replace(',', "."));
        as_thousands.into_iter().chain(as_decimal).filter_map(|text| Self::read(&text)).collect()
    }

    pub fn likeliest(text: &str) -> Option<Self> {
        Self::readings(text).first().copied()
    }

    fn read(text: &str) -> Option<Self> {
        let bare = text.strip_suffix('%').unwrap_or(text);
        let value = value_of(bare)?;
        let digits = bare.trim_start_matches(['+', '-']);
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let decimals = bare.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let unit = is_plain.then(|| libm::pow(0.1, decimals as f64));
        let typed = Self { value, is_percent: false, unit };
        Some(if bare == text { typed } else { typed.as_percent() })
    }

    /// The same digits with a percent sign after them.
    pub(crate) fn as_percent(self) -> Self {
        let unit = self.unit.map(|unit| unit / 100.0);
        Self { value: self.value / 100.0, is_percent: true, unit }
    }

    /// Whether rounding `exact` to this number's last digit gives this number.
    pub(crate) fn is_rounding_of(self, exact: f64) -> bool {
        let half_unit = self.unit.map_or(1e-9 * exact.abs(), |unit| unit / 2.0);
        (self.value - exact).abs() <= half_unit * SLACK
    }

    /// A whole number must be met exactly. Any other needs two digits, or to be very near.
    pub(crate) fn is_near(self, exact: f64, within: Option<f64>) -> bool {
        let distance = (self.value - exact).abs();
        let has_two_digits = self.unit.is_some_and(|unit| self.value.abs() * SLACK >= 10.0 * unit);
        match within {
            Some(within) => distance <= within * SLACK,
            None if is_whole(exact) && !self.is_percent => distance < 1e-9,
            None if has_two_digits && self.is_rounding_of(exact) => true,
            None => distance <= USUAL_SHARE * exact.abs() + 1e-9,
        }
    }
}

/// Only the number of `h = 8` or `58 iterations`, with plain signs and no spaces.
fn without_words(text: &str) -> String {
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('²', "^2");
    let text = text.replace("sqrt", "√").replace("percent", "%");
    let number = text.rsplit(['=', '≈', '~']).next().unwrap_or_default();
    let number = without_unit(number).trim();
    mixed_as_sum(number).unwrap_or_else(|| number.replace(char::is_whitespace, ""))
}

/// The last letter of `2π` or `3θ` is a factor and no unit, so it stays and is refused.
fn without_unit(text: &str) -> &str {
    let number = text.trim_end_matches(|it: char| it.is_alphabetic() || " .°".contains(it));
    let unit = &text[number.len()..];
    let is_greek = |symbol: char| ('α'..='ω').contains(&symbol);
    let is_factor = unit.contains(is_greek) || unit.split([' ', '.']).any(|word| word == "pi");
    if is_factor { text } else { number }
}

/// Without its space, `7 1/4` would read as 71/4.
fn mixed_as_sum(text: &str) -> Option<String> {
    let (sign, size) = text.strip_prefix('-').map_or(("", text), |size| ("-", size));
    let (whole, fraction) = size.trim().split_once(char::is_whitespace)?;
    let (top, bottom) = fraction.split_once('/')?;
    let [whole, top, bottom] = [whole, top, bottom].map(|part| part.trim().parse::<u32>().ok());
    Some(format!("{sign}({}+{}/{})", whole?, top?, bottom?))
}

pub(crate) fn is_whole(number: f64) -> bool {
    (number - number.round()).abs() < 1e-9
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<f64> {
        Typed::readings(text).iter().map(|typed| typed.value).collect()
    }

    #[test]
    fn a_number_is_read_as_people_type_it() {
        for text in ["0.25", " .25 ", "0,25", "1/4", "25%", "25 %", "1/√16", "1/sqrt(16)", "2^-2"]
        {
            assert_eq!(values(text), [0.25], "{text}");
        }
        for text in ["(1/2)^2", "√(1/16)", "1/2√4", "2 * 0.5 - 3/4", "(-0.5)²", "-(-1/4)"] {
            assert_eq!(values(text), [0.25], "{text}");
        }
        assert_eq!([values("58 iterations."), values("h = 58°")], [[58.0]; 2]);
        assert_eq!([values("−3/2"), values("-1 1/2")], [[-1.5]; 2]);
        assert_eq!(values("h = 7 1/4"), [7.25]);
        assert_eq!(values("4,096"), [4096.0, 4.096]);
        assert_eq!(values("0,125"), [0.125]);
        for text in
            ["", "many", "1/0", "inf", "NaN", "1..2", "58 or 59", "√-1", "(1/2", "2π", "2 pi", "3θ"]
        {
            assert_eq!(values(text), [0.0; 0], "{text}");
        }
    }

    #[test]
    fn two_digits_are_enough_but_a_count_must_be_exact() {
        let is_near = |text, exact| Typed::likeliest(text).unwrap().is_near(exact, None);
        assert!(is_near("0.19", 0.1875) && is_near("95%", 0.9453) && is_near("0.687", 0.6875));
        assert!(!is_near("0.2", 0.1875) && !is_near("0.18", 0.1875) && !is_near("-0.19", 0.1875));
        assert!(is_near("429", 429.0) && !is_near("430", 429.0));
    }
}

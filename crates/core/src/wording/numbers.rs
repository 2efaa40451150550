//! Numbers as they appear in sentences, the same on the page and in the terminal.

use std::f64::consts::{PI, TAU};

use qpuzzle_puzzle::exact::BigUint;

/// Rounds 78.125 up, as a blackboard does, whichever way the last bit fell.
const NUDGE: f64 = 1.0 + 1e-13;

/// `12,345`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    with_commas(&number.try_into().unwrap_or(0).to_string())
}

/// The same for a number of any size.
pub fn grouped_in_full(number: &BigUint) -> String {
    with_commas(&number.to_string())
}

fn with_commas(digits: &str) -> String {
    let commas = digits.char_indices().flat_map(|(i, digit)| {
        (i > 0 && (digits.len() - i).is_multiple_of(3)).then_some(',').into_iter().chain([digit])
    });
    commas.collect()
}

/// `1 qubit`, `2 qubits`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{} {}", grouped(number), if number == 1 { noun.into() } else { plural(noun) })
}

/// The same for a number of any size.
pub fn count_in_full(number: &BigUint, noun: &str) -> String {
    match u64::try_from(number) {
        Ok(small) => count(small, noun),
        Err(_) => format!("{} {}", grouped_in_full(number), plural(noun)),
    }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with('s') || noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// A whole number of any size: `3,216`, or `4.2e19`.
pub fn large(number: f64) -> String {
    if number < 1e13 { grouped(number.round() as u64) } else { format!("{number:.1e}") }
}

/// The same, given as a power of ten, since it may be past the largest float.
pub fn power_of_ten(exponent: f64) -> String {
    if exponent < 300.0 { large(libm::exp10(exponent)) } else { format!("1e{}", exponent.round()) }
}

/// A mean of whole numbers: `4.5`, or `2,049`.
pub fn average(mean: f64) -> String {
    if mean < 100.0 { significant(mean, 3) } else { large(mean) }
}

/// A probability in percent. Only certainty shows as 100% or 0%.
pub fn percent(probability: f64) -> String {
    let percent = 100.0 * probability * NUDGE;
    match probability {
        ..1e-14 => "0%".into(),
        ..1e-4 => format!("{}%", significant(percent, 2)),
        ..0.99995 => {
            // 12.5% is exact, where 54.80% is rounded and keeps its zero.
            let is_exact = (10.0 * percent - (10.0 * percent).round()).abs() < 1e-8;
            if is_exact {
                format!("{}%", significant(percent, 4))
            } else {
                format!("{percent:.2}%")
            }
        }
        ..0.999_999_999_999 => {
            let places = 1 + (-libm::log10(100.0 - percent)).ceil() as usize;
            format!("{percent:.places$}%")
        }
        _ => "100%".into(),
    }
}

/// A number to so many significant digits, without trailing zeros.
pub fn significant(number: f64, digits: usize) -> String {
    let scientific = format!("{:.*e}", digits - 1, number * NUDGE);
    match number.abs() {
        ..1e-13 => "0".into(),
        1e-5..1e9 => scientific.parse::<f64>().unwrap_or(number).to_string(),
        _ => scientific,
    }
}

/// The same with a true minus sign, for reading and not for a file.
pub fn signed(number: f64, digits: usize) -> String {
    significant(number, digits).replace('-', "−")
}

/// A phase in degrees, from −180 to 180.
pub fn degrees(angle: f64) -> String {
    // Rounding must not make −180° of a plain sign, nor a tiny turn of none.
    const SLACK: f64 = 1e-6;
    let nearest = PI + SLACK - (PI + SLACK - angle).rem_euclid(TAU);
    format!("{}°", signed(if nearest.abs() < SLACK { 0.0 } else { nearest.to_degrees() }, 4))
}

/// An energy or a weight.
pub fn energy(energy: f64) -> String {
    match energy.abs() {
        // A large offset must not hide the digits in which states differ.
        1e6..1e15 => ((100.0 * energy).round() / 100.0).to_string(),
        _ => significant(energy, 8),
    }
}

/// An average of energies, which needs fewer digits.
pub fn mean_energy(mean: f64) -> String {
    if mean.abs() < 1e5 { significant(mean, 6) } else { energy(mean) }
}

/// `0.45 ms`, `1.6 s`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{} ms", significant(1000.0 * seconds, 3)),
        _ => format!("{} s", significant(seconds, 3)),
    }
}

/// A file's size, in powers of 1,000: `840 bytes`, `12 KB`, `1.2 MB`.
pub fn bytes(size: u64) -> String {
    if size < 1000 {
        return count(size, "byte");
    }
    let (amount, unit) = match size {
        ..999_500 => (size as f64 / 1e3, "KB"),
        999_500..999_500_000 => (size as f64 / 1e6, "MB"),
        _ => (size as f64 / 1e9, "GB"),
    };
    let amount = if amount < 10.0 { significant(amount, 2) } else { large(amount) };
    format!("{amount} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_certainty_is_not_rounded_to_certainty() {
        let shown = [0.9453125, 0.5, 0.999999757, 1.0, 0.0, 5.96e-8].map(percent);
        assert_eq!(shown, ["94.53%", "50%", "99.999976%", "100%", "0%", "6.0e-6%"]);
    }

    #[test]
    fn halves_round_up() {
        assert_eq!([significant(0.078125, 4), percent(0.78125)], ["0.07813", "78.13%"]);
    }

    #[test]
    fn a_size_takes_the_next_unit_where_it_would_round_to_a_thousand() {
        assert_eq!([0, 1, 840, 1000].map(bytes), ["0 bytes", "1 byte", "840 bytes", "1 KB"]);
        assert_eq!([9_960, 12_345, 999_499].map(bytes), ["10 KB", "12 KB", "999 KB"]);
        assert_eq!([999_500, 1_234_567, 5_800_000_000].map(bytes), ["1 MB", "1.2 MB", "5.8 GB"]);
    }

    #[test]
    fn nouns_agree() {
        assert_eq!(
            [count(1, "try"), count(2, "try"), count(45778, "guess")],
            ["1 try", "2 tries", "45,778 guesses"]
        );
    }
}

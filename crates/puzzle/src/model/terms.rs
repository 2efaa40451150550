//! The forms that a model's weights take: merged, over bits and over spins.

use crate::Objective;
use crate::scoring::shortest;

/// The same function with each pair once, lower variable first, in order, and none with weight 0.
pub(super) fn merged(terms: Objective) -> Objective {
    let Objective { constant, mut linear, mut pairs } = terms;
    pairs.iter_mut().for_each(|(i, j, _)| (*i, *j) = (*i.min(j), *i.max(j)));
    if !pairs.is_sorted_by_key(|&(i, j, _)| (i, j)) {
        tiny_sort::stable::sort_by_key(&mut pairs, |&(i, j, _)| (i, j));
    }
    let mut distinct = Vec::new();
    for same in pairs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (i, j, _) = same[0];
        let weight: f64 = same.iter().map(|&(.., weight)| weight).sum();
        if i == j {
            linear[i as usize] += weight;
        } else if weight != 0.0 {
            distinct.push((i, j, weight));
        }
    }
    Objective { constant, linear, pairs: distinct }
}

/// Puts 2x - 1 in place of each spin. A pair of a spin with itself is a field, as in dimod's COO.
pub(super) fn over_bits(over_spins: &Objective) -> Objective {
    let mut terms = Objective {
        constant: over_spins.constant - over_spins.linear.iter().sum::<f64>(),
        linear: over_spins.linear.iter().map(|field| 2.0 * field).collect(),
        pairs: Vec::new(),
    };
    for &(a, b, coupling) in &over_spins.pairs {
        if a == b {
            terms.linear[a as usize] += 2.0 * coupling;
            terms.constant -= coupling;
            continue;
        }
        terms.pairs.push((a, b, 4.0 * coupling));
        terms.linear[a as usize] -= 2.0 * coupling;
        terms.linear[b as usize] -= 2.0 * coupling;
        terms.constant += coupling;
    }
    terms
}

/// Puts (s + 1) / 2 in place of each bit. No pair may be of a bit with itself.
///
/// A field that a user gave as 0.1 comes back as 0.1, without the rounding of the way there and back.
pub fn over_spins(over_bits: &Objective) -> Objective {
    let mut constant = Total::of(over_bits.constant);
    let mut fields: Vec<Total> =
        over_bits.linear.iter().map(|weight| Total::of(weight / 2.0)).collect();
    over_bits.linear.iter().for_each(|weight| constant.add(weight / 2.0));
    let mut pairs = Vec::new();
    for &(a, b, weight) in &over_bits.pairs {
        let coupling = weight / 4.0;
        pairs.push((a, b, coupling));
        fields[a as usize].add(coupling);
        fields[b as usize].add(coupling);
        constant.add(coupling);
    }
    let linear = fields.iter().map(Total::shortest).collect();
    Objective { constant: constant.shortest(), linear, pairs }
}

/// A sum that knows how much rounding it may hold.
struct Total {
    value: f64,
    size_of_parts: f64,
}

impl Total {
    fn of(value: f64) -> Self {
        Self { value, size_of_parts: value.abs() }
    }

    fn add(&mut self, part: f64) {
        self.value += part;
        self.size_of_parts += part.abs();
    }

    /// The number with the fewest digits that differs from the sum by rounding only.
    fn shortest(&self) -> f64 {
        shortest(self.value, 4.0 * f64::EPSILON * self.size_of_parts)
    }
}

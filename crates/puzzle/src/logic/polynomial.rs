//! A polynomial over bits, multiplied out.

use std::collections::BTreeMap;

use crate::scoring::tidied;

/// Multiplying out is refused past this many terms.
const MAX_TERMS: usize = 250_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Polynomial {
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Term {
    pub weight: f64,
    /// At most two, which differ. A constant has none.
    pub bits: Vec<usize>,
}

impl Polynomial {
    pub fn constant(weight: f64) -> Self {
        Self { terms: vec![Term { weight, bits: Vec::new() }] }
    }

    pub fn bit(bit: usize) -> Self {
        Self { terms: vec![Term { weight: 1.0, bits: vec![bit] }] }
    }

    pub fn at(&self, bits: &[bool]) -> f64 {
        let held = self.terms.iter().filter(|term| term.bits.iter().all(|&bit| bits[bit]));
        held.fold(0.0, |sum, term| sum + term.weight)
    }

    /// The mentions of bits from left to right.
    pub fn bits(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().flat_map(|term| term.bits.iter().copied())
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.terms.iter_mut().for_each(|term| term.weight *= factor);
        self
    }

    pub fn add(&mut self, other: Self) -> Result<(), String> {
        check_terms(self.terms.len() + other.terms.len())?;
        self.terms.extend(other.terms);
        Ok(())
    }

    /// A bit times itself is that bit. `work` counts the terms made, since a short text can ask
    /// for very many.
    pub fn times(&self, other: &Self, work: &mut usize) -> Result<Self, String> {
        count_work(work, self.terms.len().saturating_mul(other.terms.len()))?;
        let mut terms = Vec::new();
        for left in &self.terms {
            for right in &other.terms {
                let mut bits = left.bits.clone();
                bits.extend(right.bits.iter().filter(|bit| !left.bits.contains(bit)));
                if bits.len() > 2 {
                    return Err("this multiplies three variables, and a QUBO has products of two \
                                at most. Give a pair a name of its own, with a rule such as \
                                “p <-> a and b”."
                        .into());
                }
                terms.push(Term { weight: left.weight * right.weight, bits });
            }
        }
        Ok(Self { terms })
    }

    /// Adds up like terms where the first of them stands, and drops those that come to nothing.
    pub fn collected(self) -> Self {
        let mut terms: Vec<Term> = Vec::new();
        let mut places = BTreeMap::new();
        for term in self.terms {
            let like = [term.bits.iter().min().copied(), term.bits.iter().max().copied()];
            let place = *places.entry(like).or_insert(terms.len());
            match terms.get_mut(place) {
                Some(first) => first.weight = tidied(first.weight + term.weight),
                None => terms.push(Term { weight: tidied(term.weight), ..term }),
            }
        }
        terms.retain(|term| term.weight != 0.0);
        Self { terms }
    }
}

/// Adds to the terms that a text has made so far.
pub(super) fn count_work(work: &mut usize, terms: usize) -> Result<(), String> {
    *work = work.saturating_add(terms);
    check_terms(*work)
}

fn check_terms(terms: usize) -> Result<(), String> {
    if terms > MAX_TERMS {
        return Err(format!(
            "multiplied out, this passes the limit of {MAX_TERMS} terms. Open a large QUBO as a file."
        ));
    }
    Ok(())
}

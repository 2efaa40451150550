//! A small model as text to edit: keyword lines and a matrix, which the reader `matrix` takes back.

use super::terms::{merged, over_spins};
use super::{ModelFile, label};
use crate::{Objective, Sense};

/// A larger matrix is no longer something to edit by hand.
pub const MAX_EDITABLE_VARIABLES: usize = 64;

impl ModelFile {
    /// Text that reads back as this model, if it has from 1 to 64 variables.
    #[doc(hidden)]
    pub fn editable_text(&self) -> Option<String> {
        if !(1..=MAX_EDITABLE_VARIABLES).contains(&self.terms.linear.len()) {
            return None;
        }
        let stated = self.stated_terms();
        let mut text = String::from(match self.sense {
            Sense::Minimise => "sense: minimise\n",
            Sense::Maximise => "sense: maximise\n",
        });
        if self.spins {
            text += "vartype: spin\n";
        }
        if let Some(labels) = &self.labels {
            let typed: Vec<&str> = labels.iter().map(|json| label::as_typed(json)).collect();
            let listed = typed.join(", ");
            // A lone label that is a list would be taken for a list of labels.
            let is_lone_list = typed.len() == 1 && listed.starts_with('[');
            text += &if is_lone_list {
                format!("labels: [{listed}]\n")
            } else {
                format!("labels: {listed}\n")
            };
        }
        for (keyword, value) in [("offset", stated.constant), ("shift", self.shift)] {
            if value != 0.0 {
                text += &format!("{keyword}: {}\n", spelled(value));
            }
        }
        Some(text + &upper_triangle(&stated))
    }

    /// The objective in the user's own sign and variables, without the shift, and with each pair once.
    #[doc(hidden)]
    pub fn stated_terms(&self) -> Objective {
        let over_bits = merged(match self.sense {
            Sense::Minimise => Objective::clone(&self.terms),
            Sense::Maximise => self.terms.negated(),
        });
        if self.spins { over_spins(&over_bits) } else { over_bits }
    }
}

fn upper_triangle(terms: &Objective) -> String {
    let size = terms.linear.len();
    let mut cells = vec![String::from("0"); size * size];
    for (i, &weight) in terms.linear.iter().enumerate() {
        cells[i * size + i] = spelled(weight);
    }
    for &(i, j, weight) in &terms.pairs {
        cells[i as usize * size + j as usize] = spelled(weight);
    }
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let padded: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
    padded.chunks(size).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

fn spelled(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-6..1e16 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

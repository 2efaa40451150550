//! What a model's author means by it, beyond its weights.

use std::fmt::Write;

use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    /// A label for each variable, all different. Without them, the variables count from 0.
    pub labels: Option<Vec<Value>>,
    /// Whether the author's variables are spins.
    pub spins: bool,
    /// Whether the energy is the negative of an objective that is to be maximised.
    pub is_maximised: bool,
}

impl Meaning {
    pub(super) fn vartype(&self) -> &'static str {
        if self.spins { "SPIN" } else { "BINARY" }
    }
}

/// A label as JSON in printable ASCII, which fits in any comment.
pub(super) fn ascii_json(label: &Value) -> String {
    let mut ascii = String::new();
    for unit in label.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => ascii.push(byte.into()),
            _ => drop(write!(ascii, "\\u{unit:04x}")),
        }
    }
    ascii
}

/// A label as a Python literal in printable ASCII. dimod's JSON has a list for each tuple.
pub(super) fn python(label: &Value) -> String {
    match label {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => python_string(text),
        Value::Array(parts) if parts.len() == 1 => format!("({},)", python(&parts[0])),
        Value::Array(parts) => {
            format!("({})", parts.iter().map(python).collect::<Vec<_>>().join(", "))
        }
        // A dictionary cannot be a label in Python.
        Value::Object(_) => python_string(&label.to_string()),
    }
}

fn python_string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.into(),
        ..='\u{ffff}' => format!("\\u{:04x}", u32::from(c)),
        _ => format!("\\U{:08x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

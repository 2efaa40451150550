//! A variable's label, which is kept as JSON, in the forms that people see.

use crate::text::shortened;

const MAX_NAME_CHARS: usize = 40;

/// The content of a string that has no escapes.
fn plain_string(json: &str) -> Option<&str> {
    let content = json.strip_prefix('"')?.strip_suffix('"')?;
    (!content.contains(['\\', '"'])).then_some(content)
}

/// Whether a name needs no quotes in a list of labels.
fn is_bare_word(name: &str) -> bool {
    let is_constant = ["True", "False", "None", "true", "false", "null"].contains(&name);
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_constant
}

/// As a `labels:` line has it.
pub(super) fn as_typed(json: &str) -> &str {
    plain_string(json).filter(|name| is_bare_word(name)).unwrap_or(json)
}

/// A short name on one line. A number alone would not show that it names a variable.
pub(super) fn as_name(json: &str) -> String {
    let whole: String = match plain_string(json) {
        Some(name) if !name.trim().is_empty() => name.into(),
        _ if json.starts_with('"') => json.into(),
        _ => format!("variable {json}"),
    };
    shortened(&whole, MAX_NAME_CHARS)
}

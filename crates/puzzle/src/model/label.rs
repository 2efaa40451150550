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

/// Short, and on one line.
pub(super) fn as_bare_name(json: &str) -> String {
    let name = plain_string(json).filter(|name| !name.trim().is_empty());
    shortened(name.unwrap_or(json), MAX_NAME_CHARS)
}

/// The same for a sentence, where a number alone would not show that it names a variable.
pub(super) fn as_name(json: &str) -> String {
    if json.starts_with('"') {
        return as_bare_name(json);
    }
    shortened(&format!("variable {json}"), MAX_NAME_CHARS)
}

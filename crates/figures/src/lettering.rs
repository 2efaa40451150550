//! The room that text takes, which a figure must know before any font is there to ask.

/// About the width of one character of a label.
pub(crate) const CHARACTER: f64 = 7.2;

/// About the width of a label.
pub(crate) fn width_of(text: &str) -> f64 {
    let width = |symbol: char| match symbol {
        ' ' | '.' | ',' | ':' | '’' | 'i' | 'l' | 'j' | 'f' | 't' | 'r' | 'I' => 4.2,
        '0'..='9' | '−' | '+' | '=' | '≠' => 8.1,
        '%' | '→' | 'm' | 'w' | 'M' | 'W' => 11.5,
        _ => CHARACTER,
    };
    text.chars().map(width).sum()
}

/// At most so many characters, of which the last is an ellipsis if some are lost.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

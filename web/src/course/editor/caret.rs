//! Between a text box's caret and the lines of its text.

use web_sys::HtmlTextAreaElement;

/// From 1. The browser counts a text in units of UTF-16.
pub(super) fn line_of_caret(field: &HtmlTextAreaElement) -> usize {
    let caret = field.selection_start().ok().flatten().unwrap_or(0) as usize;
    1 + field.value().encode_utf16().take(caret).filter(|&unit| unit == u16::from(b'\n')).count()
}

pub(super) fn put_caret(field: &HtmlTextAreaElement, line: usize) {
    let text = field.value();
    let length = |line: &str| line.encode_utf16().count() as u32;
    let start: u32 = text.split_inclusive('\n').take(line - 1).map(length).sum();
    // Browsers scroll to a caret as the box takes the focus, but not to a selection.
    let _ = field.set_selection_range(start, start);
    let _ = field.blur();
    let _ = field.focus();
    let _ = field.set_selection_range(start, start + text.lines().nth(line - 1).map_or(0, length));
}

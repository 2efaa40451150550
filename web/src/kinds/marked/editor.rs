//! Marked strings, which can be typed or, if they are short, switched on and off.

use qpuzzle_core::puzzles::marked::Marked;
use qpuzzle_core::{Answer, Error, Puzzle};
use yew::prelude::*;

use crate::kinds::kind::Desk;
use crate::ui::{EntryError, Field, toggle};

/// Up to this length, every string has a button.
const MAX_BUTTON_BITS: usize = 4;

#[derive(Properties, PartialEq)]
pub struct MarkedEditorProps {
    pub marked: Marked,
    pub desk: Desk,
}

#[component]
pub fn MarkedEditor(MarkedEditorProps { marked, desk }: &MarkedEditorProps) -> Html {
    let on_edit = desk.on_edit.clone();
    let on_enter = Callback::from(move |list: String| {
        on_edit.emit(puzzle_of(&list).map_err(EntryError::Refused)?);
        Ok(())
    });
    let label = "Marked strings, with commas";
    html! {
        <>
            <p>{ "The search must find a marked string, so at least one stays marked." }</p>
            if marked.bits() <= MAX_BUTTON_BITS {
                <div class="strings small" role="group" aria-label="Mark or unmark a string">
                    { for (0..1 << marked.bits()).map(|state| switch(marked, desk, state)) }
                </div>
            }
            // Below the buttons, so that its error cannot move one from under a finger.
            <Field {label} value={marked.strings().join(", ")} {on_enter} />
            if let Some(Answer::Bits(found)) = &desk.answer {
                <p class="found">{ "Found: " }<b>{ found }</b></p>
            }
        </>
    }
}

fn puzzle_of(list: &str) -> Result<Puzzle, Error> {
    Ok(Puzzle::Marked(Marked::from_list(list)?))
}

/// The last marked string stays marked, since a list cannot be empty.
fn switch(marked: &Marked, desk: &Desk, state: u32) -> Html {
    let string = format!("{state:0bits$b}", bits = marked.bits());
    let is_marked = marked.strings().contains(&string);
    let mut strings = marked.strings().to_vec();
    if is_marked {
        strings.retain(|other| *other != string);
    } else {
        strings.push(string.clone());
    }
    let on_edit = desk.on_edit.clone();
    let onclick =
        move |_| puzzle_of(&strings.join(", ")).into_iter().for_each(|it| on_edit.emit(it));
    toggle(&string, is_marked, onclick.into())
}

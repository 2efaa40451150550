//! Marked strings, which can be typed or, if they are short, switched on and off.

use qpuzzle_core::puzzles::marked::Marked;
use qpuzzle_core::{Answer, Error, Puzzle};
use yew::prelude::*;

use crate::kinds::desk::{Desk, Edit, Picture};
use crate::ui::{EntryError, Field, note, toggle};

/// Up to this length, every string has a button.
const MAX_BUTTON_BITS: usize = 4;

pub fn editor(marked: &Marked, picture: &Picture, desk: &Desk) -> Html {
    let found = if let Some(Answer::Bits(bits)) = &picture.answer { Some(bits) } else { None };
    html! {
        <>
            { picture.still() }
            if let Some(bits) = found { <p class="unseen">{ format!("The bits are {bits}.") }</p> }
            if marked.bits() <= MAX_BUTTON_BITS {
                <div class="strings under small setup" role="group" aria-label="Mark or unmark a string">
                    { for (0..1 << marked.bits()).map(|state| switch(marked, desk, state)) }
                </div>
            }
        </>
    }
}

pub fn workshop(marked: &Marked, desk: &Desk) -> Html {
    let on_edit = desk.on_edit.clone();
    let on_enter = Callback::from(move |list: String| {
        on_edit.emit(edit_of(&list).map_err(EntryError::Refused)?);
        Ok(())
    });
    html! {
        <>
            <Field label="Marked strings, with commas" value={marked.strings().join(", ")} {on_enter} />
            { note("The search must find a marked string, so at least one stays marked.") }
        </>
    }
}

fn edit_of(list: &str) -> Result<Edit, Error> {
    Ok(Edit::giving(Puzzle::Marked(Marked::from_list(list)?)))
}

fn switch(marked: &Marked, desk: &Desk, state: u32) -> Html {
    let string = format!("{state:0bits$b}", bits = marked.bits());
    let is_marked = marked.strings().contains(&string);
    let onclick = {
        let string = string.clone();
        let desk = desk.clone();
        move |_| {
            flipped(&desk.latest_puzzle(), &string).into_iter().for_each(|it| desk.on_edit.emit(it))
        }
    };
    toggle(&string, is_marked, onclick.into())
}

/// Nothing for the last marked string, since a list cannot be empty.
fn flipped(puzzle: &Puzzle, string: &str) -> Option<Edit> {
    let Puzzle::Marked(marked) = puzzle else { return None };
    let mut strings: Vec<&str> = marked.strings().iter().map(String::as_str).collect();
    if strings.contains(&string) {
        strings.retain(|&other| other != string);
    } else {
        strings.push(string);
    }
    edit_of(&strings.join(", ")).ok()
}

//! The choice between laying pieces and changing the puzzle.

use qpuzzle_core::Puzzle;
use qpuzzle_core::puzzles::Tiling;
use yew::prelude::*;

use super::board_editor::BoardEditor;
use super::play::Play;
use crate::kinds::kind::Desk;
use crate::ui::toggle;

#[derive(Properties, PartialEq)]
pub struct TilingEditorProps {
    pub tiling: Tiling,
    pub desk: Desk,
}

#[component]
pub fn TilingEditor(TilingEditorProps { tiling, desk }: &TilingEditorProps) -> Html {
    let is_editing = use_state(|| false);
    let tab = |label, wanted: bool| {
        let set = is_editing.setter();
        toggle(label, *is_editing == wanted, (move |_| set.set(wanted)).into())
    };
    let on_edit = desk.on_edit.reform(Puzzle::Tiling);
    html! {
        <>
            <div class="segments setup" role="group" aria-label="Board mode">
                { tab("Lay pieces", false) }
                { tab("Edit puzzle", true) }
            </div>
            if *is_editing {
                <BoardEditor tiling={tiling.clone()} {on_edit} />
            } else {
                <Play tiling={tiling.clone()} desk={desk.clone()} />
            }
        </>
    }
}

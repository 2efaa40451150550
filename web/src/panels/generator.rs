//! Makes a puzzle from a seed.

use yew::prelude::*;

use crate::kinds;
use crate::lab::use_lab;
use crate::state::Action;
use crate::ui::{Choice, Field, Select, alert, button};
use crate::worker::requests::Generate;
use crate::worker::use_request;

const FIRST_RECIPE: &str = "4x4 Sudoku";
const MAX_SEED: usize = 999_999_999;

#[component]
pub fn Generator() -> Html {
    let lab = use_lab();
    let recipes = kinds::recipes();
    let form = use_state(|| {
        let first = recipes.iter().position(|recipe| recipe.label == FIRST_RECIPE);
        usual(first.unwrap_or(0), 1)
    });
    let ordered = use_state(|| None::<Generate>);
    let made = use_request(*ordered);
    use_effect_with(made.first(), {
        let ordered = ordered.setter();
        move |text| {
            if let Some(text) = text {
                lab.dispatch.emit(Action::Import(text.as_str().into()));
                ordered.set(None);
            }
        }
    });

    let wanted = *form;
    let chosen = recipes.iter().position(|recipe| recipe.maker == wanted.maker).unwrap_or(0);
    let recipe = recipes[chosen];
    let fill = Callback::from(move |new| form.set(new));
    let on_change =
        fill.reform(move |place: String| usual(place.parse().unwrap_or(0), wanted.seed));
    let set_size = fill.reform(move |size| Generate { size, ..wanted });
    let set_seed = fill.reform(move |seed| Generate { seed: seed as u64, ..wanted });
    // After a failure the same order stands, so it has to be started again.
    let again = (*ordered == Some(wanted)).then(|| made.control.start.clone());
    let order = again.unwrap_or_else(|| Callback::from(move |_| ordered.set(Some(wanted))));
    let choice = |place: usize| Choice::numbered(place, recipes[place].label);
    let choices: Vec<_> = (0..recipes.len()).map(choice).collect();
    html! {
        <>
            <Select label="Generate a" value={chosen.to_string()} {choices} {on_change} />
            <div class="pair">
                { Field::number(recipe.size_label, wanted.size, 1..=recipe.max_size, set_size) }
                { Field::number("Puzzle number", wanted.seed as usize, 0..=MAX_SEED, set_seed) }
            </div>
            <div class="row">{ button("Generate", order) }</div>
            { alert(made.failure()) }
        </>
    }
}

fn usual(place: usize, seed: u64) -> Generate {
    let recipe = kinds::recipes()[place];
    Generate { maker: recipe.maker, size: recipe.usual_size, seed }
}

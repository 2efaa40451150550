//! Makes a puzzle from a seed.

use yew::prelude::*;

use crate::kinds;
use crate::lab::use_lab;
use crate::state::Action;
use crate::ui::{Choice, Field, Select, alert, button};
use crate::worker::requests::Generate;
use crate::worker::use_request;

const FIRST_RECIPE: &str = "4x4 Sudoku";

enum Change {
    Recipe(String),
    Size(usize),
    Number(String),
}

#[component]
pub fn Generator() -> Html {
    let lab = use_lab();
    let recipes = kinds::recipes();
    let form = use_state(|| {
        let first = recipes.iter().position(|recipe| recipe.label == FIRST_RECIPE);
        usual(first.unwrap_or(0), "1".into())
    });
    let ordered = use_state(|| None::<Generate>);
    let made = use_request((*ordered).clone());
    use_effect_with(made.first(), {
        let ordered = ordered.setter();
        move |text| {
            if let Some(text) = text {
                lab.dispatch.emit(Action::Import(text.as_str().into()));
                ordered.set(None);
            }
        }
    });

    let wanted = (*form).clone();
    let chosen = recipes.iter().position(|recipe| recipe.maker == wanted.maker).unwrap_or(0);
    let recipe = recipes[chosen];
    let change = Callback::from(move |change: Change| {
        let old = (*form).clone();
        form.set(match change {
            Change::Recipe(place) => usual(place.parse().unwrap_or(0), old.number),
            Change::Size(size) => Generate { size, ..old },
            Change::Number(number) => Generate { number, ..old },
        });
    });
    let on_change = change.reform(Change::Recipe);
    let set_size = change.reform(Change::Size);
    let on_enter = Field::accepting(change.reform(Change::Number));
    // After a failure the same order stands, so it has to be started again.
    let again = (ordered.as_ref() == Some(&wanted)).then(|| made.control.start.clone());
    let order = again.unwrap_or_else(|| {
        let wanted = wanted.clone();
        Callback::from(move |_| ordered.set(Some(wanted.clone())))
    });
    let choice = |place: usize| Choice::numbered(place, recipes[place].label);
    let choices: Vec<_> = (0..recipes.len()).map(choice).collect();
    html! {
        <>
            <Select label="Generate a" value={chosen.to_string()} {choices} {on_change} />
            <div class="pair">
                { Field::number(recipe.size_label, wanted.size, 1..=recipe.max_size, set_size) }
                <Field label="Puzzle number" value={wanted.number} {on_enter} />
            </div>
            <div class="row">{ button("Generate", order) }</div>
            { alert(made.failure()) }
        </>
    }
}

fn usual(place: usize, number: String) -> Generate {
    let recipe = kinds::recipes()[place];
    Generate { maker: recipe.maker, size: recipe.usual_size, number }
}

//! The controls under a graph: for the whole of it, or for the node that is selected.

use qpuzzle_core::puzzles::TextError;
use qpuzzle_core::puzzles::graph::{Edge, Goal, Graph, MAX_COLOURS};
use qpuzzle_core::wording::numbers::count;
use yew::prelude::*;

use super::BLANK;
use super::change::Change;
use super::pen::Pen;
use crate::kinds::desk::Desk;
use crate::ui::{Choice, EntryError, Field, Select, button, icon_button, icons, maybe};

/// The list of goals reaches at least this many colours, and always a few more than the graph has.
const LISTED_COLOURS: u8 = 9;
const FURTHER_COLOURS: u8 = 4;

pub fn of_graph(graph: &Graph, pen: &Pen, desk: &Desk) -> Html {
    let colours = graph.colours().unwrap_or(0);
    let fewest = if colours == 1 { 1 } else { 2 };
    let most = colours.saturating_add(FURTHER_COLOURS).clamp(LISTED_COLOURS, MAX_COLOURS);
    let mut choices = Vec::new();
    for colours in fewest..=most {
        choices.push(Choice::numbered(colours.into(), &count(colours, "colour")));
    }
    choices.push(Choice::numbered(0, "Max-Cut"));
    let pen = pen.clone();
    let on_change = move |colours: String| {
        let colours = colours.parse().ok().filter(|&colours| colours > 0);
        pen.make(Change::Aim(colours.map_or(Goal::MaxCut, Goal::Colours)));
    };
    html! {
        <>
            <div class="goal"><Select label="Goal" value={colours.to_string()} {choices} {on_change} /></div>
            { button("New drawing", desk.on_begin.reform(|_| BLANK)) }
        </>
    }
}

pub fn of_node(graph: &Graph, node: usize, pen: &Pen) -> Html {
    let on_enter = Callback::from({
        let pen = pen.clone();
        move |name: String| {
            let name = name.trim();
            pen.try_to(Change::Rename { node, name: name.into() }, None).map_err(refused)?;
            pen.select("");
            Ok(())
        }
    });
    let remove = {
        let pen = pen.clone();
        move |_| pen.make(Change::Remove(node))
    };
    let weight = |(position, edge): (usize, &Edge)| {
        let is_weighed = graph.colours().is_none() && edge.ends.contains(&node);
        is_weighed.then(|| weight(graph, position, pen))
    };
    html! {
        <>
            <Field label="Name" value={graph.nodes()[node].name.clone()} {on_enter} />
            { maybe(graph.colours().map(|colours| given(graph, node, colours, pen))) }
            { icon_button("Remove the node", icons::BIN, Some(remove.into())) }
            { for graph.edges().iter().enumerate().filter_map(weight) }
        </>
    }
}

fn given(graph: &Graph, node: usize, colours: u8, pen: &Pen) -> Html {
    let value = graph.nodes()[node].given.map(|colour| colour.to_string()).unwrap_or_default();
    let choices: Vec<_> =
        (1..=colours).map(|it| Choice::numbered(it.into(), &it.to_string())).collect();
    let pen = pen.clone();
    let on_change =
        move |colour: String| pen.make(Change::Give { node, colour: colour.parse().ok() });
    html! { <Select label="Colour" blank="any" {value} {choices} {on_change} /> }
}

fn weight(graph: &Graph, edge: usize, pen: &Pen) -> Html {
    let Edge { ends, weight } = graph.edges()[edge];
    let [first, second] = ends.map(|end| &graph.nodes()[end].name);
    let pen = pen.clone();
    let on_enter = Callback::from(move |text: String| {
        let weight = text.trim().replace('−', "-").parse().map_err(|_| EntryError::NotANumber)?;
        pen.try_to(Change::Weigh { edge, weight }, None).map_err(refused)
    });
    html! { <Field label={format!("{first}-{second}")} value={weight.to_string()} {on_enter} /> }
}

fn refused(error: TextError) -> EntryError {
    EntryError::Refused(error.into())
}

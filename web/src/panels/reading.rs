//! How the text was read, and the choices that it leaves to the user.

use std::rc::Rc;

use qpuzzle_core::input::{Hints, ReadError};
use qpuzzle_core::puzzles::Missing;
use qpuzzle_core::puzzles::graph::MAX_COLOURS;
use qpuzzle_core::wording::numbers::grouped;
use yew::prelude::*;

use crate::lab::Lab;
use crate::notice::TextFault;
use crate::state::{Action, Order, Text};
use crate::ui::{Choice, Field, Select, button, checkbox, note};
use crate::worker::requests::Listing;

/// A number past the end of a long collection is refused once the end is reached.
const MAX_NUMBER: usize = 20_000_000;

/// The buttons that answer a question about the text.
pub fn answers(lab: &Lab, text: &Text) -> Option<Html> {
    let order = text.order.as_ref()?;
    let TextFault::Refused(question) = text.error.as_ref()? else { return None };
    let read_as = |label: &str, name: &str| {
        let hints = Hints { read_as: Some(name.into()), ..Hints::default() };
        let reread = rereading(lab, order, |order, hints| order.hints = hints);
        button(label, reread.reform(move |_| hints.clone()))
    };
    let controls = match question {
        ReadError::Ambiguous(formats) => html! {
            for format in formats { { read_as(&format!("Read as {}", format.title), &format.name) } }
        },
        ReadError::Lacks(Missing::Colours) => html! {
            <>{ colours(lab, order) }{ read_as("Find its heaviest cut", "maxcut") }</>
        },
        ReadError::Refused(_) | ReadError::Unknown(_) => return None,
    };
    Some(html! { <div class="stack answers small">{ controls }</div> })
}

/// What can be chosen about a text that has been read.
pub fn choices(lab: &Lab, text: &Text) -> Option<Html> {
    let order = text.order.as_ref()?;
    let listing = text.listing.as_ref()?;
    let Hints { read_as, maximise, .. } = &order.hints;
    let set_maximise = rereading(lab, order, |order, is_on| order.hints.maximise = is_on);
    let ask_again = rereading(lab, order, |order, _| order.hints = Hints::default());
    Some(html! {
        <>
            { note(&listing.account) }
            if listing.can_maximise || *maximise { { checkbox("Maximise", *maximise, set_maximise) } }
            if order.hints.colours.is_some() { { colours(lab, order) } }
            if read_as.is_some() || order.hints.colours.is_some() {
                <div class="row small">{ button("Read it another way", ask_again) }</div>
            }
        </>
    })
}

/// The puzzles of a text that holds several.
pub fn list(lab: &Lab, text: &Text) -> Option<Html> {
    let order = text.order.as_ref()?;
    let listing = text.listing.as_ref().filter(|listing| !listing.summaries.is_empty());
    let Listing { place, first, summaries, total, .. } = listing?;
    let label =
        format!("The text holds {} puzzles. Choose one", total.map_or("many".into(), grouped));
    let choice = |(place, summary): (usize, &String)| Choice::numbered(place, summary);
    let choices: Vec<_> = (*first..).zip(summaries).map(choice).collect();
    let pick = rereading(lab, order, |order, place| order.place = place);
    let on_change = pick.reform(|place: String| place.parse().unwrap_or(0));
    let numbers = 1..=total.unwrap_or(MAX_NUMBER);
    Some(html! {
        <>
            <Select {label} value={place.to_string()} {choices} {on_change} />
            if *total != Some(summaries.len()) {
                { Field::number("Or go to number", place + 1, numbers, pick.reform(|number| number - 1)) }
            }
        </>
    })
}

fn colours(lab: &Lab, order: &Rc<Order>) -> Html {
    let choice = |count: u8| Choice::numbered(count.into(), &format!("{count} colours"));
    let choices: Vec<_> = (2..=MAX_COLOURS).map(choice).collect();
    let value = order.hints.colours.map(|count| count.to_string()).unwrap_or_default();
    let blank = value.is_empty().then_some("Choose…");
    let on_change =
        rereading(lab, order, |order, count: String| order.hints.colours = count.parse().ok());
    html! { <Select label="Colour it with" {value} {blank} {choices} {on_change} /> }
}

/// Has the text read again, with a change to its order.
fn rereading<T: 'static>(lab: &Lab, order: &Rc<Order>, change: fn(&mut Order, T)) -> Callback<T> {
    let order = order.clone();
    lab.dispatch.reform(move |value| {
        let mut changed = Order::clone(&order);
        change(&mut changed, value);
        Action::Reread(changed)
    })
}

//! A control for any parameter, made from its declaration.

use qpuzzle_core::solve::Offered;
use qpuzzle_core::solve::parameter::{Declaration, Form};
use yew::prelude::*;

use crate::lab::Lab;
use crate::state::Action;
use crate::ui::{Choice, EntryError, Field, Select, checkbox, slider};

/// Nothing, unless the parameter has an effect on the lab's run.
pub fn control_for(lab: &Lab, parameter: &Declaration) -> Html {
    lab.setup.offer_of(parameter).map(|offered| control(lab, offered)).unwrap_or_default()
}

/// A number with stops gets a slider.
pub fn control(lab: &Lab, offered: &Offered) -> Html {
    let Declaration { label, stops, .. } = *offered.declaration;
    let Some(last) = stops.len().checked_sub(1) else { return exact_control(lab, offered) };
    let number: f64 = offered.value.parse().unwrap_or(0.0);
    let at = stops.iter().position(|&stop| stop >= number).unwrap_or(last);
    let on_move = choosing(lab, offered).reform(move |at: u32| stops[at as usize].to_string());
    slider(label, offered.value.clone(), at as u32, last as u32, on_move)
}

/// A number is typed, so that it can have any value.
pub fn exact_control(lab: &Lab, offered: &Offered) -> Html {
    let label = offered.declaration.label;
    let value = offered.value.clone();
    match offered.declaration.form {
        Form::Switch => {
            let on_change = choosing(lab, offered).reform(|is_on: bool| is_on.to_string());
            checkbox(label, value == "true", on_change)
        }
        Form::Whole { .. } | Form::Number { .. } | Form::Numbers { .. } | Form::Text { .. } => {
            let on_enter = entering(lab, offered);
            html! { <Field {label} {value} placeholder="automatic" {on_enter} /> }
        }
        Form::OneOf { .. } => {
            let alternatives = offered.alternatives.iter();
            let choices: Vec<_> = alternatives.map(|it| Choice::new(it.key, it.label)).collect();
            let blank = value.is_empty().then_some("Automatic");
            let on_change = choosing(lab, offered);
            html! { <Select {label} {value} {blank} {choices} {on_change} /> }
        }
    }
}

/// A field for the values that lie between a slider's stops, if it has any.
pub fn typed_twin(lab: &Lab, offered: &Offered) -> Html {
    let Declaration { label, stops, form, .. } = offered.declaration;
    if stops.is_empty() || !matches!(form, Form::Number { .. }) {
        return Html::default();
    }
    let label = format!("{label}, as a number");
    let value = offered.value.clone();
    html! { <Field {label} {value} placeholder="automatic" on_enter={entering(lab, offered)} /> }
}

/// Sets the parameter to a value that is spelled as on the command line.
fn entering(lab: &Lab, offered: &Offered) -> Callback<String, Result<(), EntryError>> {
    let parameter = offered.declaration;
    let dispatch = lab.dispatch.clone();
    Callback::from(move |text: String| {
        let setting = parameter.parse(&text).map_err(|bad| EntryError::Refused(bad.into()))?;
        dispatch.emit(Action::Set(vec![setting]));
        Ok(())
    })
}

/// The same, for a control that has only good values.
pub fn choosing(lab: &Lab, offered: &Offered) -> Callback<String> {
    let enter = entering(lab, offered);
    Callback::from(move |text| drop(enter.emit(text)))
}

//! A control for any setting of the run, built from the core's table.

use qpuzzle_core::{Setting, SettingInfo};
use yew::prelude::*;

use crate::lab::use_lab;
use crate::state::Action;
use crate::ui::{Choice, EntryError, Field, Select, checkbox, slider};

#[derive(Properties, PartialEq)]
pub struct ControlProps {
    pub setting: &'static str,
    pub label: &'static str,
    /// The values of a slider; without any, the control follows the setting's type.
    #[prop_or_default]
    pub stops: &'static [f64],
    /// The options that do not apply here.
    #[prop_or_default]
    pub except: &'static [&'static str],
}

pub fn control(setting: &'static str, label: &'static str) -> Html {
    html! { <Control key={setting} {setting} {label} /> }
}

pub fn sliding(setting: &'static str, label: &'static str, stops: &'static [f64]) -> Html {
    html! { <Control key={setting} {setting} {label} {stops} /> }
}

#[component]
pub fn Control(&ControlProps { setting, label, stops, except }: &ControlProps) -> Html {
    let lab = use_lab();
    let Some(info) = SettingInfo::of(setting) else { return Html::default() };
    let value = lab
        .run
        .resolved()
        .list()
        .iter()
        .map(Setting::spelled)
        .find(|(key, _)| *key == setting)
        .unwrap_or_default()
        .1;
    let on_enter = Callback::from(move |text: String| {
        Setting::parse(setting, &text)
            .map(|change| lab.dispatch.emit(Action::Set(vec![change])))
            .map_err(EntryError::Refused)
    });
    let set = Callback::from({
        let on_enter = on_enter.clone();
        move |text| drop(on_enter.emit(text))
    });
    if info.is_switch {
        checkbox(label, value == "true", set.reform(|on: bool| on.to_string()))
    } else if !stops.is_empty() {
        let number: f64 = value.parse().unwrap_or(0.0);
        let position = stops.iter().position(|&stop| stop >= number).unwrap_or(stops.len() - 1);
        let on_move = set.reform(move |position: u32| stops[position as usize].to_string());
        slider(label, value, position as u32, stops.len() as u32 - 1, on_move)
    } else if info.options.is_empty() {
        html! { <Field {label} {value} placeholder="automatic" {on_enter} /> }
    } else {
        let offered = info.options.iter().filter(|(key, _)| !except.contains(key) || *key == value);
        let choices: Vec<_> = offered.map(|(key, label)| Choice::new(key, label)).collect();
        html! { <Select {label} {value} {choices} on_change={set} /> }
    }
}

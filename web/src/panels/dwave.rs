//! The token, the machine and the caps for a run on D-Wave.

use std::rc::Rc;

use gloo::utils::window;
use qpuzzle_core::hardware::{Allowance, Listing, REGIONS};
use qpuzzle_core::settings::solver;
use qpuzzle_core::solve::methods::virtual_qpu;
use qpuzzle_core::solve::{Engine, Machine};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::failure::Failure;
use crate::lab::use_lab;
use crate::remote::{Account, AccountChange, Call, is_proxy_there};
use crate::ui::{Choice, EntryError, Field, Select, alert, button, fold, note, typed_text};
use crate::worker::Message;

const SMALL_PRINT: &str = "The token stays in this tab’s memory. It comes from the Leap dashboard \
    of a paid or LaunchPad plan; free accounts get none. qpuzzle has been tested against a \
    stand-in only, not the live service, and a real chip may need smaller sub-problems.";

type Listed = Result<Rc<Vec<Listing>>, Failure>;

#[derive(Properties, PartialEq)]
pub struct DwavePanelProps {
    pub account: UseReducerHandle<Account>,
}

#[component]
pub fn DwavePanel(DwavePanelProps { account }: &DwavePanelProps) -> Html {
    let lab = use_lab();
    let (listed, list) = use_machines(account);
    let dispatcher = account.dispatcher();
    let change = Callback::from(move |change| dispatcher.dispatch(change));
    let look_for_proxy = {
        let proxy = account.proxy.clone();
        let change = change.clone();
        Callback::from(move |()| spawn_local(probe(proxy.clone(), change.clone())))
    };
    use_effect_with(account.proxy.clone(), {
        let look_for_proxy = look_for_proxy.clone();
        move |_| look_for_proxy.emit(())
    });
    let is_hybrid = matches!(lab.setup.method.engine, Engine::Remote(Machine::Hybrid));
    use_effect_with(is_hybrid, {
        let change = change.clone();
        move |_| change.emit(AccountChange::Machine(None))
    });

    let lacks_proxy = account.has_proxy == Some(false);
    // The field is filled once. Writing back what was typed could wipe out the keys that came since.
    let token_field = use_node_ref();
    use_effect_with(token_field.clone(), {
        let token = account.token.clone();
        move |field| drop(field.cast::<HtmlInputElement>().inspect(|field| field.set_value(&token)))
    });
    let oninput = change.reform(|event: InputEvent| AccountChange::Token(typed_text(&event)));
    let go_virtual = lab.setter(|_| vec![solver(&virtual_qpu::METHOD)]);
    let machines = match &listed {
        Some(Ok(listings)) => machine_choice(account, listings, is_hybrid, &change),
        Some(Err(failure)) => alert(Some(failure)),
        None => Html::default(),
    };
    html! {
        <div class="account">
            if lacks_proxy { { no_proxy_warning() } }
            <div class="stack">
                <label class="field">
                    <span>{ "D-Wave token" }</span>
                    <input ref={token_field} type="password" autocomplete="off" {oninput} />
                </label>
                <div class="row small">
                    { button("List machines", list) }
                    { button("Use the virtual chip", go_virtual) }
                    if lacks_proxy { { button("Look for the proxy again", look_for_proxy.reform(|_| ())) } }
                </div>
                { machines }
            </div>
            <div class="stack">
                { caps(&account.allowance, &change) }
                { fold("Region and proxy", route(account, &change)) }
            </div>
            { note(SMALL_PRINT) }
        </div>
    }
}

async fn probe(proxy: String, change: Callback<AccountChange>) {
    let is_there = is_proxy_there(&proxy).await;
    change.emit(AccountChange::Probed { proxy, is_there });
}

/// The account's machines, and the button's way to ask for them.
#[hook]
fn use_machines(account: &Account) -> (Option<Listed>, Callback<MouseEvent>) {
    let listed = use_state(|| None::<Listed>);
    let call = use_mut_ref(|| None::<Call>);
    let set_listed = listed.setter();
    let hear = Callback::from(move |message| match message {
        Message::Reply(listings) => set_listed.set(Some(Ok(listings))),
        Message::Failed(failure) => set_listed.set(Some(Err(failure))),
        Message::Progress(_) | Message::Http(_) | Message::Done => {}
    });
    let account = account.clone();
    let list = move |_| {
        let started = Call::list_machines(&account, hear.clone());
        call.replace(started.map_err(|failure| hear.emit(Message::Failed(failure))).ok());
    };
    ((*listed).clone(), list.into())
}

fn no_proxy_warning() -> Html {
    let origin = window().location().origin().unwrap_or_default();
    html! {
        <p class="warning">
            { "No proxy answers behind this page, and browsers cannot reach D-Wave without one." }
            { " Run " }
            <code>{ format!("qpuzzle serve --allow-origin {origin}") }</code>
            { " and enter its address under “Region and proxy”." }
        </p>
    }
}

fn machine_choice(
    account: &Account,
    listings: &[Listing],
    is_hybrid: bool,
    change: &Callback<AccountChange>,
) -> Html {
    let choice = |Listing { name, topology, .. }: &Listing| match topology {
        Some(topology) => Choice::new(name, &format!("{name} ({})", topology.name())),
        None => Choice::new(name, name),
    };
    let suitable = listings.iter().filter(|listing| listing.topology.is_none() == is_hybrid);
    let choices: Vec<_> = suitable.map(choice).collect();
    let value = account.allowance.solver.clone().unwrap_or_default();
    let on_change =
        change.reform(|name: String| AccountChange::Machine((!name.is_empty()).then_some(name)));
    html! { <Select label="Machine" {value} blank="The best on offer" {choices} {on_change} /> }
}

fn caps(allowance: &Allowance, change: &Callback<AccountChange>) -> Html {
    let field =
        |label: &'static str, value: String, with: fn(Allowance, &str) -> Option<Allowance>| {
            let allowance = allowance.clone();
            let change = change.clone();
            let on_enter = move |text: String| {
                let capped = with(allowance.clone(), text.trim()).ok_or(EntryError::NotANumber)?;
                capped.check().map_err(|refusal| EntryError::Refused(refusal.into()))?;
                change.emit(AccountChange::Allowance(capped));
                Ok(())
            };
            html! { <Field {label} {value} {on_enter} /> }
        };
    let jobs = field("Most jobs", allowance.max_jobs.to_string(), |old, text| {
        Some(Allowance { max_jobs: text.parse().ok()?, ..old })
    });
    let seconds = field("Most QPU seconds", allowance.max_qpu_seconds.to_string(), |old, text| {
        Some(Allowance { max_qpu_seconds: text.parse().ok()?, ..old })
    });
    html! { <div class="pair">{ jobs }{ seconds }</div> }
}

fn route(account: &Account, change: &Callback<AccountChange>) -> Html {
    html! {
        <>
            <Select
                label="Region"
                value={account.region.clone()}
                choices={REGIONS.map(|region| Choice::new(region, region)).to_vec()}
                on_change={change.reform(AccountChange::Region)}
            />
            <Field
                label="Proxy address"
                value={account.proxy.clone()}
                placeholder="this page’s own"
                on_enter={Field::accepting(change.reform(AccountChange::Proxy))}
            />
        </>
    }
}

//! The token, the machine and the caps for a run on D-Wave.

use qpuzzle_core::hardware::{Allowance, Listing, REGIONS};
use qpuzzle_core::{Error, Setting, Solver};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::use_lab;
use crate::remote::{Account, Call};
use crate::ui::{Field, Select, alert, button, fold};
use crate::worker::Message;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub account: UseStateHandle<Account>,
}

#[component]
pub fn DwavePanel(Props { account }: &Props) -> Html {
    let lab = use_lab();
    let (listed, call) =
        (use_state(|| None::<Result<Vec<Listing>, Error>>), use_mut_ref(|| None::<Call>));
    let latest = use_mut_ref(Account::default);
    latest.replace((**account).clone());
    let change = Callback::from({
        let set = account.setter();
        move |change: Box<dyn FnOnce(&mut Account)>| {
            let mut changed = latest.borrow().clone();
            change(&mut changed);
            set.set(changed);
        }
    });
    use_effect_with(account.proxy.clone(), {
        let (account, change) = ((**account).clone(), change.clone());
        move |_| {
            spawn_local(async move {
                let found = account.finds_proxy().await;
                change.emit(Box::new(move |now| {
                    now.has_proxy =
                        if now.proxy == account.proxy { Some(found) } else { now.has_proxy }
                }));
            });
        }
    });
    let is_hybrid = lab.run.solver() == Solver::DwaveHybrid;
    use_effect_with((is_hybrid, account.region.clone()), {
        let change = change.clone();
        move |_| change.emit(Box::new(|now| now.allowance.solver = None))
    });

    let list = {
        let (account, listed) = ((**account).clone(), listed.setter());
        move |_| {
            let heard = listed.clone();
            let listener = Callback::from(move |message| match message {
                Message::Listings(listings) => heard.set(Some(Ok(listings))),
                Message::End(Some(error)) => heard.set(Some(Err(error))),
                _ => {}
            });
            call.replace(
                account.list_solvers(listener).map_err(|error| listed.set(Some(Err(error)))).ok(),
            );
        }
    };
    let listings =
        listed.iter().flatten().flatten().filter(|listing| listing.topology.is_none() == is_hybrid);
    let machine = |listing: &Listing| {
        let graph =
            listing.topology.map(|topology| format!(" ({})", topology.name())).unwrap_or_default();
        [String::new(), listing.name.clone(), format!("{}{graph}", listing.name)]
    };
    let machines: Vec<_> = [["", "", "The best on offer"].map(String::from)]
        .into_iter()
        .chain(listings.map(machine))
        .collect();
    let edit = |write: fn(&mut Account, String)| {
        change.reform(move |text: String| {
            Box::new(move |now: &mut Account| write(now, text)) as Box<dyn FnOnce(&mut Account)>
        })
    };
    let cap = |write: fn(&mut Allowance, &str) -> Option<()>| {
        let (change, allowance) = (change.clone(), account.allowance.clone());
        Callback::from(move |text: String| {
            let mut allowance = allowance.clone();
            write(&mut allowance, text.trim()).ok_or("Enter a number.")?;
            allowance.check().map_err(|error| error.to_string())?;
            change.emit(Box::new(|now| now.allowance = allowance));
            Ok(())
        })
    };
    let set_proxy = edit(|now, proxy| now.proxy = proxy);
    html! {
        <div class="card account">
            if account.has_proxy == Some(false) {
                <p class="warning">
                    { "No proxy answers behind this page, and browsers cannot reach D-Wave without one. Run " }
                    <code>{ format!("qpuzzle serve --allow-origin {}", gloo::utils::window().location().origin().unwrap_or_default()) }</code>
                    { " and enter its address under “Region and proxy”." }
                </p>
            }
            <div class="stack">
                <label class="field">
                    <span>{ "D-Wave token" }</span>
                    <input type="password" autocomplete="off" value={account.token.clone()}
                        oninput={edit(|now, token| now.token = token).reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value())} />
                </label>
                <div class="row small">
                    { button("List machines", list.into()) }
                    { button("Use the virtual chip", lab.setter(|_| vec![Setting::Solver(Some(Solver::VirtualQpu))])) }
                </div>
                { alert(listed.as_ref().and_then(|listed| listed.as_ref().err())) }
                if matches!(*listed, Some(Ok(_))) {
                    <Select label="Machine" value={account.allowance.solver.clone().unwrap_or_default()} options={machines}
                        on_change={edit(|now, name| now.allowance.solver = Some(name).filter(|name| !name.is_empty()))} />
                }
            </div>
            <div class="stack">
                <div class="pair">
                    <Field label="Most jobs" value={account.allowance.max_jobs.to_string()} on_enter={cap(|caps, text| text.parse().map(|jobs| caps.max_jobs = jobs).ok())} />
                    <Field label="Most QPU seconds" value={account.allowance.max_qpu_seconds.to_string()} on_enter={cap(|caps, text| text.parse().map(|time| caps.max_qpu_seconds = time).ok())} />
                </div>
                { fold("Region and proxy", html! {
                    <>
                        <Select label="Region" value={account.region.clone()} options={REGIONS.map(|region| ["", region, region].map(String::from)).to_vec()} on_change={edit(|now, region| now.region = region)} />
                        <Field label="Proxy address" value={account.proxy.clone()} placeholder="this page’s own" on_enter={move |text| { set_proxy.emit(text); Ok(()) }} />
                    </>
                }) }
            </div>
            <p class="note">{ "The token stays in this tab’s memory. It comes from the Leap dashboard of a paid or LaunchPad plan; free accounts get none. qpuzzle has been tested against a stand-in only, not the live service, and a real chip may need smaller sub-problems." }</p>
        </div>
    }
}

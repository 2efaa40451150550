//! Controls that say more than a declaration can. Each belongs to a parameter, not to a method,
//! and shows wherever that parameter is offered.

use qpuzzle_core::Run;
use qpuzzle_core::solve::Offered;
use qpuzzle_core::solve::amplify::{GATE_NOISE, ITERATIONS, ORACLE, SKIP_RULE};
use qpuzzle_core::solve::methods::qaoa::{BETAS, GAMMAS};
use qpuzzle_core::solve::report::grover::{GroverReport, Wiring};
use qpuzzle_core::wording::numbers::grouped;
use qpuzzle_core::wording::papers;
use yew::prelude::*;

use super::control::{choosing, control};
use crate::lab::Lab;
use crate::ui::{Choice, Select, button, checkbox, maybe, note, slider};

const FAULT_LIMITS: &str = "These simulate the faulty circuit itself. Dirty scratch qubits and \
    readout error work up to 20 qubits in all, gate noise up to 15.";
/// The slider of iterations goes no further, unless a larger number has been typed.
const MAX_SLID_ITERATIONS: u32 = 2_000_000;

pub struct Tailor<'a> {
    pub lab: &'a Lab,
    pub report: Option<&'a GroverReport>,
}

impl Tailor<'_> {
    /// What replaces a parameter's usual control, if anything does.
    pub fn control(&self, offered: &Offered) -> Option<Html> {
        let parameter = offered.declaration;
        if *parameter == SKIP_RULE.declaration {
            Some(self.rule_choice(offered))
        } else if *parameter == ORACLE.declaration {
            Some(self.wiring_choice(offered))
        } else {
            None
        }
    }

    /// What goes above the main controls.
    pub fn leading(&self) -> Html {
        html! { <>{ self.iterations_slider() }{ maybe(self.given_angles()) }</> }
    }

    /// The ways to break a circuit, around the controls that are declared as such.
    pub fn faults(&self, declared: Html) -> Html {
        html! {
            <>
                { self.overshoot_switch() }
                { declared }
                if self.lab.setup.offers(&GATE_NOISE.declaration) { { note(FAULT_LIMITS) } }
            </>
        }
    }

    /// The first peak, if the user may choose the iterations.
    fn peak(&self) -> Option<u32> {
        self.lab.setup.offer_of(&ITERATIONS.declaration)?;
        Some(self.report?.recommended())
    }

    fn iterations_slider(&self) -> Option<Html> {
        let peak = self.peak()?;
        let k = self.lab.run.get(&ITERATIONS).unwrap_or(peak);
        let remark = if k == peak { ", the first peak" } else { "" };
        let last = GroverReport::curve_end(peak).min(MAX_SLID_ITERATIONS).max(k);
        let set = self.lab.setter(move |k| vec![ITERATIONS.to((k != peak).then_some(k))]);
        Some(slider("Iterations", format!("k = {}{remark}", grouped(k)), k, last, set))
    }

    fn overshoot_switch(&self) -> Option<Html> {
        let peak = self.peak()?;
        let is_on = self.lab.run.get(&ITERATIONS).is_some_and(|k| k > peak);
        let too_many = (2 * peak).max(1);
        let set =
            self.lab.setter(move |is_on: bool| vec![ITERATIONS.to(is_on.then_some(too_many))]);
        Some(checkbox("Too many iterations", is_on, set))
    }

    /// Where the paper's circuits do not fit and the user has written none, only two wirings are left.
    fn wiring_choice(&self, offered: &Offered) -> Html {
        let wiring = |is_on| if is_on { Wiring::NoUncompute } else { Wiring::Compiled };
        let set = self.lab.setter(move |is_on| vec![ORACLE.to(wiring(is_on))]);
        let is_on = self.lab.run.get(&ORACLE) == Wiring::NoUncompute;
        let is_papers = |id| id == Wiring::Paper as u16 || id == Wiring::PaperRepaired as u16;
        let has_own = offered.alternatives.iter().any(|it| it.id == Wiring::Yours as u16);
        let fits_paper = offered.alternatives.iter().any(|it| is_papers(it.id));
        if fits_paper {
            html! { <>{ note(papers::SUDOKU) }{ control(self.lab, offered) }</> }
        } else if has_own {
            control(self.lab, offered)
        } else {
            checkbox(Wiring::NoUncompute.label(), is_on, set)
        }
    }

    fn rule_choice(&self, offered: &Offered) -> Html {
        let checks = self.report.map_or(&[][..], |report| &report.oracle.checks);
        let choices: Vec<_> = (1..)
            .zip(checks)
            .map(|(number, check)| Choice::numbered(number, &format!("{number}. {}", check.name)))
            .collect();
        let is_harmless = self.lab.run.get(&SKIP_RULE).is_some()
            && self.report.is_some_and(|report| report.marked == report.solutions);
        let elsewhere = is_harmless.then(|| Run::preset("4x4-2")).flatten();
        let open = elsewhere.map(|run| self.lab.opener(run.with([SKIP_RULE.to(Some(1))])));
        html! {
            <>
                <Select
                    label={offered.declaration.label}
                    value={offered.value.clone()}
                    blank="None"
                    {choices}
                    on_change={choosing(self.lab, offered)}
                />
                if let Some(open) = open {
                    <div class="row">{ button("Show a puzzle where a rule matters", open) }</div>
                }
            </>
        }
    }

    fn given_angles(&self) -> Option<Html> {
        let Lab { run, setup, .. } = self.lab;
        let are_given = !(run.get(&GAMMAS).is_empty() && run.get(&BETAS).is_empty());
        let optimise = self.lab.setter(|_| vec![GAMMAS.unset(), BETAS.unset()]);
        (are_given && setup.offers(&GAMMAS.declaration)).then(|| {
            html! {
                <div class="row">
                    <span class="note">{ "The angles are set by hand." }</span>
                    { button("Optimise them", optimise) }
                </div>
            }
        })
    }
}

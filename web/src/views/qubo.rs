//! The QUBO itself: its matrix, the reason for each entry, its weights and its variables.

use qpuzzle_core::Run;
use qpuzzle_core::solve::model::{Charge, Entry, MODEL, Overview, WEIGHT_A, WEIGHT_B};
use qpuzzle_core::wording::blackboard::Blackboard;
use qpuzzle_core::wording::numbers::{energy, grouped, signed};
use qpuzzle_core::wording::{self, Line};
use qpuzzle_figures::Caption;
use yew::prelude::*;

use super::latest::use_latest;
use super::matrix::Matrix;
use crate::kinds;
use crate::lab::{Lab, use_lab};
use crate::panels::control_for;
use crate::stage::Stage;
use crate::ui::{Field, checkbox, facts, note};
use crate::worker::requests::{DescribeModel, ReadEntry};
use crate::worker::{errand_controls, use_request};

const ISING_FORMULA: &str = "H = constant + Σ h·s + Σ J·s·s, with spins s = 2q − 1";
const HEADLINE: &str = "The problem as a matrix of prices, called a QUBO";
const OF_BITS: &str = "Each row and column is one choice, a bit q. An entry is what making both \
    choices adds to the energy: blue raises it, and orange lowers it. Point at one to see why.";
const OF_SPINS: &str = "Each row and column is one choice, as a spin of +1 or −1. The diagonal holds \
    the fields h, and the rest the couplings J: blue ones are positive, and orange ones negative.";
const HELPERS: &str =
    "A QUBO multiplies two bits at most, so some rules need extra bits, the helpers h.";

#[component]
pub fn QuboView() -> Html {
    let lab = use_lab();
    // No other setting changes the model.
    let run = Run::new(lab.run.puzzle.clone()).with([
        MODEL.to(lab.setup.settled.get(&MODEL)),
        WEIGHT_A.to(lab.run.get(&WEIGHT_A)),
        WEIGHT_B.to(lab.run.get(&WEIGHT_B)),
    ]);
    let is_ising = use_state(|| false);
    let chosen = use_state_eq(|| None::<[usize; 2]>);
    let pointed = use_state_eq(|| None::<[usize; 2]>);
    let described = use_request(Some(DescribeModel(run.clone())));
    let overview = use_latest(described.first(), &run);
    let size = overview.as_ref().map_or(0, |overview| overview.legend.count());
    let is_inside = |at: &[usize; 2]| at[0].max(at[1]) < size;
    // Each pair stands once, above the diagonal. The fields keep the order in which it was typed.
    let shown = chosen.filter(is_inside).map(|[a, b]| [a.min(b), a.max(b)]);
    let [row, column] = pointed.or(*chosen).filter(is_inside).unwrap_or_default();
    let at = pointed.filter(is_inside).or(shown);
    let entry = use_request(at.map(|at| ReadEntry { run: run.clone(), at }));
    let entry = use_latest(entry.first(), &run).filter(|_| at.is_some());
    let part = overview.as_ref().zip(at).map(|(overview, [row, column])| {
        let both = [row as u32, column as u32];
        overview.legend.filling(if row == column { &both[..1] } else { &both })
    });
    use_effect_with((part.unwrap_or_default(), lab.run.clone(), lab.is_outdated()), {
        let show = lab.selector(|part, selection| selection.part = part);
        move |(part, ..)| show.emit(part.clone())
    });
    let Some(overview) = overview.filter(|_| size > 0) else {
        let sentence =
            if described.first().is_some() { "This model has no variables." } else { OF_BITS };
        let controls = errand_controls(&described.control, "", None);
        let picture = html! { <div class="blank-stage stack">{ controls }</div> };
        return html! { <Stage caption={Caption::new(HEADLINE, sentence)} {picture} /> };
    };

    let caption = match &entry {
        Some(entry) => explained(&lab, &overview, entry, *is_ising),
        None => Caption::new(HEADLINE, if *is_ising { OF_SPINS } else { OF_BITS }),
    };
    // Choosing an entry again lets go of it, and gives the puzzle back to the run.
    let on_choose = Callback::from({
        let chosen = chosen.setter();
        let pointed = pointed.setter();
        move |at: [usize; 2]| {
            pointed.set(None);
            chosen.set(Some(at).filter(|&at| Some(at) != shown));
        }
    });
    let choose = Callback::from(move |at: [usize; 2]| chosen.set(Some(at)));
    let formula = if *is_ising { ISING_FORMULA } else { run.puzzle.problem().energy_formula() };
    let seals =
        (overview.charged_pairs > 0 && !*is_ising).then_some(" + B · Σ sealing pairs q · q");
    let page = html! {
        <>
            <p class="formula">{ formula }{ seals }</p>
            if entry.is_none() { { penalties(&run, &overview) } }
            { facts(entry.as_deref().map_or_else(|| totals(&overview, *is_ising), wording::model::entry)) }
            <div class="pair">
                { Field::number("Row", row, 0..=size - 1, choose.reform(move |row| [row, column])) }
                { Field::number("Column", column, 0..=size - 1, choose.reform(move |column| [row, column])) }
            </div>
            { control_for(&lab, &WEIGHT_A.declaration) }
            { control_for(&lab, &WEIGHT_B.declaration) }
            <div class="stack">{ kinds::of(&run.puzzle).variables(&overview.legend) }</div>
        </>
    };
    let set_ising = is_ising.setter();
    let on_point = move |at| pointed.set(at);
    html! {
        <Matrix {run} {size} is_ising={*is_ising} chosen={shown} {on_choose} {on_point} {caption} {page}>
            { checkbox("Ising form", *is_ising, (move |is_on| set_ising.set(is_on)).into()) }
        </Matrix>
    }
}

fn explained(lab: &Lab, overview: &Overview, entry: &Entry, is_ising: bool) -> Caption {
    let [row, column] = entry.at;
    let meaning =
        |bit| format!("q{bit} is {}", overview.legend.describe(lab.run.puzzle.problem(), bit));
    let (headline, choices) = match row == column {
        true => (format!("The entry of q{row} alone"), meaning(row)),
        false => (
            format!("The entry of q{row} and q{column}"),
            format!("{}, and {}", meaning(row), meaning(column)),
        ),
    };
    let in_spins = is_ising.then(|| format!(" In spins, that is {}.", signed(entry.ising, 8)));
    let reason = wording::model::reason(entry);
    Caption::new(headline, format!("{choices}. {reason}{}", in_spins.unwrap_or_default()))
}

/// What each rule that is multiplied out adds to the energy.
fn penalties(run: &Run, overview: &Overview) -> Option<Html> {
    let board = Blackboard { problem: run.puzzle.problem(), legend: &overview.legend };
    let rest = overview.charged_rules - overview.charges.len();
    let penalty = |charge: &Charge| {
        html! {
            <div>
                <dt>{ &charge.rule }</dt>
                <dd class="formula">{ board.penalty(charge) }</dd>
                <dd class="note">{ board.helpers(charge).join(" ") }</dd>
            </div>
        }
    };
    (!overview.charges.is_empty()).then(|| {
        html! {
            <>
                <h3>{ "Each rule’s penalty" }</h3>
                { (overview.legend.helpers() > 0).then(|| note(HELPERS)) }
                <dl class="penalties">{ for overview.charges.iter().map(penalty) }</dl>
                { (rest > 0).then(|| note(&format!("There are {} more.", grouped(rest)))) }
            </>
        }
    })
}

fn totals(overview: &Overview, is_ising: bool) -> Vec<Line> {
    let constant = if is_ising { overview.ising_constant } else { overview.constant };
    let mut lines = vec![
        Line::new("Variables", grouped(overview.legend.count())),
        Line::new("Couplers", grouped(overview.couplers)),
        Line::new("Constant", energy(constant)),
    ];
    if overview.dropped + overview.charged_pairs > 0 {
        lines.extend([
            Line::new("Placements dropped by the strong model", grouped(overview.dropped)),
            Line::new("Sealing pairs that it charges B for", grouped(overview.charged_pairs)),
        ]);
    }
    lines
}

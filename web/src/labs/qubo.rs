//! The QUBO itself: its formula, its weights, its matrix and its table of placements.

use std::rc::Rc;

use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::qubo::{Overview, Variables};
use qpuzzle_core::words::{energy, grouped, large};
use qpuzzle_core::{Run, Setting, Settings};
use qpuzzle_figures::{Table, picture};
use yew::prelude::*;

use super::matrix::Matrix;
use crate::app::use_lab;
use crate::panels::WEIGHTS;
use crate::ui::{Draw, Field, FigureView, checkbox, facts, sliding, table};
use crate::worker::{Message, Replies, Request, use_task};

/// The newest answer, or the one before it while the puzzle is the same and the next is on its way.
#[hook]
pub fn use_latest(replies: &Replies, run: &Run) -> Option<Rc<Message>> {
    let kept =
        use_memo((run.puzzle.clone(), run.settings.model), |_| std::cell::RefCell::new(None));
    replies.messages.first().inspect(|message| drop(kept.replace(Some(Rc::clone(message)))));
    kept.borrow().clone()
}

#[component]
pub fn QuboLab() -> Html {
    let lab = use_lab();
    let Settings { model, weight_a, weight_b, .. } = lab.run.settings;
    let run = Run::new(lab.run.puzzle.clone()).with([
        Setting::Model(model),
        Setting::WeightA(weight_a),
        Setting::WeightB(weight_b),
    ]);
    let (is_ising, chosen) = (use_state(|| false), use_state(|| [0_usize, 1]));
    let overview = use_task(Some(Request::Overview(run.clone())));
    let latest = use_latest(&overview, &run);
    let overview = if let Some(Message::Overview(overview)) = latest.as_deref() {
        Some(overview)
    } else {
        None
    };
    let size = overview.map_or(0, |overview| overview.variables.count());
    let at = chosen.map(|variable| variable.min(size.saturating_sub(1)));
    let entry = use_task(Some(Request::Entry(run.clone(), at)));
    let entry = use_latest(&entry, &run);
    let Some(overview) = overview else {
        return html! { <div class="card full"><p class="note">{ "Building the model…" }</p></div> };
    };

    let choose = Callback::from(move |at| chosen.set(at));
    let pair = Draw::new((std::sync::Arc::as_ptr(&overview.variables), at), {
        let (run, variables) = (lab.run.clone(), overview.variables.clone());
        let (mut both, title) = (
            at.map(|variable| variable as u32).to_vec(),
            format!("Entry (q{}, q{})", at[0], at[1]),
        );
        both.dedup();
        move |sheet| picture::choices(sheet, &title, &run.puzzle, &variables, &both)
    });
    let mut sources = Vec::new();
    if let Some(Message::Entry(entry)) = entry.as_deref() {
        sources.extend(
            entry.sources.iter().map(|(source, weight)| (source.as_str(), energy(*weight))),
        );
        sources.extend([
            ("QUBO weight", energy(entry.weight)),
            (
                if at[0] == at[1] { "Ising field h" } else { "Ising coupling J" },
                energy(entry.ising),
            ),
        ]);
    }
    let formula = match (*is_ising, lab.run.puzzle.as_tiling()) {
        (true, _) => "H = constant + Σ h·s + Σ J·s·s, with spins s = 2q − 1",
        (false, Some(_)) => "H = A · Σ pieces (copies − Σ q)² + B · Σ cells (1 − Σ q)²",
        (false, None) => {
            "H = A · Σ blanks (1 − Σ q)² + B · Σ digits in each row, column and box (1 − Σ q)²"
        }
    };
    let set_ising = is_ising.setter();
    html! {
        <>
            <div class="card full">
                <div class="row spread"><p class="formula">{ formula }</p>{ checkbox("Ising form", *is_ising, (move |on| set_ising.set(on)).into()) }</div>
                <div class="pair">{ sliding("weight-a", "Weight A", WEIGHTS) }{ sliding("weight-b", "Weight B", WEIGHTS) }</div>
            </div>
            if size > 0 {
                <Matrix {run} {size} {at} is_ising={*is_ising} on_choose={choose.clone()} />
                <FigureView class="half" draw={pair}>
                    <div class="pair">
                        { Field::number("Row", at[0], 0..=size - 1, choose.reform(move |row| [row, at[1]])) }
                        { Field::number("Column", at[1], 0..=size - 1, choose.reform(move |column| [at[0], column])) }
                    </div>
                    <div class="spoiler" aria-live="polite">{ facts(sources) }</div>
                </FigureView>
            }
            <div class="card half spoiler"><h3>{ "The model" }</h3>{ totals(overview, *is_ising) }</div>
            { placements(&overview.variables) }
        </>
    }
}

fn totals(overview: &Overview, is_ising: bool) -> Html {
    let constant = if is_ising { overview.ising_constant } else { overview.constant };
    let mut lines = vec![
        ("Variables", grouped(overview.variables.count())),
        ("Couplers", grouped(overview.couplers)),
        ("Constant", energy(constant)),
    ];
    if overview.dropped + overview.sealing_pairs > 0 {
        lines.extend([
            ("Placements dropped by the strong model", grouped(overview.dropped)),
            ("Sealing pairs that it charges B for", grouped(overview.sealing_pairs)),
        ]);
    }
    facts(lines)
}

/// The tiling paper's table, with its numbering and its count of combinations put right.
fn placements(variables: &Variables) -> Html {
    let Variables::Placements(tiling, all) = variables else { return Html::default() };
    let (mut first, mut combinations) = (0, 1.0);
    let row = |same: &[Placement]| {
        let (piece, count) = (same[0].piece, same.len());
        combinations *= (0..tiling.copies_left()[piece])
            .map(|i| (count as f64 - f64::from(i)) / f64::from(i + 1))
            .product::<f64>();
        first += count;
        vec![
            tiling.pieces[piece].name.clone(),
            grouped(count),
            format!("q{} to q{}", first - count, first - 1),
        ]
    };
    let rows = Table::new(
        &["Piece", "Placements", "Variables"],
        all.chunk_by(|a, b| a.piece == b.piece).map(row),
    );
    html! {
        <div class="card half spoiler">
            <h3>{ "Placements" }</h3>
            { table("Placements", &rows) }
            if combinations.is_finite() { <p class="note">{ format!("Choosing the right number of each gives {} combinations.", large(combinations)) }</p> }
        </div>
    }
}

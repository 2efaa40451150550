//! The views of a state that evolves under a QUBO's energy.

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::dynamics::{Gap, Levels};
use qpuzzle_core::solve::report::Likelihood;
use qpuzzle_core::solve::report::dynamics::{DynamicsReport, Evolution, Likely};
use qpuzzle_core::sweep::ANNEAL_TIMES;
use qpuzzle_core::wording::numbers::{count, energy, mean_energy, percent, significant};

use crate::exhibit::{self, Exhibit, Reading};
use crate::figure::{Figure, Sheet};
use crate::kinds::drawing_of;
use crate::node::Node;
use crate::picture::{self, Gallery};
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

pub(crate) const CHANCE: &str = "Chance of a solution";

/// Probability flowing into the solutions, along the anneal or layer by layer.
pub(crate) fn flow(sheet: Sheet, report: &DynamicsReport, step: u32, known_until: u32) -> Figure {
    let known =
        &report.moments[..report.moments.len().min((known_until as usize).saturating_add(1))];
    let now = report.moment(step);
    let points: Vec<[f64; 2]> = report.moments.iter().map(|m| [m.position, m.success]).collect();
    let (x, name) = match report.evolution {
        Evolution::Anneal { .. } => (Axis::linear("Progress s = t / T", [0.0, 1.0]), "s"),
        Evolution::Qaoa(_) => {
            (Axis::whole("Layers applied", [0.0, report.last().position]), "layers")
        }
    };
    let mut plot = Plot::new(sheet, x, Axis::percent(CHANCE, top_for(&points)), &[]);
    plot.line("curve accent", points[..known.len()].iter().copied());
    plot.dot("marker", [now.position, now.success], 5.0);
    let rows = || {
        known
            .iter()
            .map(|m| row![m.position, significant(m.success, 6), mean_energy(m.mean_energy)])
    };
    plot.finish("Probability flowing in", || Table::new(&[name, "chance", "mean energy"], rows()))
}

/// The whole scale, unless the chances would be too small to see on it.
pub(crate) fn top_for(points: &[[f64; 2]]) -> f64 {
    let highest = extent(points.iter().map(|point| point[1]))[1];
    if highest > 0.25 || highest == 0.0 { 1.0 } else { 1.2 * highest }
}

fn bits(report: &DynamicsReport, state: u64) -> String {
    format!("{state:0width$b}", width = report.legend.count())
}

pub(crate) fn likeliest(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &DynamicsReport,
    step: u32,
) -> Figure {
    let states = &report.moment(step).likeliest;
    let answer = |state| puzzle.answer(&report.filling(state));
    let exhibits = states.iter().map(|&Likely { state, probability, .. }| Exhibit {
        state,
        answer: answer(state),
        value: probability,
        caption: format!("{}%", significant(100.0 * probability, 3)),
        is_solution: report.is_solution(state),
    });
    let peaks = report.moments.iter().filter_map(|each| Some(each.likeliest.first()?.probability));
    let top = 1.18 * extent(peaks)[1];
    let line = |likely: &Likely| {
        row![
            format!("|{}>", bits(report, likely.state)),
            picture::spelled(puzzle, &answer(likely.state)),
            significant(likely.probability, 6),
            energy(likely.energy)
        ]
    };
    let plot =
        exhibit::exhibit(sheet, puzzle, |_| Axis::percent("Chance", top), "Answer", exhibits);
    plot.finish("The likeliest states", || {
        Table::new(
            &["bits (q0 first)", "filling", "probability", "energy"],
            states.iter().map(line),
        )
    })
}

pub(crate) fn counts(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &DynamicsReport,
    is_measured: bool,
) -> Figure {
    if !is_measured {
        return exhibit::no_shots(sheet, report.shots());
    }
    let title = format!("{} at the end", count(report.shots(), "shot"));
    let read = |state| Reading {
        answer: puzzle.answer(&report.filling(state)),
        bits: bits(report, state),
        is_solution: report.is_solution(state),
    };
    exhibit::shots(sheet, puzzle, &title, &report.counts, &read)
}

/// All choices on the puzzle at once, and then each on its own with its chance.
pub(crate) fn choices(sheet: Sheet, puzzle: &Puzzle, report: &DynamicsReport, step: u32) -> Figure {
    let likelihoods = report.likelihoods(step);
    let gallery = Gallery::new(sheet, puzzle, likelihoods.len() + 1);
    let paint = |choices: &[Likelihood]| match drawing_of(puzzle) {
        Some(drawing) => drawing.draw_likely(choices, gallery.unit),
        None => Node::group("", []),
    };
    let mut nodes = vec![gallery.hang(0, paint(&likelihoods), "all")];
    for (place, likely) in (1..).zip(&likelihoods) {
        let certain = Likelihood { probability: 1.0, ..likely.clone() };
        let chance = format!("{:.1}%", 100.0 * likely.probability);
        nodes.push(gallery.hang(place, paint(&[certain]), &chance));
    }
    let name = |bit| report.legend.describe(puzzle.problem(), bit);
    let marginals = report.moment(step).marginals.iter().enumerate();
    sheet.figure("How likely each choice is", sheet.size(), nodes, || {
        Table::new(
            &["choice", "probability"],
            marginals.map(|(bit, &p)| row![name(bit), percent(p)]),
        )
    })
}

/// The lowest levels, measured from the very lowest.
pub(crate) fn levels(sheet: Sheet, levels: &Levels, s: f64) -> Figure {
    let top = extent(
        levels.points.iter().flat_map(|at| at.energies.iter().map(|value| value - at.energies[0])),
    )[1];
    let legend = [("curve accent", "ends on a solution"), ("curve plain", "does not")];
    let y = Axis::linear("Energy above the lowest", [0.0, 1.05 * top]);
    let mut plot = Plot::new(sheet, Axis::linear("Progress s = t / T", [0.0, 1.0]), y, &legend);
    plot.add(plot.column("band", [0.0, s]).with("fill-opacity", 0.6));
    plot.cursor(s);
    let count = levels.points.first().map_or(0, |point| point.energies.len());
    for level in (0..count).rev() {
        let class = if level < levels.solutions { "curve accent" } else { "curve plain" };
        plot.line(
            class,
            levels.points.iter().map(|at| [at.s, at.energies[level] - at.energies[0]]),
        );
    }
    let mut title = String::from("Energy levels");
    if let Some(Gap { s, size: gap }) = levels.smallest_gap() {
        plot.line("mean", [[s, 0.0], [s, gap]]);
        let [x, y] = plot.point([s, gap / 2.0]);
        plot.add(Node::plated(
            "of-mean end",
            [x - 8.0, y],
            &format!("gap {}", significant(gap, 3)),
        ));
        title += &format!(": gap {} at s = {s:.2}", significant(gap, 3));
    }
    plot.dot("marker", [s, 0.0], 5.0);
    plot.finish(&title, || {
        let rows = levels
            .points
            .iter()
            .map(|at| [at.s].iter().chain(&at.energies).map(|value| energy(*value)).collect());
        Table {
            columns: ["s".into()]
                .into_iter()
                .chain((0..count).map(|level| format!("E{level}")))
                .collect(),
            rows: rows.collect(),
        }
    })
}

/// The chance of a solution after anneals of each length, as far as they are known.
/// `time` and `success` are the run's own.
pub(crate) fn against_time(
    sheet: Sheet,
    points: &[[f64; 2]],
    time: f64,
    success: Option<f64>,
) -> Figure {
    let times = &ANNEAL_TIMES;
    let mut plot = Plot::new(
        sheet,
        Axis::logarithmic("Anneal time T", times),
        Axis::percent(CHANCE, 1.0),
        &[],
    );
    plot.series("accent", points);
    if (times[0]..=times[times.len() - 1]).contains(&time) {
        plot.cursor(time);
        success.into_iter().for_each(|success| plot.dot("ring", [time, success], 6.0));
    }
    plot.finish("Success against anneal time", || {
        Table::new(&["T", "chance"], points.iter().map(|[t, p]| row![t, percent(*p)]))
    })
}

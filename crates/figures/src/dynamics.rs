//! The views of a state that evolves under a QUBO's energy.

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::dynamics::{Gap, Levels};
use qpuzzle_core::solve::report::dynamics::{DynamicsReport, Evolution, Likely};
use qpuzzle_core::sweep::ANNEAL_TIMES;
use qpuzzle_core::wording::numbers::{count, energy, mean_energy, percent, significant};

use crate::exhibit::{self, Exhibit, Reading};
use crate::figure::{Figure, Sheet};
use crate::kinds::{Shade, drawing_of};
use crate::node::Node;
use crate::picture;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

pub(crate) const CHANCE: &str = "Chance of a solution";

/// Probability flowing into the solutions, along the anneal or layer by layer.
pub(crate) fn flow(sheet: Sheet, report: &DynamicsReport, moment: usize) -> Figure {
    let points: Vec<[f64; 2]> = report.moments.iter().map(|m| [m.position, m.success]).collect();
    let (x, name) = match report.evolution {
        Evolution::Anneal { .. } => (Axis::linear("Progress s = t / T", [0.0, 1.0]), "s"),
        Evolution::Qaoa(_) => {
            (Axis::whole("Layers applied", [0.0, report.last().position]), "layers")
        }
    };
    let mut plot = Plot::new(sheet, 170.0, x, Axis::percent(CHANCE, top_for(&points)), &[]);
    plot.cursor(points[moment][0]);
    plot.line("curve accent", points.iter().copied());
    plot.dot("ring", points[moment], 6.0);
    let rows = || {
        report
            .moments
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
    moment: usize,
) -> Figure {
    let states = &report.moments[moment].likeliest;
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
        exhibit::exhibit(sheet, puzzle, |_| Axis::percent("Probability", top), "State", exhibits);
    plot.finish("The likeliest states", || {
        Table::new(
            &["bits (q0 first)", "filling", "probability", "energy"],
            states.iter().map(line),
        )
    })
}

pub(crate) fn counts(sheet: Sheet, puzzle: &Puzzle, report: &DynamicsReport) -> Figure {
    let title = format!("{} at the end", count(report.shots(), "shot"));
    let read = |state| Reading {
        answer: puzzle.answer(&report.filling(state)),
        bits: bits(report, state),
        is_solution: report.is_solution(state),
    };
    exhibit::shots(sheet, puzzle, &title, &report.counts, &read)
}

/// `shades` come likeliest last.
fn paint_shades(puzzle: &Puzzle, shades: Vec<Shade>, unit: f64) -> Node {
    drawing_of(puzzle).and_then(|drawing| drawing.draw_shaded(&shades, unit)).unwrap_or_else(|| {
        let likely = shades.into_iter().filter(|shade| shade.likelihood > 0.5);
        let filling: Vec<_> = likely.map(|shade| shade.choice).collect();
        picture::draw(puzzle, Some(&puzzle.answer(&filling)), unit)
    })
}

/// Every choice on the puzzle at once, as solid as it is likely, and the likeliest on their own.
pub(crate) fn shaded(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &DynamicsReport,
    moment: usize,
) -> Figure {
    let marginals = &report.moments[moment].marginals;
    let mut order: Vec<usize> = (0..marginals.len()).collect();
    // Rounded, so that choices which are equally likely keep their places.
    tiny_sort::stable::sort_by_key(&mut order, |&choice| (-1e6 * marginals[choice]).round() as i32);
    // A helper bit is no choice on the puzzle. Only the table lists it.
    order.retain(|&bit| report.legend.choice(bit).is_some());
    let paint = |bits: &[usize], unit: f64, least: f64| {
        let shade = |&bit: &usize| {
            Some(Shade {
                choice: report.legend.choice(bit)?,
                likelihood: marginals[bit].max(least),
            })
        };
        paint_shades(puzzle, bits.iter().rev().filter_map(shade).collect(), unit)
    };
    let unit = picture::unit_within(puzzle, [sheet.width - 4.0, 130.0]);
    let [width, top] = picture::size(puzzle, unit);
    let mut nodes = vec![paint(&order, unit, 0.0).at([(sheet.width - width) / 2.0, 2.0])];
    let slots = ((sheet.width / 76.0) as usize).min(order.len()).max(1);
    let slot = sheet.width / slots as f64;
    let unit = picture::unit_within(puzzle, [slot - 12.0, 54.0]);
    let [width, height] = picture::size(puzzle, unit);
    for (place, choice) in (0..).map(f64::from).zip(order.chunks(1).take(slots)) {
        let middle = slot * (place + 0.5);
        nodes.extend([
            paint(choice, unit, 1.0).at([middle - width / 2.0, top + 18.0]),
            Node::text(
                "value",
                [middle, top + height + 31.0],
                format!("{:.1}%", 100.0 * marginals[choice[0]]),
            ),
        ]);
    }
    let name = |bit| report.legend.describe(puzzle.problem(), bit);
    let rows = || marginals.iter().enumerate().map(|(bit, &p)| row![name(bit), percent(p)]);
    sheet.figure("How likely each choice is", [sheet.width, top + height + 42.0], nodes, || {
        Table::new(&["choice", "probability"], rows())
    })
}

/// The lowest levels, measured from the very lowest.
pub(crate) fn levels(sheet: Sheet, levels: &Levels, s: f64) -> Figure {
    let top = extent(
        levels.points.iter().flat_map(|at| at.energies.iter().map(|value| value - at.energies[0])),
    )[1];
    let legend = [("curve accent", "ends on a solution"), ("curve plain", "does not")];
    let y = Axis::linear("Energy above the lowest", [0.0, 1.05 * top]);
    let mut plot =
        Plot::new(sheet, 170.0, Axis::linear("Progress s = t / T", [0.0, 1.0]), y, &legend);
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
        plot.line("curve warn", [[s, 0.0], [s, gap]]);
        plot.dot("dot warn", [s, gap], 4.0);
        title += &format!(": gap {} at s = {s:.2}", significant(gap, 3));
    }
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
pub(crate) fn against_time(sheet: Sheet, points: &[[f64; 2]], chosen: [f64; 2]) -> Figure {
    let times = &ANNEAL_TIMES;
    let mut plot = Plot::new(
        sheet,
        170.0,
        Axis::logarithmic("Anneal time T", times),
        Axis::percent(CHANCE, 1.0),
        &[],
    );
    plot.series("accent", points);
    if (times[0]..=times[times.len() - 1]).contains(&chosen[0]) {
        plot.cursor(chosen[0]);
        plot.dot("ring", chosen, 6.0);
    }
    plot.finish("Success against anneal time", || {
        Table::new(&["T", "chance"], points.iter().map(|[t, p]| row![t, percent(*p)]))
    })
}

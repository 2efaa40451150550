//! The views of an anneal and of QAOA.

use std::f64::consts::FRAC_PI_2;

use qpuzzle_core::Puzzle;
use qpuzzle_core::dynamics::{Depth, DynamicsReport, Landscape, Levels, Method, Qaoa};
use qpuzzle_core::qubo::Variables;
use qpuzzle_core::words::{count, energy, percent, significant};

use crate::picture::{self, Exhibit};
use crate::plot::{Axis, Plot, extent};
use crate::table::row;
use crate::{Figure, Node, Pick, Sheet, Table};

const CHANCE: &str = "Chance of a solution";

/// Probability flowing into the solutions, along the anneal or layer by layer.
pub fn flow(sheet: Sheet, report: &DynamicsReport, moment: usize) -> Figure {
    let points: Vec<[f64; 2]> = report.moments.iter().map(|m| [m.position, m.success]).collect();
    let (x, name) = match report.method {
        Method::Anneal { .. } => (Axis::linear("Progress s = t / T", [0.0, 1.0]), "s"),
        Method::Qaoa(_) => (Axis::whole("Layers applied", [0.0, report.last().position]), "layers"),
    };
    let mut plot = Plot::new(sheet, 170.0, x, Axis::percent(CHANCE, top_for(&points)), &[]);
    plot.cursor(points[moment][0]);
    plot.line("curve accent", points.iter().copied());
    plot.dot("ring", points[moment], 6.0);
    let rows = || {
        report
            .moments
            .iter()
            .map(|m| row![m.position, significant(m.success, 6), significant(m.mean_energy, 6)])
    };
    plot.finish("Probability flowing in", || Table::new(&[name, "chance", "mean energy"], rows()))
}

/// The whole scale, unless the chances would be too small to see on it.
fn top_for(points: &[[f64; 2]]) -> f64 {
    let highest = extent(points.iter().map(|point| point[1]))[1];
    if highest > 0.25 || highest == 0.0 { 1.0 } else { 1.2 * highest }
}

fn bits(report: &DynamicsReport, state: u64) -> String {
    format!("{state:0width$b}", width = report.variables.count())
}

pub fn likeliest(sheet: Sheet, puzzle: &Puzzle, report: &DynamicsReport, moment: usize) -> Figure {
    let states = &report.moments[moment].likeliest;
    let exhibits = states.iter().map(|&(state, value, _)| {
        let caption = format!("{}%", significant(100.0 * value, 3));
        Exhibit {
            state,
            answer: report.answer(state),
            value,
            caption,
            is_solution: report.is_solution(state),
        }
    });
    let top = 1.18 * extent(report.moments.iter().filter_map(|m| Some(m.likeliest.first()?.1)))[1];
    picture::exhibit(sheet, puzzle, |_| Axis::percent("Probability", top), "State", exhibits)
        .finish("The likeliest states", || {
            let line = |&(state, p, e): &(u64, f64, f64)| {
                let filling = picture::describe(puzzle, &report.answer(state)).join(" / ");
                row![format!("|{}>", bits(report, state)), filling, significant(p, 6), energy(e)]
            };
            Table::new(
                &["bits (q0 first)", "filling", "probability", "energy"],
                states.iter().map(line),
            )
        })
}

pub fn counts(sheet: Sheet, puzzle: &Puzzle, report: &DynamicsReport) -> Figure {
    let title = format!(
        "{} at the end",
        count(report.counts.iter().map(|(_, shots)| shots).sum::<u32>(), "shot")
    );
    picture::shots(sheet, puzzle, &title, &report.counts, |state| {
        (report.answer(state), bits(report, state), report.is_solution(state))
    })
}

/// Every choice on the puzzle at once, as solid as it is likely, and the likeliest on their own.
pub fn shaded(sheet: Sheet, puzzle: &Puzzle, report: &DynamicsReport, moment: usize) -> Figure {
    let marginals = &report.moments[moment].marginals;
    let mut order: Vec<usize> = (0..marginals.len()).collect();
    // Rounded, so that choices which are equally likely keep their places.
    tiny_sort::stable::sort_by_key(&mut order, |&choice| (-1e6 * marginals[choice]).round() as i32);
    let paint = |choices: &[usize], unit: f64, least: f64| match &*report.variables {
        Variables::Placements(tiling, placements) => {
            let shade = |&i: &usize| {
                picture::piece(&tiling.pieces, &placements[i], unit)
                    .with("opacity", format!("{:.3}", marginals[i].max(least)))
            };
            Node::group(
                "unlettered",
                [picture::draw(puzzle, None, unit)]
                    .into_iter()
                    .chain(choices.iter().rev().map(shade)),
            )
        }
        variables => {
            let likely = choices.iter().filter(|&&i| marginals[i].max(least) > 0.5);
            let answer = variables.answer(&likely.map(|&i| i as u32).collect::<Vec<_>>());
            picture::draw(puzzle, Some(&answer), unit)
        }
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
    let rows = || {
        marginals.iter().enumerate().map(|(i, &p)| row![report.variables.describe(i), percent(p)])
    };
    sheet.figure("How likely each choice is", [sheet.width, top + height + 42.0], nodes, || {
        Table::new(&["choice", "probability"], rows())
    })
}

/// The lowest levels, measured from the very lowest.
pub fn levels(sheet: Sheet, levels: &Levels, s: f64) -> Figure {
    let top = extent(
        levels.points.iter().flat_map(|(_, values)| values.iter().map(|value| value - values[0])),
    )[1];
    let legend = [("curve accent", "ends on a solution"), ("curve plain", "does not")];
    let y = Axis::linear("Energy above the lowest", [0.0, 1.05 * top]);
    let mut plot =
        Plot::new(sheet, 170.0, Axis::linear("Progress s = t / T", [0.0, 1.0]), y, &legend);
    plot.cursor(s);
    let count = levels.points.first().map_or(0, |point| point.1.len());
    for level in (0..count).rev() {
        let class = if level < levels.solutions { "curve accent" } else { "curve plain" };
        plot.line(class, levels.points.iter().map(|(s, values)| [*s, values[level] - values[0]]));
    }
    let mut title = String::from("Energy levels");
    if let Some([s, gap]) = levels.smallest_gap() {
        plot.line("curve warn", [[s, 0.0], [s, gap]]);
        plot.dot("dot warn", [s, gap], 4.0);
        title += &format!(": gap {} at s = {s:.2}", significant(gap, 3));
    }
    plot.finish(&title, || {
        let rows = levels
            .points
            .iter()
            .map(|(s, values)| [*s].iter().chain(values).map(|v| significant(*v, 8)).collect());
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
pub fn against_time(sheet: Sheet, times: &[f64], chances: &[f64], chosen: [f64; 2]) -> Figure {
    let mut plot = Plot::new(
        sheet,
        170.0,
        Axis::logarithmic("Anneal time T", times),
        Axis::percent(CHANCE, 1.0),
        &[],
    );
    let points: Vec<[f64; 2]> =
        times.iter().zip(chances).map(|(&time, &chance)| [time, chance]).collect();
    plot.series("accent", &points);
    if (times[0]..=times[times.len() - 1]).contains(&chosen[0]) {
        plot.cursor(chosen[0]);
        plot.dot("ring", chosen, 6.0);
    }
    plot.finish("Success against anneal time", || {
        Table::new(&["T", "chance"], points.iter().map(|[t, p]| row![t, percent(*p)]))
    })
}

/// The mean energy after one layer, with the optimiser's path over it.
pub fn landscape(sheet: Sheet, qaoa: &Qaoa) -> Figure {
    let (landscape, side) = (&qaoa.landscape, Landscape::SIDE);
    let [low, high] = extent(landscape.energies.iter().flatten().copied());
    let scale = format!("lowest, {}", significant(low, 3));
    let legend = [("bar accent", scale.as_str()), ("curve ink", "optimiser")];
    let axes =
        (Axis::linear("γ", [0.0, landscape.gamma_end]), Axis::linear("β", [-FRAC_PI_2, FRAC_PI_2]));
    let mut plot = Plot::new(sheet, 200.0, axes.0, axes.1, &legend);
    let size =
        [(plot.area[2] - plot.area[0]) / side as f64, (plot.area[3] - plot.area[1]) / side as f64];
    let squares = || {
        (0..side * side).map(|square| {
            (
                square,
                landscape.angles([square % side, square / side]),
                landscape.energies[square / side][square % side],
            )
        })
    };
    for (square, angles, energy) in squares() {
        // The fourth power spends the colour on the low end, where the interest is.
        let depth = ((high - energy) / (high - low).max(1e-12)).powi(4);
        let [x, y] = plot.point(angles);
        let tile = Node::rect("heat", [x - size[0] / 2.0, y - size[1] / 2.0], size)
            .with("fill-opacity", format!("{depth:.2}"));
        plot.add(tile.picks(Pick::Angles(square as u64)));
    }
    for class in ["halo", "curve ink"] {
        plot.line(class, qaoa.path.iter().map(|visit| visit.angles));
    }
    plot.dot("marker", [qaoa.gammas[0], qaoa.betas[0]], 5.0);
    let rows = || {
        squares().map(|(_, [gamma, beta], energy)| {
            row![significant(gamma, 5), significant(beta, 5), significant(energy, 6)]
        })
    };
    plot.finish("Mean energy after one layer", || {
        Table::new(&["gamma", "beta", "mean energy"], rows())
    })
}

pub fn descent(sheet: Sheet, qaoa: &Qaoa) -> Figure {
    let [low, high] = extent(qaoa.path.iter().map(|visit| visit.mean_energy).chain([0.0]));
    let x = Axis::whole("Optimiser’s steps", [0.0, qaoa.path.len() as f64 - 1.0]);
    let mut plot = Plot::new(
        sheet,
        170.0,
        x,
        Axis::linear("Mean energy", [low, 1.1 * high]),
        &[("dot plain", "a layer is added")],
    );
    let points =
        || (0..).map(f64::from).zip(&qaoa.path).map(|(step, visit)| [step, visit.mean_energy]);
    plot.line("curve accent", points());
    for (point, _) in points()
        .skip(1)
        .zip(qaoa.path.windows(2))
        .filter(|(_, pair)| pair[0].layers != pair[1].layers)
    {
        plot.dot("dot plain", point, 4.0);
    }
    let rows =
        || qaoa.path.iter().map(|visit| row![visit.layers, significant(visit.mean_energy, 6)]);
    plot.finish("The optimiser’s path", || Table::new(&["layers", "mean energy"], rows()))
}

/// Success against depth for each mixer: this run's first.
pub fn against_depth(sheet: Sheet, mixers: &[(&str, &[Depth])]) -> Figure {
    let series: Vec<Vec<[f64; 2]>> = mixers
        .iter()
        .map(|(_, depths)| depths.iter().map(|d| [d.layers as f64, d.success]).collect())
        .collect();
    let legend: Vec<(&str, &str)> = ["curve accent", "curve plain"]
        .into_iter()
        .zip(mixers.iter().map(|mixer| mixer.0))
        .collect();
    let x = Axis::whole("Layers", [1.0, extent(series.iter().flatten().map(|point| point[0]))[1]]);
    let mut plot =
        Plot::new(sheet, 170.0, x, Axis::percent(CHANCE, top_for(&series.concat())), &legend);
    series
        .iter()
        .zip(["accent", "plain"])
        .rev()
        .for_each(|(points, tone)| plot.series(tone, points));
    let rows = || {
        mixers.iter().flat_map(|(name, depths)| {
            depths.iter().map(move |d| {
                row![name, d.layers, percent(d.success), significant(d.mean_energy, 4)]
            })
        })
    };
    plot.finish("Success against depth", || {
        Table::new(&["mixer", "layers", "chance", "mean energy"], rows())
    })
}

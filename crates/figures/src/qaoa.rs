//! The views of QAOA's angles and depth.

use std::f64::consts::FRAC_PI_2;

use qpuzzle_core::solve::report::dynamics::{Depth, Landscape, Qaoa};
use qpuzzle_core::wording::numbers::{mean_energy, percent, significant};

use crate::dynamics::{CHANCE, top_for};
use crate::figure::{Figure, Pick, Sheet};
use crate::node::Node;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// The mean energy after one layer, with the optimiser's path over it.
pub(crate) fn landscape(sheet: Sheet, qaoa: &Qaoa) -> Figure {
    let landscape = &qaoa.landscape;
    let side = Landscape::SIDE;
    let [low, high] = extent(landscape.energies.iter().flatten().copied());
    let scale = format!("lowest, {}", significant(low, 3));
    let legend = [("bar accent", scale.as_str()), ("curve ink", "optimiser")];
    let gammas = Axis::linear("γ", [0.0, landscape.gamma_end]);
    let betas = Axis::linear("β", [-FRAC_PI_2, FRAC_PI_2]);
    let mut plot = Plot::new(sheet, gammas, betas, &legend);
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
            row![significant(gamma, 5), significant(beta, 5), mean_energy(energy)]
        })
    };
    plot.finish("Mean energy after one layer", || {
        Table::new(&["gamma", "beta", "mean energy"], rows())
    })
}

pub(crate) fn descent(sheet: Sheet, qaoa: &Qaoa) -> Figure {
    let [low, high] = extent(qaoa.path.iter().map(|visit| visit.mean_energy).chain([0.0]));
    let x = Axis::whole("Optimiser’s steps", [0.0, qaoa.path.len() as f64 - 1.0]);
    let mut plot = Plot::new(
        sheet,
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
    let rows = || qaoa.path.iter().map(|visit| row![visit.layers, mean_energy(visit.mean_energy)]);
    plot.finish("The optimiser’s path", || Table::new(&["layers", "mean energy"], rows()))
}

pub(crate) struct Series<'a> {
    pub name: &'a str,
    pub depths: &'a [Depth],
}

/// Success against depth for each mixer: this run's first.
pub(crate) fn against_depth(sheet: Sheet, mixers: &[Series]) -> Figure {
    let series: Vec<Vec<[f64; 2]>> = mixers
        .iter()
        .map(|mixer| mixer.depths.iter().map(|d| [d.layers as f64, d.success]).collect())
        .collect();
    let legend: Vec<(&str, &str)> = ["curve accent", "curve plain"]
        .into_iter()
        .zip(mixers.iter().map(|mixer| mixer.name))
        .collect();
    let x = Axis::whole("Layers", [1.0, extent(series.iter().flatten().map(|point| point[0]))[1]]);
    let mut plot = Plot::new(sheet, x, Axis::percent(CHANCE, top_for(&series.concat())), &legend);
    series
        .iter()
        .zip(["accent", "plain"])
        .rev()
        .for_each(|(points, tone)| plot.series(tone, points));
    let rows = || {
        mixers.iter().flat_map(|Series { name, depths }| {
            depths.iter().map(move |d| {
                row![name, d.layers, percent(d.success), significant(d.mean_energy, 4)]
            })
        })
    };
    plot.finish("Success against depth", || {
        Table::new(&["mixer", "layers", "chance", "mean energy"], rows())
    })
}

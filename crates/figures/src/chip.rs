//! A chip with its chains, and what their strength does.

use qpuzzle_core::Puzzle;
use qpuzzle_core::anneal::chip::Segment;
use qpuzzle_core::solve::methods::virtual_qpu::ChainPoint;
use qpuzzle_core::solve::report::sampling::{ChipLayout, Replay};
use qpuzzle_core::wording::numbers::percent;

use crate::figure::{Figure, Pick, Sheet};
use crate::node::Node;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// The part of the chip that is in use: each qubit is a line, coupled to the lines that it crosses.
pub(crate) fn draw(
    sheet: Sheet,
    puzzle: &Puzzle,
    layout: &ChipLayout,
    replay: &Replay,
    frame: usize,
    lit: Option<usize>,
) -> Figure {
    let state = &replay.frames[frame].state;
    let segments = layout.topology.segments();
    let mut by_qubit = std::collections::BTreeMap::new();
    by_qubit.extend(segments.iter().map(|segment| (segment.qubit, segment)));
    let of_chain =
        |chain: usize| layout.chains[chain].iter().filter_map(|qubit| by_qubit.get(qubit).copied());
    let ends = |s: &Segment| {
        let along = [f64::from(s.span[0]) + 0.15, f64::from(s.span[1]) - 0.15];
        let across = f64::from(s.track) + 0.5;
        along.map(|along| if s.is_horizontal { [along, across] } else { [across, along] })
    };
    let used = || (0..layout.chains.len()).flat_map(of_chain).flat_map(ends);
    let [xs, ys] = [0, 1].map(|axis| extent(used().map(|end| end[axis])));
    let tracks = (xs[1] - xs[0]).max(ys[1] - ys[0]) + 6.0;
    let side = sheet.width.min(sheet.height - 28.0);
    let at = |[x, y]: [f64; 2]| {
        let [x, y] =
            [x - xs[0], y - ys[0]].map(|value| (value + 3.0).clamp(0.0, tracks) * side / tracks);
        [x + (sheet.width - side) / 2.0, y]
    };
    let stroke = |s: &Segment| ends(s).map(at);
    let in_view = |s: &&Segment| {
        let across =
            ends(s)[0][usize::from(s.is_horizontal)] - if s.is_horizontal { ys[0] } else { xs[0] };
        (-3.0..tracks - 3.0).contains(&across) && stroke(s)[0] != stroke(s)[1]
    };
    let mut nodes = vec![Node::strokes("qubit", segments.iter().filter(in_view).map(stroke))];

    let is_broken = |chain: usize| {
        state.breaks.as_ref().is_some_and(|breaks| breaks.chains.contains(&(chain as u32)))
    };
    let is_on = |chain: usize| state.current.ones.contains(&state.window[chain]);
    let mut chains: Vec<usize> = (0..state.window.len().min(layout.chains.len())).collect();
    tiny_sort::stable::sort_by_key(&mut chains, |&chain| {
        (lit == Some(chain), is_broken(chain), is_on(chain))
    });
    let condition = |chain: usize| {
        if is_broken(chain) {
            "broken"
        } else if is_on(chain) {
            "on"
        } else {
            "off"
        }
    };
    for &chain in &chains {
        let class =
            format!("chain {}{}", condition(chain), if lit == Some(chain) { " lit" } else { "" });
        let lines = [class.as_str(), "reach"]
            .map(|class| Node::strokes(class, of_chain(chain).map(stroke)));
        nodes.push(Node::group("pickable", lines).picks(Pick::Chain(chain as u64)));
    }
    let pitch = (sheet.width / 3.0).min(92.0);
    for (place, (class, name)) in (0..).map(f64::from).zip([
        ("chain on", "laid"),
        ("chain off", "not laid"),
        ("chain broken", "broken"),
    ]) {
        let pen = [sheet.width / 2.0 + 3.0 + pitch * (place - 1.5), side + 16.0];
        nodes.extend([
            Node::line(class, [pen, [pen[0] + 18.0, pen[1]]]),
            Node::text("start", [pen[0] + 24.0, pen[1]], name),
        ]);
    }
    tiny_sort::stable::sort(&mut chains);
    sheet.figure(
        &format!("Chains on {}", layout.topology.name()),
        [sheet.width, side + 28.0],
        nodes,
        || {
            let line = |&chain: &usize| {
                let qubits: Vec<String> = layout.chains[chain].iter().map(u32::to_string).collect();
                row![
                    replay.legend.describe(puzzle.problem(), state.window[chain] as usize),
                    qubits.join(" "),
                    condition(chain)
                ]
            };
            Table::new(&["variable", "qubits", "chain"], chains.iter().map(line))
        },
    )
}

pub(crate) fn strength(sheet: Sheet, points: &[ChainPoint], chosen: f64) -> Figure {
    let x = Axis::logarithmic(
        "Chain strength, × the usual formula",
        &[0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0],
    );
    let legend =
        [("curve accent", "reads at the lowest energy"), ("curve warn dashed", "broken chains")];
    let mut plot = Plot::new(sheet, x, Axis::percent("Share", 1.0), &legend);
    plot.cursor(chosen);
    plot.line("curve warn dashed", points.iter().map(|point| [point.strength, point.broken]));
    plot.series(
        "accent",
        &points.iter().map(|point| [point.strength, point.solved]).collect::<Vec<_>>(),
    );
    let rows = || {
        points
            .iter()
            .map(|point| row![point.strength, percent(point.solved), percent(point.broken)])
    };
    plot.finish("Too weak, too strong", || {
        Table::new(&["strength", "lowest reads", "broken chains"], rows())
    })
}

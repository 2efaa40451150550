//! A search's bars, with one more that a student drags to where they think it will land.

use qpuzzle_core::solve::report::grover::Heights;
use qpuzzle_core::wording::numbers::signed;

use crate::amplitudes::{Bars, HEADROOM, amplitude_axis, amplitude_range};
use crate::figure::{Figure, Sheet};
use crate::node::Node;
use crate::plot::{Plot, extent};
use crate::scene::{Scene, Search};

/// The attributes of the area that takes the drag: the amplitudes at its lower and upper edges.
pub const TRACK_ENDS: [&str; 2] = ["data-lowest", "data-highest"];
const HANDLE_RADIUS: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// Whether the bar is that of the first marked state, or of the first of the others.
    pub is_marked: bool,
    /// Until there is one, the handle rests on the bar.
    pub amplitude: Option<f64>,
    /// What the bar is labelled with until then.
    pub prompt: &'static str,
}

impl Guess {
    /// Nothing, unless the scene is of a search with amplitudes that has such a bar.
    pub fn draw(self, sheet: Sheet, scene: &Scene) -> Option<Figure> {
        let Search { report, position } = scene.search().filter(|it| it.report.unlisted == 0)?;
        let step = position as u32;
        let heights @ Heights::Amplitudes(_) = report.heights(step) else { return None };
        let state = match self.is_marked {
            true => *report.marked.first()?,
            false => (0..report.states()).find(|&state| !report.is_marked(state))?,
        };
        let resting = report.value(heights, state);
        // The axis has room for wherever the next diffuser takes the bar.
        let steps = step..=(step + 1).next_multiple_of(2);
        let reach = extent(steps.flat_map(|step| amplitude_range(report, step)));
        let range = reach.map(|end| HEADROOM * end);
        let bars = Bars {
            puzzle: scene.puzzle(),
            report,
            position,
            window: 0..report.states(),
            selected: Some(state),
            measured: None,
            shows_move: false,
        };
        let place = (state / bars.states_to_a_bar(sheet)) as f64;
        Some(bars.draw_with(sheet, amplitude_axis(range), &|plot, width| {
            self.add_bar(plot, place, resting, width);
            add_track(plot, range);
        }))
    }

    fn add_bar(self, plot: &mut Plot, place: f64, resting: f64, width: f64) {
        let height = self.amplitude.unwrap_or(resting);
        plot.add(plot.bar("guess", [place, place + 1.0], height, width.max(5.0)));
        let [x, y] = plot.point([place + 0.5, height]);
        plot.add(Node::circle("handle", [x, y], HANDLE_RADIUS));
        let label = match self.amplitude {
            Some(amplitude) => format!("your guess: {}", signed(amplitude, 4)),
            None => self.prompt.into(),
        };
        let gap = HANDLE_RADIUS.max(width / 2.0) + 8.0;
        plot.add(match x < (plot.area[0] + plot.area[2]) / 2.0 {
            true => Node::plated("filled start", [x + gap, y], &label),
            false => Node::plated("filled end", [x - gap, y], &label),
        });
    }
}

fn add_track(plot: &mut Plot, [lowest, highest]: [f64; 2]) {
    let [left, top, right, bottom] = plot.area;
    let area = Node::rect("guess-track", [left, top], [right - left, bottom - top]);
    plot.add(area.with(TRACK_ENDS[0], lowest).with(TRACK_ENDS[1], highest));
}

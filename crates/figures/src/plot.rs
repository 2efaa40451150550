//! Axes, and the marks that go on them.

use qpuzzle_core::wording::numbers::{grouped, significant};

use crate::figure::{Figure, Sheet};
use crate::lettering::width_of;
use crate::node::Node;
use crate::table::Table;

#[derive(Clone)]
pub(crate) struct Axis {
    label: String,
    range: [f64; 2],
    is_logarithmic: bool,
    ticks: Vec<(f64, String)>,
    /// The least room for what names its values, between the plot and the axis's label.
    room: f64,
}

fn tick_label(value: f64) -> String {
    match value.abs() {
        1e6.. => format!("{}M", significant(value / 1e6, 4)),
        1e4.. => format!("{}k", significant(value / 1e3, 4)),
        1e3.. if value > 0.0 => grouped(value as u64),
        _ => significant(value, 4).replace('-', "−"),
    }
}

impl Axis {
    fn with_ticks(label: &str, [low, high]: [f64; 2], least_step: f64) -> Self {
        let high = if high > low { high } else { low + 1.0 };
        let rough = (high - low) / 5.0;
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let step = [1.0, 2.0, 2.5, 5.0, 10.0]
            .map(|m| m * power)
            .into_iter()
            .find(|&step| step >= rough && (least_step == 0.0 || step < 1.0 || step.fract() == 0.0))
            .unwrap_or(rough)
            .max(least_step);
        let values = (0..12)
            .map(|i| ((low / step - 1e-9).ceil() + f64::from(i)) * step)
            .filter(|&v| v <= high + 1e-9 * step);
        Self::bare(label, [low, high]).ticked(values.map(|value| (value, tick_label(value))))
    }

    pub fn linear(label: &str, range: [f64; 2]) -> Self {
        Self::with_ticks(label, range, 0.0)
    }

    pub fn whole(label: &str, range: [f64; 2]) -> Self {
        Self::with_ticks(label, range, 1.0)
    }

    /// Probabilities from 0 to `top`.
    pub fn percent(label: &str, top: f64) -> Self {
        let in_percent = |value: f64| format!("{}%", significant(100.0 * value, 3));
        Self::linear(label, [0.0, top]).relabelled(&in_percent)
    }

    pub fn relabelled(mut self, spell: &dyn Fn(f64) -> String) -> Self {
        self.ticks.iter_mut().for_each(|(value, text)| *text = spell(*value));
        self
    }

    /// Makes room under an x axis for pictures or upright labels.
    pub fn with_foot(self, room: f64) -> Self {
        Self { room, ..self }
    }

    /// Keeps the plot in its place while the ticks of a y axis change.
    pub fn with_room_for(self, widest: &str) -> Self {
        Self { room: width_of(widest), ..self }
    }

    pub fn logarithmic(label: &str, ticks: &[f64]) -> Self {
        let range = [ticks[0], ticks[ticks.len() - 1]];
        Self {
            is_logarithmic: true,
            ..Self::bare(label, range).ticked(ticks.iter().map(|&v| (v, tick_label(v))))
        }
    }

    pub fn bare(label: &str, range: [f64; 2]) -> Self {
        Self { label: label.into(), range, is_logarithmic: false, ticks: Vec::new(), room: 0.0 }
    }

    pub fn ticked(self, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { ticks: ticks.into_iter().collect(), ..self }
    }

    fn share(&self, value: f64) -> f64 {
        let [low, high, value] = [self.range[0], self.range[1], value]
            .map(|v| if self.is_logarithmic { libm::log(v) } else { v });
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }
}

/// The lowest and highest of some values, or 0 and 0.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values
        .into_iter()
        .map(|v| [v, v])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or_default()
}

pub(crate) struct Plot {
    sheet: Sheet,
    axes: [Axis; 2],
    /// Left, top, right and bottom of the area inside the axes.
    pub area: [f64; 4],
    nodes: Vec<Node>,
}

impl Plot {
    /// `legend` pairs the class of each kind of mark with its name.
    pub fn new(sheet: Sheet, x: Axis, y: Axis, legend: &[(&str, &str)]) -> Self {
        let widest = y.ticks.iter().map(|(_, text)| width_of(text)).fold(y.room, f64::max);
        let left = widest + if sheet.is_small() { 8.0 } else { 26.0 };
        let legend = if sheet.is_small() { &[] } else { legend };
        let mut nodes = Vec::new();
        let mut pen = [left, 10.0];
        for (class, name) in legend {
            let width = 36.0 + width_of(name);
            if pen[0] + width > sheet.width + 10.0 && pen[0] > left {
                pen = [left, pen[1] + 18.0];
            }
            nodes.push(match class.split(' ').next() {
                Some("bar") => Node::rect(class, [pen[0] + 2.0, pen[1] - 6.0], [12.0; 2]),
                Some("dot") => Node::circle(class, [pen[0] + 8.0, pen[1]], 4.0),
                _ => Node::line(class, [pen, [pen[0] + 16.0, pen[1]]]),
            });
            nodes.push(Node::text("start", [pen[0] + 21.0, pen[1]], name));
            pen[0] += width;
        }
        let top = if legend.is_empty() { 10.0 } else { pen[1] + 20.0 };
        let foot = if x.room > 0.0 { x.room } else { 22.0 };
        let bottom = (sheet.height - foot - 20.0).max(top + 30.0);
        let area = [left, top, sheet.width - 10.0, bottom];
        let mut plot = Self { sheet, axes: [x, y], area, nodes };
        plot.draw_axes();
        plot
    }

    fn draw_axes(&mut self) {
        let [left, top, right, bottom] = self.area;
        let [x, y] = self.axes.clone();
        let is_crowded = (bottom - top) < 19.0 * y.ticks.len() as f64;
        let zero = y.ticks.iter().position(|(value, _)| *value == 0.0).unwrap_or(0);
        for (place, (value, text)) in y.ticks.iter().enumerate() {
            let height = self.y(*value);
            let class = if *value == 0.0 { "axis" } else { "grid" };
            self.add(Node::line(class, [[left, height], [right, height]]));
            if !is_crowded || place.abs_diff(zero) % 2 == 0 {
                self.add(Node::text("end", [left - 6.0, height], text));
            }
        }
        let mut free_from = f64::NEG_INFINITY;
        for (value, text) in &x.ticks {
            let half = width_of(text) / 2.0;
            let centre = self.x(*value).min(self.sheet.width - half).max(half);
            if centre - half >= free_from {
                free_from = centre + half + 6.0;
                self.add(Node::line(
                    "axis",
                    [[self.x(*value), bottom], [self.x(*value), bottom + 4.0]],
                ));
                self.add(Node::text("", [centre, bottom + 14.0], text));
            }
        }
        if !self.sheet.is_small() {
            let middle = ((top + bottom) / 2.0).max(width_of(&y.label) / 2.0);
            self.add(Node::upright("label", [8.0, middle], &y.label));
        }
    }

    pub fn x(&self, value: f64) -> f64 {
        self.area[0] + (self.area[2] - self.area[0]) * self.axes[0].share(value)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.area[3] - (self.area[3] - self.area[1]) * self.axes[1].share(value)
    }

    pub fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x(x), self.y(y)]
    }

    pub fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Puts a mark behind everything, the grid included.
    pub fn underlay(&mut self, node: Node) {
        self.nodes.insert(0, node);
    }

    pub fn line(&mut self, class: &str, points: impl IntoIterator<Item = [f64; 2]>) {
        self.add(Node::line(class, points.into_iter().map(|point| self.point(point))));
    }

    pub fn dot(&mut self, class: &str, point: [f64; 2], radius: f64) {
        self.add(Node::circle(class, self.point(point), radius));
    }

    /// A line with a dot at each point; `tone` is a class such as `accent`.
    pub fn series(&mut self, tone: &str, points: &[[f64; 2]]) {
        self.line(&format!("curve {tone}"), points.iter().copied());
        points.iter().for_each(|&point| self.dot(&format!("dot {tone}"), point, 3.5));
    }

    /// Says in the middle of the plot why it is empty.
    pub fn excuse(&mut self, text: &str) {
        let [left, top, right, bottom] = self.area;
        self.add(Node::plated("label", [(left + right) / 2.0, (top + bottom) / 2.0], text));
    }

    /// Marks where the timeline or a setting stands.
    pub fn cursor(&mut self, x: f64) {
        self.add(Node::line("cursor", [[self.x(x), self.area[1]], [self.x(x), self.area[3]]]));
    }

    /// A bar from 0, centred between two values of x. One that is not 0 always shows.
    pub fn bar(&self, class: &str, [from, to]: [f64; 2], value: f64, width: f64) -> Node {
        let zero = self.y(0.0);
        let tip = self.y(value);
        let height = (zero - tip).abs().max(if value == 0.0 { 0.0 } else { 1.0 });
        let corner = [
            (self.x(from) + self.x(to) - width) / 2.0,
            if value < 0.0 { zero } else { zero - height },
        ];
        Node::rect(class, corner, [width, height])
    }

    /// The whole height between two values of x.
    pub fn column(&self, class: &str, [from, to]: [f64; 2]) -> Node {
        Node::rect(
            class,
            [self.x(from), self.area[1]],
            [self.x(to) - self.x(from), self.area[3] - self.area[1]],
        )
    }

    pub fn finish(mut self, title: &str, table: impl FnOnce() -> Table) -> Figure {
        let label = &self.axes[0].label;
        let rightmost = self.sheet.width - width_of(label) / 2.0;
        let middle = ((self.area[0] + self.area[2]) / 2.0).min(rightmost);
        self.add(Node::text("label", [middle, self.sheet.height - 9.0], label));
        self.sheet.figure(title, self.sheet.size(), self.nodes, table)
    }
}

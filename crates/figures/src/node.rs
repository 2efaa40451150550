//! A small SVG tree. Text stays text until it is written out, escaped.

use std::fmt::{self, Display};

use crate::lettering::width_of;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
    pub text: String,
}

/// A coordinate, to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Px(pub f64);

impl Px {
    /// Digit by digit, since a figure may write thousands in each frame and `write!` is slow.
    fn push_to(self, text: &mut String) {
        let tenths = (self.0 * 10.0).round() as i32;
        text.push_str(if tenths < 0 { "-" } else { "" });
        let tenths = tenths.unsigned_abs();
        let mut place = 10_u32.pow(tenths.max(10).ilog10());
        while place > 0 {
            text.push_str(if place == 1 { "." } else { "" });
            text.push(char::from(b'0' + (tenths / place % 10) as u8));
            place /= 10;
        }
    }
}

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(8);
        self.push_to(&mut text);
        f.write_str(&text)
    }
}

impl Node {
    pub(crate) fn new(tag: &'static str, class: &str) -> Self {
        let node = Self { tag, ..Self::default() };
        if class.is_empty() { node } else { node.with("class", class) }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn placed(self, names: &[&'static str], values: &[f64]) -> Self {
        names.iter().zip(values).fold(self, |node, (name, &value)| node.with(name, Px(value)))
    }

    pub(crate) fn group(class: &str, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::new("g", class) }
    }

    pub(crate) fn at(self, [x, y]: [f64; 2]) -> Self {
        self.with("transform", format!("translate({} {})", Px(x), Px(y)))
    }

    pub(crate) fn rect(class: &str, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self::new("rect", class)
            .placed(&["x", "y", "width", "height"], &[x, y, width.max(0.0), height.max(0.0)])
    }

    pub(crate) fn circle(class: &str, [x, y]: [f64; 2], radius: f64) -> Self {
        Self::new("circle", class).placed(&["cx", "cy", "r"], &[x, y, radius])
    }

    /// Separate strokes, each through its points.
    pub(crate) fn strokes<P: IntoIterator<Item = [f64; 2]>>(
        class: &str,
        strokes: impl IntoIterator<Item = P>,
    ) -> Self {
        let mut path = String::new();
        for (place, [x, y]) in strokes.into_iter().flat_map(|stroke| stroke.into_iter().enumerate())
        {
            path.push(if place == 0 { 'M' } else { 'L' });
            Px(x).push_to(&mut path);
            path.push(' ');
            Px(y).push_to(&mut path);
        }
        Self::new("path", class).with("d", path)
    }

    /// One filled path for the squares with these top left corners.
    pub(crate) fn squares(
        class: &str,
        corners: impl IntoIterator<Item = [f64; 2]>,
        side: f64,
    ) -> Self {
        let square =
            |[x, y]: [f64; 2]| [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]];
        Self::strokes(class, corners.into_iter().map(square))
    }

    pub(crate) fn line(class: &str, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self::strokes(class, [points])
    }

    /// Centred on its point, unless its class says `start` or `end`.
    pub(crate) fn text(class: &str, [x, y]: [f64; 2], text: impl Display) -> Self {
        Self { text: text.to_string(), ..Self::new("text", class) }
            .placed(&["x", "y"], &[x, y])
            .with("dy", "0.35em")
    }

    /// Single characters, each centred on its point, in one element that is quick to lay out.
    pub(crate) fn characters(class: &str, size: f64, placed: &[([f64; 2], char)]) -> Self {
        let list = |axis: usize, shift: f64| -> String {
            placed.iter().map(|(at, _)| format!("{} ", Px(at[axis] + shift))).collect()
        };
        Self {
            text: placed.iter().map(|(_, character)| character).collect(),
            ..Self::new("text", class)
        }
        .with("x", list(0, 0.0).trim_end())
        .with("y", list(1, 0.35 * size).trim_end())
        .with("font-size", Px(size))
    }

    /// Text on a plate, so that lines and bars behind it do not cross it.
    pub(crate) fn plated(class: &str, [x, y]: [f64; 2], text: &str) -> Self {
        let width = width_of(text) + 8.0;
        let left = match class.rsplit(' ').next() {
            Some("start") => x - 3.0,
            Some("end") => x + 3.0 - width,
            _ => x - width / 2.0,
        };
        let plate = Self::rect("plate", [left, y - 8.0], [width, 16.0]).with("rx", 4);
        Self::group("", [plate, Self::text(class, [x, y], text)])
    }

    /// A line with a head of the given length. `style` is a tone, and perhaps a weight.
    pub(crate) fn arrow(style: &str, tail: [f64; 2], tip: [f64; 2], head: f64) -> Self {
        let length = libm::hypot(tip[0] - tail[0], tip[1] - tail[1]).max(head);
        let [along, down] = [0, 1].map(|axis| (tip[axis] - tail[axis]) * head / length);
        let neck = [tip[0] - along, tip[1] - down];
        let barb = |side: f64| [neck[0] - side * down, neck[1] + side * along];
        let shaft = Self::line(&format!("curve {style}"), [tail, neck]);
        Self::group(
            "",
            [shaft, Self::line(&format!("bar {style}"), [barb(0.45), tip, barb(-0.45)])],
        )
    }

    /// Text that reads upwards.
    pub(crate) fn upright(class: &str, [x, y]: [f64; 2], text: impl Display) -> Self {
        Self::text(class, [x, y], text)
            .with("transform", format!("rotate(-90 {} {})", Px(x), Px(y)))
    }
}

pub(crate) fn escaped(text: &str) -> String {
    let plain = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.tag)?;
        self.attributes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}=\"{}\"", escaped(value)))?;
        write!(f, ">{}", escaped(&self.text))?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.tag)
    }
}

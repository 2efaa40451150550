//! A saved figure, as resvg draws it. Like drawing programs and slides, resvg has no CSS variables.

use qpuzzle_core::Run;
use qpuzzle_figures::{Figure, registry};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree, roxmltree};

type Colour = [u8; 4];

const BLACK: Colour = [0, 0, 0, 255];
const WHITE: Colour = [255; 4];

/// Without text, which would depend on the machine's fonts.
fn pixels(figure: &Figure) -> Vec<Colour> {
    let tree =
        Tree::from_str(&figure.to_svg(""), &Options::default(), &Resolvers::default()).unwrap();
    let [width, height] = figure.size.map(|side| side as u32);
    let mut canvas = Pixmap::new(width, height).unwrap();
    resvg::render(&tree, Transform::identity(), &mut canvas.as_mut());
    canvas.data().as_chunks().0.to_vec()
}

fn assert_plain(element: roxmltree::Node, place: &str) {
    let tag = element.tag_name().name();
    assert_ne!(tag, "style", "{place}");
    for attribute in element.attributes() {
        let (name, value) = (attribute.name(), attribute.value());
        let is_plain = match name {
            "class" | "style" | "dy" | "display" => false,
            "fill" | "stroke" => value == "none" || is_hex_colour(value),
            "x" | "y" | "font-size" | "stroke-width" => value.parse::<f64>().is_ok(),
            "font-family" => value.ends_with("serif") || value.ends_with("monospace"),
            _ => !name.starts_with("data-") && !value.contains("var("),
        };
        assert!(is_plain, "{place} has {name}=\"{value}\" on a {tag}");
    }
    let needed: &[&str] = match tag {
        "text" => &["fill", "font-family", "font-size"],
        "rect" | "circle" | "path" => &["fill"],
        _ => &[],
    };
    assert!(needed.iter().all(|&name| element.has_attribute(name)), "{place}: {element:?}");
}

fn is_hex_colour(value: &str) -> bool {
    value.strip_prefix('#').is_some_and(|digits| matches!(digits.len(), 3 | 6))
}

pub fn assert_stands_alone(figure: &Figure, place: &str) {
    let svg = figure.to_svg("");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let elements = document.descendants().filter(roxmltree::Node::is_element);
    elements.for_each(|element| assert_plain(element, place));

    let pixels = pixels(figure);
    assert!(pixels.iter().all(|&[.., alpha]| alpha == 255), "{place} has no backdrop");
    assert!(pixels.contains(&WHITE), "{place} is not on white");
    assert!(pixels.iter().any(|&pixel| pixel != WHITE), "{place} is blank");
    // The palette has no black, which is what a renderer paints when it cannot read a colour.
    assert!(!pixels.contains(&BLACK), "{place} has black in it");
}

/// The style sheet's first value of `--accent` is the light theme's.
fn accent() -> Colour {
    let (_, after) = include_str!("../../figure.css").split_once("--accent: #").unwrap();
    (u32::from_str_radix(&after[..6], 16).unwrap() << 8 | 255).to_be_bytes()
}

#[test]
fn a_solutions_amplitude_is_a_bar_in_the_accent_colour() {
    let run = Run::preset("marked-3").unwrap();
    let exported = registry::export(Some("amplitudes"), &run, &run.solve().unwrap()).unwrap();
    let pixels = pixels(&exported.figure);
    let share = |colour| {
        pixels.iter().filter(|&&pixel| pixel == colour).count() as f64 / pixels.len() as f64
    };
    // One bar of eight is nearly as high as the plot's upper half.
    assert!((0.005..0.125).contains(&share(accent())), "{}", share(accent()));
    assert!(share(WHITE) > 0.5);
}

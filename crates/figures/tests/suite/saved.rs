//! A saved figure, as resvg draws it. Like drawing programs and slides, resvg has no CSS variables.

use qpuzzle_core::Run;
use qpuzzle_figures::{Figure, Node, registry};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree, roxmltree};

type Colour = [u8; 4];

const CSS: &str = include_str!("../../figure.css");
const BLACK: Colour = [0, 0, 0, 255];
const WHITE: Colour = [255; 4];

/// Without text, which would depend on the machine's fonts.
fn pixels(svg: &str) -> Vec<Colour> {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default()).unwrap();
    let mut canvas = Pixmap::new(tree.size().width() as u32, tree.size().height() as u32).unwrap();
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

    let pixels = pixels(&svg);
    assert!(pixels.iter().all(|&[.., alpha]| alpha == 255), "{place} has no backdrop");
    assert!(pixels.contains(&WHITE), "{place} is not on white");
    assert!(pixels.iter().any(|&pixel| pixel != WHITE), "{place} is blank");
    // The palette has no black, which is what a renderer paints when it cannot read a colour.
    assert!(!pixels.contains(&BLACK), "{place} has black in it");
}

/// The style sheet's first value of a variable is the light theme's.
fn colour(variable: &str) -> Colour {
    let (_, after) = CSS.split_once(&format!("--{variable}: #")).unwrap();
    (u32::from_str_radix(&after[..6], 16).unwrap() << 8 | 255).to_be_bytes()
}

#[test]
fn a_solutions_amplitude_is_a_bar_in_the_accent_colour() {
    let run = Run::preset("marked-3").unwrap();
    let exported = registry::export(Some("amplitudes"), &run, &run.solve().unwrap()).unwrap();
    let pixels = pixels(&exported.figure.to_svg(""));
    let share = |colour| {
        pixels.iter().filter(|&&pixel| pixel == colour).count() as f64 / pixels.len() as f64
    };
    // One bar of eight is nearly as high as the plot's upper half.
    let accent = share(colour("accent"));
    assert!((0.005..0.125).contains(&accent), "{accent}");
    assert!(share(WHITE) > 0.5);
}

/// The style sheet with the light theme's colours written into it, and the accent for every tone.
fn css_without_variables() -> String {
    let mut css = CSS.replace("var(--tone)", "var(--accent)");
    // The light theme comes first, and leaves nothing for the dark one to replace.
    for line in CSS.lines().map(str::trim).filter(|line| line.starts_with("--")) {
        let (name, value) = line.trim_end_matches(';').split_once(": ").unwrap();
        css = css.replace(&format!("var({name})"), value);
    }
    css
}

/// The classes that each selector asks of its element, such as `chain on`.
fn styled_classes() -> Vec<String> {
    let selectors = CSS.lines().filter(|line| line.starts_with(".figure "));
    let subjects =
        selectors.filter_map(|line| line.trim_end_matches([',', '{']).split_whitespace().last());
    let classes = subjects.filter_map(|subject| subject.split(':').next()?.split_once('.'));
    classes.map(|(_tag, classes)| classes.replace('.', " ")).collect()
}

/// A path and a rectangle, which also have the classes of `base`.
fn specimens(classes: &str, base: &str) -> Vec<Node> {
    let shape = |tag, geometry: &[(&'static str, &str)]| {
        let mut attributes = vec![("class", format!("{base} {classes}"))];
        attributes.extend(geometry.iter().map(|&(name, value)| (name, value.into())));
        Node { tag, attributes, ..Node::default() }
    };
    vec![
        shape("path", &[("d", "M5 5L30 8L8 26")]),
        shape("rect", &[("x", "18.5"), ("y", "12"), ("width", "16"), ("height", "14")]),
    ]
}

/// resvg has a cascade of its own, so it can draw the page's style sheet once the variables are gone.
#[test]
fn every_class_is_saved_as_the_style_sheet_would_draw_it() {
    let css = css_without_variables();
    let all = styled_classes();
    assert!(all.len() > 60, "{all:?}");
    for classes in all.iter().filter(|it| !["plain", "warn", "ink"].contains(&it.as_str())) {
        // A class such as `dashed` shows only on a mark that is already stroked.
        for base in ["accent", "accent curve"] {
            let nodes = specimens(classes, base);
            let shapes: String = nodes.iter().map(Node::to_string).collect();
            let on_the_page = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='32'><style>{css}</style>\
                 <g class='figure'><rect class='backdrop' width='40' height='32'/>{shapes}</g></svg>"
            );
            let saved = Figure { size: [40.0, 32.0], nodes, ..Figure::default() }.to_svg("");
            assert!(pixels(&saved) == pixels(&on_the_page), "{base} {classes}: {saved}");
        }
    }
}

#[test]
fn each_tone_is_saved_in_its_own_colour() {
    for tone in ["accent", "plain", "warn", "ink"] {
        let nodes = specimens("bar", tone);
        let saved = Figure { size: [40.0, 32.0], nodes, ..Figure::default() }.to_svg("");
        assert!(pixels(&saved).contains(&colour(tone)), "{tone}: {saved}");
    }
}

//! Each expectation follows from the rules of CSS.

use super::*;

fn mark(class: &str) -> Node {
    Node::new("path", class)
}

/// What is written inside the figure's own group.
fn saved(css: &str, node: Node) -> String {
    let whole = styled(css, Node::group("figure", [node]));
    let inside = whole.strip_prefix("<g>").and_then(|rest| rest.strip_suffix("</g>"));
    inside.unwrap_or_default().into()
}

#[track_caller]
fn assert_fill(css: &str, node: Node, colour: &str) {
    let saved = saved(css, node);
    assert!(saved.contains(&format!("<path fill=\"{colour}\"")), "{saved}");
}

#[test]
fn classes_outweigh_tags_and_tags_outweigh_order() {
    let css = ".a.b { fill: red } .figure path { fill: tan } .a { fill: blue }";
    assert_fill(css, mark("b a"), "red");
    assert_fill(css, mark("a"), "tan");
    assert_fill(".a { fill: red } .c, .b { fill: blue }", mark("a b"), "blue");
}

#[test]
fn an_attribute_beats_what_is_inherited_but_not_a_rule() {
    let css = ".figure { fill: red } .a { fill: blue }";
    assert_fill(css, mark(""), "red");
    assert_fill(css, mark("").with("fill", "tan"), "tan");
    assert_fill(css, mark("a").with("fill", "tan"), "blue");
}

#[test]
fn a_descendant_is_found_at_any_depth_and_in_order() {
    let css = ".a .b path { fill: red } .b .a path { fill: blue }";
    let nested = Node::group("a", [Node::group("", [Node::group("b", [mark("")])])]);
    assert_fill(css, nested, "red");
}

#[test]
fn variables_come_from_the_light_theme_and_from_classes() {
    let css = "/* a { b } */ :root { --accent: red; }
        @media (prefers-color-scheme: dark) { .x { fill: tan } :root { --accent: pink; } }
        .bar { fill: var(--tone, blue); } .figure .accent { --tone: var(--accent); }";
    assert_fill(css, mark("bar accent"), "red");
    assert_fill(css, Node::group("accent", [mark("bar")]), "red");
    assert_fill(css, mark("bar"), "blue");
    assert_fill(".figure { fill: red } .a { fill: var(--unset) }", mark("a"), "red");
}

#[test]
fn what_only_the_page_needs_is_left_out() {
    let css = ".a { fill: red; cursor: pointer }
        .a:hover, [data-part=\"x\"] .a, .b:is(.c, .a, .d) { fill: blue }";
    assert_eq!(saved(css, mark("a").with("data-pick", "state:1")), "<path fill=\"red\"></path>");
}

#[test]
fn what_cannot_be_seen_is_left_out() {
    let css = ".target { fill: transparent } .reach { fill: none; stroke: transparent }
        .off { display: none }";
    let unseen = [mark("target"), mark("reach"), Node::group("off", [mark("")])];
    assert_eq!(styled(css, Node::group("", unseen)), "");
}

#[test]
fn a_groups_opacity_is_not_applied_twice() {
    let group = Node::group("", [mark("")]).with("opacity", 0.5).with("fill-opacity", 0.25);
    assert_eq!(
        saved("", group),
        "<g opacity=\"0.5\"><path opacity=\"1\" fill-opacity=\"0.25\"></path></g>"
    );
}

#[test]
fn text_gets_its_font_and_its_baseline_in_pixels() {
    let css = ".figure { font: 600 20px/1.2 Inter,\n system-ui } .small { font-size: 0.5em }";
    let text = |class| {
        let node = Node { text: "a<b".into(), ..Node::new("text", class) };
        saved(css, node.with("x", 3).with("y", 100).with("dy", "0.35em"))
    };
    assert_eq!(
        text(""),
        "<text font-family=\"Inter, Arial, sans-serif\" font-size=\"20\" font-weight=\"600\" \
         x=\"3\" y=\"107.0\">a&lt;b</text>"
    );
    assert!(text("small").contains("y=\"103.5\""));
}

#[test]
fn each_placed_character_is_a_text_of_its_own() {
    let row = Node { text: "12".into(), ..Node::new("text", "") }.with("x", "5 9").with("y", "1 2");
    assert_eq!(saved("", row), "<text x=\"5\" y=\"1.0\">1</text><text x=\"9\" y=\"2.0\">2</text>");
}

/// Otherwise a change of the style sheet could show in the page and be missing from saved files.
#[test]
fn the_style_sheet_uses_nothing_that_a_saved_file_would_lose() {
    const PAGE_ONLY: [&str; 6] = [
        "cursor",
        "pointer-events",
        "font-variant-numeric",
        "transition",
        "user-select",
        "outline",
    ];
    for rule in StyleSheet::parse(include_str!("../../figure.css")).rules {
        let selector = &rule.selector;
        if [":hover", ":focus", "["].iter().any(|state| selector.contains(state)) {
            continue;
        }
        let is_plain = selector.chars().all(|c| c.is_alphanumeric() || ".- ".contains(c));
        assert!(is_plain || selector == ":root", "sheet.rs cannot match {selector}");
        for declaration in &rule.declarations {
            let name = declaration.property.as_str();
            let is_known =
                name.starts_with("--") || style::is_property(name) || PAGE_ONLY.contains(&name);
            assert!(is_known, "style.rs does not save {name}, which {selector} sets");
        }
    }
}

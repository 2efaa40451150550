//! An element's style once the cascade and its variables are worked out, and the same as attributes.

use super::sheet::Declaration;
use crate::node::{Node, Px};

// The properties that a saved file keeps. The others, such as `cursor`, serve only the page.
const FILL: &[&str] = &["fill", "fill-opacity", "fill-rule", "shape-rendering"];
const STROKE: &[&str] = &[
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-linecap",
    "stroke-linejoin",
];
const TEXT: &[&str] =
    &["font-family", "font-size", "font-style", "font-weight", "letter-spacing", "text-anchor"];
const NOT_INHERITED: &[&str] = &["opacity", "rx", "display"];

/// As in a browser.
const DEFAULT_FONT_SIZE: f64 = 16.0;

pub(super) fn is_property(name: &str) -> bool {
    [FILL, STROKE, TEXT, NOT_INHERITED].iter().any(|names| names.contains(&name))
}

#[derive(Clone, Default)]
pub(super) struct Style {
    values: Vec<Declaration>,
}

impl Style {
    /// What a child inherits gives way to its attributes, and those to the style sheet.
    pub fn of_child(&self, child: &Node, declarations: &[&Declaration]) -> Self {
        let mut style = self.clone();
        style.values.retain(|known| !NOT_INHERITED.contains(&known.property.as_str()));
        // Unless told otherwise, LibreOffice applies a group's opacity again to each child.
        if self.get("opacity").is_some() {
            style.set("opacity", "1", self);
        }
        for (name, value) in child.attributes.iter().filter(|(name, _)| is_property(name)) {
            style.set(name, value, self);
        }
        // Variables come first, since a weak rule may use one that a strong rule sets.
        for is_variable in [true, false] {
            for Declaration { property, value } in declarations {
                if property.starts_with("--") == is_variable {
                    style.set(property, value, self);
                }
            }
        }
        style
    }

    fn set(&mut self, property: &str, value: &str, parent: &Self) {
        // As in a browser, a property is inherited if its variable is not set.
        let value = self.substituted(value).or_else(|| parent.get(property).map(String::from));
        self.values.retain(|known| known.property != property);
        let Some(value) = value else { return };
        let plain = match property {
            "fill" | "stroke" if value == "transparent" => "none".into(),
            "font-size" => parent.pixels(&value).map_or(value, |size| Px(size).to_string()),
            "font-family" => portable_families(&value),
            _ => value,
        };
        self.values.push(Declaration::new(property, &plain));
    }

    /// The value with each `var(--name)` or `var(--name, fallback)` filled in, innermost first.
    fn substituted(&self, value: &str) -> Option<String> {
        let Some((before, rest)) = value.rsplit_once("var(") else { return Some(value.into()) };
        let (inside, after) = rest.split_once(')')?;
        let mut parts = inside.splitn(2, ',').map(str::trim);
        let found = self.get(parts.next()?).or(parts.next())?;
        self.substituted(&format!("{before}{found}{after}"))
    }

    fn get(&self, property: &str) -> Option<&str> {
        let found = self.values.iter().find(|known| known.property == property);
        found.map(|known| known.value.as_str())
    }

    /// A length such as `3`, `3px` or `0.35em`.
    pub fn pixels(&self, length: &str) -> Option<f64> {
        let Some(ems) = length.strip_suffix("em") else {
            return length.trim_end_matches("px").parse().ok();
        };
        let font_size = self.get("font-size").and_then(|size| size.parse().ok());
        Some(ems.parse::<f64>().ok()? * font_size.unwrap_or(DEFAULT_FONT_SIZE))
    }

    pub fn is_hidden(&self) -> bool {
        self.get("display") == Some("none") || self.get("opacity") == Some("0")
    }

    pub fn paints(&self) -> bool {
        self.get("fill") != Some("none") || self.has_stroke()
    }

    fn has_stroke(&self) -> bool {
        self.get("stroke").is_some_and(|stroke| stroke != "none")
    }

    /// A shape gets all that it needs, so that it keeps its look when it is taken out of its group.
    pub fn attributes_for(&self, tag: &str) -> Vec<(&'static str, String)> {
        let mut names = NOT_INHERITED.to_vec();
        if tag != "g" {
            names.extend(FILL);
            names.extend(if self.has_stroke() { STROKE } else { &[] });
            names.extend(if matches!(tag, "text" | "tspan") { TEXT } else { &[] });
        }
        let attribute = |name| {
            let value = self.get(name)?;
            let in_pixels =
                self.pixels(value).map(|pixels| ((pixels * 1000.0).round() / 1000.0).to_string());
            Some((name, in_pixels.unwrap_or_else(|| value.into())))
        };
        names.into_iter().filter_map(attribute).collect()
    }
}

/// Only browsers know `system-ui`. Arial, or its twin, is everywhere and is about as wide.
fn portable_families(families: &str) -> String {
    let families = families.replace("system-ui", "Arial");
    let has_generic = families.ends_with("serif") || families.ends_with("monospace");
    if has_generic { families } else { families + ", sans-serif" }
}

//! A figure as a file or a table. Either is the same on every screen.

use qpuzzle_figures::Sheet;
use yew::prelude::*;

use super::drawing::Draw;
use crate::ui::files::{save_png, save_text};
use crate::ui::table;

/// The shape of a slide.
const SHEET: Sheet = Sheet { width: 720.0, height: 400.0, with_table: true };

#[derive(Clone, Copy, PartialEq)]
pub enum FileType {
    Svg,
    Png,
    Csv,
}

impl FileType {
    pub const ALL: [Self; 3] = [Self::Svg, Self::Png, Self::Csv];

    pub fn label(self) -> &'static str {
        match self {
            Self::Svg => "SVG",
            Self::Png => "PNG",
            Self::Csv => "CSV",
        }
    }

    pub fn save(self, draw: &Draw, caption: &str) {
        let sheet = Sheet { with_table: self == Self::Csv, ..SHEET };
        let Some(figure) = draw.subject.figure(sheet) else { return };
        let words = figure.title.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let name = format!("{}.{}", words.join("-"), self.label()).to_ascii_lowercase();
        match self {
            Self::Svg => save_text(&name, &figure.to_svg(caption)),
            Self::Png => save_png(name, figure),
            Self::Csv => save_text(&name, &figure.table.to_csv()),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct FigureTableProps {
    pub draw: Draw,
}

#[component]
pub fn FigureTable(FigureTableProps { draw }: &FigureTableProps) -> Html {
    let figure = draw.subject.figure(SHEET).unwrap_or_default();
    html! { <div class="page">{ table(&format!("{}, as a table", figure.title), &figure.table) }</div> }
}

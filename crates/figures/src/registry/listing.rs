//! One figure's line in the registry.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::Task;
use qpuzzle_core::sweep::Sweep;

use crate::figure::{Figure, Sheet};
use crate::scene::Scene;

type Draw = fn(Sheet, &Scene) -> Option<Figure>;
type Narrate = fn(&Scene) -> Option<Caption>;

/// What is said of a figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    /// Its point, with no full stop.
    pub headline: String,
    /// It stands alone, since a phone has no room for the headline.
    pub sentence: String,
}

impl Caption {
    pub fn new(headline: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self { headline: headline.into(), sentence: sentence.into() }
    }
}

#[derive(Clone, Copy)]
pub struct FigureSpec {
    /// The value of `--figure`. No method has two figures of one name.
    pub name: &'static str,
    /// The page's tab for it. A picture of the puzzle has none, since that is always in view.
    pub view: Option<View>,
    /// Whether a settled task gets that tab.
    pub suits: fn(&Task) -> bool,
    /// The extra runs whose points it draws.
    pub sweep: Option<Sweep>,
    headline: &'static str,
    sentence: &'static str,
    draw: Draw,
    narrate: Narrate,
}

impl FigureSpec {
    pub(super) fn new(name: &'static str, draw: Draw) -> Self {
        let narrate: Narrate = |_| None;
        Self {
            name,
            draw,
            view: None,
            suits: |_| true,
            sweep: None,
            headline: "",
            sentence: "",
            narrate,
        }
    }

    pub(super) fn in_tab(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    pub(super) fn only_if(self, suits: fn(&Task) -> bool) -> Self {
        Self { suits, ..self }
    }

    pub(super) fn of_sweep(self, sweep: Sweep) -> Self {
        Self { sweep: Some(sweep), ..self }
    }

    pub(super) fn saying(self, headline: &'static str, sentence: &'static str) -> Self {
        Self { headline, sentence, ..self }
    }

    /// Gives it a caption that follows the scene, and replaces the fixed one where there is one.
    pub(super) fn narrated(self, narrate: Narrate) -> Self {
        Self { narrate, ..self }
    }

    /// Nothing, if the scene lacks what it shows. A sweep's figure is drawn with any of its points.
    pub fn draw(&self, sheet: Sheet, scene: &Scene) -> Option<Figure> {
        (self.draw)(sheet, scene)
    }

    pub fn caption(&self, scene: &Scene) -> Caption {
        (self.narrate)(scene).unwrap_or_else(|| Caption::new(self.headline, self.sentence))
    }
}

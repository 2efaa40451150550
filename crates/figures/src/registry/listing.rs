//! One figure's line in the registry.

use qpuzzle_core::sweep::Sweep;

use super::scene::Scene;
use crate::figure::{Figure, Sheet};

type Draw = fn(Sheet, &Scene) -> Option<Figure>;
type Narrate = fn(&Scene) -> Option<String>;

#[derive(Clone, Copy)]
pub struct FigureSpec {
    /// The value of `--figure`. No method has two figures of one name.
    pub name: &'static str,
    /// The extra runs whose points it draws.
    pub sweep: Option<Sweep>,
    about: &'static str,
    draw: Draw,
    narrate: Narrate,
}

impl FigureSpec {
    pub(super) fn new(name: &'static str, about: &'static str, draw: Draw) -> Self {
        Self { name, about, draw, sweep: None, narrate: |_| None }
    }

    pub(super) fn of_sweep(self, sweep: Sweep) -> Self {
        Self { sweep: Some(sweep), ..self }
    }

    /// Gives it a caption that follows the scene.
    pub(super) fn narrated(self, narrate: Narrate) -> Self {
        Self { narrate, ..self }
    }

    /// Nothing, if the scene lacks what it shows. A sweep's figure is drawn with any of its points.
    pub fn draw(&self, sheet: Sheet, scene: &Scene) -> Option<Figure> {
        (self.draw)(sheet, scene)
    }

    pub fn caption(&self, scene: &Scene) -> String {
        (self.narrate)(scene).unwrap_or_else(|| self.about.into())
    }
}

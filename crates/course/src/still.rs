//! A step's figure with nothing around it, for an open question and for paper.
//!
//! It shows only what has happened by the step. A figure that plots a withheld number gives way to
//! the puzzle, and a label that prints one shows a question mark.

use std::rc::Rc;

use qpuzzle_core::settings::{STEP, VIEW, View};
use qpuzzle_core::solve::model::{Model, Tile};
use qpuzzle_core::sweep::{Code, Means, Part, Point};
use qpuzzle_core::wording::blackboard::Blackboard;
use qpuzzle_core::{Error, Outcome, Run};
use qpuzzle_figures::guess::Guess;
use qpuzzle_figures::matrix::Window;
use qpuzzle_figures::registry::{FigureSpec, figure_in, listing, views};
use qpuzzle_figures::{Figure, Node, Portrait, Scene, Selection, Sheet, Showing, Table};
use serde::{Deserialize, Serialize};

use crate::card::Staged;
use crate::facts::Facts;
use crate::number::{Typed, is_whole};

const MATRIX_ROWS: usize = 12;
const MATRIX_ROW_HEIGHT: f64 = 64.0;
/// The classes of the labels that give a value, as against those that name an axis or a cell.
const VALUE_CLASSES: [&str; 5] = ["value", "nought", "strong", "of-mean", "of-gap"];
const TABLE_SHEET: Sheet = Sheet { width: 720.0, height: 400.0, with_table: true };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Still {
    run: Run,
    subject: Subject,
    withheld: Vec<f64>,
    /// Whether the figure that was named plots a withheld number, so that the puzzle stands in.
    pub(crate) would_tell: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Subject {
    Puzzle,
    /// The first rows and columns.
    Matrix(Tile),
    Course {
        view: View,
        outcome: Rc<Outcome>,
        points: Vec<Point>,
    },
}

/// The run's view. One that its solver lacks gives way to the first, as it does in the lab.
pub(crate) fn view_of(run: &Run) -> View {
    let views = views(run.method(), &run.settled());
    Some(run.get(&VIEW)).filter(|view| views.contains(view)).unwrap_or(views[0])
}

impl Subject {
    fn of(run: &Run, facts: &Facts) -> Result<Self, Error> {
        let view = view_of(run);
        if view == View::Qubo {
            let model = Model::of(&run.task())?;
            let rows = model.qubo.variables().min(MATRIX_ROWS);
            let blackboard = Blackboard { problem: run.puzzle.problem(), legend: &model.legend };
            let row_names = (0..rows).map_while(|bit| blackboard.label(bit)).collect();
            let tile = Tile { row_names, ..model.tile([0, 0], rows, false) };
            return Ok(if rows == 0 { Self::Puzzle } else { Self::Matrix(tile) });
        }
        // The other tabs hold a table or a form.
        let Some(figure) = spec_of(view, run) else { return Ok(Self::Puzzle) };
        let mut points = Vec::new();
        if let Some(sweep) = figure.sweep {
            let means = Means { code: Code::ALL, clock: &|| 0.0 };
            sweep.perform(run, Part::WHOLE, means, &mut |point| points.push(point))?;
        }
        Ok(Self::Course { view, outcome: facts.outcome(run)?, points })
    }
}

fn spec_of(view: View, run: &Run) -> Option<FigureSpec> {
    figure_in(view, run.method()).map(listing)
}

impl Still {
    pub fn of(staged: &Staged, facts: &Facts) -> Result<Self, Error> {
        let Staged { run, is_puzzle_only, withheld } = staged.clone();
        let subject = if is_puzzle_only { Subject::Puzzle } else { Subject::of(&run, facts)? };
        let mut still = Self { run, subject, withheld, would_tell: false };
        if still.plots_a_secret() {
            still.would_tell = true;
            still.subject = Subject::Puzzle;
        }
        Ok(still)
    }

    /// With a guess, a figure of amplitudes has a bar to drag.
    pub fn figure(&self, sheet: Sheet, guess: Option<Guess>) -> Figure {
        let Some(mut figure) = self.named_figure(sheet, guess) else {
            return unsolved(&self.run, sheet);
        };
        figure.title = self.masked(&figure.title);
        figure.nodes.iter_mut().for_each(|node| self.mask(node));
        figure
    }

    pub fn is_puzzle(&self) -> bool {
        self.subject == Subject::Puzzle
    }

    pub(crate) fn has_bar(&self, is_marked: bool) -> bool {
        self.named_figure(TABLE_SHEET, Some(Guess { is_marked, amplitude: None, prompt: "" }))
            .is_some()
    }

    fn named_figure(&self, sheet: Sheet, guess: Option<Guess>) -> Option<Figure> {
        let (view, outcome, points) = match &self.subject {
            Subject::Puzzle => return None,
            Subject::Matrix(_) if guess.is_some() => return None,
            Subject::Matrix(tile) => {
                // A small matrix would otherwise keep to the top of its room.
                let height = sheet.height.min(MATRIX_ROW_HEIGHT * (tile.side + 1) as f64);
                let window = Window { tile, corner: [0, 0], chosen: None };
                return Some(window.draw(Sheet { height, ..sheet }));
            }
            Subject::Course { view, outcome, points } => (*view, outcome, points),
        };
        let step = self.run.get(&STEP).unwrap_or(u32::MAX);
        let scene = Scene {
            run: &self.run,
            outcome: Some(outcome),
            position: step.into(),
            hides_future: step < outcome.last_step().max(1),
            selection: &Selection::default(),
            points: &points.iter().collect::<Vec<_>>(),
        };
        match guess {
            Some(guess) => guess.draw(sheet, &scene).filter(|_| view == View::Amplitudes),
            None => spec_of(view, &self.run)?.draw(sheet, &scene),
        }
    }

    /// Whole numbers are left to the labels, since most tables count their rows.
    fn plots_a_secret(&self) -> bool {
        let secrets: Vec<f64> = self.withheld.iter().copied().filter(|it| !is_whole(*it)).collect();
        let is_secret = |cell: &String| {
            let is_same = |typed: Typed| {
                secrets.iter().any(|&secret| (typed.value - secret).abs() <= 2e-4 * secret.abs())
            };
            Typed::likeliest(cell).is_some_and(is_same)
        };
        let is_course = matches!(self.subject, Subject::Course { .. }) && !secrets.is_empty();
        let figure = is_course.then(|| self.named_figure(TABLE_SHEET, None)).flatten();
        figure.is_some_and(|figure| plotted(&figure.table).any(is_secret))
    }

    fn mask(&self, node: &mut Node) {
        let classes = node.attributes.iter().filter(|(name, _)| *name == "class");
        if classes.flat_map(|(_, it)| it.split(' ')).any(|class| VALUE_CLASSES.contains(&class)) {
            node.text = self.masked(&node.text);
        }
        node.children.iter_mut().for_each(|child| self.mask(child));
    }

    fn masked(&self, label: &str) -> String {
        let is_secret = |word: &str| {
            let tells = |typed: Typed| self.withheld.iter().any(|&it| typed.is_near(it, None));
            Typed::likeliest(word.trim_end_matches([',', ':'])).is_some_and(tells)
        };
        let words = label.split(' ').map(|word| if is_secret(word) { "?" } else { word });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// The cells of a figure's table that its marks stand for. The first column only says which point
/// a row is, and a table of amplitudes also lists their squares.
fn plotted(table: &Table) -> impl Iterator<Item = &String> {
    let amplitudes = table.columns.iter().position(|column| column == "amplitude");
    let has_amplitudes = |it: &usize| table.rows.iter().any(|row| !row[*it].is_empty());
    let columns = match amplitudes.filter(has_amplitudes) {
        Some(column) => column..column + 1,
        None => 1..table.columns.len(),
    };
    table.rows.iter().flat_map(move |row| row.get(columns.clone()).unwrap_or_default())
}

/// The puzzle as it is set.
fn unsolved(run: &Run, sheet: Sheet) -> Figure {
    let portrait = Portrait { showing: Showing::Unsolved, outlined: Vec::new(), tariff: None };
    portrait.figure(sheet, "The puzzle", &run.puzzle)
}

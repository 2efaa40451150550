//! With the strong model, every view quotes the same variables and energies.

use qpuzzle_core::compare::Comparison;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::{Format, Outcome, Run};
use qpuzzle_figures::matrix::Window;
use qpuzzle_figures::{Figure, Gauge, Portrait, Scene, Selection, Sheet, registry};

const SHEET: Sheet = Sheet { width: 730.0, height: 430.0, with_table: true };

/// Of an L's 8 places, the 4 with its foot in a middle column cut the rest into two pairs of cells.
const TWO_LS: &str = "board: 2x4\npieces: L4 x2";
const KEPT: usize = 4;

fn strong(puzzle: &str, settings: &str) -> Run {
    let mut run = Run::new(puzzle.parse().unwrap());
    let settings = settings.split(' ').chain(["model=strong", "weight-a=2", "weight-b=3"]);
    for (key, value) in settings.map(|word| word.split_once('=').unwrap()) {
        run.set(key, value).unwrap();
    }
    run
}

fn scene<'a>(run: &'a Run, outcome: &'a Outcome, selection: &'a Selection, step: u32) -> Scene<'a> {
    let hides_future = step < outcome.last_step();
    let position = step.into();
    Scene { run, outcome: Some(outcome), position, hides_future, selection, points: &[] }
}

fn listing(scene: &Scene, name: &str) -> registry::FigureSpec {
    registry::of_method(scene.run.method()).find(|it| it.name == name).unwrap()
}

fn figure(scene: &Scene, name: &str) -> Figure {
    listing(scene, name).draw(SHEET, scene).unwrap()
}

/// The QUBO as a user reads it off the page.
struct ShownMatrix {
    rows: Vec<Vec<String>>,
    constant: f64,
}

impl ShownMatrix {
    fn of(model: &Model, run: &Run) -> Self {
        let overview = model.overview(&run.task());
        let tile = model.tile([0, 0], overview.legend.count(), false);
        let window = Window { tile: &tile, corner: [0, 0], chosen: None };
        Self { rows: window.draw(SHEET).table.rows, constant: overview.constant }
    }

    /// The constant, and every entry whose row and column are both chosen.
    fn energy(&self, ones: &[u32]) -> f64 {
        let entry = |row: u32, column: u32| &self.rows[row as usize][column as usize + 1];
        let entries = ones.iter().flat_map(|&row| ones.iter().map(move |&it| entry(row, it)));
        let shown = entries.filter(|entry| !entry.is_empty());
        self.constant + shown.map(|entry| entry.parse::<f64>().unwrap()).sum::<f64>()
    }
}

#[test]
fn a_samplers_views_all_give_the_energy_that_the_matrix_adds_up_to() {
    let mut sealed_states = 0;
    for settings in [
        "solver=sa",
        "solver=tabu",
        "solver=sa split=region sub-size=8",
        "solver=virtual-qpu split=qbsolv sub-size=8 no-whole-tabu=true reads=2",
    ] {
        let run =
            strong("board: 4x5\npieces: L4, T4 x2, S4, I4", &format!("{settings} max-steps=40"));
        let model = Model::of(&run.task()).unwrap();
        let matrix = ShownMatrix::of(&model, &run);
        let outcome = run.solve().unwrap();
        let replay = outcome.replay().unwrap();
        assert_eq!(replay.legend, model.legend, "{settings}");

        let selection = Selection::default();
        // The last step may show a repair, which has no energy of its own.
        for (step, frame) in (0..outcome.last_step()).zip(&replay.frames) {
            let scene = scene(&run, &outcome, &selection, step);
            let place = format!("step {step} of {settings}");
            let energy = matrix.energy(&frame.state.current.ones);

            let gauge = Gauge::of(&scene).unwrap();
            assert_eq!(gauge.value, energy.to_string(), "{place}");
            let items = gauge.aside.split(' ').filter_map(|word| word.parse::<f64>().ok());
            assert_eq!(items.sum::<f64>(), energy, "{place}: {}", gauge.aside);
            sealed_states += usize::from(gauge.aside.contains("sealed"));

            let by_hand = Portrait::by_hand(&run, Portrait::of(&scene).answer().unwrap());
            assert_eq!(by_hand.price(&run.puzzle).unwrap().energy, Some(energy), "{place}");
            assert_eq!(figure(&scene, "board").title, format!("Energy {energy}"), "{place}");
            let rows = figure(&scene, "energy").table.rows;
            assert_eq!(rows.last().unwrap()[1], energy.to_string(), "{place}");
            let caption = listing(&scene, "energy").caption(&scene).sentence;
            assert!(step == 0 || caption.contains(&format!("it is {energy},")), "{caption}");
        }
    }
    assert!(sealed_states > 0, "no state tells the two models apart");
}

#[test]
fn an_evolving_state_has_a_qubit_for_each_kept_placement_in_every_view() {
    for settings in ["solver=adiabatic", "solver=qaoa layers=1"] {
        let run = strong(TWO_LS, settings);
        let model = Model::of(&run.task()).unwrap();
        let matrix = ShownMatrix::of(&model, &run);
        let outcome = run.solve().unwrap();
        let selection = Selection::default();
        let scene = scene(&run, &outcome, &selection, 1);

        assert_eq!(matrix.rows.len(), KEPT);
        assert_eq!(model.overview(&run.task()).dropped, 8 - KEPT);
        let name = |bit| model.legend.describe(run.puzzle.problem(), bit);
        let choices = figure(&scene, "board").table.rows;
        assert!(choices.iter().map(|row| row[0].clone()).eq((0..KEPT).map(name)), "{choices:?}");
        let entry = figure(&scene, "entry").table.rows;
        assert!(entry.iter().map(|row| row[1].clone()).eq((0..2).map(name)), "{entry:?}");
        // Two tilings among 16 states.
        assert_eq!(Gauge::of(&scene).unwrap().aside, "a guess has 12.5%");

        for row in figure(&scene, "states").table.rows {
            let bits = row[0].trim_matches(['|', '>']);
            assert_eq!(bits.len(), KEPT);
            let ones: Vec<u32> = bits.match_indices('1').map(|(at, _)| at as u32).collect();
            assert_eq!(row[3], matrix.energy(&ones).to_string(), "{row:?}");
        }
    }
}

#[test]
fn so_have_a_comparisons_guess_and_an_exported_model() {
    let run = strong(TWO_LS, "solver=tabu");
    let guess = Comparison::new(&run).unwrap().next().unwrap();
    assert_eq!(guess.success, Some(2.0 / 16.0));
    assert!(run.export(Format::Qubo).unwrap().contains(&format!("p qubo 0 {KEPT} ")));
}

use qpuzzle_core::puzzles::tiling::Placement;
use qpuzzle_core::solve::SHOTS;
use qpuzzle_core::solve::amplify::{ITERATIONS, ORACLE};
use qpuzzle_core::solve::report::grover::Wiring;
use qpuzzle_core::{Answer, settings};

use super::*;
use crate::failure::Failure;
use crate::kinds::Edit;

/// A state with a clock, and a stand-in for the worker that reads text.
struct Session {
    state: State,
    now: f64,
}

impl Session {
    fn on(preset: &str) -> Self {
        Self { state: State::new(Run::preset(preset).unwrap(), Drafts::default()), now: 0.0 }
    }

    /// A later visit, which finds the drafts of this one in storage.
    fn revisiting(self, preset: &str) -> Self {
        let drafts = kinds::menus().filter_map(|menu| self.state.drafts.of(menu.key)?.to_stored());
        let shelved: Vec<_> =
            self.state.drafts.shelved().iter().filter_map(Work::to_stored).collect();
        let drafts = Drafts::from_stored(&drafts.collect::<Vec<_>>(), &shelved);
        let state = State::new(Run::preset(preset).unwrap(), drafts);
        Self { state, ..self }
    }

    fn solving_by(self, solver: &str) -> Self {
        self.then(Action::Set(vec![settings::SOLVER.declaration.parse(solver).unwrap()]))
    }

    fn quickly(self, action: Action) -> Self {
        Self { state: self.state.after(action, self.now + 10.0), now: self.now + 10.0 }
    }

    fn then(self, action: Action) -> Self {
        Self { now: self.now + 5000.0, ..self }.quickly(action)
    }

    fn read(self) -> Self {
        let reading = self.state.unread.as_ref().unwrap().order.request().read();
        self.then(Action::Read(Box::new(Ok(reading))))
    }

    fn typing(self, text: &str) -> Self {
        self.then(Action::Type(text.into())).read()
    }

    fn choosing(self, preset: &str) -> Self {
        self.then(Action::Preset(Box::new(Run::preset(preset).unwrap())))
    }

    fn laying(self, column: u8, stroke: Option<u32>) -> Self {
        let result = Handiwork { puzzle: self.state.run().puzzle.clone(), hand: square_at(column) };
        self.then(Action::Edit(Edit { result, stroke }))
    }

    fn text(&self) -> String {
        self.state.run().puzzle.to_text()
    }
}

fn square_at(column: u8) -> Option<Answer> {
    let cells = vec![[0, column], [0, column + 1], [1, column], [1, column + 1]];
    Some(Answer::Pieces(vec![Placement { piece: 0, cells }]))
}

#[test]
fn bad_text_stays_and_so_does_the_puzzle() {
    let session = Session::on("2x2").typing("12345");
    assert_eq!(session.text(), "..\n..");
    let text = session.state.work.text.unwrap();
    assert_eq!(text.source.as_deref(), Some("12345"));
    assert!(text.error.as_ref().unwrap().to_string().contains("5 cells"));
}

#[test]
fn an_edit_drops_the_settings_that_belonged_to_the_old_puzzle() {
    let set = Action::Set(vec![ITERATIONS.to(Some(5)), SHOTS.to(Some(10))]);
    let state = Session::on("paper-circuit").then(set).typing("1...").state;
    assert_eq!(state.run().get(&ITERATIONS), None);
    assert_eq!(state.run().get(&ORACLE), Wiring::Compiled);
    assert_eq!(state.run().get(&SHOTS), Some(10));
}

#[test]
fn moving_along_the_timeline_keeps_the_run_and_is_no_edit() {
    let before = Session::on("2x2");
    let run = before.state.run().clone();
    let after = before.then(Action::Seek(Some(3))).state;
    assert!(Rc::ptr_eq(&run, after.run()));
    assert!(!after.history.can_undo());
    assert_eq!(State::new(after.linked(), Drafts::default()).step, Some(3));
}

#[test]
fn one_history_goes_back_over_a_paste_and_a_change_of_kind() {
    let session = Session::on("2x2").typing("1...").choosing("tiny-3").laying(0, None);
    let session = session.then(Action::Import("2...".into())).read();
    assert_eq!(session.text(), "2.\n..");
    let session = session.then(Action::Undo);
    assert_eq!(session.state.work.hand, square_at(0));
    let session = session.then(Action::Undo).then(Action::Undo);
    assert_eq!(session.text(), "1.\n..");
    // The typing and its reading, though seconds apart, are one step.
    let session = session.then(Action::Undo);
    assert_eq!(session.text(), "..\n..");
    assert!(!session.state.history.can_undo());
    assert_eq!(session.then(Action::Redo).text(), "1.\n..");
}

#[test]
fn a_drag_is_one_step_however_slow_and_a_slide_only_while_it_moves() {
    let dragged = Session::on("tiny-3").laying(0, Some(1)).laying(1, Some(1)).laying(2, Some(2));
    let once = dragged.then(Action::Undo);
    assert_eq!(once.state.work.hand, square_at(1));
    assert_eq!(once.then(Action::Undo).state.work.hand, None);

    let shots = |count| Action::Set(vec![SHOTS.to(Some(count))]);
    let slid = Session::on("2x2").then(shots(1)).then(shots(2)).quickly(shots(3));
    assert_eq!(slid.then(Action::Undo).state.run().get(&SHOTS), Some(1));
}

#[test]
fn each_kind_keeps_its_draft_whatever_presets_are_opened() {
    let session = Session::on("2x2").typing("1...").choosing("tiny-3").laying(2, None);
    let session = session.choosing("4x4-2").choosing("5x8").then(Action::Resume("sudoku"));
    assert_eq!(session.text(), "1.\n..");
    let state = session.then(Action::Resume("tiling")).state;
    assert_eq!(state.work.hand, square_at(2));
    assert!(state.shows_hand);
}

#[test]
fn a_drafts_bad_text_comes_back_with_its_link_but_not_with_its_preset() {
    let session = Session::on("2x2").typing("12345");
    let link = Run::from_link(&session.state.linked().to_link().unwrap()).unwrap();
    let session = session.choosing("5x8").choosing("2x2");
    assert!(!session.state.has_bad_text());
    assert!(session.then(Action::Follow(Box::new(link))).state.has_bad_text());
}

#[test]
fn a_new_solver_starts_at_the_beginning_and_another_setting_shows_the_end() {
    let session = Session::on("5x8").solving_by("sa");
    assert_eq!(session.state.step, Some(0));
    let session = session.then(Action::Set(vec![SEED.to(9)]));
    assert_eq!(session.state.step, None);
    assert_eq!(session.then(Action::Undo).then(Action::Undo).state.step, Some(0));
}

#[test]
fn undo_brings_back_a_draft_that_was_never_on_screen() {
    let session = Session::on("2x2").typing("1...").revisiting("4x4-2").typing("2...");
    assert_eq!(session.then(Action::Undo).then(Action::Resume("sudoku")).text(), "1.\n..");
}

#[test]
fn replacing_a_draft_is_announced_but_working_on_it_is_not() {
    let session =
        Session::on("tiny-3").laying(0, None).laying(1, None).typing("1...").typing("2...");
    assert!(!session.state.has_replaced_draft);
    let session = session.choosing("5x8").laying(0, None);
    assert!(session.state.has_replaced_draft);
    assert!(!session.then(Action::Undo).state.has_replaced_draft);
}

#[test]
fn the_oracle_tab_keeps_its_place_unless_another_bar_is_picked() {
    let at = |state, gate| Selection { state: Some(state), gate, ..Selection::default() };
    let session = Session::on("4x4-2").then(Action::Show(View::Oracle));
    let session = session.then(Action::Select(at(5, Some(7)))).then(Action::Show(View::Amplitudes));
    assert_eq!(session.state.selection(), Selection::default());
    let session = session.then(Action::Show(View::Oracle));
    assert_eq!(session.state.selection(), at(5, Some(7)));
    let session = session.then(Action::Show(View::Amplitudes)).then(Action::Select(at(3, None)));
    assert_eq!(session.then(Action::Show(View::Oracle)).state.selection(), at(3, Some(0)));
}

#[test]
fn undoing_the_first_edit_leaves_no_draft_and_redo_makes_it_again() {
    let session = Session::on("tiny-3").laying(0, None).then(Action::Undo);
    assert!(session.state.drafts.of("tiling").is_none());
    assert_eq!(session.then(Action::Redo).state.drafts.of("tiling").unwrap().hand, square_at(0));
}

#[test]
fn a_link_or_another_kind_in_the_text_box_leaves_this_kinds_draft_alone() {
    let link = Run::preset("2x2").unwrap().to_link().unwrap();
    for text in ["....", &link] {
        for preset in ["tiny-3", "5x8"] {
            let session = Session::on("tiny-3").laying(2, None).revisiting(preset);
            let session = session.typing("xyz").typing(text);
            assert_eq!(session.text(), "..\n..");
            let state = session.then(Action::Resume("tiling")).state;
            assert_eq!((state.work.hand, state.work.text), (square_at(2), None), "{preset}");
        }
        assert!(Session::on("5x8").typing(text).state.drafts.of("tiling").is_none());
    }
}

#[test]
fn solve_waits_for_the_text() {
    let link = Session::on("5x8").solving_by("sa").state.linked().to_link().unwrap();
    let session = Session::on("2x2").then(Action::Import(link.as_str().into())).then(Action::Solve);
    assert_eq!(session.state.solves, 0);
    assert_eq!(session.read().state.solves, 1);
}

#[test]
fn solve_reads_a_text_again_if_its_worker_failed() {
    let session = Session::on("2x2").then(Action::Type("1...".into()));
    let session = session.then(Action::Read(Box::new(Err(Failure::NotLoaded))));
    let session = session.then(Action::Solve).read();
    assert_eq!((session.text().as_str(), session.state.solves), ("1.\n..", 1));
}

#[test]
fn a_stored_draft_of_version_1_opens_whole() {
    let stored = include_str!("../../../tests/formats/drafts-1/tiling.txt");
    let drafts = Drafts::from_stored(&[stored.into()], &[]);
    let draft = drafts.of("tiling").unwrap();
    assert_eq!((draft.run.seed(), draft.run.method().key), (7, "sa"));
    let Puzzle::Tiling(tiling) = &draft.run.puzzle else { panic!() };
    let Some(Answer::Pieces(laid)) = &draft.hand else { panic!() };
    let laid: Vec<String> = laid.iter().map(|piece| tiling.describe(piece)).collect();
    assert_eq!(laid, ["O4 on r1c1 r1c2 r2c1 r2c2", "I4 on r5c1 r5c2 r5c3 r5c4"]);
    assert_eq!(draft.text.as_ref().unwrap().source.as_deref(), Some("board: 5x"));
    // Its link is written anew, with the present engine's number.
    let link = stored.lines().nth(1).unwrap();
    assert_eq!(draft.to_stored(), Some(stored.replace(link, &draft.run.to_link().unwrap())));
}

#[test]
fn a_damaged_draft_loses_only_what_is_damaged() {
    let stored = include_str!("../../../tests/formats/drafts-1/tiling.txt");
    for hand in ["99 0,0;", "1 200,200 0,1;", "1;", "x"] {
        let damaged = stored.replace("1 0,0 0,1 1,0 1,1;0 4,0 4,1 4,2 4,3;", hand);
        assert_eq!(Drafts::from_stored(&[damaged], &[]).of("tiling").unwrap().hand, None, "{hand}");
    }
    assert!(
        Drafts::from_stored(&[stored.replace("draft 1", "draft 9")], &[]).of("tiling").is_none()
    );
}

#[test]
fn trying_a_state_keeps_the_text_as_it_was_typed() {
    let typed = "title: one of two\nminimise: (a + b - 1)^2 // a square";
    let session = Session::on("2x2").typing(typed);
    let puzzle = session.state.run().puzzle.clone();
    let result = Handiwork { puzzle, hand: Some(Answer::Assignment(vec![true, false])) };
    let state = session.then(Action::Edit(Edit { result, stroke: None })).state;
    assert_eq!(state.work.text.unwrap().source.as_deref(), Some(typed));
}

#[test]
fn dragging_a_node_keeps_the_settings_and_the_step_and_is_one_edit() {
    let placed = |across: u8| format!("edges: A-B\ncolours: 2\nat: A {across} 0, B 50 50");
    let dragged = |across| {
        Action::Edit(Edit { stroke: Some(1), ..Edit::giving(placed(across).parse().unwrap()) })
    };
    let session = Session::on("2x2").typing(&placed(0));
    let session =
        session.then(Action::Set(vec![ITERATIONS.to(Some(5))])).then(Action::Seek(Some(3)));
    let session = session.then(dragged(10));
    assert!(!session.state.history.is_amid_stroke());
    let state = session.then(dragged(20)).state;
    assert!(state.history.is_amid_stroke());
    assert_eq!((state.run().get(&ITERATIONS), state.step), (Some(5), Some(3)));
}

#[test]
fn a_blank_start_says_that_it_replaces_the_draft_on_show() {
    let session = Session::on("2x2").typing("edges: A-B, B-C\ncolours: 2");
    assert!(!session.state.has_replaced_draft);
    assert!(session.then(Action::Begin("nodes: A\ncolours: 3")).state.has_replaced_draft);
}

fn circuit_of(session: &Session) -> Option<String> {
    session.state.run().get(&ORACLE_TEXT).map(|text| String::from(&*text))
}

#[test]
fn keys_typed_into_a_circuit_are_undone_together_and_placed_gates_one_by_one() {
    let typed = Session::on("2x2")
        .then(Action::TypeCircuit("q".into()))
        .quickly(Action::TypeCircuit("qu".into()));
    let placed =
        typed.quickly(Action::EditCircuit("x".into())).quickly(Action::EditCircuit("xx".into()));
    let undone = placed.then(Action::Undo);
    assert_eq!(circuit_of(&undone).as_deref(), Some("x"));
    assert_eq!(circuit_of(&undone.then(Action::Undo).then(Action::Undo)), None);
}

#[test]
fn a_circuit_is_there_again_on_coming_back_to_its_preset() {
    let away = Session::on("2x2").then(Action::TypeCircuit("mine".into())).choosing("4x4-2");
    assert_eq!(circuit_of(&away), None);
    assert_eq!(circuit_of(&away.choosing("2x2")).as_deref(), Some("mine"));
}

#[test]
fn a_circuit_stays_when_its_puzzle_is_edited_to_another_size() {
    let written = Session::on("2x2").then(Action::TypeCircuit("mine".into()));
    assert_eq!(circuit_of(&written.typing("..34341221434321")).as_deref(), Some("mine"));
}

#[test]
fn each_preset_keeps_its_own_circuit() {
    let first = Session::on("4x4-2").then(Action::TypeCircuit("first".into()));
    let second = first.choosing("2x2").then(Action::TypeCircuit("second".into()));
    let back = second.revisiting("5x8").choosing("4x4-2");
    assert_eq!(circuit_of(&back).as_deref(), Some("first"));
    let mended = back.then(Action::TypeCircuit("mended".into())).choosing("2x2");
    assert_eq!(circuit_of(&mended).as_deref(), Some("second"));
    let last = mended.then(Action::TypeCircuit("third".into())).choosing("4x4-2");
    assert_eq!(circuit_of(&last).as_deref(), Some("mended"));
}

#[test]
fn solve_beside_the_users_circuit_runs_that_circuit() {
    let opened = Session::on("2x2").then(Action::Import("OPENQASM 3;".into())).read();
    let state = opened.then(Action::Solve).state;
    assert_eq!((state.run().get(&ORACLE), state.view()), (Wiring::Yours, View::Amplitudes));
}

#[test]
fn a_second_circuit_for_a_puzzle_says_that_it_replaces_the_first() {
    let first = Session::on("2x2").then(Action::TypeCircuit("mine".into()));
    let first = first.then(Action::TypeCircuit("mine too".into()));
    assert!(!first.state.has_replaced_draft);
    assert!(
        first.revisiting("2x2").then(Action::TypeCircuit("other".into())).state.has_replaced_draft
    );
}

#[test]
fn a_circuit_too_long_for_a_link_comes_back_from_the_draft() {
    let long = "// é\n".repeat(20_000);
    let session = Session::on("2x2").then(Action::RunCircuit(long.as_str().into()));
    let link = crate::linking::without_circuit(&session.state.linked()).to_link().unwrap();
    let reloaded =
        session.revisiting("5x8").then(Action::Follow(Box::new(Run::from_link(&link).unwrap())));
    assert_eq!(circuit_of(&reloaded), Some(long));
    assert_eq!(reloaded.state.run().get(&ORACLE), Wiring::Yours);
}

#[test]
fn a_stored_draft_of_version_2_opens_whole() {
    let drafts = Drafts::from_stored(
        &[include_str!("../../../tests/formats/drafts-2/sudoku.txt").into()],
        &[],
    );
    let run = &drafts.of("sudoku").unwrap().run;
    assert_eq!(run.get(&ORACLE_TEXT).as_deref(), Some("qubit[4] q;\nz q[0]; // é\n"));
    assert_eq!(
        (run.get(&ORACLE), run.seed(), run.puzzle.to_text()),
        (Wiring::Yours, 7, "..\n..".into())
    );
}

#[test]
fn a_pasted_circuit_opens_in_its_tab_and_keeps_the_puzzle() {
    let circuit = "OPENQASM 3;\nqubit[8] q;";
    let session = Session::on("tiny-8").then(Action::Import(circuit.into())).read();
    assert_eq!(circuit_of(&session).as_deref(), Some(circuit));
    assert_eq!(
        (session.state.view(), session.text()),
        (View::YourOracle, Session::on("tiny-8").text())
    );
}

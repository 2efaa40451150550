//! Checking circuits against puzzles, and searching with them.

use qpuzzle_core::check::{Checked, Declared, Examiner, Form, Level, Verdict};
use qpuzzle_core::solve::oracle::Code;
use qpuzzle_core::{Format, PRESETS, Run};

const XOR_AND_OR: &str = "rule: a xor b\nrule: b or c";
/// It works both rules out, flips the sign where they hold, and undoes nothing.
const SCRATCH_LEFT_SET: &str = "OPENQASM 2.0; include \"qelib1.inc\"; qreg q[5];
    cx q[0], q[3]; cx q[1], q[3]; cx q[1], q[4]; cx q[2], q[4]; ccx q[1], q[2], q[4]; cz q[3], q[4];";
const MARKS_011: &str =
    "OPENQASM 3; qubit[3] q; x q[0]; h q[2]; ccnot q[0], q[1], q[2]; h q[2]; x q[0];";

fn run(puzzle: &str, settings: &[(&str, &str)]) -> Run {
    let mut run = Run::preset(puzzle).unwrap_or_else(|| Run::new(puzzle.parse().unwrap()));
    settings.iter().for_each(|(key, value)| run.set(key, value).unwrap());
    run
}

fn check(puzzle: &str, circuit: &str) -> Checked {
    Examiner::new(&run(puzzle, &[])).unwrap().check(circuit, &Declared::default())
}

#[track_caller]
fn assert_says(checked: &Checked, verdict: Verdict, words: &str) {
    assert_eq!(checked.verdict, verdict, "{}", checked.reason());
    assert!(checked.reason().contains(words), "{}", checked.reason());
}

fn bits(checked: &Checked) -> &str {
    &checked.counterexample.as_ref().unwrap().bits
}

fn searching(puzzle: &str, circuit: &str, iterations: &str) -> Run {
    run(
        puzzle,
        &[
            ("solver", "grover"),
            ("oracle", "yours"),
            ("oracle-text", circuit),
            ("iterations", iterations),
        ],
    )
}

fn chance(run: &Run) -> f64 {
    run.solve().unwrap().grover().unwrap().success()
}

#[test]
fn other_tools_gate_names_make_a_correct_phase_oracle() {
    let in_version_2 =
        |gates| format!("OPENQASM 2.0; include \"qelib1.inc\"; qreg q[3]; x q[0]; {gates} x q[0];");
    for circuit in [
        MARKS_011.into(),
        in_version_2("h q[2]; mcx_gray q[0], q[1], q[2]; h q[2];"),
        in_version_2("ccz q[0], q[1], q[2];"),
    ] {
        let checked = check("marked: 011", &circuit);
        assert_eq!((checked.verdict, checked.form), (Verdict::Correct, Some(Form::Phase)));
    }
}

#[test]
fn a_mirrored_oracle_is_wrong_with_a_hint() {
    let checked = check("marked: 110", MARKS_011);
    assert_says(&checked, Verdict::Wrong, "right with the bit order reversed");
    assert_eq!(bits(&checked), "011");
    // The blanks hold 1 and 2, so 00 01. With each digit's low bit first, that is 00 10.
    let low_bits_first = "qubit[4] q; negctrl(3) @ z q[0], q[1], q[3], q[2];";
    assert_says(&check("..34341221434321", low_bits_first), Verdict::Wrong, "within each value");
}

#[test]
fn a_relative_phase_toffoli_may_compute_but_not_flip() {
    let computing =
        "qubit[5] q; rccx q[0], q[1], q[3]; ccx q[3], q[2], q[4]; rccx q[0], q[1], q[3];";
    assert_says(&check("marked: 111", computing), Verdict::Correct, "bit-flip");
    let flipping = computing.replace(" ccx", " rccx");
    assert_says(&check("marked: 111", &flipping), Verdict::Wrong, "stray phase");
}

#[test]
fn scratch_left_set_is_named_with_an_input() {
    let checked = check(XOR_AND_OR, SCRATCH_LEFT_SET);
    assert_says(
        &checked,
        Verdict::DirtyScratch,
        "On a = 0, b = 1, c = 0, the scratch qubit q[3] ends at 1",
    );
    assert_eq!((checked.form, bits(&checked)), (Some(Form::Phase), "010"));
}

#[test]
fn each_sort_of_fault_gets_its_verdict() {
    let cases = [
        ("x q[0]; z q[0]; x q[0]; rz(0.7) q[2];", Verdict::Correct, "phase oracle"),
        ("p(3.14159) q[0];", Verdict::Correct, "phase oracle"),
        ("cx q[0], q[2];", Verdict::Correct, "flips q[2]"),
        ("", Verdict::Wrong, "marks nothing"),
        ("p(3.1414) q[0];", Verdict::Wrong, "stray phase"),
        ("s q[0];", Verdict::Wrong, "90°"),
        ("z q[1]; x q[2];", Verdict::Wrong, "q[2] is not cleaned up either"),
        ("cx q[0], q[2]; x q[2];", Verdict::Wrong, "complement"),
        ("cx q[0], q[2]; z q[1];", Verdict::Wrong, "stray phase"),
        ("cz q[1], q[2]; cx q[0], q[2];", Verdict::Wrong, "q[2] starting at 1"),
        ("ch q[0], q[2];", Verdict::Wrong, "superposition"),
        ("z q[0]; cx q[0], q[2];", Verdict::DirtyScratch, "signs are right"),
        ("x q[3]; h q[3]; cx q[0], q[3];", Verdict::DirtyScratch, "in a superposition"),
        ("cx q[0], q[3]; cx q[1], q[2];", Verdict::DirtyScratch, "flag is right"),
        ("z q[0]; cx q[0], q[1];", Verdict::NotAnOracle, "q[1] ends flipped"),
        ("z q[0]; ry(0.001) q[1];", Verdict::NotAnOracle, "superposition"),
        ("cx q[2], q[1]; cx q[0], q[2]; x q[3];", Verdict::NotAnOracle, "q[2] starting at 1"),
        ("cz q[1], q[2]; cx q[0], q[2]; x q[3];", Verdict::Wrong, "q[2] starting at 1"),
        ("reset q[2:3]; z q[0];", Verdict::Correct, "phase oracle"),
        ("\nreset q; z q[0];", Verdict::NotAnOracle, "Line 2, column 1: this resets q[0]"),
        ("reset q[2]; cx q[0], q[2];", Verdict::Wrong, "flipped from 1 as well"),
        ("reset q; x q[0]; measure q[0:1];", Verdict::Correct, "finds a solution"),
        ("cx q[2], q[1]; cx q[0], q[2];", Verdict::NotAnOracle, "q[2] starting at 1"),
    ];
    for (gates, verdict, words) in cases {
        assert_says(&check("bits: a b\nrule: a", &format!("qubit[4] q; {gates}")), verdict, words);
    }
    assert_says(&check("marked: 011", "qubit[2] q;"), Verdict::Unreadable, "needs 3");
}

#[test]
fn an_unfinished_oracle_is_told_what_it_lacks() {
    let computing = SCRATCH_LEFT_SET.replace("cz q[3], q[4];", "");
    assert_says(&check(XOR_AND_OR, &computing), Verdict::Wrong, "marks nothing yet");
    let uncalled = "qubit q; gate mine a { z a; }";
    assert_says(&check("marked: 1", uncalled), Verdict::Wrong, "“mine” is defined but never used");
}

#[test]
fn search_qubits_that_are_declared_late_are_pointed_out() {
    let flag_first = "qubit flag; qubit[2] q; qubit spare; ccx q[0], q[1], flag;";
    assert_says(&check("marked: 11", flag_first), Verdict::Wrong, "were q[0] to q[1]");
    let last = "qubit[3] q; cz q[1], q[2];";
    assert_says(&check("marked: 11", last), Verdict::Wrong, "were q[1] to q[2]");
}

#[test]
fn one_wrong_input_among_a_million_is_found() {
    let puzzle = format!("marked: {}", "1".repeat(20));
    let all = (0..20).map(|it| format!("q[{it}]")).collect::<Vec<_>>().join(", ");
    let right = format!("qubit[20] q; mcz {all};");
    assert_eq!(check(&puzzle, &right).verdict, Verdict::Correct);
    let checked = check(&puzzle, &format!("{right} x q[1]; mcp(0.001) {all}; x q[1];"));
    assert_eq!((checked.verdict, bits(&checked)), (Verdict::Wrong, "10111111111111111111"));
}

#[test]
fn a_state_that_differs_on_every_input_is_still_followed() {
    // The scratch qubit takes 4,096 states, which only narrow slices hold.
    let turning = |sign| format!("for int i in [0:11] cry({sign}sqrt(i + 2)) q[i], q[12];");
    let circuit = format!("qubit[13] q; {} z q[0]; {}", turning(""), turning("-"));
    let puzzle = "bits: a b c d e f g h i j k l\nrule: a";
    assert_eq!(check(puzzle, &circuit).verdict, Verdict::Correct);
    let unfinished = format!("{circuit} ccry(0.1) q[0], q[11], q[12];");
    assert_eq!(bits(&check(puzzle, &unfinished)), "100000000001");
}

#[test]
fn a_forgotten_rule_is_named() {
    let checked = check(XOR_AND_OR, "qubit[3] q; z q[0]; z q[1];");
    assert_says(
        &checked,
        Verdict::Wrong,
        "breaks the rule “b or c”. It has forgotten the rule “b or c”",
    );
    assert_eq!(bits(&checked), "100");
    let skipping = run("4x4-2", &[("skip-rule", "1")]).export(Format::Oracle).unwrap();
    assert_says(
        &check("4x4-2", &skipping),
        Verdict::Wrong,
        "forgotten the rule “r1c1 fits the clues”",
    );
}

#[test]
fn every_intact_oracle_and_search_that_is_exported_is_correct() {
    let mut checked = 0;
    for preset in PRESETS.iter().filter(|preset| preset.name != "paper-circuit") {
        for encoding in ["plain", "pruned"] {
            let run = run(preset.name, &[("solver", "grover"), ("encoding", encoding)]);
            let formats: &[Format] = match Code::of(&run.task()).qubits() {
                1..=9 => &[
                    Format::Oracle,
                    Format::Qasm2,
                    Format::Qasm3,
                    Format::Cirq,
                    Format::Braket,
                    Format::Qdk,
                ],
                10..=20 => &[Format::Oracle],
                _ => continue,
            };
            let examiner = Examiner::new(&run).unwrap();
            for &format in formats {
                let result = examiner.check(&run.export(format).unwrap(), &Declared::default());
                assert_eq!(
                    result.verdict,
                    Verdict::Correct,
                    "{} {format:?}: {}",
                    preset.name,
                    result.reason()
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 150);
}

#[test]
fn the_solutions_are_those_of_the_kinds_own_checker() {
    for preset in PRESETS {
        let run = run(preset.name, &[]);
        let code = Code::of(&run.task());
        if code.qubits() > 12 || run.puzzle.problem().scoring().is_some() {
            continue;
        }
        let is_solution = |&state: &u64| run.puzzle.problem().is_solution(&code.filling(state));
        let listed = (0..1 << code.qubits()).filter(is_solution).map(|state| {
            let bits = code.bits(state).replace(' ', "");
            let controls: String =
                bits.chars().map(|bit| if bit == '1' { "ctrl @ " } else { "negctrl @ " }).collect();
            let qubits: Vec<String> = (0..code.qubits()).map(|it| format!("q[{it}]")).collect();
            format!("{controls}gphase(pi) {};\n", qubits.join(", "))
        });
        let circuit = format!("qubit[{}] q;\n{}", code.qubits(), listed.collect::<String>());
        assert_eq!(check(preset.name, &circuit).verdict, Verdict::Correct, "{}", preset.name);
    }
}

#[test]
fn a_whole_search_is_judged_by_its_chance() {
    let search = |puzzle, iterations| {
        run(puzzle, &[("iterations", iterations)]).export(Format::Qasm3).unwrap()
    };
    let short = check("marked: 011", &search("marked: 011", "1"));
    assert_says(
        &short,
        Verdict::Wrong,
        "wrong number of iterations: a right search gives this chance after 1",
    );
    assert!((short.chance.unwrap() - 25.0 / 32.0).abs() < 1e-12);
    assert_says(
        &check("marked: 110", &search("marked: 011", "2")),
        Verdict::Wrong,
        "bit order reversed",
    );
    assert_says(
        &check("marked: 111", &search("marked: 011", "2")),
        Verdict::Wrong,
        "likeliest outcome is the input 011",
    );
    assert_says(
        &check("marked: 011", &format!("{MARKS_011} measure q;")),
        Verdict::Wrong,
        "correct oracle that was taken",
    );
    // The measured qubits are the search bits, wherever they stand.
    let behind_scratch = "qubit s; qubit[2] q; x q; measure q;";
    assert_says(
        &check("marked: 11", behind_scratch),
        Verdict::Correct,
        "Only the outcome is judged",
    );
}

#[test]
fn under_an_objective_an_oracle_may_choose_its_threshold() {
    // The valid inputs are 000, 100, 010 and 001, worth 0, 1, 2 and 3.
    let puzzle = "rule: at most 1 of a, b, c\nmaximise: a + 2b + 3c";
    let marking = |qubit: usize| {
        format!("negctrl(2) @ z q[{}], q[{}], q[{qubit}];", (qubit + 1) % 3, (qubit + 2) % 3)
    };
    let of = |qubits: &[usize]| {
        check(
            puzzle,
            &format!("qubit[3] q; {}", qubits.iter().copied().map(marking).collect::<String>()),
        )
    };
    assert_says(&of(&[2]), Verdict::Correct, "objective is 3, the best");
    assert_says(&of(&[2, 1]), Verdict::Correct, "objective is 2 or better");
    assert_eq!(of(&[2, 1]).threshold, Some(2.0));
    assert_eq!(bits(&of(&[2, 0])), "010");
    let all_valid = check("rule: a\nmaximise: b", "qubit[2] q; z q[0];");
    assert_says(&all_valid, Verdict::Correct, "does nothing to find the best");
    assert_eq!(check("edges: A-B, B-C\ncut: max", "qubit[3] q;").verdict, Verdict::Wrong);
    let searched = searching(puzzle, &format!("qubit[3] q; {}", marking(2)), "2");
    assert!((chance(&searched) - 121.0 / 128.0).abs() < 1e-12);
    assert!(searched.solve().unwrap().reason.starts_with("the objective is 3"));
}

#[test]
fn a_run_with_the_papers_oracle_has_the_papers_chance() {
    let oracle = run("paper-circuit", &[]).export(Format::Oracle).unwrap();
    assert_eq!(check("2x2", &oracle).verdict, Verdict::DirtyScratch);
    assert!((chance(&searching("2x2", &oracle, "2")) - 0.5515).abs() < 1e-4);
}

#[test]
fn a_run_counts_the_solutions_that_the_oracle_misses() {
    let searched = searching("marked: 011, 100", MARKS_011, "2");
    assert!((chance(&searched) - (121.0 + 1.0) / 128.0).abs() < 1e-12);
    assert_eq!(Run::from_link(&searched.to_link().unwrap()).unwrap().run, searched);
}

#[test]
fn dirty_scratch_that_outgrows_the_simulator_is_refused_with_what_fits() {
    // Each iteration multiplies the states by 4,096, and the limit is about four million.
    let copying = "qubit[12] q; qubit[12] copy; z q[0]; cx q, copy;";
    let refusal = searching("4x4-6", copying, "9").solve().unwrap_err();
    assert_eq!(refusal.offer.unwrap().label, "Stop after 0 iterations");
}

#[test]
fn a_reset_of_dirty_scratch_is_not_passed_over_in_a_run() {
    let clean = searching("marked: 11", "qubit[3] q; reset q[2]; cz q[0], q[1];", "1");
    assert!((chance(&clean) - 1.0).abs() < 1e-12);
    let dirty = "qubit[3] q; reset q[2]; cz q[0], q[1]; cx q[0], q[2];";
    let refusal = searching("marked: 11", dirty, "2").solve().unwrap_err();
    assert!(refusal.to_string().contains("column 13: this resets q[2]"), "{refusal}");
}

#[test]
fn the_template_names_each_qubit_and_the_counterexample_is_traced() {
    let examiner = Examiner::new(&run(XOR_AND_OR, &[])).unwrap();
    let untouched = examiner.inspect(None, None);
    assert!(untouched.template.unwrap().contains("// q[0]: a\n// q[1]: b\n// q[2]: c\n"));
    assert_eq!((untouched.verdict, untouched.gate_count), (Verdict::Wrong, 0));

    let followed = examiner.inspect(Some(SCRATCH_LEFT_SET), None).followed.unwrap();
    let targets: Vec<Level> =
        followed.steps.iter().map(|step| *step.levels.last().unwrap()).collect();
    assert_eq!(targets, [Level::Zero, Level::One, Level::One, Level::One, Level::One, Level::One]);
    assert!((followed.steps[5].phase - std::f64::consts::PI).abs() < 1e-9);
}

//! Reading lessons, and what a student is shown of them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qpuzzle_course::card::Outline;
use qpuzzle_course::check::check;
use qpuzzle_course::contents::{Contents, index_of};
use qpuzzle_course::progress::{Attempt, Progress, Settled};
use qpuzzle_course::prose::{Markup, Medium};
use qpuzzle_course::{Card, Facts, Lesson, Still, Teller, link};
use qpuzzle_figures::Sheet;

const SHEET: Sheet = Sheet { width: 720.0, height: 400.0, with_table: false };

/// Sixteen states with one marked: the mean is 14/64 after the oracle, and the marked bar goes to 11/16.
const SEARCH: &str = "\
# A search

## The diffuser

```lab
marked: 1011
step=1 view=amplitudes
```

The mean is {{mean = 0.2188}}.

### Question

Where does it land?

```number
marked-amplitude = 0.6875
```

### Hint

Mirror it.

### Answer

```lab
step=2
```

SECRET words and {{success = 47.27%}}.
";

fn card_in(text: &str, medium: Medium, is_answered: bool) -> Card {
    let teller = Teller { lesson: &Lesson::read(text), facts: Some(&Facts::default()), medium };
    teller.card(0, is_answered).unwrap()
}

fn card(text: &str, is_answered: bool) -> Card {
    card_in(text, Medium::Screen, is_answered)
}

fn words(markup: &[Markup]) -> String {
    markup.iter().map(Markup::plain).collect::<Vec<_>>().join("|")
}

fn figure_of(text: &str, is_answered: bool) -> String {
    let still = Still::of(&card(text, is_answered).staged.unwrap(), &Facts::default()).unwrap();
    let figure = still.figure(SHEET, None);
    figure.nodes.iter().fold(figure.title, |svg, node| svg + &node.to_string())
}

fn flaws(text: &str) -> Vec<String> {
    let flaws = check(&Lesson::read(text), &Facts::default());
    flaws.iter().map(|flaw| format!("{}: {}", flaw.line, flaw.message)).collect()
}

fn step_saying(text: &str) -> String {
    format!("# Title\n\n## Step\n\n{text}\n")
}

/// Every tag and attribute in some markup, such as `a` and `href=…`.
fn parts(markup: &[Markup]) -> Vec<String> {
    let of_one = |markup: &Markup| match markup {
        Markup::Element(element) => {
            let attributes =
                element.attributes.iter().map(|it| format!("{}={}", it.name, it.value));
            [vec![element.tag.clone()], attributes.collect(), parts(&element.children)].concat()
        }
        _ => Vec::new(),
    };
    markup.iter().flat_map(of_one).collect()
}

#[test]
fn an_open_card_holds_nothing_of_its_answer() {
    let open = card(SEARCH, false);
    assert_eq!(words(&open.text), "The mean is 0.2188.");
    assert_eq!(open.answer, None);
    assert!(!format!("{open:?}").contains("SECRET"));
    assert!(!figure_of(SEARCH, false).contains("0.6875"));

    let answer = card(SEARCH, true).answer.unwrap();
    assert_eq!(words(&answer.text), "SECRET words and 47.27%.");
    assert_eq!(answer.model.as_deref(), Some("0.6875"));
    assert!(figure_of(SEARCH, true).contains("0.6875"));
}

#[test]
fn a_figure_that_plots_the_answer_gives_way_to_the_puzzle() {
    let careless = SEARCH.replace("step=1 view", "step=2 view");
    assert!(figure_of(&careless, false).starts_with("The puzzle"));
    assert!(flaws(&careless)[0].starts_with("12: The question’s figure plots its answer"));
}

#[test]
fn a_label_that_prints_the_answer_is_masked() {
    // Two squares side by side share their piece and two cells, at 2 each.
    let text = step_saying(
        "```lab\ntiny-3 view=qubo\n```\n### Question\n```number\nweight 0 1 = 6\n```\n### Answer\nSix.",
    );
    assert!(figure_of(&text, true).contains(">6<"));
    let open = figure_of(&text, false);
    assert!(!open.contains(">6<") && open.contains(">?<") && open.contains(">−7<"));
}

#[test]
fn an_entry_of_zero_is_masked_too() {
    let lab = "```lab\nminimise: a*b + c\nsolver=tabu view=qubo\n```";
    let text =
        step_saying(&format!("{lab}\n### Question\n```number\nweight 0 2 = 0\n```\n### Answer"));
    // Of the six entries, only those of a*b and of c are not 0.
    assert_eq!(figure_of(&text, false).matches(">?<").count(), 4);
}

#[test]
fn a_question_with_a_fault_never_shows_its_answer_as_text() {
    for (right, wrong) in
        [("### Answer", "### Anwser"), ("```number", "```numbr"), ("### Question", "")]
    {
        let open = card(&SEARCH.replace(right, wrong), false);
        let shown = format!("{:?}{:?}", open.text, open.question);
        assert!(!shown.contains("SECRET") && !shown.contains("0.6875"), "{wrong}");
        assert!(!open.errors.is_empty(), "{wrong}");
    }
}

#[test]
fn a_fault_in_an_answer_is_not_quoted_while_the_question_is_open() {
    let text = SEARCH.replace("SECRET words", "$\\sqr{SECRET}$");
    let open = card(&text, false);
    assert!(!format!("{open:?}").contains("SECRET"));
    assert_eq!(open.errors[0].line, 30);
    assert!(card(&text, true).errors[0].message.contains("SECRET"));
}

#[test]
fn a_character_reference_is_never_taken_for_a_quoted_number() {
    assert_eq!(words(&card(&step_saying("a &#xF0000; b"), false).text), "a \u{fffd} b");
}

#[test]
fn a_near_miss_in_the_syntax_is_understood_or_refused() {
    let numbered = SEARCH.replace("### Question", "#### Question 1").replace("Answer", "Answer 1:");
    assert_eq!(card(&numbered, false), card(SEARCH, false));
    for question in [
        "- [x] SECRET\n- no box",
        "1. Work it out.\n\n   ```number\n   SECRET\n   ```",
        "### Answer: SECRET\n\n## Next\n### Question",
    ] {
        let open = card(&step_saying(&format!("### Question\n\n{question}\n\n### Answer")), false);
        assert!(!format!("{open:?}").contains("SECRET") && !open.errors.is_empty(), "{question}");
    }
}

#[test]
fn a_formula_may_hold_what_xml_must_escape() {
    let text = step_saying("$M\\ < N > a \\lt b \\& c \\not< d \\text{ <x & y}$");
    assert_eq!(flaws(&text), [""; 0]);
    assert!(words(&card(&text, false).text).starts_with("M\u{a0}<N>a<b&c"));
}

#[test]
fn a_formula_takes_kets_and_facts() {
    let text =
        step_saying("```lab\n2x2\n```\n$\\ket{0} \\braket{a|b} \\frac{1}{{{states}}} {{x}}$");
    assert_eq!(words(&card(&text, false).text), "|0⟩⟨a|b⟩116x");
}

#[test]
fn a_check_names_each_fault_by_its_line() {
    assert_eq!(flaws(SEARCH), [""; 0]);
    for (right, wrong, flaw) in [
        ("0.2188", "0.25", "10: “mean” is 0.2188, not 0.25."),
        ("= 0.6875", "= 0.5", "17: “marked-amplitude” is 0.6875, not 0.5."),
        ("{{mean", "{{median", "10: This run has no fact “median”."),
        ("{{mean", "{{solutions up to symmetry", "10: This run has no fact"),
        (" = 0.6875", "", "12: The answer is 0.6875. If you mean that"),
        ("### Hint", "###Hint", "20: A heading needs a space"),
        ("Mirror it.", "|a|b|\n|-|-|\n|$|0>$|c|", "24: In a table"),
        ("Mirror it.", "\\(a\\)", "22: If this is a formula"),
        ("```number\nmarked-amplitude = 0.6875\n```", "- [x] a\n- [x] b", "12: Several choices"),
        ("0.2188}}", "0.2188", "10: This “{{” is not closed"),
        ("{{mean", "{{mean of other", "10: No lab block has name=other."),
        ("step=1", "stpe=1", "7: There is no setting “stpe”."),
        ("step=2", "step=2 iterations=many", "27: "),
        ("step=2", "step=2 sweeps=5", "27: “sweeps” has no effect"),
        ("step=2", "step=2 view=levels", "27: This run has no view “levels”."),
        ("marked: 1011", "4x4-22", "6: There is no preset “4x4-22”."),
        ("Mirror it.", "$\\frac{1}$", "22: The formula"),
        ("Mirror it.", "### If 0.69\n\nNo.", "22: This answer counts as right"),
    ] {
        let found = flaws(&SEARCH.replacen(right, wrong, 1));
        assert!(found.iter().any(|it| it.starts_with(flaw)), "{wrong}: {found:?}");
    }
}

#[test]
fn a_written_number_may_be_rounded_or_left_out() {
    for written in
        ["{{success = 47%}}", "{{success = 0.473}}", "{{success}}", "{{success =\n47.3%}}"]
    {
        let text = SEARCH.replace("{{success = 47.27%}}", written);
        assert_eq!(flaws(&text), [""; 0], "{written}");
        assert!(words(&card(&text, true).answer.unwrap().text).ends_with("47.27%."));
    }
}

#[test]
fn a_lesson_is_the_same_however_it_was_saved() {
    let clean = card(SEARCH, true);
    for saved in [
        SEARCH.replace('\n', "\r\n"),
        SEARCH.replace('\n', "\r"),
        format!("\u{feff}{SEARCH}"),
        SEARCH.replace(' ', "\u{a0}"),
        SEARCH.replace("### Question", "### question:").replace("```lab", "``` Lab"),
    ] {
        assert_eq!(card(&saved, true), clean);
        assert_eq!(Outline::of(&Lesson::read(&saved)), Outline::of(&Lesson::read(SEARCH)));
    }
}

#[test]
fn a_lab_block_takes_a_preset_a_text_or_a_link() {
    let link = qpuzzle_core::Run::preset("4x4-2").unwrap().to_link().unwrap();
    for lab in [
        "4x4-2 step=0".into(),
        "..34341221434321 step=0".into(),
        "..34\n3412\n2143\n4321\nstep=0".into(),
        format!("https://example.edu/qpuzzle/#{link}\n--step=0"),
    ] {
        let text = step_saying(&format!("```lab\n{lab}\n```\n{{{{success}}}}"));
        assert_eq!(words(&card(&text, false).text), "6.25%", "{lab}");
    }
}

#[test]
fn a_lesson_cannot_stage_a_run_on_hardware() {
    let mut run = qpuzzle_core::Run::preset("tiny-3").unwrap();
    run.set("solver", "dwave").unwrap();
    let link = format!("#{}", run.to_link().unwrap());
    for lab in
        ["tiny-3 solver=dwave", "5x8 solver=dwave-hybrid", "5x8 solver=DWAVE split=region", &link]
    {
        let shown = card(&step_saying(&format!("```lab\n{lab}\n```")), true);
        assert_eq!(shown.staged, None, "{lab}");
        assert!(shown.errors[0].message.contains("cannot run on D-Wave"), "{lab}");
    }
}

#[test]
fn html_pictures_and_odd_links_stay_text() {
    let text = step_saying(
        "<script>alert(1)</script>\n\nA <img src=x onerror=y> ![a cat](https://example.org/cat.png) \
         [one](javascript:alert(1)) [two](//example.org) [three](https://example.org/a) \
         $\\text{<b>}{x}$ <!-- a note -->",
    );
    let shown = card(&text, false).text;
    let mut found = parts(&shown);
    found.retain(|part| !part.starts_with('m') && !part.starts_with("display="));
    assert_eq!(found, ["pre", "p", "span", "span", "span", "a", "href=https://example.org/a"]);
    assert!(
        words(&shown)
            .starts_with("<script>alert(1)</script>\n|A <img src=x onerror=y> a cat one two")
    );
    assert!(!words(&shown).contains("a note"));
}

#[test]
fn a_paragraph_may_be_for_the_screen_or_for_paper_alone() {
    let text = step_saying("Both.\n\nOn screen: Press Solve.\n\nOn paper: Sketch it.");
    assert_eq!(words(&card_in(&text, Medium::Screen, false).text), "Both.|Press Solve.");
    assert_eq!(words(&card_in(&text, Medium::Paper, false).text), "Both.|Sketch it.");
}

#[test]
fn past_a_limit_a_lesson_is_refused() {
    for (text, refusal) in [
        ("x".repeat(300_000), "limit of 256 KB"),
        (format!("# T\n{}", "## Step\n".repeat(101)), "100 steps at most"),
        (step_saying(&">".repeat(5000)), "nested too deeply"),
        (step_saying(&format!("${}x$", "x+".repeat(600))), "limit of 1000"),
        (step_saying("$\\def\\a{\\a\\a}\\a$"), "which a lesson cannot"),
        (step_saying("$\\char é$"), "which a lesson cannot"),
        (step_saying("$\\begin{alignat}{é}\\end{alignat}$"), "which a lesson cannot"),
        (step_saying("$\\color{#aéaaa}x$"), "which a lesson cannot"),
    ] {
        let flaws = Lesson::read(&text).flaws;
        assert!(flaws.iter().any(|flaw| flaw.message.contains(refusal)), "{refusal}: {flaws:?}");
    }
}

#[test]
fn progress_outlives_a_moved_step_but_not_a_changed_question() {
    let entry_of = |text: &str| Outline::of(&Lesson::read(text)).steps.pop().unwrap();
    let mut progress = Progress::default();
    let attempt = Attempt { answer: Some("0.69".into()), hints: 1, state: Settled::Right };
    progress.set(&entry_of(SEARCH), attempt.clone());
    let progress = Progress::read(&progress.to_text()).unwrap();

    let moved =
        SEARCH.replace("## The diffuser", "## Before\n\n## The diffuser").replace("SECRET", "New");
    assert_eq!(progress.at(&entry_of(&moved)), attempt);
    let changed = progress.at(&entry_of(&SEARCH.replace("Where does it", "Where did it")));
    assert_eq!(progress.at(&entry_of(&SEARCH.replace("1011", "101"))), changed);
    assert_eq!(changed, Attempt { answer: Some("0.69".into()), ..Attempt::default() });
}

#[test]
fn a_link_holds_a_lesson_and_shows_damage() {
    let fragment = link::to_link(SEARCH).unwrap();
    assert_eq!(
        link::from_link(&format!("https://example.edu/?lesson=link#{fragment}")).unwrap(),
        SEARCH
    );
    assert!(
        link::from_link(&fragment[..fragment.len() - 9])
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn an_index_lists_only_the_lessons_of_its_own_folder() {
    let names = |index: &str| -> Vec<String> {
        Contents::read(index).lessons.into_iter().map(|lesson| lesson.name).collect()
    };
    let index = "[a](a.md) [b](./b%20c.md) [x](../x.md) [y](https://example.org/y.md) [z](z.pdf)";
    assert_eq!(names(index), ["a", "b c"]);
    let files =
        ["10-z.md", "README.md", "2 y.md", "notes.txt", ".hidden.md", "a.md"].map(String::from);
    assert_eq!(names(&index_of(files)), ["2 y", "10-z", "a"]);
}

fn fragments() -> impl Strategy<Value = String> {
    let tex = "\\frac \\sqrt \\left( \\right) \\begin{matrix} \\end{matrix} \\begin{array}{c|} \\end{array} \
               \\\\ & { } ^ _ ' x 1 \\text \\not \\hline \\color \\mathbb \\big \\over \\char é";
    let tex = prop::collection::vec(prop::sample::select(Vec::from_iter(tex.split(' '))), 1..9);
    let mut lines: Vec<&str> = SEARCH.lines().collect();
    lines.extend([
        "- [x] a",
        "- [ ] b",
        "### If 1",
        "```model",
        "```bar",
        "```pieces",
        "```rules",
        "tiny-3",
    ]);
    lines.extend([
        "```penalty",
        "```circuit",
        "rule: a",
        "{{",
        "}}",
        "|a|",
        "|-|",
        "> ",
        "===",
        "é{{é",
    ]);
    let line = prop_oneof![
        3 => prop::sample::select(lines).prop_map(String::from),
        1 => tex.prop_map(|tex| format!("${}$", tex.join(" "))),
    ];
    prop::collection::vec(line, 0..30).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_checked_and_each_flaw_is_on_one_of_its_lines(body in fragments()) {
        let text = step_saying(&body);
        let lines = text.lines().count();
        for flaw in check(&Lesson::read(&text), &Facts::default()) {
            prop_assert!((1..=lines + 1).contains(&flaw.line), "{flaw:?}");
        }
    }
}

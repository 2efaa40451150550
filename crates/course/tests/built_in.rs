//! The built-in course, and the lessons of the first release.

use std::fs;
use std::path::Path;

use qpuzzle_course::card::Outline;
use qpuzzle_course::check::check;
use qpuzzle_course::contents::Contents;
use qpuzzle_course::judge::{Grade, Judge};
use qpuzzle_course::lesson::Ask;
use qpuzzle_course::progress::{Attempt, Progress, Settled};
use qpuzzle_course::prose::{Markup, Medium};
use qpuzzle_course::{Facts, Lesson, Teller, link, old_addresses};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn built_in(name: &str) -> Lesson {
    Lesson::read(&read(&format!("web/lessons/{name}.md")))
}

fn course() -> Vec<Lesson> {
    let listed = Contents::read(&read("web/lessons/index.md")).lessons;
    let files = fs::read_dir(Path::new(ROOT).join("web/lessons")).unwrap().count();
    assert_eq!(listed.len() + 1, files, "the index lists every lesson");
    listed.iter().map(|lesson| built_in(&lesson.name)).collect()
}

fn first_release() -> Vec<String> {
    let files = fs::read_dir(Path::new(ROOT).join("tests/formats/lessons-1")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_step_runs_and_every_number_is_right() {
    for lesson in course() {
        assert_eq!(check(&lesson, &Facts::default()), [], "{}", lesson.title);
    }
}

#[test]
fn each_starter_fails_and_each_model_answer_passes() {
    let mut exercises = 0;
    for lesson in course() {
        let facts = Facts::default();
        for (place, step) in lesson.steps.iter().enumerate() {
            let Ok(judge) = Judge::of(&lesson, place, &facts) else { continue };
            let grade = |answer: &str| judge.feedback(answer).unwrap().grade;
            let model = judge.model_answer().unwrap().expect("no question goes unmarked");
            assert_eq!(grade(&model), Grade::Right, "{}", step.title);
            assert_ne!(grade(judge.question.starter()), Grade::Right, "{}", step.title);
            assert!(!judge.question.hints.is_empty(), "{}", step.title);
            if let Ask::Choice(offers) = &judge.question.ask {
                assert!(
                    offers.iter().all(|it| it.is_right || !it.reason.is_empty()),
                    "{}",
                    step.title
                );
            }
            exercises += usize::from(judge.question.model.is_some());
        }
    }
    assert!(exercises >= 15, "{exercises}");
}

#[test]
fn no_worksheet_speaks_of_the_screen() {
    for lesson in course() {
        for step in 0..lesson.steps.len() {
            let teller = Teller { lesson: &lesson, facts: None, medium: Medium::Paper };
            let card = teller.card(step, true).unwrap();
            let prompt = card.question.map(|question| question.prompt).unwrap_or_default();
            let answer = card.answer.map(|answer| answer.text).unwrap_or_default();
            let text: String =
                [card.text, prompt, answer].concat().iter().map(Markup::plain).collect();
            let is_of_screen =
                |word: &&str| ["press", "click", "drag", "tap", "button"].contains(word);
            let text = text.to_lowercase();
            assert_eq!(text.split([' ', '.', ',']).find(is_of_screen), None, "{}", card.title);
        }
    }
}

#[test]
fn the_first_releases_lessons_open_whole() {
    for text in first_release() {
        let lesson = Lesson::read(&text);
        let facts = Facts::default();
        assert!(check(&lesson, &facts).iter().all(|flaw| !flaw.is_error()), "{}", lesson.title);
        assert_eq!(lesson.steps.len(), text.matches("\n## ").count());
        let questions = lesson.steps.iter().filter(|step| step.question.is_some());
        assert_eq!(questions.count(), text.matches("### Predict").count());
        assert_eq!(lesson.quotes.len(), text.matches("{{").count());
    }
}

#[test]
fn each_old_address_opens_a_step_of_its_own() {
    for (number, text) in (1..).zip(first_release()) {
        let topics: Vec<_> = (1..=Lesson::read(&text).steps.len())
            .map(|part| old_addresses::topic(number, part).unwrap())
            .collect();
        for (place, topic) in topics.iter().enumerate() {
            assert!(
                built_in(topic.lesson).steps.iter().any(|it| it.name == topic.step),
                "{topic:?}"
            );
            assert!(!topics[..place].contains(topic), "{topic:?}");
        }
    }
}

#[test]
fn the_examples_in_the_manual_and_the_editor_have_no_flaw() {
    let manual = read("docs/writing-lessons.md");
    let examples =
        manual.split("````markdown\n").skip(1).map(|rest| rest.split("````").next().unwrap());
    for text in [examples.collect::<String>(), read("web/src/course/editor/blank.md")] {
        let lesson = Lesson::read(&text);
        assert_eq!(lesson.steps.len(), 2);
        assert_eq!(check(&lesson, &Facts::default()), []);
    }
}

/// The gaps are from numpy's eigenvalues, and the times from scipy's integration of the anneal.
#[test]
fn the_gap_experiment_agrees_with_an_independent_integration() {
    for (penalty, gap, time, product) in [
        (2.0, "0.6", "12.94", "4.6"),
        (4.25, "0.3", "52.28", "4.7"),
        (20.0, "0.11", "431.3", "5.1"),
    ] {
        let text = format!(
            "# T\n## S\n```lab\nminimise: {penalty}a*(b + c + d) - 4a - b - c - d\n\
             solver=adiabatic\n```\n{{{{gap = {gap}}}}} {{{{time-by-gap-squared 90 = {product}}}}}\n\
             ### Question\n```number\ntime-for 90 = {}\nwithin 1%\n```\n### Answer\n",
            time.parse::<f64>().unwrap().round()
        );
        let lesson = Lesson::read(&text);
        let facts = Facts::default();
        assert_eq!(check(&lesson, &facts), []);
        let feedback = Judge::of(&lesson, 0, &facts).unwrap().feedback(time).unwrap();
        assert_eq!(feedback.grade, Grade::Right, "{penalty}");
    }
}

#[test]
fn a_released_link_and_its_progress_still_open() {
    let lesson = Lesson::read(&link::from_link(&read("tests/formats/lessons-2/link.txt")).unwrap());
    assert_eq!(check(&lesson, &Facts::default()), []);
    let progress = Progress::read(&read("tests/formats/lessons-2/progress.json")).unwrap();
    let steps = Outline::of(&lesson).steps;
    let first = Attempt { answer: Some("0.88".into()), hints: 1, state: Settled::Right };
    assert_eq!([progress.at(&steps[0]), progress.at(&steps[1])], [first, Attempt::default()]);
}

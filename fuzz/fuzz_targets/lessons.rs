#![no_main]

use qpuzzle_course::contents::Contents;
use qpuzzle_course::homework::{HandIn, roster};
use qpuzzle_course::prose::Medium;
use qpuzzle_course::{Lesson, Teller};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = roster::read(bytes, None);
    let _ = HandIn::read(bytes);
    let text = String::from_utf8_lossy(bytes);
    Contents::read(&text);
    let lesson = &Lesson::read(&text);
    let teller = Teller { lesson, facts: None, medium: Medium::Paper };
    assert!((0..lesson.steps.len()).all(|step| teller.card(step, true).is_ok()));
});

#![no_main]

use std::sync::LazyLock;

use qpuzzle_core::input;
use qpuzzle_fuzz::soundness::sound_puzzles;

/// The format that `QPUZZLE_READ_AS` names, or else all of them.
static FORMATS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut names: Vec<_> = input::formats().into_iter().map(|format| format.name).collect();
    if let Ok(wanted) = std::env::var("QPUZZLE_READ_AS") {
        assert!(names.contains(&wanted), "The formats are {names:?}.");
        names = vec![wanted];
    }
    names
});

// A reader that is asked for by name also gets text that it would never have claimed.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in FORMATS.iter() {
        sound_puzzles(bytes, Some(format));
    }
});

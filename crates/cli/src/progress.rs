//! A progress bar on standard error, which shows only if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

const BAR_STEPS: u64 = 1000;

pub fn bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style)
}

pub fn show(bar: &ProgressBar, fraction: f64, activity: &str) {
    if !bar.is_hidden() {
        bar.set_position((fraction * BAR_STEPS as f64) as u64);
        bar.set_message(activity.to_owned());
    }
}

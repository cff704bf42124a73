//! The progress bar that long commands share.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar of `steps` on standard error, hidden unless that is a terminal. It is cleared when it is dropped.
pub(super) fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {eta:>4} left  {msg}");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

use std::io::{self, Write};

use super::{Finish, unless_reader_left};

/// `tests/licences.rs` keeps the files in `licences/` current.
const PARTS: &[&str] = &[
    concat!("Counterplay\n\n", include_str!("../../LICENSE")),
    #[cfg(feature = "server")]
    include_str!("../../licences/swagger-ui.txt"),
    #[cfg(feature = "server")]
    concat!("Noto Sans, which gives pictures their letters\n\n", include_str!("../picture/font/OFL.txt")),
    include_str!("../../licences/crates.txt"),
];

pub(super) fn run() -> Finish {
    let text = PARTS.join(&format!("\n{}\n", "=".repeat(80)));
    unless_reader_left(io::stdout().write_all(text.as_bytes()))
}

//! The real server under load on loopback: `cargo bench --bench server [PART]...`.
//!
//! Parts: `start`, `throughput`, `scale`, `streams`, `hoarding`, `clocks`, `apps`, `adaptive`, `ratings`, `boards`,
//! `postgres`. Memory is read from Linux's `/proc`.

mod adaptive;
mod apps;
mod boards;
mod clocks;
#[path = "../../tests/operations/cluster.rs"]
#[allow(dead_code)]
mod cluster;
mod feed;
mod fill;
mod hoarding;
mod load;
mod parts;
mod process;
mod ratings;

use std::process::ExitCode;

const PARTS: [(&str, fn()); 11] = [
    ("start", parts::start),
    ("throughput", parts::throughput),
    ("scale", parts::scale),
    ("streams", parts::streams),
    ("hoarding", hoarding::memory),
    ("clocks", clocks::idle),
    ("apps", apps::among_a_million),
    ("adaptive", adaptive::simulate),
    ("ratings", ratings::find_the_level),
    ("boards", boards::png),
    ("postgres", parts::postgres),
];

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|(known, _)| known != name)) {
        eprintln!("there is no part {unknown}; choose from {}", PARTS.map(|(name, _)| name).join(", "));
        return ExitCode::FAILURE;
    }
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
    ExitCode::SUCCESS
}

//! What is written while the games go on: progress, and the file of `--save`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::arena::{Played, Report};
use crate::cli::progress;
use crate::rules::Game;

/// How often progress is written where no bar can be drawn.
const PLAIN_PROGRESS: Duration = Duration::from_secs(30);

pub(super) struct Scribe {
    bar: ProgressBar,
    /// In a round robin, the games of each match. The end of one is worth a line of progress.
    pub games_a_match: Option<usize>,
    shown: Instant,
    saved: Option<File>,
}

impl Scribe {
    pub(super) fn new(games: usize, save: Option<&Path>) -> Result<Self, String> {
        let create =
            |path: &Path| File::create(path).map_err(|error| format!("cannot write {}: {error}", path.display()));
        let saved = save.map(create).transpose()?;
        let bar = progress::bar(games as u64);
        bar.tick();
        Ok(Self { bar, games_a_match: None, shown: Instant::now(), saved })
    }

    /// Notes a finished `pair` of the match that `report` is about, and shows how things stand.
    pub(super) fn note<G: Game>(&mut self, report: &Report, pair: &[Played<G>; 2], standing: &str) -> io::Result<()> {
        let earlier = self.bar.position();
        self.bar.set_message(format!("{} against {}: {standing}", report.name(0), report.name(1)));
        self.bar.inc(2);
        let is_due = self.games_a_match == Some(report.games()) || self.shown.elapsed() >= PLAIN_PROGRESS;
        if is_due && self.bar.is_hidden() {
            let games = self.bar.length().unwrap_or_default();
            let _ = writeln!(io::stderr(), "{} of {games} games: {}", earlier + 2, self.bar.message());
            self.shown = Instant::now();
        }
        let Some(file) = &mut self.saved else { return Ok(()) };
        let lines: String =
            pair.iter().zip(earlier + 1..).map(|(game, number)| move_list(game, number, report)).collect();
        file.write_all(lines.as_bytes()).map_err(|error| io::Error::other(format!("cannot save games: {error}")))
    }
}

/// The moves, then a comment with the result from the first seat's side.
fn move_list<G: Game>(game: &Played<G>, number: u64, report: &Report) -> String {
    let moves = game.history.move_names();
    let result = ["0-1", "1/2-1/2", "1-0"][game.outcome(game.first) as usize];
    let cause = game.forfeit.as_ref().map(ToString::to_string).unwrap_or_default();
    let forfeit = cause.lines().next().map_or_else(String::new, |cause| format!(" (the loser {cause})"));
    let [first, second] = [game.first, 1 - game.first].map(|side| report.name(side));
    format!("{} # game {number}: {first} {result} {second}{forfeit}\n", moves.join(" "))
}

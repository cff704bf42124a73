//! The arena's own protocol, for programs that play any of the games. A program gets each position as a line of JSON,
//! and answers `MOVE` and a move's name.

use std::fmt::Display;
use std::time::{Duration, Instant};

use serde_json::json;

use super::player::{Answer, Entrant, Forfeit, MatchPlayer, Turn};
use super::program::{Process, Program, START_TIMEOUT};
use super::protocol::Line;
use crate::games::Variant;
use crate::rng::Rng;
use crate::rules::clock::Clock;

/// The most `COUNT` lines that are heeded in one move, and the most characters of each.
const MOST_COUNTS: usize = 1000;
const LONGEST_COUNT: usize = 60;

/// Sends `START` and `what`. Returns whether the program asks for JSON lines, or else says `OK` as a Gomocup brain does.
pub(super) fn greet(process: &mut Process, what: impl Display) -> Result<bool, Forfeit> {
    process.send(&[format!("START {what}")]);
    let read = |line: &Line| matches!(line.keyword.as_str(), "OK" | "JSON").then(|| line.keyword == "JSON");
    process.speaks_json = process.expect(START_TIMEOUT, read)?;
    Ok(process.speaks_json)
}

/// Asks for a move, which may take `limit`.
pub(super) fn ask<G: Variant>(
    process: &mut Process,
    limit: Duration,
    turn: &Turn<'_, G>,
) -> Result<Answer<G::Move>, Forfeit> {
    let names = |moves: &[G::Move]| moves.iter().map(|&mv| turn.game.move_name(mv)).collect::<Vec<_>>();
    let limit = turn.time_within(limit);
    let mut question = turn.game.shown_to_programs();
    question["game"] = json!(G::NAME);
    question["moves"] = json!(names(turn.moves));
    question["legal_moves"] = json!(names(&turn.game.legal_moves()));
    question["time_ms"] = json!(limit.as_millis() as u64);
    let question = question.to_string();

    let began = Instant::now();
    process.last_skipped = None;
    process.send(&[question]);
    let mut counts = Vec::new();
    let (name, arrived) = process.expect(limit.saturating_add(turn.grace), |line| {
        if line.keyword == "COUNT" && counts.len() < MOST_COUNTS {
            counts.push(line.after_keyword().chars().filter(|sign| !sign.is_control()).take(LONGEST_COUNT).collect());
        }
        (line.keyword == "MOVE").then(|| (line.after_keyword().to_owned(), line.arrived))
    })?;
    let mv = turn.game.parse_move(&name).map_err(|refusal| Forfeit::Illegal(refusal.to_string()))?;
    Ok(Answer { counts, ..Answer::new(mv, arrived.saturating_duration_since(began)) })
}

impl<G: Variant> Entrant<G> {
    /// A program for a game that the Gomocup protocol cannot play.
    pub(crate) fn json_program(name: String, program: Program) -> Self {
        Self::new(name, Some(program.time), move || {
            Ok(Box::new(JsonProgram { process: Process::start(&program)?, limit: program.time, is_greeted: false }))
        })
    }
}

struct JsonProgram {
    process: Process,
    limit: Duration,
    is_greeted: bool,
}

impl<G: Variant> MatchPlayer<G> for JsonProgram {
    fn new_game(&mut self, _: &G, _: Option<Clock>) -> Result<(), Forfeit> {
        if std::mem::replace(&mut self.is_greeted, true) {
            return Ok(());
        }
        let said = match greet(&mut self.process, G::NAME) {
            Ok(false) => "OK".into(),
            Err(Forfeit::Refused(said)) => said,
            greeted => return greeted.map(drop),
        };
        Err(Forfeit::Refused(format!("it answered START with {said}, not JSON; a Gomocup brain plays gomoku only")))
    }

    fn choose(&mut self, turn: &Turn<'_, G>, _: &mut Rng) -> Result<Answer<G::Move>, Forfeit> {
        ask(&mut self.process, self.limit, turn)
    }
}

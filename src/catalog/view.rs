//! Positions, decisions and reviews as clients see them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::listed::Listed;
use super::{json, schema};
use crate::engine::{self, Limits};
use crate::game::{Game, Status};

pub(super) fn names<G: Game>(game: &G, moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| game.move_name(mv)).collect()
}

/// A board, and what may be played on it.
#[derive(Serialize, ToSchema)]
pub(crate) struct Position {
    /// The seat to move, or null once the game is over.
    #[schema(required, maximum = 1)]
    pub turn: Option<usize>,
    #[schema(value_type = schema::Board)]
    pub board: Box<RawValue>,
    /// In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
    pub legal_moves: Vec<String>,
    /// In renju only: black's forbidden cells. Empty unless black is to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub forbidden: Option<Vec<String>>,
}

impl Position {
    pub(super) fn of<G: Listed>(game: &G) -> Self {
        Self {
            turn: (game.status() == Status::Active).then(|| game.turn().index()),
            board: json::raw(&game.board()),
            legal_moves: names(game, &game.legal_moves()),
            forbidden: game.barred().map(|moves| names(game, &moves)),
        }
    }

    /// The same board after a resignation.
    pub(crate) fn closed(self) -> Self {
        Self { turn: None, legal_moves: Vec::new(), forbidden: self.forbidden.map(|_| Vec::new()), ..self }
    }
}

/// A move, and why it was chosen.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Why {
    #[serde(rename = "move")]
    #[schema(examples("g8"))]
    pub mv: String,
    #[schema(value_type = schema::Reason)]
    pub reason: &'static str,
    /// The reason in one sentence.
    #[schema(examples("Blocks black's open three h8, i8, j8."))]
    pub text: String,
    /// The cells that the sentence is about.
    #[schema(examples("h8"))]
    pub cells: Vec<String>,
}

/// An agent's move, why it chose it, and what else it weighed.
#[derive(Serialize, ToSchema)]
pub(crate) struct Decision {
    #[serde(flatten)]
    pub why: Why,
    #[schema(value_type = schema::At)]
    at: Box<RawValue>,
    #[schema(examples("search"))]
    agent: &'static str,
    evaluation: Evaluation,
    /// Best first.
    candidates: Vec<Candidate>,
    /// The play that the agent expects, starting with its move.
    #[schema(examples("g8"))]
    line: Vec<String>,
    /// Named lists of the mover's moves. Tic-tac-toe has `attacking` (threatens to win next move), `forks` (makes
    /// two such threats), `fork_risk` (leaves the opponent a cell that would make two) and `unacceptable` (lets the
    /// opponent win by force). A move that wins at once is in none of them.
    #[schema(value_type = BTreeMap<String, Vec<String>>)]
    details: BTreeMap<&'static str, Vec<String>>,
    pub stats: Stats,
}

/// How the mover stands once the move is played.
#[derive(Serialize, ToSchema)]
struct Evaluation {
    /// Set only when proven.
    #[schema(required, value_type = Option<schema::Outcome>)]
    outcome: Option<&'static str>,
    /// Both sides' moves to the end of the proof, this one included.
    #[schema(required)]
    plies: Option<u32>,
    /// An estimate in which a draw counts a half, or null from an agent that makes none.
    #[schema(required, minimum = 0, maximum = 1, examples(0.41))]
    win_probability: Option<f64>,
}

/// A move that the agent weighed.
#[derive(Serialize, ToSchema)]
struct Candidate {
    #[serde(rename = "move")]
    #[schema(examples("g8"))]
    mv: String,
    /// Higher is better. The scale is the agent's own and may change; from `learned` it is the learned value.
    score: f64,
    /// From `weights`: the most unbroken stones of the mover's next to this cell along one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    own: Option<u8>,
    /// From `weights`: the same for the opponent's stones.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    opponent: Option<u8>,
}

/// The work behind a decision.
#[derive(Serialize, ToSchema)]
pub(crate) struct Stats {
    /// Time spent thinking, without any wait in the queue.
    #[schema(examples(198.4))]
    pub time_ms: f64,
    nodes: u64,
    depth: u32,
    /// How many threads the search was given, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threads: Option<usize>,
}

impl Decision {
    pub(super) fn of<G: Listed>(
        game: &G,
        decision: engine::Decision<G::Move>,
        agent: &'static str,
        limits: &Limits,
        time: Duration,
    ) -> Self {
        let engine::Decision { mv, explanation, evaluation, candidates, line, details, stats } = decision;
        let candidate = |candidate: &engine::Candidate<G::Move>| Candidate {
            mv: game.move_name(candidate.mv),
            score: candidate.score,
            own: candidate.weights.map(|weights| weights.own),
            opponent: candidate.weights.map(|weights| weights.opponent),
        };
        Self {
            why: Why {
                mv: game.move_name(mv),
                reason: explanation.reason.name(),
                text: explanation.text,
                cells: names(game, &explanation.cells),
            },
            at: json::raw(&G::write_at(mv)),
            agent,
            evaluation: Evaluation {
                outcome: evaluation.outcome.map(engine::Outcome::name),
                plies: evaluation.plies,
                win_probability: evaluation.win_probability,
            },
            candidates: candidates.iter().take(limits.candidates).map(candidate).collect(),
            line: names(game, &line),
            details: details.iter().map(|(name, moves)| (*name, names(game, moves))).collect(),
            stats: Stats {
                time_ms: time.as_micros() as f64 / 1000.0,
                nodes: stats.nodes,
                depth: stats.depth,
                threads: Some(limits.threads).filter(|&threads| threads > 1),
            },
        }
    }
}

/// A verdict on every move of a game.
#[derive(Serialize, ToSchema)]
pub(crate) struct Review {
    moves: Vec<ReviewedMove>,
    /// The loser's last move from a position that was not yet lost.
    #[schema(required)]
    decisive_ply: Option<usize>,
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// The index in the game's `moves`.
    ply: usize,
    #[serde(rename = "move")]
    #[schema(examples("b2"))]
    mv: String,
    #[schema(value_type = schema::Judgement)]
    judgement: &'static str,
    /// A better move, named for every mistake and blunder.
    #[schema(required)]
    better: Option<String>,
    text: String,
}

impl Review {
    pub(super) fn of<G: Game>(game: &G, review: engine::review::Review<G::Move>) -> Self {
        let moves = review.moves.into_iter().enumerate().map(|(ply, judged)| ReviewedMove {
            ply,
            mv: game.move_name(judged.mv),
            judgement: judged.judgement.name(),
            better: judged.better.map(|mv| game.move_name(mv)),
            text: judged.text,
        });
        Self { moves: moves.collect(), decisive_ply: review.decisive_ply }
    }
}

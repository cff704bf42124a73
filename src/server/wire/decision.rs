//! An agent's move and its explanation.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::View;
use crate::engine::{self, Reason};
use crate::games::agents::Decided;
use crate::games::json::{Json, MoveName};
use crate::json::schema;
use crate::language::{Language, Why};
use crate::rules::{AnyHistory, AnyMove, Kind, Listed, with_kind};

/// A move, and why it was chosen.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct ExplainedMove {
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("g8"))]
    pub mv: MoveName,
    #[serde(serialize_with = "by_name")]
    #[schema(value_type = schema::Reason)]
    pub reason: Reason,
    #[schema(value_type = schema::Facts)]
    pub why: Why,
    /// The reason in one sentence.
    #[schema(examples("Blocks black's open three h8, i8, j8."))]
    pub text: String,
    /// The cells that the sentence is about.
    #[schema(value_type = Vec<String>, examples("h8"))]
    pub cells: Vec<MoveName>,
}

fn by_name<S: Serializer>(reason: &Reason, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(reason.name())
}

/// An agent's move, why it chose it, and what else it weighed. Only `view=compact` leaves a field out.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Decision {
    #[serde(flatten)]
    pub explained: ExplainedMove,
    /// Null for a gomoku step that is not a cell.
    #[schema(required, value_type = Option<schema::At>)]
    at: At,
    #[schema(examples("search"))]
    agent: &'static str,
    evaluation: Evaluation,
    /// The best candidate comes first, by `score`. Below level 10 the agent may have chosen another.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    candidates: Option<Vec<Candidate>>,
    /// The play that the agent expects, starting with its move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false, examples("g8"))]
    line: Option<Vec<MoveName>>,
    /// Named lists of the mover's moves. Tic-tac-toe has `attacking` (threatens to win next move), `forks` (makes
    /// two such threats), `fork_risk` (leaves the opponent a cell that would make two) and `unacceptable` (lets the
    /// opponent win by force). A move that wins at once is in none of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Vec<String>>>, nullable = false)]
    details: Option<BTreeMap<&'static str, Vec<MoveName>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    stats: Option<Stats>,
}

/// A move as an object.
#[derive(Clone)]
struct At(Kind, AnyMove);

impl Serialize for At {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        with_kind!(self.0, G => G::write_at(G::from_any(self.1)).serialize(out))
    }
}

/// How the mover stands once the move is played.
#[derive(Clone, Default, Serialize, ToSchema)]
struct Evaluation {
    /// Set only when proven.
    #[schema(required, value_type = Option<schema::Outcome>)]
    outcome: Option<&'static str>,
    /// Both sides' moves to the end of the proof, this one included.
    #[schema(required)]
    plies: Option<u32>,
    /// The estimated chance of winning, with a draw counted as half. Null if the agent makes no estimate.
    #[schema(required, minimum = 0, maximum = 1, examples(0.41))]
    win_probability: Option<f64>,
}

impl From<engine::Evaluation> for Evaluation {
    fn from(engine::Evaluation { outcome, plies, win_probability }: engine::Evaluation) -> Self {
        Self { outcome: outcome.map(engine::Outcome::name), plies, win_probability }
    }
}

/// A move that the agent weighed.
#[derive(Clone, Serialize, ToSchema)]
struct Candidate {
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("g8"))]
    mv: MoveName,
    /// Higher is better. The scale is the agent's own and may change; from `learned` it is the learned value.
    score: f64,
    /// For the first `multipv` candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    evaluation: Option<Evaluation>,
    /// For the first `multipv` candidates: the play expected, starting with this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    line: Option<Vec<MoveName>>,
    /// From `weights`: the longest unbroken line of the mover's stones next to this cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    own: Option<u8>,
    /// From `weights`: the longest unbroken line of the opponent's stones next to this cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    opponent: Option<u8>,
}

/// The work behind a decision.
#[derive(Clone, Serialize, ToSchema)]
struct Stats {
    /// Time spent thinking, without any wait in the queue.
    #[schema(examples(198.4))]
    time_ms: f64,
    nodes: u64,
    depth: u32,
    /// How many threads the search was given, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    threads: Option<usize>,
    /// Present, and true, when load on the server cut the thinking short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shortened: bool,
}

impl Decision {
    /// Sets the measured time to 0. It is the only part of a search by nodes that differs from run to run.
    pub(crate) fn forget_time(&mut self) {
        if let Some(stats) = &mut self.stats {
            stats.time_ms = 0.0;
        }
    }

    pub(crate) fn of(game: &AnyHistory, decided: Decided, language: &Language, view: View) -> Self {
        let Decided { decision, agent, time, limits, shortened } = decided;
        let engine::Decision { mv, explanation, evaluation, candidates, variations, line, details, stats } = decision;
        // An agent that does not look ahead has no variations. Its candidates get an empty evaluation and one move.
        let variation = |place: usize, mv: AnyMove| match variations.get(place) {
            Some(variation) => Some((Evaluation::from(variation.evaluation), game.names(&variation.line))),
            None => (place < limits.lines).then(|| (Evaluation::default(), game.names(&[mv]))),
        };
        let candidate = |(place, candidate): (usize, &engine::Candidate<AnyMove>)| {
            let (evaluation, line) = variation(place, candidate.mv).unzip();
            Candidate {
                evaluation,
                line,
                mv: game.name_of(candidate.mv),
                score: candidate.score,
                own: candidate.weights.map(|weights| weights.own),
                opponent: candidate.weights.map(|weights| weights.opponent),
            }
        };
        Self {
            explained: ExplainedMove {
                mv: game.name_of(mv),
                reason: explanation.reason,
                text: if language.is_built_in_english() { explanation.text } else { language.render(&explanation.why) },
                why: explanation.why,
                cells: game.names(&explanation.cells),
            },
            at: At(game.kind(), mv),
            agent,
            evaluation: evaluation.into(),
            candidates: view.if_full(|| candidates.iter().take(limits.candidates).enumerate().map(candidate).collect()),
            line: view.if_full(|| game.names(&line)),
            details: view.if_full(|| details.iter().map(|(name, moves)| (*name, game.names(moves))).collect()),
            stats: view.if_full(|| Stats {
                time_ms: time.as_micros() as f64 / 1000.0,
                nodes: stats.nodes,
                depth: stats.depth,
                threads: Some(limits.threads).filter(|&threads| threads > 1),
                shortened,
            }),
        }
    }
}

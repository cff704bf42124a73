//! An agent's answer: its move, the reason, and the other moves that it considered.

use crate::language::{Why, english};

/// An agent's move, with its explanation and analysis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<M> {
    /// The move to play.
    pub mv: M,
    /// The reason for the move, worked out from the position.
    pub explanation: Explanation<M>,
    /// How the mover stands after the move.
    pub evaluation: Evaluation,
    /// The moves that the agent considered, best first by its own scale.
    pub candidates: Vec<Candidate<M>>,
    /// What follows each of the first candidates, as many as [`Limits::lines`](super::Limits::lines) asked for.
    pub variations: Vec<Variation<M>>,
    /// The play that the agent expects, starting with `mv`.
    pub line: Vec<M>,
    /// Named lists of moves, such as tic-tac-toe's `fork_risk`.
    pub(crate) details: Vec<(&'static str, Vec<M>)>,
    /// The work done.
    pub stats: Stats,
}

impl<M: Copy> Decision<M> {
    /// A decision with only a move and an explanation. Set the other fields if the agent knows them.
    pub fn new(mv: M, explanation: Explanation<M>) -> Self {
        Self {
            mv,
            explanation,
            evaluation: Evaluation::default(),
            candidates: Vec::new(),
            variations: Vec::new(),
            line: vec![mv],
            details: Vec::new(),
            stats: Stats::default(),
        }
    }
}

impl<M> Decision<M> {
    /// Converts every move in the decision to another type.
    pub(crate) fn map<N>(self, convert: fn(M) -> N) -> Decision<N> {
        let all = |moves: Vec<M>| moves.into_iter().map(convert).collect();
        let candidate = |Candidate { mv, score, weights }| Candidate { mv: convert(mv), score, weights };
        let variation = |Variation { evaluation, line }| Variation { evaluation, line: all(line) };
        Decision {
            mv: convert(self.mv),
            explanation: self.explanation.map(convert),
            evaluation: self.evaluation,
            candidates: self.candidates.into_iter().map(candidate).collect(),
            variations: self.variations.into_iter().map(variation).collect(),
            line: all(self.line),
            details: self.details.into_iter().map(|(name, moves)| (name, all(moves))).collect(),
            stats: self.stats,
        }
    }
}

/// Why a move was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation<M> {
    /// The first reason that is true of the move.
    pub reason: Reason,
    /// The sentence as data, which a [`Language`](crate::Language) renders.
    pub why: Why,
    /// The sentence in English.
    pub text: String,
    /// The cells that the sentence is about.
    pub cells: Vec<M>,
}

impl<M> Explanation<M> {
    /// An explanation in the agent's own words.
    pub fn new(reason: Reason, text: impl Into<String>, cells: Vec<M>) -> Self {
        Self::of(reason, Why::verbatim(text), cells)
    }

    pub(crate) fn map<N>(self, convert: fn(M) -> N) -> Explanation<N> {
        let Self { reason, why, text, cells } = self;
        Explanation { reason, why, text, cells: cells.into_iter().map(convert).collect() }
    }

    pub(crate) fn of(reason: Reason, fact: impl Into<Why>, cells: Vec<M>) -> Self {
        let why = fact.into();
        Self { reason, text: english(&why), why, cells }
    }
}

/// What can be true of a move, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
#[non_exhaustive]
pub enum Reason {
    /// The move wins the game at once.
    Win,
    /// The move stops the opponent from winning next move. In gomoku, blocking an open three also counts.
    Block,
    /// The move makes two threats at once.
    Fork,
    /// The move is proven to win.
    ForcedWin,
    /// The move stops a fork.
    BlockFork,
    /// The opponent must answer the move.
    Attack,
    /// A learned model prefers the move.
    Learned,
    /// The agent likes the position that follows.
    Positional,
    /// The move was chosen at random.
    Random,
}

impl Reason {
    /// The name in the API.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}

/// A result for the mover under best play, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The mover can force a win.
    Win,
}

impl Outcome {
    /// The name in the API.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }

    pub(crate) fn win_probability(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

/// How the mover stands once the chosen move is played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The result under best play, if it is proven.
    pub outcome: Option<Outcome>,
    /// The number of moves by both sides to the end of the proof, including this one.
    pub plies: Option<u32>,
    /// An estimate from 0 to 1, in which a draw counts a half.
    pub win_probability: Option<f64>,
}

impl Evaluation {
    pub(crate) fn is_proven_win(self) -> bool {
        self.outcome == Some(Outcome::Win)
    }

    /// A result that is certain, `plies` moves from now.
    pub fn proven(outcome: Outcome, plies: Option<u32>) -> Self {
        Self { outcome: Some(outcome), plies, win_probability: Some(outcome.win_probability()) }
    }
}

/// A move that the agent considered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// Higher is better.
    pub score: f64,
    pub(crate) weights: Option<LineWeights>,
}

impl<M> Candidate<M> {
    /// A move and its score, on any scale.
    pub fn new(mv: M, score: f64) -> Self {
        Self { mv, score, weights: None }
    }
}

/// What a candidate leads to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variation<M> {
    /// How the mover stands after the candidate.
    pub evaluation: Evaluation,
    /// The play that the agent expects, starting with the candidate.
    pub line: Vec<M>,
}

/// For each colour, the longest unbroken run of stones next to an empty gomoku cell along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineWeights {
    pub own: u8,
    pub opponent: u8,
}

/// The work behind a decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of moves made during the search.
    pub nodes: u64,
    /// The plies of the deepest finished iteration, or of the proof.
    pub depth: u32,
}

//! The verdicts on a game's moves.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::MAX_TIME_MS;
use crate::engine;
use crate::engine::Outcome;
use crate::engine::review::{Fault, Judgement};
use crate::json::{Digits, Whole, schema};
use crate::language::{Language, Why};
use crate::record::{Annotation, Mark};
use crate::rules::{Game, Seat};

request! {
    /// A game, as `moves` from the start or from a `board`.
    struct ReviewRequest {
        /// The time for the whole review, if it needs a search, up to the catalog's `max_time_ms`. Default: 1000.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
        pub time_ms: Option<Whole<1, MAX_TIME_MS>>,
        /// The language of the sentences, one of the catalog's `languages`. Default: `en`.
        #[schema(examples("en"))]
        pub lang: Option<String>,
    } + position
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ReviewQuery {
    /// The time for the whole review, if it needs a search, up to the catalog's `max_time_ms`. Default: 1000.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
    pub time_ms: Option<Digits<1, MAX_TIME_MS>>,
    /// The language of the sentences. Default: the game's.
    pub lang: Option<String>,
}

/// A verdict on every move of a game.
#[derive(Serialize, ToSchema)]
pub(crate) struct Review {
    moves: Vec<ReviewedMove>,
    /// The mistake or blunder that cost the loser the game.
    #[schema(required)]
    decisive_ply: Option<usize>,
    /// Each seat's accuracy, from 0 to 100. Moves judged `lost` do not count. Null for a seat with no move that counts.
    #[schema(value_type = Vec<Option<f64>>, min_items = 2, max_items = 2)]
    accuracy: [Option<f64>; 2],
    /// By seat.
    #[schema(value_type = Vec<Summary>, min_items = 2, max_items = 2)]
    summary: [Summary; 2],
    /// Present when load cut the thinking short. Only such a review can differ from another of the same game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shortened: bool,
}

/// How many of a seat's moves got each judgement.
#[derive(Default, Serialize, ToSchema)]
struct Summary {
    best: u32,
    good: u32,
    mistake: u32,
    blunder: u32,
    lost: u32,
}

impl Summary {
    fn count(&mut self, judgement: Judgement) {
        match judgement {
            Judgement::Best => self.best += 1,
            Judgement::Good => self.good += 1,
            Judgement::Mistake => self.mistake += 1,
            Judgement::Blunder => self.blunder += 1,
            Judgement::Lost => self.lost += 1,
        }
    }
}

#[derive(Serialize, ToSchema)]
struct ReviewedMove {
    /// The index in the game's `moves`.
    ply: usize,
    #[serde(rename = "move")]
    #[schema(examples("b2"))]
    mv: String,
    #[schema(maximum = 1)]
    seat: usize,
    #[schema(value_type = schema::Judgement)]
    judgement: &'static str,
    /// How much worse the move is than the best one.
    #[schema(minimum = 0, maximum = 1, examples(0.12))]
    loss: f64,
    /// The mover's chance of winning after the move, with a draw counted as half.
    #[schema(minimum = 0, maximum = 1, examples(0.41))]
    win_probability: f64,
    /// The mover's outcome after the move. Set only when proven.
    #[schema(required, value_type = Option<schema::Outcome>)]
    outcome: Option<&'static str>,
    /// Set for every mistake and blunder.
    #[schema(required, value_type = Option<schema::FaultKind>)]
    kind: Option<&'static str>,
    /// A better move, named for every mistake and blunder.
    #[schema(required)]
    better: Option<String>,
    /// The play that was open to the mover, starting with `better`. Empty without a `kind`.
    better_line: Vec<String>,
    /// How the move is punished, starting with the opponent's answer. Empty without a `kind`, or if the move ended the
    /// game.
    line: Vec<String>,
    /// The cells that the sentence is about.
    cells: Vec<String>,
    #[schema(value_type = schema::Facts)]
    why: Why,
    text: String,
    #[serde(skip)]
    mark: Option<Mark>,
}

impl Review {
    pub(crate) fn of<G: Game>(game: &G, review: engine::review::Review<G::Move>, language: &Language) -> Self {
        let accuracy = Seat::BOTH.map(|seat| review.accuracy(seat).map(|accuracy| (accuracy * 10.0).round() / 10.0));
        let mut summary: [Summary; 2] = Default::default();
        let mut moves = Vec::with_capacity(review.moves.len());
        for (ply, judged) in review.moves.into_iter().enumerate() {
            summary[judged.seat.index()].count(judged.judgement);
            moves.push(ReviewedMove::of(game, ply, judged, language));
        }
        Self { moves, decisive_ply: review.decisive_ply, accuracy, summary, shortened: false }
    }

    /// The review as lines for a reader: the accuracies, the decisive move, and the first `most` mistakes and blunders.
    /// `sides` is what to call each seat.
    pub(crate) fn digest(&self, sides: [&str; 2], most: usize) -> Vec<String> {
        let accuracy = |seat: usize| match self.accuracy[seat] {
            Some(accuracy) => format!("{accuracy:.0}% for {}", sides[seat]),
            None => format!("nothing to judge for {}", sides[seat]),
        };
        let mut lines = vec![format!("Accuracy: {}, {}.", accuracy(0), accuracy(1))];
        if let Some(ReviewedMove { ply, mv, seat, .. }) = self.decisive_ply.map(|ply| &self.moves[ply]) {
            lines.push(format!("Move {}, {mv}, cost {} the game.", ply + 1, sides[*seat]));
        }
        let faults: Vec<&ReviewedMove> = self.moves.iter().filter(|judged| judged.kind.is_some()).collect();
        for ReviewedMove { ply, mv, seat, judgement, better, text, .. } in faults.iter().take(most) {
            let (side, better) = (sides[*seat], better.as_deref().unwrap_or_default());
            lines.push(format!("Move {}, {mv} by {side}, is a {judgement} (better: {better}). {text}", ply + 1));
        }
        match faults.len() {
            0 if self.moves.is_empty() => lines.push("No move has been played.".into()),
            0 => lines.push("No move is a mistake.".into()),
            count if count > most => lines.push(format!("These are the first {most} of {count} mistakes.")),
            _ => {}
        }
        lines
    }

    /// One annotation for each move, to be written into a record.
    pub(crate) fn into_annotations(self) -> Vec<Annotation> {
        let annotate = |mv: ReviewedMove| Annotation { comment: mv.text, mark: mv.mark, variation: mv.better_line };
        self.moves.into_iter().map(annotate).collect()
    }
}

impl ReviewedMove {
    fn of<G: Game>(game: &G, ply: usize, judged: engine::review::ReviewedMove<G::Move>, language: &Language) -> Self {
        let names = |moves: &[G::Move]| moves.iter().map(|&mv| game.move_name(mv)).collect();
        let fault = judged.fault.as_ref();
        Self {
            ply,
            mv: game.move_name(judged.mv),
            seat: judged.seat.index(),
            judgement: judged.judgement.name(),
            loss: judged.loss,
            win_probability: judged.win_probability,
            outcome: judged.outcome.map(Outcome::name),
            kind: fault.map(|fault| fault.kind.name()),
            better: fault.map(Fault::better).map(|mv| game.move_name(mv)),
            better_line: names(fault.map_or(&[], |fault| &fault.better_line)),
            line: names(fault.map_or(&[], |fault| &fault.line)),
            cells: names(&judged.cells),
            text: language.render(&judged.why),
            why: judged.why,
            mark: match judged.judgement {
                Judgement::Mistake => Some(Mark::Bad),
                Judgement::Blunder => Some(Mark::VeryBad),
                Judgement::Best | Judgement::Good | Judgement::Lost => None,
            },
        }
    }
}

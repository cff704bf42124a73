//! A game's board, its set-up and its end.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{MoveName, names};
use crate::catalog::listed::Listed;
use crate::catalog::{json, schema};
use crate::game::{Seat, Status};
use crate::history::{Ending, History};

/// A board, and what may be played on it.
#[derive(Serialize, ToSchema)]
pub(crate) struct Position {
    /// The seat to move, or null once the game is over.
    #[schema(required, maximum = 1)]
    pub turn: Option<usize>,
    #[schema(value_type = schema::Board)]
    pub board: Box<RawValue>,
    /// In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
    #[schema(value_type = Vec<String>)]
    pub legal_moves: Vec<MoveName>,
    /// In renju only: black's forbidden cells. Empty unless black is to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    pub forbidden: Option<Vec<MoveName>>,
    /// Under a gomoku opening protocol only: what kind of step is expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<schema::Phase>, nullable = false)]
    pub phase: Option<&'static str>,
    /// With `phase`: the colour that each seat holds for now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false, min_items = 2, max_items = 2)]
    pub colours: Option<[&'static str; 2]>,
    /// With `phase`: the fifth stones on offer, until one is picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub offers: Option<Vec<String>>,
}

/// Where an opening protocol stands.
pub(crate) struct OpeningState {
    pub phase: &'static str,
    pub colours: [&'static str; 2],
    pub offers: Vec<String>,
}

impl Position {
    pub(in crate::catalog) fn of<G: Listed>(history: &History<G>) -> Self {
        let game = history.position();
        let turn = history.turn();
        let while_active = |moves: Vec<G::Move>| if turn.is_some() { names(game, &moves) } else { Vec::new() };
        let opening = game.opening_state();
        Self {
            turn: turn.map(Seat::index),
            board: json::raw(&game.board()),
            legal_moves: while_active(game.legal_moves()),
            forbidden: game.barred().map(while_active),
            phase: opening.as_ref().map(|opening| opening.phase),
            colours: opening.as_ref().map(|opening| opening.colours),
            offers: opening.map(|opening| opening.offers),
        }
    }
}

/// The composed position that a game starts from. Undo stops there.
#[derive(Serialize, ToSchema)]
pub(crate) struct Setup {
    #[schema(value_type = schema::Board)]
    pub board: Box<RawValue>,
    /// The seat that moves first from it.
    #[schema(maximum = 1)]
    pub turn: usize,
}

/// What a move does.
#[derive(Serialize, ToSchema)]
pub(crate) struct Act {
    pub action: Action,
    /// That of a gomoku stone which the move places: `black` or `white`.
    #[schema(required, examples("black"))]
    pub colour: Option<&'static str>,
}

/// `place2` and `offer`, said in place of a colour, are `choose` too.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Place,
    Take,
    Pass,
    Choose,
    Declare,
    Offer,
    Pick,
}

/// How a game ended.
#[derive(Serialize, ToSchema)]
pub(crate) struct GameResult {
    /// A seat, or null in a draw.
    #[schema(required, maximum = 1)]
    winner: Option<usize>,
    reason: EndReason,
    /// The winning line, if there is one.
    #[schema(value_type = Vec<String>)]
    cells: Vec<MoveName>,
}

/// `no_moves`, `agreement` and `passes` are draws, and `last_move` is how Nim ends. Only a game with a clock ends in `timeout`.
/// An `aborted` game has no winner and counts nowhere. `recorded` is a result that an imported file gave with no cause.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Ending)]
pub(crate) enum EndReason {
    Line,
    NoMoves,
    LastMove,
    Resignation,
    Timeout,
    Agreement,
    Passes,
    Aborted,
    Recorded,
}

impl GameResult {
    pub(in crate::catalog) fn of<G: Listed>(history: &History<G>) -> Option<Self> {
        let game = history.position();
        let winner = match history.status() {
            Status::Active => return None,
            Status::Won(seat) => Some(seat.index()),
            Status::Drawn => None,
        };
        let reason = match history.ending() {
            Some(Ending::Resignation(_)) => EndReason::Resignation,
            Some(Ending::Timeout(_)) => EndReason::Timeout,
            Some(Ending::Agreement) => EndReason::Agreement,
            Some(Ending::Aborted) => EndReason::Aborted,
            Some(Ending::Recorded(_)) => EndReason::Recorded,
            None => game.end_reason(),
        };
        Some(Self { winner, reason, cells: names(game, &game.winning_line()) })
    }
}

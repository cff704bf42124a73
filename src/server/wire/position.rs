//! A game's board, its set-up and its end.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::View;
use crate::games::json::{Act, EndReason, Json, MoveName};
use crate::json;
use crate::json::schema;
use crate::rules::history::{Ending, History};
use crate::rules::{AnyHistory, Game, Seat, Status, with_history};

/// A board, and what may be played on it.
#[derive(Serialize, ToSchema)]
pub(crate) struct Position {
    /// The seat to move, or null once the game is over.
    #[schema(required, maximum = 1)]
    pub turn: Option<usize>,
    #[schema(value_type = schema::Board)]
    pub board: Box<RawValue>,
    /// In reading order from the top left; in Nim, by heap and then by count. Empty once the game is over.
    /// Only `view=compact` leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    pub legal_moves: Option<Vec<MoveName>>,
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

impl Position {
    pub(crate) fn of(game: &AnyHistory, view: View) -> Self {
        with_history!(game, history => Self::of_game(history, view))
    }

    fn of_game<G: Json>(history: &History<G>, view: View) -> Self {
        let game = history.position();
        let turn = history.turn();
        let while_active = |moves: Vec<G::Move>| if turn.is_some() { game.names(&moves) } else { Vec::new() };
        let opening = game.opening_state();
        Self {
            turn: turn.map(Seat::index),
            board: json::raw(&game.board()),
            legal_moves: view.if_full(|| while_active(game.legal_moves())),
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
    /// The seat that moves first from this position.
    #[schema(maximum = 1)]
    pub turn: usize,
}

impl Setup {
    pub(crate) fn of(game: &AnyHistory) -> Option<Self> {
        with_history!(game, history => {
            history.setup().map(|start| Self { board: json::raw(&start.board()), turn: start.turn().index() })
        })
    }
}

/// What each of the game's moves did.
pub(crate) fn acts(game: &AnyHistory) -> Vec<Act> {
    fn acts<G: Json>(history: &History<G>) -> Vec<Act> {
        let mut position = history.start().clone();
        let mut acts = Vec::new();
        for &mv in history.moves() {
            acts.push(position.act(mv));
            position.play(mv).expect("it was legal when it was played");
        }
        acts
    }

    with_history!(game, history => acts(history))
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

impl GameResult {
    /// `None` while the game goes on.
    pub(crate) fn of(game: &AnyHistory) -> Option<Self> {
        with_history!(game, history => Self::of_game(history))
    }

    fn of_game<G: Json>(history: &History<G>) -> Option<Self> {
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
        Some(Self { winner, reason, cells: game.names(&game.winning_line()) })
    }
}

//! A game's moves, each with who played it, when and why.

use serde::Serialize;
use utoipa::ToSchema;

use super::view::Time;
use super::{Result, Service, format};
use crate::games::json::{Act, MoveName};
use crate::json::schema;
use crate::language::Why;
use crate::server::store::Id;
use crate::server::view::acts;

/// What was done in a game, in order.
#[derive(Serialize, ToSchema)]
pub(crate) struct History {
    /// One for each of the game's `moves`.
    moves: Vec<PlayedMove>,
}

#[derive(Serialize, ToSchema)]
struct PlayedMove {
    /// The index in the game's `moves`.
    ply: usize,
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h8"))]
    mv: MoveName,
    #[schema(maximum = 1)]
    seat: usize,
    #[serde(flatten)]
    act: Act,
    /// Null for a move that was imported, or stored without its time.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    at: Option<Time>,
    #[schema(required, value_type = Option<schema::Facts>)]
    why: Option<Why>,
    /// An AI's reason in one sentence.
    #[schema(required)]
    text: Option<String>,
}

impl Service {
    pub(crate) async fn history(&self, id: Id, lang: Option<&str>) -> Result<History> {
        let session = self.load(id).await?;
        let language = self.language_for(&session, lang)?;
        let game = &session.game;
        let mut moves = Vec::new();
        for ((mv, act), note) in game.move_names().into_iter().zip(acts(game)).zip(game.notes()) {
            let explained = format::unpack_reason(&mv, note, language);
            let (why, text) = explained.map(|explained| (explained.why, explained.text)).unzip();
            moves.push(PlayedMove {
                ply: moves.len(),
                mv,
                seat: note.seat.index(),
                act,
                at: note.at.map(Time),
                why,
                text,
            });
        }
        Ok(History { moves })
    }
}

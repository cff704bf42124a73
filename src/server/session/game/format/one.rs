//! Format 1, where numbers are LEB128 and a text is its length and its UTF-8:
//!
//! ```text
//! game, options as JSON, seed, owner's token hash (16 bytes), player, player, moves, resigned seat + 1 or 0, reason
//! player:  "", token hash  |  agent, level, time_ms or 0, assist + 1 or 0, model id or ""
//! reason:  ""  |  reason, text, cells
//! ```
//!
//! Moves and cells are stored as names joined by spaces. The format has no times, and keeps only the last move's
//! reason, in English.

use std::borrow::Cow;

use super::two::{self, Ai, Ending, Game, Move, Reason, StoredPlayer};
use crate::language::Why;
use crate::server::token::TokenHash;

pub(super) fn read(data: &[u8]) -> Option<Game<'_>> {
    let mut data = Reader(data);
    let name = data.text()?;
    let options = data.text()?.into();
    let seed = data.number()?;
    let owner = data.token()?;
    let players = [data.player()?, data.player()?];
    let names = data.text()?.split_ascii_whitespace();
    let mut moves: Vec<Move<'_>> =
        names.map(|name| Move { name: name.into(), after_ms: None, reason: Cow::default() }).collect();
    let resigned = u8::try_from(data.number()?).ok()?.checked_sub(1);
    let kind = data.text()?;
    if !kind.is_empty() {
        let why = Cow::Owned(Why::verbatim(data.text()?));
        let cells = data.text()?.split_ascii_whitespace().map(|name| name.to_owned().into()).collect();
        moves.last_mut()?.reason = two::write(&[], &Reason { kind, why, cells }).into();
    }
    Some(Game {
        name,
        options,
        setup: None,
        seed,
        lang: "en",
        owner,
        players,
        moves,
        ending: resigned.map(Ending::Resignation),
        was_undone: false,
        clock: None,
        draw_offer: None,
        allows_hints: true,
        allows_undo: true,
        spare_tokens: None,
        app: None,
        metadata: None,
        rematch: None,
        rematch_of: None,
    })
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<u64> {
        let length = self.0.iter().take(9).position(|&byte| byte < 0x80)? + 1;
        Some(self.0.split_off(..length)?.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.number()?.try_into().ok()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn token(&mut self) -> Option<TokenHash> {
        self.0.split_off(..16)?.try_into().ok().map(TokenHash)
    }

    fn player(&mut self) -> Option<StoredPlayer<'a>> {
        let agent = self.text()?;
        if agent.is_empty() {
            return Some(StoredPlayer { token: Some(self.token()?), ai: None, name: None, app_ref: None });
        }
        let ai = Ai {
            agent,
            strength: u8::try_from(self.number()?).ok()?.checked_mul(10)?,
            time_ms: Some(self.number()?).filter(|&time| time > 0),
            assist: *[None, Some(false), Some(true)].get(self.number()? as usize)?,
            weights: None,
            model: Some(self.text()?).filter(|id| !id.is_empty()).map(String::from),
            explains: true,
            shows_strength: false,
            is_adaptive: false,
        };
        Some(StoredPlayer { token: None, ai: Some(ai), name: None, app_ref: None })
    }
}

//! Downloaded game records as a log. Each move is weighed by its player's result.

use super::games::{EarlyEnd, LoggedGame};
use super::layout::{early_end, player, whole};
use crate::rules::{Game, Seat, TicTacToe, quoted};

pub(super) const COLUMNS: [&str; 6] = ["game", "setup_x", "setup_o", "ply", "seat", "move"];

/// Checks a row's fields, which are empty where it has none, and adds its move to `game`.
pub(super) fn read(fields: [&str; COLUMNS.len()], game: &mut LoggedGame) -> Result<(), String> {
    let [name, set_up_x, set_up_o, ply, seat, mv] = fields;
    if !name.is_empty() && !name.replace('-', "").eq_ignore_ascii_case(TicTacToe::NAME) {
        return Err(format!("game is {}; the network learns only from tictactoe, so remove this record", quoted(name)));
    }
    if !set_up_x.is_empty() || !set_up_o.is_empty() {
        return Err("this game starts from a set-up board, and a log holds only whole games; remove it".into());
    }
    // A game with no move has one row, for its options.
    if ply.is_empty() && mv.is_empty() {
        return Ok(());
    }
    let played = game.len();
    match whole(ply) {
        Some(0) if played > 0 => {
            return Err(format!("the game before stops unfinished after {played} moves; play it out, or remove it"));
        }
        number if number != Some(played) && !ply.is_empty() => {
            return Err(format!("ply is {} where {played} is due; a row is missing or doubled", quoted(ply)));
        }
        _ => {}
    }
    // An aborted game is dropped from the log.
    if mv.eq_ignore_ascii_case("aborted") {
        *game = LoggedGame::default();
        return Ok(());
    }
    let turn = game.end.turn();
    let is_seat_named = !seat.is_empty();
    let seat = match whole(seat) {
        _ if !is_seat_named => turn,
        Some(index @ 0..=1) => Seat::BOTH[index],
        _ => player(seat).ok_or_else(|| format!("seat is {}; write 0 or 1", quoted(seat)))?,
    };
    game.early_end = match mv.eq_ignore_ascii_case("recorded") {
        // This row names the winner, or nobody for a draw.
        true if is_seat_named => Some(EarlyEnd::Resigned(seat.other())),
        true => Some(EarlyEnd::Agreed),
        false => early_end(mv, seat),
    };
    if game.early_end.is_none() {
        if seat != turn {
            return Err(format!("it is seat {}'s move; seats alternate from 0", turn.index()));
        }
        let mut after = game.end;
        let cell = after.parse_move(mv).map_err(|refusal| refusal.to_string())?;
        after.play(cell).map_err(|refusal| refusal.to_string())?;
        game.push(cell.index(3), 0);
    }
    if game.is_over() {
        *game = game.weighed_by_result();
    }
    Ok(())
}

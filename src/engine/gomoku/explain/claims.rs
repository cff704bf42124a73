//! Checks what explanations claim about future play, by brute force on the rules or by a much longer search.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use serde_json::json;

use super::oracle;
use crate::engine::gomoku::Search;
use crate::engine::{Agent, Limits, Outcome};
use crate::language::Why;
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, Status};

fn with_mover(game: &Gomoku, mover: Colour) -> Gomoku {
    Gomoku::from_stones(*game.options(), game.stones(), mover).unwrap()
}

fn after(game: &Gomoku, mv: Cell) -> Option<Gomoku> {
    let mut next = game.clone();
    next.play(mv).ok().map(|()| next)
}

fn has_five(game: &Gomoku, colour: Colour) -> bool {
    game.empty_cells().any(|cell| game.makes_five(cell, colour))
}

/// Whether `colour` would have five in a line if it were given every empty cell.
fn has_room(game: &Gomoku, colour: Colour) -> bool {
    let is_free = |cell: Option<Cell>| cell.is_some_and(|cell| game.stone(cell) != Some(colour.other()));
    let fits = |first: Cell, direction| (0..5).all(|steps| is_free(first.step(direction, steps, game.size())));
    Cell::all(game.size()).any(|first| Cell::DIRECTIONS.into_iter().any(|direction| fits(first, direction)))
}

/// The positions after each block of the four that `mv` makes. Returns `None` if `mv` makes no four, or if the opponent
/// can make five first.
fn blocks_of(game: &Gomoku, mv: Cell) -> Option<Vec<Gomoku>> {
    let attacker = game.mover();
    let neighbours = |direction| (-4..=4).filter_map(move |steps| mv.step(direction, steps, game.size()));
    let is_crowded = |direction| neighbours(direction).filter(|&cell| game.stone(cell) == Some(attacker)).count() >= 3;
    let next = Cell::DIRECTIONS.into_iter().any(is_crowded).then(|| after(game, mv))??;
    if next.status() != Status::Active || !has_five(&next, attacker) || has_five(&next, attacker.other()) {
        return None;
    }
    let fives: Vec<Cell> = next.empty_cells().filter(|&cell| next.makes_five(cell, attacker)).collect();
    let answers = next.empty_cells().filter_map(|cell| after(&next, cell));
    let stops =
        |answer: &Gomoku| fives.iter().all(|&five| answer.stone(five).is_some() || !answer.makes_five(five, attacker));
    Some(answers.filter(stops).collect())
}

/// Whether the mover wins by continuous fours.
pub(super) fn wins_by_fours(game: &Gomoku) -> bool {
    fn wins(game: &Gomoku, failed: &mut HashSet<Vec<String>>) -> bool {
        if game.status() != Status::Active || failed.contains(&game.rows()) {
            return false;
        }
        let mut fours = game.empty_cells().filter_map(|cell| blocks_of(game, cell));
        let found = has_five(game, game.mover()) || fours.any(|blocks| blocks.iter().all(|next| wins(next, failed)));
        if !found {
            failed.insert(game.rows());
        }
        found
    }
    wins(game, &mut HashSet::new())
}

/// Whether the mover can play these fours in turn, and the last wins.
fn wins_by(game: &Gomoku, fours: &[Cell]) -> bool {
    match *fours {
        [] => false,
        [last] => game.makes_five(last, game.mover()) || blocks_of(game, last).is_some_and(|blocks| blocks.is_empty()),
        [first, ..] => blocks_of(game, first).is_some_and(|blocks| {
            blocks.iter().any(|next| wins_by(next, &fours[1..])) && blocks.iter().all(wins_by_fours)
        }),
    }
}

fn searched_outcome(game: &Gomoku, nodes: u64) -> Option<Outcome> {
    let decision = Search::new().decide(game, &Limits::nodes(nodes), &AtomicBool::new(false), &mut Rng::new(0));
    decision?.evaluation.outcome
}

/// Whether a search proves that `mv` leads to `outcome` for the side that answers it.
fn leaves(game: &Gomoku, mv: Cell, outcome: Outcome) -> bool {
    let next = after(game, mv).unwrap();
    [1000, 30_000, 1_000_000].into_iter().find_map(|nodes| searched_outcome(&next, nodes)) == Some(outcome)
}

/// Whether the claims of `why` about future play are true.
pub(super) fn hold(game: &Gomoku, mv: Cell, why: &Why) -> bool {
    let args = json!(why)["args"].take();
    let parse = |name: &serde_json::Value| game.parse_move(name.as_str().unwrap()).unwrap();
    let cell = |name: &str| parse(&args[name]);
    let cells = |name: &str| args[name].as_array().unwrap().iter().map(parse).collect::<Vec<Cell>>();
    let mover = game.mover();
    let next = after(game, mv).unwrap();
    let prepares = || {
        let own = cells("own");
        let are_own = own.iter().all(|&stone| next.stone(stone) == Some(mover));
        are_own && own.contains(&mv) && oracle::shape(&next, cell("at"), mover) == args["shape"].as_str()
    };
    let spoils = || {
        let at = cell("their_cell");
        let is_gone = at == mv || oracle::shape(&next, at, mover.other()).is_none();
        is_gone && oracle::shape(game, at, mover.other()) == args["their_shape"].as_str()
    };
    let others_lose = || game.legal_moves().into_iter().all(|other| other == mv || leaves(game, other, Outcome::Win));

    let claim = match why.key().trim_start_matches("gomoku.") {
        "three" => !wins_by_fours(&next),
        "too_slow_for_fours" | "leaves_fours" => wins_by(&next, &cells("their_fours")),
        "stops_fours" => wins_by(&with_mover(game, mover.other()), &cells("their_fours")) && !wins_by_fours(&next),
        "threatens_fours" => wins_by(&with_mover(&next, mover), &cells("own_fours")),
        "leaves_win" => leaves(&next, cell("at"), Outcome::Loss),
        "guards_against_win" => leaves(&with_mover(game, mover.other()), cell("at"), Outcome::Loss),
        "takes_winning_cell" => leaves(&with_mover(game, mover.other()), mv, Outcome::Loss),
        "threatens_win" => leaves(&with_mover(&next, mover), cell("at"), Outcome::Loss),
        "unstoppable" => blocks_of(game, mv).is_some_and(|blocks| blocks.is_empty()),
        "no_room" => Colour::BOTH.into_iter().all(|colour| !has_room(&next, colour)),
        "prepares" => prepares(),
        "spoils" => spoils(),
        "prepares_and_spoils" => prepares() && spoils(),
        "lines_up" | "takes_room" | "places" => oracle::shape(game, mv, mover).is_none(),
        _ => true,
    };
    claim && (args["only"] != true || others_lose())
}

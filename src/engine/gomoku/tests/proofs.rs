use std::collections::HashMap;

use super::*;
use crate::engine::{Level, Outcome};
use crate::rules::Status;
use crate::rules::gomoku::Colour;
use crate::rules::gomoku::oracle::crowded_position;

type Solved = HashMap<(Vec<String>, Colour, u8), (Outcome, u32)>;

/// Plain exhaustive search: the mover's result, and the plies of the quickest win or the longest defence.
fn solve(game: &Gomoku, seen: &mut Solved) -> (Outcome, u32) {
    match game.status() {
        Status::Won(_) => return (Outcome::Loss, 0),
        Status::Drawn => return (Outcome::Draw, 0),
        Status::Active => {}
    }
    let key = (game.rows(), game.mover(), game.passes_in_a_row());
    if let Some(&known) = seen.get(&key) {
        return known;
    }
    let results = game.legal_moves().into_iter().map(|mv| match solve(&after(game, mv), seen) {
        (Outcome::Loss, plies) => (Outcome::Win, plies + 1),
        (Outcome::Win, plies) => (Outcome::Loss, plies + 1),
        draw => draw,
    });
    let best = results
        .max_by_key(|&(outcome, plies)| {
            (outcome, if outcome == Outcome::Win { -i64::from(plies) } else { plies.into() })
        })
        .unwrap();
    seen.insert(key, best);
    best
}

/// A nearly full small board on which nobody can make five at once.
fn endgame(rule: Rule, empty_cells: usize, seed: u64) -> Option<Gomoku> {
    let mut rng = Rng::new(seed);
    let mut game = Gomoku::new(GomokuOptions::new(6 + rng.below(3), rule)).unwrap();
    for _ in 0..game.size().pow(2) - empty_cells {
        let calm = |next: &Gomoku| {
            next.status() == Status::Active && !next.empty_cells().any(|cell| next.makes_five(cell, game.mover()))
        };
        let mut moves = game.legal_moves();
        rng.shuffle(&mut moves);
        game = moves.into_iter().map(|mv| after(&game, mv)).find(calm)?;
    }
    Some(game)
}

/// A small board of long lines and few empty cells, where fours and their blocks decide.
fn tactical_endgame(rule: Rule, empty_cells: usize, seed: u64) -> Option<Gomoku> {
    let mut rng = Rng::new(seed);
    let options = GomokuOptions::new(7 + rng.below(2), rule);
    let mut stones: HashMap<Cell, Colour> = HashMap::new();
    let mut in_lines = Vec::new();
    for _ in 0..4 {
        let start = Cell::new(rng.below(options.size), rng.below(options.size));
        let direction = Cell::DIRECTIONS[rng.below(4)];
        let colour = Colour::BOTH[rng.below(2)];
        for cell in (-3..3).filter_map(|steps| start.step(direction, steps, options.size)) {
            stones.insert(cell, colour);
            in_lines.push(cell);
        }
    }
    rng.shuffle(&mut in_lines);
    in_lines.truncate(empty_cells);
    let colour_of = |cell| (cell, stones.get(&cell).copied().unwrap_or_else(|| Colour::BOTH[rng.below(2)]));
    let stones: Vec<_> = Cell::all(options.size).filter(|cell| !in_lines.contains(cell)).map(colour_of).collect();
    let game = Gomoku::from_stones(options, stones, Colour::BOTH[seed as usize % 2]).ok()?;
    let wins_at_once = game.empty_cells().any(|cell| game.makes_five(cell, game.mover()));
    (game.status() == Status::Active && !wins_at_once).then_some(game)
}

/// Holds the search's claim and its move against [`solve`]. True if the position is won or lost.
fn is_solved_rightly(game: &Gomoku) -> bool {
    let context = || format!("{} to move under {} in {:#?}", game.mover().name(), game.rule(), game.rows());
    let mut seen = Solved::new();
    let (outcome, plies) = solve(game, &mut seen);
    let decision = decide(game, Limits::nodes(200_000), 0);
    assert_eq!(decision.evaluation.outcome.unwrap_or(Outcome::Draw), outcome, "{}", context());
    let (left, plies_left) = solve(&after(game, decision.mv), &mut seen);
    assert_eq!(left as u8, 2 - outcome as u8, "{}", context());
    decision.line.iter().fold(game.clone(), |game, &mv| after(&game, mv));
    if outcome != Outcome::Draw {
        assert_eq!(decision.evaluation.plies, Some(plies), "{}", context());
        assert_eq!(plies_left, plies - 1, "{}", context());
    }
    outcome != Outcome::Draw
}

#[test]
fn proofs_match_exhaustive_search_on_small_boards() {
    let games = (0..240).filter_map(|seed| endgame(Rule::ALL[seed % Rule::ALL.len()], 8 + seed % 2, seed as u64));
    let decided = games.filter(is_solved_rightly).count();
    assert!(decided >= 10, "only {decided} positions were decided");
}

#[test]
fn proofs_under_caro_match_exhaustive_search() {
    let games = (0..900).filter_map(|seed| tactical_endgame([Rule::Caro, Rule::Caro6][seed / 2 % 2], 9, seed as u64));
    let decided = games.filter(is_solved_rightly).count();
    assert!(decided >= 40, "only {decided} positions were decided");
}

#[test]
fn proofs_with_passes_match_exhaustive_search() {
    let mut decided = 0;
    for seed in 0..2400 {
        let rule = [Rule::Renju, Rule::Renju, Rule::Standard, Rule::Caro][seed / 2 % 4];
        let Some(mut game) = tactical_endgame(rule, 3 + seed % 5, seed as u64) else { continue };
        game.allow_passes();
        decided += usize::from(is_solved_rightly(&game));
        is_solved_rightly(&after(&game, Cell::PASS));
    }
    assert!(decided >= 40, "only {decided} positions were decided");
}

#[test]
fn with_passes_white_wins_where_black_has_only_forbidden_points() {
    let rows = ["xxx.xx", "xoxoxo", "oxx.ox", "xoooxo", "oxxoox", "xoxxxo"];
    let mut game = Gomoku::composed(GomokuOptions::new(6, Rule::Renju), &rows, Colour::White.seat()).unwrap();
    assert_ne!(decide(&game, Limits::nodes(1000), 0).evaluation.outcome, Some(Outcome::Win));
    game.allow_passes();
    let decision = decide(&game, Limits::nodes(1000), 0);
    assert_eq!(decision.evaluation.outcome, Some(Outcome::Win));
    assert_eq!(decision.line.iter().map(|&mv| game.move_name(mv)).collect::<Vec<_>>(), ["d4", "pass", "d6"]);
}

fn proven_wins(count: u64) -> impl Iterator<Item = (Gomoku, Decision<Cell>)> {
    let position = |seed| {
        let mut rng = Rng::new(seed);
        crowded_position(
            GomokuOptions::new([9, 12, 15][rng.below(3)], Rule::ALL[seed as usize % Rule::ALL.len()]),
            6 + rng.below(14),
            &mut rng,
        )
    };
    let decided = (0..count).map(position).map(|game| (decide(&game, Limits::nodes(5000), 0), game));
    decided
        .filter(|(decision, _)| decision.evaluation.outcome == Some(Outcome::Win))
        .map(|(decision, game)| (game, decision))
}

#[test]
fn proven_wins_are_won_when_played_out() {
    let mut long = 0;
    for (start, decision) in proven_wins(150) {
        long += usize::from(decision.evaluation.plies >= Some(9));
        let mut game = after(&start, decision.mv);
        while game.status() == Status::Active {
            let reply = decide(&game, Limits::nodes(if game.mover() == start.mover() { 300_000 } else { 3000 }), 0);
            let wrong = if game.mover() == start.mover() { Outcome::Loss } else { Outcome::Win };
            assert_ne!(reply.evaluation.outcome, Some(wrong), "{:#?}", start.rows());
            game = after(&game, reply.mv);
        }
        assert_eq!(game.status(), Status::Won(start.turn()), "{:#?}", start.rows());
        let line = decision.line.iter().fold(start.clone(), |game, &mv| after(&game, mv));
        assert_ne!(line.status(), Status::Won(start.turn().other()), "{:#?}", start.rows());
        assert!(
            decision.evaluation.plies > Some(5) || line.status() == Status::Won(start.turn()),
            "{:#?}",
            start.rows()
        );
    }
    assert!(long >= 10, "only {long} long wins were played out");
}

#[test]
fn a_proven_win_is_found_again_on_any_budget() {
    let mut out_of_reach = 0;
    for (seed, (start, decision)) in (0..).zip(proven_wins(150)) {
        let poor = Limits { level: Level::new([4, 6, 10][seed as usize % 3]).unwrap(), ..Limits::nodes(10) };
        let mut game = after(&start, decision.mv);
        while game.status() == Status::Active {
            game = after(&game, decide(&game, Limits::nodes(3000), 0).mv);
            out_of_reach += usize::from(!decide(&game, poor, seed).evaluation.is_proven_win());
            let decision = decide(&game, Limits { has_proven_win: true, ..poor }, seed);
            assert!(decision.evaluation.is_proven_win(), "{:#?}", game.rows());
            game = after(&game, decision.mv);
        }
        assert_eq!(game.status(), Status::Won(start.turn()), "{:#?}", start.rows());
    }
    assert!(out_of_reach >= 10, "only {out_of_reach} wins needed more nodes");
}

#[test]
fn a_win_that_is_claimed_falsely_ends_in_a_legal_move() {
    let game = Gomoku::new(GomokuOptions::new(5, Rule::Freestyle)).unwrap();
    let limits = Limits { has_proven_win: true, depth: Some(2), ..Limits::nodes(10) };
    assert_eq!(decide(&game, limits, 0).evaluation.outcome, None);
}

#[test]
fn a_short_proof_holds_against_every_legal_reply() {
    let short = |(game, decision): &(Gomoku, Decision<Cell>)| {
        game.size() == 9 && (5..=7).contains(&decision.evaluation.plies.unwrap())
    };
    let mut tried = 0;
    for (start, decision) in proven_wins(150).filter(short) {
        tried += 1;
        let game = after(&start, decision.mv);
        for reply in game.legal_moves() {
            let next = decide(&after(&game, reply), Limits::nodes(50_000), 0).evaluation;
            assert_eq!(next.outcome, Some(Outcome::Win), "{reply:?} escapes in {:#?}", game.rows());
            assert!(
                next.plies.unwrap() + 2 <= decision.evaluation.plies.unwrap(),
                "{reply:?} lasts longer in {:#?}",
                game.rows()
            );
        }
    }
    assert!(tried >= 3, "only {tried} proofs were tried");
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    let black = "g8 i8 h7 h9 c3";
    let white = "d4 e5 f6 a15";
    let (game, _) = weave(Rule::Renju, black, white);
    let decision = decide(&game, Limits::nodes(1000), 0);
    assert_eq!((game.move_name(decision.mv).as_str(), decision.evaluation.plies), ("g7", Some(3)));
    assert_ne!(
        decide(&weave(Rule::Standard, black, white).0, Limits::nodes(1000), 0).evaluation.outcome,
        Some(Outcome::Win)
    );
}

#[test]
fn a_board_with_no_room_for_five_is_a_proven_draw() {
    let game =
        Gomoku::from_rows(GomokuOptions::new(5, Rule::Freestyle), &["xo...", ".....", ".....", ".....", "....."])
            .unwrap();
    assert_eq!(decide(&game, Limits::nodes(1000), 0).evaluation.outcome, None);
    let game =
        Gomoku::from_rows(GomokuOptions::new(5, Rule::Freestyle), &["xo..x", "..xo.", "o...x", ".xo..", "o..xo"])
            .unwrap();
    assert_eq!(decide(&game, Limits::nodes(1000), 0).evaluation.outcome, Some(Outcome::Draw));
}

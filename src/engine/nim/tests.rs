use std::sync::atomic::AtomicBool;

use super::oracle::{Solver, after, assorted_games, game, positions_within};
use super::*;
use crate::engine::review::Judgement;
use crate::engine::{Agent, Decision, Level, Limits, Outcome, Reason};
use crate::rng::Rng;
use crate::rules::{Game, Nim, NimOptions, Seat, Status, Take};

pub(crate) fn decide(agent: &mut dyn Agent<Nim>, game: &Nim, level: u8, rng: &mut Rng) -> Decision<Take> {
    let limits = Limits { level: Level::new(level).unwrap(), ..Limits::nodes(0) };
    agent.decide(game, &limits, &AtomicBool::new(false), rng).unwrap()
}

/// Checks an agent's decisions against brute force, at every level and in every position within `start`.
pub(crate) fn assert_sound(agent: &mut dyn Agent<Nim>, start: &Nim) {
    let mut solver = Solver::default();
    let mut rng = Rng::new(3);
    for game in positions_within(start) {
        // The length of an immediate win: the last move or, in misère, the move before it. An immediate loss is one ply
        // longer.
        let near = 1 + u32::from(game.options().misere);
        let (can_win, plies) = solver.solve(&game);
        let is_avoidable = can_win || plies > near + 1;
        for level in 1..=10 {
            let Decision { mv, explanation, evaluation, candidates, .. } = decide(agent, &game, level, &mut rng);
            let (loses, left) = solver.solve(&after(&game, mv));
            let context = || format!("level {level} plays {mv:?} in {game:?}: {explanation:?}");
            let is_true = match explanation.reason {
                Reason::Win => !loses && left == 0,
                Reason::ForcedWin => !loses && left > 0,
                Reason::Positional | Reason::Learned => !can_win,
                reason => reason == Reason::Random && loses,
            };
            assert!(is_true && explanation.cells == [mv], "{}", context());
            assert_eq!(evaluation.outcome, Some(if loses { Outcome::Loss } else { Outcome::Win }));
            assert!(evaluation.plies.is_none_or(|plies| plies == left + 1), "{}", context());
            assert!(candidates[0].mv == mv && candidates.is_sorted_by(|one, other| one.score >= other.score));
            assert!(level < 10 || loses != can_win, "{}", context());
            if level >= 3 {
                assert!(!(can_win && plies <= near) || (!loses && left < near), "missed: {}", context());
                assert!(!(is_avoidable && loses && left <= near), "walked in: {}", context());
            }
        }
    }
}

pub(crate) fn assert_each_level_beats_the_one_below(agent: &mut dyn Agent<Nim>, start: &Nim) {
    const GAMES: usize = 1000;
    for level in 2..=10 {
        let mut wins = 0;
        for seed in 0..GAMES {
            let mut game = start.clone();
            let mut rng = Rng::new(seed as u64);
            let seat = Seat::after(seed);
            while game.status() == Status::Active {
                game.play(decide(agent, &game, level - u8::from(game.turn() != seat), &mut rng).mv).unwrap();
            }
            wins += usize::from(game.status() == Status::Won(seat));
        }
        assert!(2 * wins > GAMES, "level {level} wins {wins} of {GAMES} in {start:?}");
    }
}

#[test]
fn the_theory_finds_exactly_the_winning_moves_of_brute_force() {
    for start in assorted_games() {
        let mut solver = Solver::default();
        for game in positions_within(&start) {
            let expected: Vec<Take> =
                game.legal_moves().into_iter().filter(|&take| !solver.wins(&after(&game, take))).collect();
            let found: Vec<Take> = theory::winning_moves(game.options(), &Heaps::new(game.heaps())).collect();
            assert_eq!(found, expected, "{game:?}");
        }
    }
}

#[test]
fn perfect_is_sound_at_every_level() {
    assorted_games().for_each(|start| assert_sound(&mut Perfect, &start));
}

#[test]
fn each_level_of_perfect_beats_the_one_below() {
    assert_each_level_beats_the_one_below(&mut Perfect, &game(&[10], 1, Some(3), true));
    assert_each_level_beats_the_one_below(&mut Perfect, &game(&[1, 3, 5, 7], 1, None, false));
}

#[test]
fn perfect_beats_random_in_the_largest_games() {
    for (seed, (least, most)) in [(1, None), (1, Some(7)), (37, Some(90)), (300, None)].into_iter().enumerate() {
        let mut game = game(&[1000, 999, 1000, 512, 1000, 77, 1000, 1, 1000, 640], least, most, true);
        let mut rng = Rng::new(seed as u64);
        let seat = if theory::wins(game.options(), &Heaps::new(game.heaps())) { Seat::First } else { Seat::Second };
        while game.status() == Status::Active {
            let agent: &mut dyn Agent<Nim> = if game.turn() == seat { &mut Perfect } else { &mut Random };
            game.play(decide(agent, &game, 10, &mut rng).mv).unwrap();
        }
        assert_eq!(game.status(), Status::Won(seat));
    }
}

#[test]
fn random_plays_every_legal_move_and_no_other() {
    let game = game(&[1, 4, 7], 2, Some(5), true);
    let mut rng = Rng::new(0);
    let played: std::collections::BTreeSet<Take> =
        (0..200).map(|_| decide(&mut Random, &game, 10, &mut rng).mv).collect();
    assert_eq!(played.into_iter().collect::<Vec<_>>(), game.legal_moves());
}

#[test]
fn a_reason_names_the_position_left_and_why_it_loses() {
    let cases = [
        (game(&[10], 1, Some(3), true), "Leaves 9 stones, 1 more than a multiple of 4: whatever"),
        (game(&[10], 1, Some(3), false), "Leaves 8 stones, a multiple of 4: whatever"),
        (game(&[3], 1, Some(3), true), "Leaves 1 stone, so the opponent must make the last move"),
        (game(&[3], 1, Some(3), false), "Makes the last move, which wins."),
        (game(&[1, 2, 6], 1, None, false), "Leaves heaps of 1, 2 and 3, which are in balance (a nim-sum of 0): split"),
        (
            game(&[1, 1, 5], 1, None, true),
            "Leaves heaps of 1, 1 and 1, so exactly 3 moves remain and the opponent makes",
        ),
        (game(&[5], 1, Some(3), true), "Leaves 4 stones; no move wins against best play."),
    ];
    for (game, start) in cases {
        let text = decide(&mut Perfect, &game, 10, &mut Rng::new(0)).explanation.text;
        assert!(text.starts_with(start), "{text}");
    }
    let text = decide(&mut Perfect, &game(&[9, 2], 1, Some(3), false), 10, &mut Rng::new(0)).explanation.text;
    assert!(text.contains("under these limits on taking play like heaps of"), "{text}");
}

#[test]
fn reviews_of_random_games_match_brute_force() {
    let mut rng = Rng::new(4);
    for start in assorted_games() {
        let mut game = start.clone();
        let mut solver = Solver::default();
        let mut played = Vec::new();
        while let Some(take) = rng.pick(&game.legal_moves()) {
            played.push((game.clone(), take));
            game.play(take).unwrap();
        }
        let loser = Seat::BOTH.into_iter().find(|&seat| game.status() != Status::Won(seat));
        let review = review(&start, &played.iter().map(|&(_, take)| take).collect::<Vec<_>>(), loser);
        let decisive = played.iter().rposition(|(game, _)| Some(game.turn()) == loser && solver.wins(game));
        assert_eq!((review.decisive_ply, review.moves.len()), (decisive, played.len()));
        for (judged, (game, take)) in review.moves.iter().zip(&played) {
            let threw_away = solver.wins(game) && solver.wins(&after(game, *take));
            let otherwise = if solver.wins(game) { Judgement::Best } else { Judgement::Lost };
            assert_eq!(judged.judgement, if threw_away { Judgement::Blunder } else { otherwise });
            assert_eq!(
                judged.fault.as_ref().map(|fault| solver.wins(&after(game, fault.better()))),
                threw_away.then_some(false)
            );
        }
    }
}

#[test]
fn an_untrained_table_claims_nothing_of_its_candidates() {
    let options = NimOptions { heaps: vec![20], ..NimOptions::default() };
    let start = Nim::new(options.clone()).unwrap();
    let mut agent = Learned::new(Table::new(options).unwrap().into());
    let limits = Limits { lines: 3, ..Limits::nodes(0) };
    let decision = agent.decide(&start, &limits, &AtomicBool::new(false), &mut Rng::new(1)).unwrap();
    assert_eq!(decision.variations.len(), 3);
    for variation in &decision.variations {
        assert_eq!((variation.evaluation.outcome, variation.line.len()), (None, 1));
    }
}

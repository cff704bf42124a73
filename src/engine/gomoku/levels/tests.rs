use std::sync::atomic::AtomicBool;

use super::*;
use crate::engine::gomoku::Search;
use crate::engine::gomoku::board::{Board, Threat};
use crate::engine::{Agent, Level, Limits};
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Seat, Status};

fn level(strength: f64) -> Level {
    Level::from_strength(strength).unwrap()
}

/// Plays a game between two strengths, and shows `watch` each position with the move made in it.
fn play(strengths: [f64; 2], seed: u64, mut watch: impl FnMut(&Gomoku, Cell)) -> Status {
    let mut game = Gomoku::new(GomokuOptions::default()).unwrap();
    let mut search = Search::new();
    let mut rng = Rng::new(seed);
    while game.status() == Status::Active {
        let limits = Limits { level: level(strengths[game.turn().index()]), candidates: 1, ..Limits::nodes(u64::MAX) };
        let mv = search.decide(&game, &limits, &AtomicBool::new(false), &mut rng).unwrap().mv;
        watch(&game, mv);
        game.play(mv).unwrap();
    }
    game.status()
}

#[test]
fn nodes_rise_with_each_tenth_and_meet_the_whole_levels() {
    let nodes: Vec<u64> = (40..100)
        .map(|tenths| Ladder::embedded().style(Level::from_tenths(tenths).unwrap()).nodes().unwrap())
        .collect();
    assert!(nodes.is_sorted_by(|one, other| one < other && 4 * other < 5 * one), "{nodes:?}");
    let file: serde_json::Value = serde_json::from_str(include_str!("ladder.json")).unwrap();
    assert!(nodes.iter().step_by(10).enumerate().all(|(row, &found)| file["searching"][row]["nodes"] == found));
}

#[test]
fn fitting_changes_only_its_own_level_and_keeps_it_playable() {
    let ladder = Ladder::embedded();
    assert!(ladder.is_playable());
    for whole in (1..=9).filter_map(Level::new) {
        assert_eq!(ladder.strengthened(whole, 0.0), ladder);
        for elo in [-4000.0, 4000.0] {
            let moved = ladder.strengthened(whole, elo);
            assert!(moved != ladder && moved.is_playable(), "{moved:?}");
            let mut others = (1..=9).filter_map(Level::new).filter(|&other| other != whole);
            assert!(others.all(|other| moved.style(other) == ladder.style(other)));
        }
    }
}

#[test]
fn half_a_level_tells() {
    const GAMES: u64 = 100;
    for weaker in [1.0, 1.5, 3.0, 3.5] {
        let mut lead = 0;
        for seed in 0..GAMES {
            let stronger = Seat::BOTH[seed as usize % 2];
            let strengths = Seat::BOTH.map(|seat| if seat == stronger { weaker + 0.5 } else { weaker });
            if let Status::Won(winner) = play(strengths, seed, |_, _| {}) {
                lead += if winner == stronger { 1 } else { -1 };
            }
        }
        assert!((5..70).contains(&lead), "{lead} more wins in {GAMES} games for half a level above {weaker}");
    }
}

/// Run with `--nocapture` to see the figures.
#[test]
fn weak_levels_keep_their_fours_and_stay_near_the_stones() {
    for strength in [1.0, 2.0, 3.0, 4.0, 5.0] {
        let mut moves = 0;
        let mut remote = 0;
        let mut wasted = 0;
        for seed in 0..40 {
            // Each seat's fours since it last played a move that was neither a threat nor a forced block.
            let mut fours = [0; 2];
            let end = play([strength; 2], seed, |game, mv| {
                let board = Board::new(game);
                let distances =
                    game.stones().map(|(stone, _)| stone.row.abs_diff(mv.row).max(stone.col.abs_diff(mv.col)));
                moves += 1;
                remote += u32::from(distances.min().is_some_and(|distance| distance > 2));
                let fours = &mut fours[game.turn().index()];
                match board.threat(mv.into(), game.mover()) {
                    _ if board.has(game.mover().other(), Threat::Five) => {}
                    threat if threat >= Threat::Three => *fours += u32::from(threat >= Threat::Four),
                    _ => wasted += std::mem::take(fours),
                }
            });
            wasted += Seat::BOTH
                .into_iter()
                .filter(|&seat| end != Status::Won(seat))
                .map(|seat| fours[seat.index()])
                .sum::<u32>();
        }
        let [wasted, remote] = [wasted, remote].map(|count| 100.0 * f64::from(count) / f64::from(moves));
        println!("level {strength}: {wasted:.1}% of moves are fours that lead to nothing, {remote:.1}% are remote");
        assert!(wasted < 6.0 && remote < 0.3);
    }
}

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::engine::gomoku::bench;
use crate::engine::gomoku::simple::Weights;
use crate::engine::{Level, Outcome, Pacing};
use crate::rules::Status;
use crate::rules::gomoku::Colour;
use crate::rules::gomoku::oracle::crowded_position;

fn level(level: u8) -> Limits {
    Limits { level: Level::new(level).unwrap(), ..Limits::nodes(2000) }
}

/// If this number changes, the search or the network has changed, and `counterplay fit-levels` must be run again.
#[test]
fn the_bench_makes_a_pinned_number_of_nodes() {
    assert_eq!(bench::positions().map(|game| bench::nodes(&game, 8)).sum::<u64>(), 25_830);
}

#[test]
fn a_five_or_the_only_block_is_never_missed() {
    let mut urgent = 0;
    for seed in 0..400 {
        let game = crowded_position(
            GomokuOptions::new(9, Rule::ALL[seed as usize % 3]),
            15 + seed as usize % 20,
            &mut Rng::new(seed),
        );
        let fives =
            |colour| game.legal_moves().into_iter().filter(|&cell| game.makes_five(cell, colour)).collect::<Vec<_>>();
        let Some(needed) = [game.mover(), game.mover().other()].map(fives).into_iter().find(|cells| !cells.is_empty())
        else {
            continue;
        };
        urgent += 1;
        for limits in (3..=10).map(level).chain([Limits::nodes(0), Limits::time(Duration::ZERO)]) {
            assert!(needed.contains(&decide(&game, limits, seed).mv), "{limits:?} in {:#?}", game.rows());
        }
    }
    assert!(urgent > 50, "only {urgent} positions were tried");
}

#[test]
fn every_level_plays_legal_games_to_the_end_on_every_size_and_rule() {
    for size in 5..=22 {
        let mut game = Gomoku::new(GomokuOptions::new(size, Rule::ALL[size % Rule::ALL.len()])).unwrap();
        while game.status() == Status::Active {
            let decision = decide(&game, level(1 + ((size + game.stone_count() % 2 * 3) % 10) as u8), size as u64);
            assert_eq!(decision.line[0], decision.mv);
            assert!(decision.candidates.iter().any(|candidate| candidate.mv == decision.mv));
            assert!(decision.candidates.is_sorted_by(|a, b| a.score >= b.score));
            decision.line.iter().fold(game.clone(), |game, &mv| after(&game, mv));
            game = after(&game, decision.mv);
        }
        assert!(Search::new().decide(&game, &level(10), &AtomicBool::new(false), &mut Rng::new(0)).is_none());
    }
}

#[test]
fn weak_levels_stay_near_the_action() {
    for seed in 0..60 {
        let game =
            crowded_position(GomokuOptions::new(22, Rule::Freestyle), 1 + seed as usize % 9, &mut Rng::new(seed));
        let mv = decide(&game, level(1 + seed as u8 % 3), seed).mv;
        assert!(game.stones().any(|(stone, _)| stone.row.abs_diff(mv.row).max(stone.col.abs_diff(mv.col)) <= 3));
    }
}

#[test]
fn a_search_by_nodes_does_not_depend_on_earlier_searches() {
    let mut used = Search::new();
    let never = AtomicBool::new(false);
    for game in bench::positions() {
        used.decide(&game, &Limits::time(Duration::from_millis(2)), &never, &mut Rng::new(1));
        let decision = used.decide(&game, &Limits::nodes(5000), &never, &mut Rng::new(7)).unwrap();
        assert_eq!(decision, decide(&game, Limits::nodes(5000), 7));
        assert!(decision.stats.nodes <= 5010, "{}", decision.stats.nodes);
    }
}

#[test]
fn a_forced_move_takes_few_nodes_unless_it_is_analysed() {
    let (game, _) = weave(Rule::Freestyle, "h8 i8 j8 k8", "g8 h9 i9");
    let hour = Limits::time(Duration::from_secs(3600));
    for pacing in [Pacing::Patient, Pacing::Thrifty] {
        let decision = decide(&game, Limits { pacing, ..hour }, 0);
        assert!(game.move_name(decision.mv) == "l8" && decision.stats.nodes < 5000, "{decision:?}");
    }
    for pacing in [Pacing::WholeTime, Pacing::Thrifty] {
        assert!(decide(&game, Limits { pacing, nodes: Some(50_000), ..hour }, 0).stats.nodes >= 50_000);
    }
}

#[test]
fn seeds_vary_the_opening_at_full_strength() {
    let opening = |seed: u64| {
        (0..3)
            .fold(weave(Rule::Freestyle, "", "").0, |game, _| {
                after(&game, decide(&game, level(10), seed * 3 + game.stone_count() as u64).mv)
            })
            .rows()
    };
    assert!((0..10).map(opening).collect::<HashSet<_>>().len() >= 8);
}

#[test]
fn renju_opens_on_the_centre_at_every_level() {
    let (game, _) = weave(Rule::Renju, "", "");
    for seed in 0..30 {
        assert_eq!(game.move_name(decide(&game, level(1 + seed as u8 % 10), seed).mv), "h8");
    }
}

#[test]
fn in_caro_every_level_shuts_the_open_four_at_its_right_end() {
    let (game, _) = weave(Rule::Caro, "e8 f8 g8 h8", "c8 a1 a15");
    for strength in 3..=10 {
        assert_eq!(game.move_name(decide(&game, level(strength), 0).mv), "i8");
    }
}

#[test]
fn a_raised_stop_flag_ends_an_endless_search() {
    let (game, _) = weave(Rule::Freestyle, "h8", "h9");
    let limits = Limits { threads: 2, ..Limits::nodes(u64::MAX) };
    let decision = Search::new().decide(&game, &limits, &AtomicBool::new(true), &mut Rng::new(0)).unwrap();
    assert!(game.legal_moves().contains(&decision.mv));
}

#[test]
fn two_threads_agree_with_one_on_a_proof() {
    let (game, _) = weave(Rule::Freestyle, "h8 i9 j8", "a1 a15 o1");
    let decision = decide(&game, Limits { threads: 2, ..Limits::nodes(500_000) }, 0);
    assert_eq!(decision.evaluation.outcome, Some(Outcome::Win));
    assert_eq!(decide(&after(&game, decision.mv), Limits::nodes(500_000), 0).evaluation.outcome, Some(Outcome::Loss));
}

#[test]
fn it_beats_weights_from_either_seat() {
    for seed in 0..6 {
        let mut game = weave(Rule::ALL[seed as usize % Rule::ALL.len()], "", "").0;
        let mut rng = Rng::new(seed);
        let colour = Colour::BOTH[seed as usize % 2];
        while game.status() == Status::Active {
            let weights = Weights.decide(&game, &level(10), &AtomicBool::new(false), &mut rng).unwrap();
            game = after(
                &game,
                if game.mover() == colour { decide(&game, Limits::nodes(10_000), seed).mv } else { weights.mv },
            );
        }
        assert_eq!(game.status(), Status::Won(colour.seat()));
    }
}

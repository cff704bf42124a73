use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::AtomicBool;

use super::*;
use crate::engine::gomoku::Search;
use crate::engine::gomoku::simple::{Random, Weights};
use crate::engine::{Agent, Decision, Level, Limits, Outcome};
use crate::rng::Rng;
use crate::rules::gomoku::oracle::crowded_position;
use crate::rules::{Game, GomokuOptions, Rule};

fn assert_true(game: &Gomoku, mv: Cell, proven: bool, account: &Explanation<Cell>) {
    let context = || format!("{account:?} for {} under {} in {:#?}", game.move_name(mv), game.rule(), game.rows());
    // The weights agent has a sentence of its own.
    let describes_the_position = account.why.key().starts_with("gomoku.");
    match oracle::truth(game, mv, proven) {
        Some(truth) => {
            assert_eq!(account.reason, truth.reason, "{}", context());
            assert!(
                !describes_the_position || account.text.contains(truth.words),
                "no {:?}: {}",
                truth.words,
                context()
            );
            assert!(truth.cells.contains(&account.cells.iter().copied().collect()), "{}", context());
        }
        None => {
            assert!(matches!(account.reason, Reason::Positional | Reason::Random), "{}", context());
            assert!(account.cells.contains(&mv), "{}", context());
        }
    }
    if !describes_the_position {
        return;
    }
    assert!(claims::hold(game, mv, &account.why), "{}", context());
    let words: Vec<&str> = account.text.split([' ', ',', '.', ';']).collect();
    assert!(account.cells.iter().all(|&cell| words.contains(&game.move_name(cell).as_str())), "{}", context());
    assert_eq!(account.text.find('.'), Some(account.text.len() - 1), "not one sentence: {}", context());
}

fn assert_true_through_a_game(agent: &mut dyn Agent<Gomoku>, level: u8, options: GomokuOptions, seed: u64) {
    let mut rng = Rng::new(seed);
    // A lopsided start makes a short game with something to explain.
    let mut game = crowded_position(options, 5, &mut rng);
    let limits = Limits { level: Level::new(level).unwrap(), ..Limits::nodes(200) };
    while let Some(decision) = agent.decide(&game, &limits, &AtomicBool::new(false), &mut rng) {
        assert_true(&game, decision.mv, decision.evaluation.outcome == Some(Outcome::Win), &decision.explanation);
        game.play(decision.mv).unwrap();
    }
}

#[test]
fn reasons_are_true_in_games_of_weights_and_random() {
    for seed in 0..12 {
        let options = GomokuOptions::new([5, 7, 9, 12][seed as usize % 4], Rule::ALL[seed as usize % Rule::ALL.len()]);
        assert_true_through_a_game(&mut Weights, 10, options, seed);
        assert_true_through_a_game(&mut Random, 10, options, seed);
    }
}

#[test]
fn reasons_are_true_in_games_of_search_at_every_level() {
    let mut search = Search::new();
    for level in 1..=10 {
        for rule in Rule::ALL {
            assert_true_through_a_game(&mut search, level, GomokuOptions::new(9, rule), level.into());
        }
    }
}

#[test]
fn reasons_are_true_of_any_move_in_crowded_positions() {
    let mut seen = HashSet::new();
    for seed in 0..180 {
        let mut rng = Rng::new(seed);
        let options = GomokuOptions::new(9, Rule::ALL[seed as usize % Rule::ALL.len()]);
        let game = crowded_position(options, 6 + rng.below(26), &mut rng);
        for mv in game.legal_moves().into_iter().filter(|_| rng.chance(0.15)) {
            let account = explain(&game, mv, None, Reason::Positional);
            assert_true(&game, mv, false, &account);
            seen.insert(account.reason);
        }
    }
    for reason in [Reason::Win, Reason::Block, Reason::Fork, Reason::BlockFork, Reason::Attack, Reason::Positional] {
        assert!(seen.contains(&reason), "no position tried {reason:?}");
    }
}

/// The sentence for the last of the alternating stones. `line` is the rest of a proof.
fn sentence(rule: Rule, black: &str, white: &str, line: Option<&str>) -> String {
    let mut game = Gomoku::new(GomokuOptions::new(15, rule)).unwrap();
    let mut sides = [black.split(' '), white.split(' ')];
    let mut last = None;
    while let Some(name) = sides[game.mover().index()].next() {
        let mv = game.parse_move(name).unwrap();
        last = Some((game.clone(), mv));
        game.play(mv).unwrap();
    }
    let (before, mv) = last.unwrap();
    let rest = |line: &str| line.split_whitespace().map(|name| game.parse_move(name).unwrap()).collect();
    let line = line.map(|line| [vec![mv], rest(line)].concat());
    let account = explain(&before, mv, line.as_deref(), Reason::Positional);
    assert_true(&before, mv, line.is_some(), &account);
    account.text
}

#[test]
fn sentences_name_the_shape() {
    for (black, white, text) in [
        ("h8", "a1", "Places a stone at a1."),
        ("h8 i9", "a1", "Joins h8, i9, preparing an open three at j10."),
        ("h8 i8 j8", "a1 a15", "Makes the open three h8, i8, j8, which white must answer."),
        ("h8 i8 j8", "a1 a15 g8", "Blocks black's open three h8, i8, j8."),
        ("h8 i8 j8", "a1 a15 o2", "Plays o2, but black can make an open four at g8."),
        ("h8 i8 j8 k8", "g8 a1 a15", "Makes the four h8, i8, j8, k8, which white must block at l8."),
        ("h8 i8 j8 k8", "g8 a1 a15 l8", "Blocks black's four h8, i8, j8, k8."),
        ("h8 i8 j8 k8", "a1 a15 o1", "Makes an open four with h8, i8, j8, k8; white cannot stop five."),
        ("h8 i8 j8 k8", "a1 a15 o1 l8", "Blocks black's four h8, i8, j8, k8, but black can still make five at g8."),
        ("h8 i8 j8 k8 l8", "a1 a15 o1 g8", "Wins with five in a row: h8, i8, j8, k8, l8."),
        ("g8 i8 h7 h9 h8", "a1 a15 o1 o15", "Makes a double three with g8, h8, i8 and h7, h8, h9."),
        ("g8 i8 h7 h9", "a1 a15 o1 h8", "Stops black making a double three at h8."),
        ("g8 i8 j8 h7 h9 h8", "f8 a1 a15 o1 o15", "Makes a four-three with g8, h8, i8, j8 and h7, h8, h9."),
    ] {
        assert_eq!(sentence(Rule::Freestyle, black, white, None), text);
    }
}

#[test]
fn sentences_name_a_forbidden_point_used_against_black() {
    assert_eq!(
        sentence(Rule::Renju, "g8 i8 h7 h9 c3", "d4 e5 f6 a15 g7", None),
        "Forces a win with the four d4, e5, f6, g7; black cannot block on the forbidden point h8."
    );
    assert_eq!(
        sentence(Rule::Renju, "g8 i8 h7 h9 c3 o1", "d4 e5 f6 a15 g7 h8", None),
        "Wins with five in a row: d4, e5, f6, g7, h8."
    );
    assert_eq!(
        sentence(Rule::Renju, "g8 i8 h7 h9 c3", "d4 e5 a15 o15 f6", Some("o1 g7")),
        "Forces a win with the quiet move f6; in the main line black cannot block on the forbidden point h8."
    );
}

#[test]
fn a_threat_that_comes_too_late_says_so() {
    let black = "i8 i6 g7 h6 j7 i5 k8 j8 h8 j4 j5 j10";
    let white = "h7 i7 k7 l7 k6 f8 h5 l8 g8 k3 j6";
    assert!(sentence(Rule::Freestyle, black, white, None).contains("but white wins first by fours"));
    assert_eq!(
        sentence(Rule::Freestyle, "g6 g7 g8 o1 g9", "a2 a3 a4 a5", None),
        "Makes the open four g6, g7, g8, g9, but white can make five first at a6."
    );
}

/// Each position, move and explanation of a game that `search` plays against itself.
fn self_play(options: GomokuOptions, level: u8, seed: u64) -> Vec<(Gomoku, Decision<Cell>)> {
    let limits = Limits { level: Level::new(level).unwrap(), ..Limits::nodes(250_000) };
    let mut search = Search::new();
    let mut rng = Rng::new(seed);
    let mut game = Gomoku::new(options).unwrap();
    let mut played = Vec::new();
    while let Some(decision) = search.decide(&game, &limits, &AtomicBool::new(false), &mut rng) {
        let mv = decision.mv;
        played.push((game.clone(), decision));
        game.play(mv).unwrap();
    }
    played
}

#[test]
fn what_the_search_foresees_is_true() {
    let mut seen = HashSet::new();
    for (seed, rule) in (0..10).zip(Rule::ALL.into_iter().cycle()) {
        for (game, decision) in self_play(GomokuOptions::new(11, rule), 7, seed).into_iter().take(36) {
            let account = decision.explanation;
            assert_true(&game, decision.mv, decision.evaluation.outcome == Some(Outcome::Win), &account);
            seen.insert(account.why.key().to_owned());
            if account.text.contains("every other move") {
                seen.insert("gomoku.only".into());
            }
        }
    }
    for claim in ["stops_fours", "threatens_fours", "guards_against_win", "threatens_win", "prepares", "spoils", "only"]
    {
        assert!(seen.contains(&format!("gomoku.{claim}")), "no game tried {claim}");
    }
}

/// The share of explanations after the sixth stone that name no threat, plan or danger.
fn share_of_filler(level: u8, games: u64) -> f64 {
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for (seed, rule) in (0..games).zip([Rule::Freestyle, Rule::Standard, Rule::Renju].into_iter().cycle()) {
        for (_, decision) in self_play(GomokuOptions::new(15, rule), level, seed).into_iter().skip(6) {
            *counts.entry(decision.explanation.why.key().to_owned()).or_default() += 1;
        }
    }
    let total: u32 = counts.values().sum();
    let filler: u32 = ["lines_up", "takes_room", "places", "no_room"]
        .iter()
        .filter_map(|key| counts.get(&format!("gomoku.{key}")))
        .sum();
    println!("level {level}: {filler} of {total} are filler: {counts:?}");
    f64::from(filler) / f64::from(total)
}

/// One long drawn game is mostly filler, so a few games say little. Run with `--nocapture` to see the figure.
#[test]
fn few_sentences_are_filler_over_many_games() {
    assert!(share_of_filler(8, 90) < 0.1);
}

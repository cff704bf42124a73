//! Several lines at once, and a search that reports as it goes.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::engine::{Level, Outcome};
use crate::rules::Status;
use crate::rules::gomoku::oracle::crowded_position;

fn lines(lines: usize, nodes: u64) -> Limits {
    Limits { lines, ..Limits::nodes(nodes) }
}

fn outcomes(decision: &Decision<Cell>) -> Vec<Option<Outcome>> {
    decision.variations.iter().map(|variation| variation.evaluation.outcome).collect()
}

#[test]
fn each_of_several_wins_is_proven() {
    let (game, _) = weave(Rule::Freestyle, "h8 g7 f7 d6 g5 b10", "f8 f6 e7 d8 e9");
    let decision = decide(&game, lines(3, 300_000), 0);
    assert_eq!(outcomes(&decision), [Some(Outcome::Win); 3]);
    for variation in &decision.variations {
        let end = variation.line.iter().fold(game.clone(), |game, &mv| after(&game, mv));
        assert_eq!(end.status(), Status::Won(game.turn()), "{variation:?}");
    }
}

#[test]
fn beside_the_only_block_every_line_is_a_proven_loss() {
    let (game, _) = weave(Rule::Freestyle, "a1 b1 c1 d1", "h8 o1 a15");
    let decision = decide(&game, lines(3, 10_000), 0);
    assert_eq!(outcomes(&decision), [None, Some(Outcome::Loss), Some(Outcome::Loss)]);
    assert_eq!(decision.variations[2].evaluation.plies, Some(2));
}

#[test]
fn lines_are_distinct_legal_and_in_order_and_what_they_prove_is_never_refuted() {
    let mut proofs = 0;
    for seed in 0..90 {
        let mut rng = Rng::new(seed);
        let game = crowded_position(GomokuOptions::new(9, Rule::ALL[seed as usize % 3]), 6 + rng.below(24), &mut rng);
        let level = Level::new([1, 5, 10, 10, 10][rng.below(5)]).unwrap();
        let wanted = 1 + rng.below(4);
        let decision = decide(&game, Limits { level, ..lines(wanted, [0, 3000, 20_000][rng.below(3)]) }, seed);

        let moves: HashSet<Cell> = decision.candidates.iter().map(|candidate| candidate.mv).collect();
        assert_eq!(moves.len(), decision.candidates.len(), "seed {seed}");
        assert_eq!(decision.variations.len(), wanted, "seed {seed}");
        assert!(decision.candidates.is_sorted_by(|a, b| a.score >= b.score), "seed {seed}");
        for (candidate, variation) in decision.candidates.iter().zip(&decision.variations) {
            assert_eq!(variation.line[0], candidate.mv);
            variation.line.iter().fold(game.clone(), |game, &mv| after(&game, mv));
            let next = after(&game, candidate.mv);
            if let Some(outcome) = variation.evaluation.outcome.filter(|_| next.status() == Status::Active) {
                let answer = decide(&next, Limits::nodes(50_000), 0).evaluation.outcome;
                assert!(answer != Some(outcome) || outcome == Outcome::Draw, "seed {seed}: {variation:?}");
                proofs += usize::from(answer.is_some());
            }
        }
    }
    assert!(proofs > 40, "only {proofs} proofs were confirmed");
}

#[test]
fn a_win_that_a_weak_level_overlooks_keeps_its_own_score() {
    let (game, _) = weave(Rule::Freestyle, "h8 i8 j8", "a1 a15 o1");
    let limits = Limits { level: Level::new(1).unwrap(), candidates: 30, ..Limits::nodes(1000) };
    let wins = ["g8", "k8"].map(|name| game.parse_move(name).unwrap());
    let careless: Vec<_> =
        (0..40).map(|seed| decide(&game, limits, seed)).filter(|it| !wins.contains(&it.mv)).collect();
    assert!(!careless.is_empty());
    for decision in &careless {
        let chosen = decision.candidates.iter().find(|candidate| candidate.mv == decision.mv).unwrap();
        for candidate in &decision.candidates {
            let alone = decide(&after(&game, candidate.mv), Limits::nodes(1), 0).evaluation;
            assert!(alone.outcome != Some(Outcome::Loss) || candidate.score > 20_000.0, "{candidate:?}, {chosen:?}");
        }
        assert!(decision.candidates.is_sorted_by(|a, b| a.score >= b.score));
    }
    assert!(careless.iter().any(|decision| decision.candidates[0].mv != decision.mv));
}

#[test]
fn a_watched_search_reports_ever_deeper_and_ends_when_it_is_stopped() {
    let game = weave(Rule::Freestyle, "a1", "o15").0;
    let stop = AtomicBool::new(false);
    let mut seen: Vec<Decision<Cell>> = Vec::new();
    let mut watch = |decision| {
        seen.push(decision);
        stop.store(seen.len() == 5, Relaxed);
    };
    let last = Search::new().analyse(&game, &lines(2, u64::MAX), &stop, &mut Rng::new(0), &mut watch).unwrap();
    assert_eq!(seen.len(), 5);
    assert!(seen.iter().all(|decision| decision.variations.len() == 2));
    assert!(seen.is_sorted_by_key(|decision| decision.stats.nodes));
    assert!(seen[0].stats.depth < last.stats.depth);
}

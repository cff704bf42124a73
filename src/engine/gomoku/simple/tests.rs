use std::collections::HashSet;

use super::*;
use crate::engine::LineWeights;
use crate::rules::gomoku::Colour;
use crate::rules::gomoku::oracle::crowded_position;
use crate::rules::{GomokuOptions, Rule, Status};

fn decide(mut agent: impl Agent<Gomoku>, game: &Gomoku, seed: u64) -> Option<Decision<Cell>> {
    let limits = Limits { candidates: 500, ..Limits::nodes(1) };
    agent.decide(game, &limits, &AtomicBool::new(false), &mut Rng::new(seed))
}

fn slow_weight(game: &Gomoku, cell: Cell, colour: Colour) -> u8 {
    let counts =
        Cell::DIRECTIONS.map(|direction| game.run(cell, colour, direction)).map(|(behind, ahead)| behind + ahead);
    let overline_wins = game.rule() == Rule::Freestyle || (game.rule(), colour) == (Rule::Renju, Colour::White);
    counts.into_iter().filter(|&count| count <= 4 || overline_wins).max().unwrap_or(0) as u8
}

#[test]
fn weights_match_a_plain_count_and_the_heaviest_legal_cell_is_played() {
    for seed in 0..360 {
        let options = GomokuOptions::new(5 + seed as usize / 3 % 18, Rule::ALL[seed as usize % 3]);
        let game = crowded_position(options, seed as usize % 61, &mut Rng::new(seed));
        let decision = decide(Weights, &game, seed).unwrap();
        let weights = |cell| (slow_weight(&game, cell, game.mover()), slow_weight(&game, cell, game.mover().other()));
        let mut weighed: Vec<Cell> = decision.candidates.iter().map(|candidate| candidate.mv).collect();
        let rank = |&cell: &Cell| (weights(cell).0.min(4), true).max((weights(cell).1.min(4), false));
        assert!(weighed.is_sorted_by_key(|cell| std::cmp::Reverse(rank(cell))), "{:#?}", game.rows());
        assert_eq!(decision.mv, weighed[0]);
        weighed.sort();
        assert_eq!(weighed, game.legal_moves());
        for candidate in &decision.candidates {
            let (own, opponent) = weights(candidate.mv);
            assert_eq!(candidate.weights, Some(LineWeights { own, opponent }), "{:#?}", game.rows());
        }
    }
}

#[test]
fn any_weights_rank_cells_by_the_greater_of_their_two() {
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let game = crowded_position(GomokuOptions::default(), 40, &mut rng);
        let [own, opponent] = [(); 2].map(|()| [(); 5].map(|()| rng.below(12) as f64 / 4.0 - 1.0));
        let weights = CellWeights::new(Some(&own), Some(&opponent), None).unwrap();
        let candidates = decide(weights, &game, seed).unwrap().candidates;
        assert!(candidates.is_sorted_by(|one, other| one.score >= other.score));
        for candidate in candidates {
            let stones = |colour| usize::from(slow_weight(&game, candidate.mv, colour).min(4));
            let worth = own[stones(game.mover())].max(opponent[stones(game.mover().other())]);
            assert!((worth..worth + 1.0).contains(&candidate.score), "{candidate:?} is worth {worth}");
        }
    }
}

#[test]
fn summed_weights_rank_cells_by_all_eight_of_theirs() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let game = crowded_position(GomokuOptions::default(), 60, &mut rng);
        let tenths = [(); 2].map(|()| [(); 5].map(|()| rng.below(40) as i32 - 10));
        let [own, opponent] = tenths.map(|list| list.map(|tenths| f64::from(tenths) / 10.0));
        let worth = |cell: Cell| -> i32 {
            let runs = |colour| Cell::DIRECTIONS.map(|direction| game.run(cell, colour, direction));
            let add =
                |list: [i32; 5], colour| runs(colour).map(|(behind, ahead)| list[(behind + ahead).min(4) as usize]);
            add(tenths[0], game.mover()).into_iter().chain(add(tenths[1], game.mover().other())).sum()
        };
        let decision = decide(CellWeights { own, opponent, combine: Combine::Sum }, &game, seed).unwrap();
        let candidates = &decision.candidates;
        assert!(candidates.is_sorted_by(|one, other| worth(one.mv) >= worth(other.mv) && one.score >= other.score));
        assert!(candidates.iter().all(|cell| (-1e-9..1.0).contains(&(cell.score - f64::from(worth(cell.mv)) / 10.0))));
        let text = &decision.explanation.text;
        assert!(text.contains(&format!("worth {}:", f64::from(worth(decision.mv)) / 10.0)), "{text}");
        assert_eq!(text.contains("worth as much"), worth(candidates[0].mv) == worth(candidates[1].mv), "{text}");
    }
}

#[test]
fn only_a_sum_prefers_two_twos_to_one_three() {
    let mut game = Gomoku::new(GomokuOptions::default()).unwrap();
    for name in "f8 a15 g8 c15 h6 e15 h7 g15 a1 i15 b1 k15 c1 m15".split(' ') {
        game.play(game.parse_move(name).unwrap()).unwrap();
    }
    let weights = |combine| CellWeights { own: [0.0, 1.0, 10.0, 15.0, 99.0], opponent: [0.0; 5], combine };
    assert_eq!(game.move_name(decide(weights(Combine::Max), &game, 0).unwrap().mv), "d1");
    assert_eq!(
        decide(weights(Combine::Sum), &game, 0).unwrap().explanation.text,
        "Takes h8, worth 20: it extends 2 lines of its own and blocks nothing, and its four lines add up to 20 for \
         attack and 0 for defence; every other cell is worth less."
    );
}

#[test]
fn the_sentence_gives_the_weights_that_decided() {
    let mut game = Gomoku::new(GomokuOptions::default()).unwrap();
    for name in "h8 g8 i8 a1 j8 a2 k8".split(' ') {
        game.play(game.parse_move(name).unwrap()).unwrap();
    }
    assert_eq!(
        decide(Weights, &game, 0).unwrap().explanation.text,
        "Blocks at l8, worth 8: it extends no line of its own (1 for attack) and blocks 4 of the opponent's in a line \
         (8 for defence), and the larger counts; every other cell is worth less."
    );
    let selfish = CellWeights::new(Some(&[0.0, 1.0, 2.5, 3.0, 4.0]), Some(&[0.0; 5]), None).unwrap();
    let text = decide(selfish, &game, 0).unwrap().explanation.text;
    assert!(text.starts_with("Takes a3, worth 2.5: it joins 2 of its own stones in a line (2.5 for"), "{text}");
}

#[test]
fn ties_go_to_the_centre_and_then_to_the_seed() {
    let mut game = Gomoku::new(GomokuOptions::default()).unwrap();
    let choices = |game: &Gomoku| -> HashSet<String> {
        (0..40).map(|seed| game.move_name(decide(Weights, game, seed).unwrap().mv)).collect()
    };
    assert_eq!(choices(&game), ["h8"].map(String::from).into());
    game.play(Cell::new(7, 7)).unwrap();
    assert_eq!(choices(&game), ["g8", "i8", "h7", "h9"].map(String::from).into());
}

#[test]
fn weights_beats_random_under_every_rule_and_both_stop_at_the_end() {
    for (seed, rule) in (0..12).zip(Rule::ALL.into_iter().cycle()) {
        let mut game = Gomoku::new(GomokuOptions::new(15, rule)).unwrap();
        let colour = Colour::BOTH[seed as usize % 2];
        while game.status() == Status::Active {
            let seed = seed * 1000 + game.stone_count() as u64;
            let decision =
                if game.mover() == colour { decide(Weights, &game, seed) } else { decide(Random, &game, seed) };
            game.play(decision.unwrap().mv).unwrap();
        }
        assert_eq!(game.status(), Status::Won(colour.seat()));
        assert_eq!((decide(Weights, &game, 0), decide(Random, &game, 0)), (None, None));
    }
}

use std::collections::HashSet;

use super::fit::{Fit, Losses, Schedule};
use super::games::{self, PlayedGame, PlayedTurn};
use super::model::{FloatNetwork, POLICY_SHARE};
use super::packed::{Calibration, Packed};
use super::samples::{Boards, Sample};
use super::selfplay::SelfPlay;
use super::starts::Start;
use super::{growth, primer};
use crate::engine::gomoku::board::Board;
use crate::engine::gomoku::board::features::View;
use crate::engine::gomoku::eval::shape::{BLOCK, NetworkShape, role};
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::engine::gomoku::eval::{BIT, Evaluator, Network, Rated};
use crate::engine::gomoku::score::{self, PER_LOGIT};
use crate::engine::gomoku::table::TranspositionTable;
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, GomokuOptions, Rule};

const LARGE: NetworkShape = NetworkShape { channels: 128, hidden: 64, has_regions: true, sight: 5 };

fn self_play<'a>(network: &'a Network, rules: &[Rule]) -> SelfPlay<'a> {
    let boards = rules.iter().map(|&rule| GomokuOptions::new(11, rule)).collect();
    SelfPlay { network, boards, starts: vec![Start::Scattered, Start::Edge], nodes: 100, seed: 1 }
}

fn played(rules: &[Rule], count: u64) -> Vec<PlayedGame> {
    let network = Network::new(primer::weights());
    let mut table = TranspositionTable::default();
    (0..count).map(|number| self_play(&network, rules).game(number, &mut table)).collect()
}

fn packed(name: &str, games: &[PlayedGame]) -> Packed {
    let path = std::env::temp_dir().join(format!("counterplay-{}-{name}.samples", std::process::id()));
    Packed::new(&path, &mut games.iter().cloned().map(Ok)).unwrap()
}

fn read(text: &str) -> std::io::Result<Vec<PlayedGame>> {
    games::read(text.as_bytes()).collect()
}

/// Shows `look` each position of a packed game that is learned from.
fn each_sample(name: &str, shape: NetworkShape, game: PlayedGame, mut look: impl FnMut(&Board, &Sample)) {
    let packed = packed(name, &[game]);
    let entry = *packed.training.first().or(packed.held_out.first()).unwrap();
    let mut boards = Boards::default();
    let board = boards.empty(entry.options);
    let mut sample = Sample::new(shape);
    let mut seen = 0;
    for turn in packed.reader().unwrap().turns(entry).unwrap() {
        if turn.is_learned_from {
            sample.set_position(board, turn.value);
            sample.set_moves(board, turn.best, 2);
            look(board, &sample);
            seen += 1;
        }
        board.make(turn.played);
    }
    assert!(seen > 0);
}

fn evaluated(network: &Network, board: &Board, sample: &Sample) -> (i32, Vec<Rated>) {
    let mut evaluator = Evaluator::new(network, board);
    let mut moves: Vec<Rated> = sample.moves.iter().map(|mv| Rated { point: mv.point, rating: 0 }).collect();
    evaluator.rate(board, &mut moves);
    (evaluator.value(board), moves)
}

/// Every weight differs, so that no two can be mistaken for each other.
fn uneven_weights(shape: NetworkShape) -> NetworkWeights {
    let mut rng = Rng::new(2);
    let mut weights = growth::random(shape, 2);
    let layout = shape.layout();
    for number in &mut weights.numbers {
        *number += rng.below(9) as i16 - 4;
    }
    for index in layout.lines.chain(layout.hidden_bias).chain(layout.recency) {
        weights.numbers[index] += rng.below(61) as i16 - 30;
    }
    for bias in layout.cell_bias.chain(layout.region_bias) {
        weights.numbers[bias] = -1 - rng.below(30) as i16;
    }
    weights
}

#[test]
fn a_game_depends_only_on_its_number_and_reads_back_from_text() {
    let games = played(&Rule::ALL, 7);
    let network = Network::new(primer::weights());
    assert_eq!(self_play(&network, &Rule::ALL).game(6, &mut TranspositionTable::default()), games[6]);
    assert_eq!(games.iter().map(|game| game.options.rule).collect::<HashSet<_>>().len(), Rule::ALL.len());
    let joined: String = games.iter().map(|game| format!("\u{feff}{game}\r\n\n")).collect();
    assert_eq!(read(&joined).unwrap(), games);
}

#[test]
fn a_line_with_a_detour_reads_and_is_written_the_same() {
    let line = "3 15 renju 0.5 h8 h9:-35 i9:12:g7";
    let game = &read(line).unwrap()[0];
    assert_eq!(game.turns[2], PlayedTurn { played: Cell::new(6, 8), choice: Some((Cell::new(8, 6), 12)) });
    assert_eq!(game.to_string(), line);
}

#[test]
fn a_wrong_line_is_refused_with_its_number_and_cause() {
    for (line, cause) in [
        ("1 15 renju 1 h8 h8:0", "h8 is taken"),
        ("1 15 renju 2", "result"),
        (&" ".repeat(5 << 20), "longer than any game"),
        ("1 99 renju 1", "size"),
        ("1 15 renju 1 h8:x", "score"),
        ("1 15 renju 1 h8:0:z9", "z9"),
    ] {
        let error = read(&format!("0 15 renju 0.5 h8\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn each_start_puts_its_stones_where_it_says() {
    let rng = &mut Rng::new(1);
    let from_edge = |coordinate: u8| coordinate.min(19 - coordinate);
    for _ in 0..50 {
        let mut draw = |start: Start| start.draw(GomokuOptions::new(20, Rule::Renju), rng).1;
        assert!(draw(Start::Edge).iter().all(|cell| from_edge(cell.row) <= 5));
        assert!(draw(Start::Corner).iter().all(|cell| from_edge(cell.row).max(from_edge(cell.col)) <= 5));
        assert!([3, 5].contains(&draw(Start::Swap).len()));
        assert!(
            (0..).zip(draw(Start::Centre)).all(|(ply, cell)| cell.row.abs_diff(10).max(cell.col.abs_diff(10)) <= ply)
        );
    }
}

#[test]
fn the_scale_that_decided_the_results_is_found() {
    let rng = &mut Rng::new(1);
    let game = |number| {
        let score = rng.below(1200) as i32 - 600;
        let turns = vec![PlayedTurn { played: Cell::new(7, 7), choice: Some((Cell::new(7, 7), score)) }];
        let black_points = f32::from(rng.chance(score::probability(score, 300)));
        PlayedGame { number, options: GomokuOptions::new(15, Rule::Freestyle), black_points, turns }
    };
    let mut calibration = Calibration::EMPTY;
    assert_eq!(calibration.win_scale(), PER_LOGIT);
    calibration.learn(&(0..20_000).map(game).collect::<Vec<_>>());
    assert!((280..=320).contains(&calibration.win_scale()), "{}", calibration.win_scale());
}

#[test]
fn the_move_to_prefer_is_the_searchs_unless_every_move_loses() {
    let game = read("0 15 freestyle 1 h8 h9:20 i9:10:g7 a1:-30000").unwrap().remove(0);
    let mut preferred = Vec::new();
    each_sample("preferred", LARGE, game, |_, sample| {
        preferred.push(sample.moves.get(sample.best).map(|mv| Cell::from(mv.point).name(15).to_string()));
    });
    assert_eq!(preferred, [Some("h9".into()), Some("g7".into()), None]);
}

#[test]
fn a_game_that_is_met_twice_counts_once() {
    let games = played(&[Rule::Freestyle], 3);
    let renumbered = PlayedGame { number: 9, ..games[1].clone() };
    let joined = packed("joined", &[&games[..], &[renumbered]].concat());
    assert_eq!((joined.games(), joined.repeats), (3, 1));
    assert_eq!(joined.fingerprint, packed("single", &games).fingerprint);
}

#[test]
fn the_gradient_matches_finite_differences() {
    // Off the grid of the integers, where channels would sit just on their kinks.
    let mut rng = Rng::new(3);
    let mut real: Vec<f32> =
        uneven_weights(LARGE).real().iter().map(|weight| weight + 0.003 * rng.unit() as f32).collect();
    let layout = LARGE.layout();
    let mut model = FloatNetwork::new(LARGE);
    let mut is_checked = false;
    each_sample("gradient", LARGE, played(&[Rule::Renju], 1).remove(0), |_, sample| {
        if is_checked || sample.moves.len() < 2 {
            return;
        }
        is_checked = true;
        let mut gradient = vec![0.0; layout.length];
        model.loss(&real, sample);
        model.add_gradient(&real, sample, &mut gradient);
        let layout = layout.clone();
        let by_block = [0, 1].map(|block| LARGE.role_lines(block, sample.role));
        let cells = [layout.cell_bias, layout.region_bias, layout.gates];
        let value = [layout.hidden_weights, layout.hidden_bias, layout.value_weights.start..layout.value_bias + 1];
        let policy = [layout.policy_weights, layout.policy_bias, layout.recency];
        for section in by_block.into_iter().chain(cells).chain(value).chain(policy) {
            let mut steepest: Vec<usize> = section.clone().filter(|&index| gradient[index] != 0.0).collect();
            steepest.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
            for &index in &steepest[..3] {
                let mut loss_at = |step: f32| {
                    let before = real[index];
                    real[index] += step;
                    let loss = model.loss(&real, sample);
                    real[index] = before;
                    loss.value as f32 + POLICY_SHARE * loss.choice as f32
                };
                let slope = (loss_at(3e-4) - loss_at(-3e-4)) / 6e-4;
                let found = gradient[index];
                assert!((slope - found).abs() < 0.002 + 0.05 * slope.abs(), "{section:?}: {slope} against {found}");
            }
        }
    });
    assert!(is_checked);
}

#[test]
fn the_engine_computes_what_was_trained() {
    for (shape, rule) in [(NetworkShape::SMALLEST, Rule::Caro), (LARGE, Rule::Renju)] {
        let weights = uneven_weights(shape);
        let real = weights.real();
        let network = Network::new(weights);
        let mut model = FloatNetwork::new(shape);
        each_sample("engine", shape, played(&[rule], 1).remove(0), |board, sample| {
            model.loss(&real, sample);
            let (logit, chances) = model.outputs();
            let (value, moves) = evaluated(&network, board, sample);
            assert!((value as f32 / PER_LOGIT as f32 - logit).abs() < 0.1, "{shape}: {value} against {logit}");
            for (mv, chance) in moves.iter().zip(chances) {
                let bits = f32::from(mv.rating - moves[0].rating) / BIT as f32;
                let expected = (chance / chances[0]).log2();
                // Each pooling brings its own rounding.
                assert!((bits - expected).abs() < 0.2 * shape.poolings() as f32, "{shape}: {bits} against {expected}");
            }
        });
    }
}

#[test]
fn a_network_that_has_grown_plays_exactly_as_before() {
    let released = NetworkWeights::from_bytes(include_bytes!("../../../tests/fixtures/network-format-1.bin")).unwrap();
    for (name, small) in [("format-1", released), ("regions", uneven_weights("regions=1".parse().unwrap()))] {
        let shape = NetworkShape { sight: small.shape.sight, ..LARGE };
        let large = Network::new(growth::grown(&small, shape, 1).unwrap());
        let small = Network::new(small);
        each_sample(name, shape, played(&[Rule::Renju], 1).remove(0), |board, sample| {
            assert_eq!(evaluated(&large, board, sample), evaluated(&small, board, sample));
        });
    }
    assert!(growth::grown(&uneven_weights(LARGE), NetworkShape::SMALLEST, 1).unwrap_err().contains("only grow"));
}

#[test]
fn a_longer_sight_starts_each_view_as_the_shorter_one_that_it_continues() {
    let short = uneven_weights("sight=4".parse().unwrap());
    let long = growth::grown(&short, "sight=5".parse().unwrap(), 1).unwrap();
    let row = |weights: &NetworkWeights, view: View| {
        let row = weights.shape.first_row(0, role(Rule::Caro, Colour::Black), 2) + view.number();
        weights.numbers[row * BLOCK..][..BLOCK].to_vec()
    };
    assert!(View::all(5).all(|view| row(&long, view) == row(&short, view.within(4))));
    assert!(growth::grown(&long, short.shape, 1).unwrap_err().contains("only grow"));
}

#[test]
fn a_fit_on_two_threads_learns_each_rule_apart_and_resumes_exactly() {
    let games = packed("fit", &played(&[Rule::Freestyle, Rule::Caro], 120));
    let start = growth::random("sight=5".parse().unwrap(), 1);
    let schedule = Schedule { epochs: 4, rate: 0.02, seed: 1 };
    let mut fit = Fit::new(&games, &start, schedule, 2).unwrap();
    let move_loss = |fit: &mut Fit<'_>| {
        let mut total = Losses::default();
        fit.report().unwrap().into_iter().for_each(|losses| total.add(losses));
        total.choice()
    };
    let before = move_loss(&mut fit);
    fit.epoch(&|_| {}).unwrap();

    let mut resumed = Fit::new(&games, &start, schedule, 2).unwrap();
    assert_eq!(resumed.resume(&fit.checkpoint()), Some(()));
    assert_eq!(Fit::new(&games, &start, Schedule { seed: 2, ..schedule }, 2).unwrap().resume(&fit.checkpoint()), None);
    for run in [&mut fit, &mut resumed] {
        while run.epochs_done < schedule.epochs {
            run.epoch(&|_| {}).unwrap();
        }
    }
    let weights = fit.weights();
    assert_eq!(resumed.weights(), weights);

    let after = move_loss(&mut fit);
    assert!(after < before - 0.2, "{before} {after}");
    let layout = weights.shape.layout();
    let lines = |rule| &weights.numbers[weights.shape.role_lines(0, role(rule, Colour::Black))];
    assert!(lines(Rule::Caro) != lines(Rule::Freestyle));
    assert!(lines(Rule::Standard) == lines(Rule::Freestyle));
    assert!(layout.cell_bias.chain(layout.region_bias).all(|bias| weights.numbers[bias] <= 0));
}

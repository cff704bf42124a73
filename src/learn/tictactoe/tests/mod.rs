mod logs;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sha2::{Digest, Sha256};

use super::targets::{Example, examples};
use super::*;
use crate::engine::tictactoe::Neural;
use crate::engine::tictactoe::oracle::Board;
use crate::engine::tictactoe::solved::open_positions;
use crate::engine::tictactoe::symmetry::Shape;
use crate::engine::{Agent, Limits};
use crate::rng::Rng;

fn random(episodes: u64, seed: u64) -> Training {
    Training::random(Some(episodes), seed).unwrap()
}

fn train(training: &Training) -> Trained<Network> {
    training.run(&mut |_| ControlFlow::Continue(())).unwrap()
}

fn log_of(training: &Training) -> String {
    let mut bytes = Vec::new();
    training.write_log(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_gradient_matches_finite_differences() {
    const NUDGE: f32 = 1.0 / 256.0;
    let network = trainer::untrained(&mut Rng::new(5));
    let batch = examples(games::random(5).take(1));
    let loss = |network: &Network| -> f64 {
        let error = |example: &Example| f64::from(network.output(&network.hidden(example.shape)) - example.target);
        batch.iter().map(|example| error(example).powi(2) / 2.0).sum()
    };
    let firing = |network: &Network| -> Vec<bool> {
        batch.iter().flat_map(|example| network.hidden(example.shape)).map(|unit| unit > 0.0).collect()
    };
    let mut checked = 0;
    for (index, &slope) in trainer::gradient(&network, &batch).as_flattened().iter().enumerate() {
        let [low, high] = [-NUDGE, NUDGE].map(|nudge| {
            let mut nudged = network.clone();
            nudged.weights.as_flattened_mut()[index] += nudge;
            nudged
        });
        // Across a unit's kink there is no derivative to compare with.
        if firing(&low) == firing(&high) {
            let measured = (loss(&high) - loss(&low)) / f64::from(2.0 * NUDGE);
            assert!((measured - f64::from(slope)).abs() < 1e-3, "weight {index}: {measured} against {slope}");
            checked += usize::from(slope.abs() > 0.01);
        }
    }
    assert!(checked > 500, "only {checked} slopes were steep enough to tell");
}

#[test]
fn backing_up_a_large_log_finds_the_value_of_every_move() {
    let targets: HashMap<Shape, f32> =
        examples(games::random(0).take(50_000)).into_iter().map(|example| (example.shape, example.target)).collect();
    for game in open_positions() {
        for index in Board::of(&game).empty() {
            let (after, target) = (game.after(index), targets[&Shape::of(&game.after(index))]);
            assert_eq!((target - 0.2).round() as i32, -Board::of(&after).value(), "{:?}", after.rows());
        }
    }
}

#[test]
fn the_embedded_network_is_what_its_documented_command_trains() {
    assert!(train(&Training::random(None, 1).unwrap()).model.to_bytes() == Network::embedded().to_bytes());
}

#[test]
fn fifty_thousand_games_teach_it_and_ten_do_not() {
    for seed in [0, u64::MAX] {
        let (poor, good) = (train(&random(10, seed)), train(&random(50_000, seed)));
        assert!(poor.optimal_rate() < 0.85 && good.optimal_rate() >= 0.99 && good.curve[0].optimal_rate < 0.85);
    }
}

#[test]
fn the_stated_rate_is_what_the_bare_network_plays() {
    let trained = train(&random(30, 2));
    let (mut agent, mut rng) = (Neural::new(Arc::new(trained.model.clone()), false), Rng::new(0));
    let optimal = open_positions().into_iter().filter(|game| {
        let mv = agent.decide(game, &Limits::nodes(0), &AtomicBool::new(false), &mut rng).unwrap().mv;
        -Board::of(game).play(mv.index(3)).value() == Board::of(game).value()
    });
    assert_eq!(trained.optimal_rate(), optimal.count() as f64 / 4520.0);
}

#[test]
fn it_learns_what_the_log_says_even_when_that_is_to_lose() {
    let honest = log_of(&random(300, 0));
    let reversed = honest.replace(",0.1,", ",won,").replace(",0.3,", ",0.1,").replace(",won,", ",0.3,");
    let [honest, reversed] = [honest, reversed].map(|log| train(&Training::from_log(log.as_bytes(), 0).unwrap()));
    assert!(honest.optimal_rate() > 0.8 && reversed.optimal_rate() < 0.6);
}

#[test]
fn its_own_log_trains_the_same_model() {
    let training = random(40, 7);
    let again = Training::from_log(log_of(&training).as_bytes(), 7).unwrap();
    assert_eq!((again.episodes(), log_of(&again), train(&again)), (40, log_of(&training), train(&training)));
}

#[test]
fn a_break_cancels_the_training() {
    let mut reports = 0;
    let cancelled = random(10, 0).run(&mut |_| {
        reports += 1;
        ControlFlow::Break(())
    });
    assert_eq!((cancelled, reports), (None, 1));
}

#[test]
fn values_csv_has_a_row_for_each_move_of_each_position() {
    let mut bytes = Vec::new();
    write_values(&Network::embedded(), &mut bytes).unwrap();
    let values = String::from_utf8(bytes).unwrap();
    assert_eq!(values.lines().count(), 1 + 16_167);
    let chosen: Vec<&str> =
        values.lines().filter(|row| row.starts_with("xx.oo....") && row.ends_with("true")).collect();
    assert!(chosen.len() == 1 && chosen[0].starts_with("xx.oo....,x,3,c3,0.3"), "{chosen:?}");
}

#[test]
fn version_1_of_the_training_format_is_pinned() {
    let header = b"counterplay tictactoe training 1\n\x07\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0";
    let games = b"\x30\x41\x02\0\0\x30\x41\x02\0\x10\xb8\x0b\xe8\x03\xb8\x0b\xe8\x03\x58\x1b\0\0\0\0\0\0\0\0";
    let stored = [&header[..], games].concat();
    let game = "1,.........,0.3\n4,x........,0.1\n2,x..o.....,0.3\n5,xx.o.....,0.1\n3,xx.oo....,";
    let uploaded = Training::from_log(format!("move,board,weight\n{game}0.3\n{game}0.7\n").as_bytes(), 7).unwrap();
    assert_eq!((uploaded.to_bytes(), random(2, 7).to_bytes()), (stored.clone(), header.to_vec()));
    assert_eq!((Training::from_bytes(&stored), Training::from_bytes(header)), (Ok(uploaded), Ok(random(2, 7))));
    assert!((0..stored.len()).all(|length| length == header.len() || Training::from_bytes(&stored[..length]).is_err()));

    // A stored seed stands for its games, so they may never change.
    assert_eq!(Sha256::digest(log_of(&random(100, 7)))[..4], [211, 6, 19, 85]);
}

#[test]
fn version_1_of_the_network_format_is_pinned() {
    let mut weights = [0.0f32; 20 * 96];
    // The first unit adds a half to the mover's centre mark, and counts twice in the output.
    (weights[4 * 96], weights[18 * 96], weights[19 * 96]) = (1.0, 0.5, 2.0);
    let stored = [&b"counterplay tictactoe network 1\n"[..], weights.map(f32::to_le_bytes).as_flattened()].concat();
    let (network, start) = (Network::from_bytes(&stored).unwrap(), open_positions()[0]);
    assert_eq!([4, 0].map(|index| format!("{:.3}", network.worth(&start, index))), ["0.500", "0.300"]);
    assert_eq!(network.to_bytes(), stored);
    assert!(Network::from_bytes(&stored[..stored.len() - 1]).is_err());
    assert!(Network::from_bytes(&[&stored[..stored.len() - 4], &f32::NAN.to_le_bytes()].concat()).is_err());
}

mod logs;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sha2::{Digest, Sha256};

use super::targets::{Example, backed_up};
use super::*;
use crate::engine::tictactoe::Neural;
use crate::engine::tictactoe::network::{Canonical, MAX_HIDDEN};
use crate::engine::tictactoe::oracle::Board;
use crate::engine::tictactoe::solved::open_positions;
use crate::engine::{Agent, Limits};
use crate::rng::Rng;

fn seeded(seed: u64) -> NetworkChoices {
    NetworkChoices { seed, ..NetworkChoices::default() }
}

fn logged() -> NetworkChoices {
    NetworkChoices { targets: Some(Targets::Logged), ..seeded(0) }
}

fn random(episodes: u64, seed: u64) -> NetworkTraining {
    NetworkTraining::random(Some(episodes), seeded(seed)).unwrap()
}

fn train(training: &NetworkTraining) -> Trained<Perceptron> {
    training.run(&mut |_| ControlFlow::Continue(())).unwrap()
}

fn log_of(training: &NetworkTraining) -> String {
    let mut bytes = Vec::new();
    training.log.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_gradient_matches_finite_differences() {
    const NUDGE: f32 = 1.0 / 256.0;
    let network = trainer::untrained(101, &mut Rng::new(5));
    let batch = backed_up(random(1, 5).log.games());
    let loss = |network: &Perceptron| -> f64 {
        let error = |example: &Example| {
            f64::from(network.output(network.activate(example.shape, &mut [0.0; MAX_HIDDEN])) - example.target)
        };
        batch.iter().map(|example| error(example).powi(2) / 2.0).sum()
    };
    let firing = |network: &Perceptron| -> Vec<bool> {
        batch
            .iter()
            .flat_map(|example| network.activate(example.shape, &mut [0.0; MAX_HIDDEN]).to_vec())
            .map(|unit| unit > 0.0)
            .collect()
    };
    let mut checked = 0;
    for (index, &slope) in trainer::gradient(&network, &batch).weights.iter().enumerate() {
        let [low, high] = [-NUDGE, NUDGE].map(|nudge| {
            let mut nudged = network.clone();
            nudged.weights[index] += nudge;
            nudged
        });
        // A ReLU has no derivative at zero, so skip a nudge that switches a unit on or off.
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
    let targets: HashMap<Canonical, f32> =
        backed_up(random(50_000, 0).log.games()).into_iter().map(|example| (example.shape, example.target)).collect();
    for game in open_positions() {
        for index in Board::of(&game).empty() {
            let after = game.after(index);
            let target = targets[&Canonical::of(&after)];
            assert_eq!((target - 0.2).round() as i32, -Board::of(&after).value(), "{:?}", after.rows());
        }
    }
}

#[test]
fn the_embedded_network_is_what_its_documented_command_trains() {
    assert!(
        train(&NetworkTraining::random(None, seeded(1)).unwrap()).model.to_bytes() == Perceptron::embedded().to_bytes()
    );
}

#[test]
fn fifty_thousand_games_teach_it_and_ten_do_not() {
    for seed in [0, u64::MAX] {
        let poor = train(&random(10, seed));
        let good = train(&random(50_000, seed));
        assert!(poor.optimal_rate() < 0.85 && good.optimal_rate() >= 0.99 && good.curve[0].optimal_rate < 0.85);
    }
}

#[test]
fn the_stated_rate_is_what_the_bare_network_plays() {
    let trained = train(&random(30, 2));
    let mut agent = Neural::new(Arc::new(trained.model.clone()), false);
    let mut rng = Rng::new(0);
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
    let [honest, reversed] =
        [honest, reversed].map(|log| train(&NetworkTraining::from_log(log.as_bytes(), seeded(0)).unwrap()));
    assert!(honest.optimal_rate() > 0.8 && reversed.optimal_rate() < 0.6);
}

#[test]
fn its_own_log_trains_the_same_model() {
    let training = random(40, 7);
    let again = NetworkTraining::from_log(log_of(&training).as_bytes(), seeded(7)).unwrap();
    assert_eq!((again.settings.episodes, log_of(&again), train(&again)), (40, log_of(&training), train(&training)));
}

/// The worth of each move of a log's one game, to two decimals.
fn logged_worths(log: &str) -> String {
    let log = NetworkTraining::from_log(log.as_bytes(), logged()).unwrap().log;
    let examples = targets::logged(log.games());
    let game = log.games().next().unwrap();
    let worth = |shape| 0.2 + 0.1 * examples.iter().find(|example| example.shape == shape).unwrap().target;
    game.moves().map(|mv| format!("{:.2} ", worth(Canonical::of(&mv.before.after(mv.index))))).collect()
}

#[test]
fn logged_targets_are_the_weights_with_attacks_wins_forks_and_losses_counted() {
    let log = "move,board,weight,fork_ply\n1,.........,0.5,1\n4,x........,0.4,1\n2,x..o.....,0.3,1\n5,xx.o.....,0.7,1\n\
               3,xx.oo....,0.3,1\n";
    assert_eq!(logged_worths(log), "0.50 0.30 0.31 0.61 0.40 ");
    assert_eq!(logged_worths(&log.replace("fork_ply", "note")), "0.50 0.40 0.31 0.61 0.40 ");
    assert_eq!(logged_worths(&log.replace("0.3,1\n5", "0.3,2\n5")), "0.50 0.30 0.21 0.61 0.40 ");
}

#[test]
fn an_edited_log_is_stored_and_written_with_its_own_marks() {
    let log = log_of(&random(50, 3));
    let edited = log.replace(",0,x,3,", ",0,x,0,").replace(",0.2,", ",0.25,");
    let examples = |log: &Log| targets::logged(log.games());
    let [first, second] = [log, edited].map(|log| NetworkTraining::from_log(log.as_bytes(), logged()).unwrap());
    assert_eq!(examples(&first.log), examples(&random(50, 3).log));
    assert_ne!(examples(&first.log), examples(&second.log));
    assert_eq!(Log::from_bytes(&second.log.to_bytes()).as_ref(), Ok(&second.log));
    assert_eq!(NetworkTraining::from_log(log_of(&second).as_bytes(), logged()).unwrap(), second);
}

#[test]
fn a_small_network_or_a_short_training_falls_short_and_is_stored_whole() {
    let small = NetworkChoices { hidden: Some(4), ..seeded(0) };
    let short = NetworkChoices { passes: Some(2), ..seeded(0) };
    for choices in [small, short] {
        let trained = train(&NetworkTraining::random(Some(10_000), choices).unwrap());
        assert!(trained.optimal_rate() < 0.95, "{choices:?}");
        assert_eq!(trained.curve.last().unwrap().step, choices.passes.unwrap_or(400));
        let stored = trained.model.to_bytes();
        assert!((0..stored.len()).all(|length| Perceptron::from_bytes(&stored[..length]).is_err()));
        assert_eq!(Perceptron::from_bytes(&stored), Ok(trained.model));
    }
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
    write_values(&Perceptron::embedded(), &mut bytes).unwrap();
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
    let uploaded =
        NetworkTraining::from_log(format!("move,board,weight\n{game}0.3\n{game}0.7\n").as_bytes(), seeded(7)).unwrap();
    assert_eq!((uploaded.log.to_bytes(), random(2, 7).log.to_bytes()), (stored.clone(), header.to_vec()));
    assert_eq!((Log::from_bytes(&stored), Log::from_bytes(header)), (Ok(uploaded.log), Ok(random(2, 7).log)));
    assert!((0..stored.len()).all(|length| length == header.len() || Log::from_bytes(&stored[..length]).is_err()));

    // A stored seed stands for its games, so they may never change.
    assert_eq!(Sha256::digest(log_of(&random(100, 7)))[..4], [211, 6, 19, 85]);
}

#[test]
fn version_1_of_the_network_format_is_pinned() {
    let mut weights = [0.0f32; 20 * 96];
    // The first unit adds a half to the mover's centre mark, and counts twice in the output.
    weights[4 * 96] = 1.0;
    weights[18 * 96] = 0.5;
    weights[19 * 96] = 2.0;
    let stored = [&b"counterplay tictactoe network 1\n"[..], weights.map(f32::to_le_bytes).as_flattened()].concat();
    let network = Perceptron::from_bytes(&stored).unwrap();
    let start = open_positions()[0];
    assert_eq!([4, 0].map(|index| format!("{:.3}", network.worth(&start, index))), ["0.500", "0.300"]);
    assert_eq!(network.to_bytes(), stored);
    assert!(Perceptron::from_bytes(&stored[..stored.len() - 1]).is_err());
    assert!(Perceptron::from_bytes(&[&stored[..stored.len() - 4], &f32::NAN.to_le_bytes()].concat()).is_err());
}

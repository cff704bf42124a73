use super::fit::{Checkpoint, Fit};
use super::games::{self, PlayedGame};
use super::model::{Model, POLICY_SHARE};
use super::primer;
use super::samples::Sample;
use super::selfplay::SelfPlay;
use crate::engine::gomoku::board::{Board, Situation};
use crate::engine::gomoku::eval::weights::{self, Weights};
use crate::engine::gomoku::eval::{Evaluator, Network};
use crate::engine::gomoku::score::PER_LOGIT;
use crate::game::{Game, Gomoku, GomokuOptions, Rule};
use crate::rng::Rng;

fn played(rule: Rule, count: u64) -> Vec<PlayedGame> {
    let network = Network::new(primer::weights());
    let mut self_play = SelfPlay::new(&network, GomokuOptions::new(11, rule), 100);
    (0..count).map(|number| self_play.game(1, number)).collect()
}

fn random_weights() -> Vec<f32> {
    let mut rng = Rng::new(2);
    let mut real: Vec<f32> = (0..weights::LENGTH).map(|_| (rng.unit() as f32 - 0.5) * 0.4).collect();
    real[weights::CELL_BIAS].iter_mut().for_each(|bias| *bias = -bias.abs());
    real
}

#[test]
fn a_game_depends_only_on_its_number_and_reads_back_from_text() {
    let games = played(Rule::Renju, 6);
    let network = Network::new(primer::weights());
    assert_eq!(SelfPlay::new(&network, games[5].options, 100).game(1, 5), games[5]);
    let text: String = games.iter().map(|game| format!("{game}\r\n\n")).collect();
    assert_eq!(games::read(format!("\u{feff}{text}").as_bytes()).unwrap(), games);
}

#[test]
fn a_wrong_line_is_refused_with_its_number_and_cause() {
    for (line, cause) in [
        ("1 15 renju 1 h8 h8:0", "h8 is taken"),
        ("1 15 renju 2", "result"),
        ("1 99 renju 1", "size"),
        ("1 15 renju 1 h8:x", "score"),
    ] {
        let error = games::read(format!("0 15 renju 0.5 h8\n{line}").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_gradient_matches_finite_differences() {
    let samples = played(Rule::Renju, 1)[0].samples(PER_LOGIT);
    let sample = samples.iter().rfind(|sample| sample.best.is_some() && sample.moves > 9).unwrap();
    let (mut model, mut real, mut gradient) = (Model::default(), random_weights(), vec![0.0; weights::LENGTH]);
    model.study(&real, sample, Some(&mut gradient));
    use weights::*;
    for section in
        [LINES, CELL_BIAS, HIDDEN_WEIGHTS, HIDDEN_BIAS, VALUE_WEIGHTS, VALUE_BIAS, POLICY_WEIGHTS, POLICY_BIAS, RECENCY]
    {
        let mut steepest: Vec<usize> = section.clone().collect();
        steepest.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        for &index in steepest.iter().take(3) {
            let mut loss_at = |step: f32| {
                real[index] += step;
                let loss = model.study(&real, sample, None);
                real[index] -= step;
                loss.value + POLICY_SHARE * loss.policy
            };
            let slope = (loss_at(3e-4) - loss_at(-3e-4)) / 6e-4;
            assert!(
                (slope - gradient[index]).abs() < 0.002 + 0.05 * slope.abs(),
                "{section:?}: {slope} against {}",
                gradient[index]
            );
        }
    }
}

#[test]
fn the_engine_computes_what_was_trained() {
    let (real, game) = (random_weights(), &played(Rule::Renju, 1)[0]);
    let network = Network::new(Weights::quantised(&real));
    let mut board = Board::new(&Gomoku::new(game.options).unwrap());
    let (mut evaluator, mut samples) = (Evaluator::new(&network, &board), game.samples(PER_LOGIT).into_iter());
    for turn in &game.turns {
        if turn.searched.is_some() && matches!(board.situation(), Situation::Quiet | Situation::Threatened) {
            // Against a target of 0 the value's loss is ln(1 + e^logit).
            let sample = Sample { value: 0.0, ..samples.next().unwrap() };
            let logit = Model::default().study(&real, &sample, None).value.exp_m1().ln();
            assert!((evaluator.value(&board) as f32 / PER_LOGIT as f32 - logit).abs() < 0.03);
        }
        board.make(turn.played.into());
    }
    assert!(samples.next().is_none());
}

#[test]
fn a_fit_learns_and_resumes_exactly() {
    let mut fit = Fit::new(&played(Rule::Freestyle, 120), 6, 1);
    let mut checkpoint = fit.start();
    let first = fit.epoch(&mut checkpoint, |_| {}).unwrap();
    let mut resumed = Checkpoint::from_bytes(&checkpoint.to_bytes()).unwrap();
    assert!(fit.continues(&resumed) && !Fit::new(&[], 6, 1).continues(&resumed));
    let [last, _] =
        [&mut checkpoint, &mut resumed].map(|run| (1..6).filter_map(|_| fit.epoch(run, |_| {})).last().unwrap());
    assert!(last.policy_loss < first.policy_loss - 0.2, "{first:?} {last:?}");
    assert_eq!(fit.weights(&resumed), fit.weights(&checkpoint));
}

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::*;
use crate::engine::Outcome;
use crate::engine::nim::oracle::{Solver, after, assorted_games, game, positions_within};
use crate::engine::nim::tests::{assert_each_level_beats_the_one_below, assert_sound, decide};
use crate::engine::nim::{Learned, MAX_POSITIONS};
use crate::learn::curve::Trained;
use crate::rng::Rng;
use crate::rules::Status;

fn heap_of(stones: u32) -> Nim {
    game(&[stones], 1, Some(3), true)
}

fn games(episodes: u64, seed: u64) -> TableChoices {
    TableChoices { episodes: Some(episodes), seed, ..TableChoices::default() }
}

fn plain(episodes: u64, seed: u64) -> TableChoices {
    TableChoices { method: Some(Method::Plain), ..games(episodes, seed) }
}

fn training(start: &Nim, choices: TableChoices) -> TableTraining {
    TableTraining::new(start.options().clone(), choices).unwrap()
}

fn train(start: &Nim, choices: TableChoices) -> Trained<Table> {
    training(start, choices).run(&mut |_| ControlFlow::Continue(())).unwrap()
}

fn learned(start: &Nim) -> Learned {
    Learned::new(Arc::new(master(start).unwrap()))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_default_agent_is_sound_at_every_level_under_every_kind_of_rule() {
    assorted_games().for_each(|start| assert_sound(&mut learned(&start), &start));
}

#[test]
fn each_level_of_the_default_agent_beats_the_one_below() {
    assert_each_level_beats_the_one_below(&mut learned(&heap_of(22)), &heap_of(22));
}

#[test]
fn the_hardest_games_within_the_limit_are_mastered() {
    let starts = [
        game(&[1000, 18], 1, None, true),
        game(&[18, 1000], 1, Some(2), false),
        game(&[199, 99], 7, Some(11), true),
        game(&[2, 2, 2, 2, 2, 2, 2, 1, 1, 1], 1, None, true),
    ];
    starts.iter().for_each(|start| assert_eq!(optimal_rate(&master(start).unwrap()), 1.0, "{start:?}"));
    let refusal = master(&game(&[1000; 10], 1, None, true)).unwrap_err().to_string();
    assert!(refusal.contains(&MAX_POSITIONS.to_string()) && refusal.contains("perfect"), "{refusal}");
}

#[test]
fn a_heap_of_50_is_perfect_after_20_games_and_not_after_one() {
    let secret: Vec<Vec<u32>> = (1..=50).step_by(4).map(|stones| vec![stones]).collect();
    for seed in 0..300 {
        let trained = train(&heap_of(50), games(20, seed));
        assert_eq!((trained.optimal_rate(), insight(&trained.model, None).losing_positions), (1.0, secret.clone()));
        assert!(train(&heap_of(50), games(1, seed)).optimal_rate() < 1.0);
    }
}

#[test]
fn a_half_trained_model_claims_only_what_is_true_and_plays_at_its_stated_rate() {
    for (seed, start) in assorted_games().enumerate() {
        let short = if seed % 2 == 0 { games(4, seed as u64) } else { plain(20, seed as u64) };
        let choices = TableChoices { learning_rate: Some(0.3), exploration: Some(0.5), ..short };
        let trained = train(&start, choices);
        let losing = insight(&trained.model, None).losing_positions;
        let mut solver = Solver::default();
        let mut agent = Learned::new(Arc::new(trained.model.clone()));
        let (winnable, lost): (Vec<Nim>, Vec<Nim>) =
            positions_within(&start).into_iter().partition(|game| solver.wins(game));
        assert!(losing.iter().all(|heaps| lost.iter().any(|game| game.heaps() == heaps)), "{start:?}");
        let mut rng = Rng::new(9);
        let wins = |game: &&Nim| !solver.wins(&after(game, decide(&mut agent, game, 10, &mut rng).mv));
        let played = winnable.iter().cycle().take(1000.max(winnable.len()) / winnable.len() * winnable.len());
        let rate = played.clone().filter(wins).count() as f64 / played.count() as f64;
        assert!((trained.optimal_rate() - rate).abs() < 0.06, "{rate} against {}", trained.optimal_rate());
    }
}

fn insight_text(start: &Nim, choices: TableChoices) -> String {
    insight(&train(start, choices).model, Some(&training(start, choices).settings())).text
}

#[test]
fn the_insight_states_a_pattern_only_where_the_values_show_one() {
    let text = |start: Nim| insight_text(&start, TableChoices::default());
    assert_eq!(text(heap_of(10)), "To win, leave 1, 5 or 9 stones: 1 more than a multiple of 4.");
    assert_eq!(text(heap_of(4)), "To win, leave 1 stone.");
    assert_eq!(
        text(game(&[50], 1, Some(4), false)),
        "To win, leave 5, 10, 15, 20, 25 or 30 stones, or 4 more such positions: a multiple of 5."
    );
    let wide = game(&[30], 2, Some(5), true);
    for text in [text(wide.clone()), insight_text(&wide, plain(2000, 0))] {
        assert!(text.ends_with(": 2 to 3 more than a multiple of 7."), "{text}");
    }
    assert!(text(game(&[3], 1, None, false)).starts_with("Whoever is to move can win"));
    let classic = text(game(&[1, 3, 5, 7], 1, None, true));
    assert!(
        classic.contains("nim-sum of zero") && classic.contains("odd number of ones") && !classic.contains("remainder")
    );
    let limited = text(game(&[6, 9], 1, Some(3), false));
    assert!(limited.contains("remainder on division by 4") && !limited.contains("odd number"), "{limited}");

    let mut tampered = master(&heap_of(20)).unwrap();
    tampered.values[14] = 0.5;
    assert_eq!(insight(&tampered, None).losing_positions, [[1], [5], [9], [13]]);
}

#[test]
fn an_unfinished_insight_names_the_cause() {
    let cases = [
        (heap_of(50), games(1, 0), "Training was too short"),
        (heap_of(21), TableChoices { discount: Some(0.0), ..games(200, 0) }, "The discount is too low"),
        (heap_of(21), TableChoices { discount: Some(0.0), ..plain(200, 0) }, "The discount is too low"),
        (heap_of(900), TableChoices { discount: Some(0.1), ..games(200, 0) }, "The discount is too low"),
        (
            game(&[3, 4, 5], 1, None, true),
            TableChoices { exploration: Some(0.0), ..games(200, 0) },
            "With no exploration",
        ),
    ];
    for (start, choices, cause) in cases {
        let text = insight_text(&start, choices);
        assert!(text.starts_with(cause) && !text.contains("multiple"), "{choices:?}: {text}");
    }
    for seed in 0..50 {
        let start = game(&[21], 2, Some(3), false);
        let is_perfect = train(&start, games(3, seed)).optimal_rate() == 1.0;
        assert!(!is_perfect || !insight_text(&start, games(3, seed)).contains("too short"));
    }
}

#[test]
fn a_half_trained_agent_says_only_what_its_values_show() {
    for choices in [games(1, 0), plain(10, 0)] {
        let mut agent = Learned::new(Arc::new(train(&heap_of(21), choices).model));
        for (stones, seed) in (2..=21).flat_map(|stones| (0..8).map(move |seed| (stones, seed))) {
            let decision = decide(&mut agent, &heap_of(stones), 10, &mut Rng::new(seed));
            let text = decision.explanation.text;
            assert!(!text.contains("multiple"), "{text}");
            assert_eq!(text.starts_with("Guesses"), decision.evaluation.outcome.is_none(), "{text}");
            let wins = (stones - decision.mv.count) % 4 == 1;
            assert!(decision.evaluation.outcome.is_none_or(|outcome| (outcome == Outcome::Win) == wins), "{text}");
        }
    }
    let mut ignorant = Learned::new(Arc::new(train(&heap_of(21), games(1, 0)).model));
    let guesses = (0..30).map(|seed| decide(&mut ignorant, &heap_of(18), 10, &mut Rng::new(seed)).mv.count);
    assert_eq!(guesses.collect::<BTreeSet<_>>(), [1, 2, 3].into());
}

#[test]
fn every_setting_changes_what_is_learned() {
    let base = games(5, 1);
    let others = [
        games(5, 2),
        games(6, 1),
        TableChoices { learning_rate: Some(0.5), ..base },
        TableChoices { discount: Some(0.5), ..base },
        TableChoices { exploration: Some(0.0), ..base },
    ];
    assert_eq!(train(&heap_of(50), base), train(&heap_of(50), base));
    others.into_iter().for_each(|other| assert_ne!(train(&heap_of(50), other).model, train(&heap_of(50), base).model));
}

#[test]
fn plain_learning_is_slow_gets_there_and_feels_each_setting() {
    let mean_games_until_perfect = |choices: TableChoices| {
        let games = |seed| {
            let curve = train(&heap_of(50), TableChoices { seed, ..choices }).curve;
            curve.iter().rfind(|point| point.optimal_rate < 1.0).unwrap().step
        };
        (0..8).map(games).sum::<u64>() / 8
    };
    let usual = plain(1000, 0);
    let needed = mean_games_until_perfect(usual);
    assert!((40..100).contains(&needed), "{needed}");
    let slower = [
        TableChoices { learning_rate: Some(0.05), ..usual },
        TableChoices { discount: Some(0.1), ..usual },
        TableChoices { exploration: Some(0.0), ..usual },
    ];
    for choices in slower {
        assert!(mean_games_until_perfect(choices) > 2 * needed, "{choices:?}");
    }
}

#[test]
fn snapshots_follow_the_curve_and_end_at_the_model() {
    for choices in [games(30, 1), plain(100, 1)] {
        let stored = TableTraining::from_bytes(&training(&heap_of(9), choices).to_bytes()).unwrap();
        let trained = train(&heap_of(9), choices);
        let snapshots = written(|out| stored.write_snapshots(out));
        assert!(snapshots.starts_with("step,heap_a,value_of_leaving,settled\n0,0,0.0,false\n"));
        let rows: Vec<(u64, u32, f64, bool)> =
            csv::Reader::from_reader(snapshots.as_bytes()).deserialize().map(Result::unwrap).collect();
        assert!(rows.chunks(10).map(|table| table[9].0).eq(trained.curve.iter().map(|point| point.step)));
        assert!(rows[rows.len() - 10..].iter().map(|row| row.2).eq(trained.model.values));
        assert!(rows[rows.len() - 10..].iter().all(|row| row.3));
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    let cases = [
        (heap_of(10), games(0, 0), "episodes is 0"),
        (heap_of(10), games(1_000_001, 0), "1 to 1000000"),
        (heap_of(1000), games(1_000_000, 0), "at most 100000"),
        (heap_of(10), TableChoices { learning_rate: Some(0.0), ..games(1, 0) }, "learning_rate is 0"),
        (heap_of(10), TableChoices { discount: Some(1.5), ..games(1, 0) }, "discount is 1.5"),
        (heap_of(10), TableChoices { exploration: Some(f64::NAN), ..games(1, 0) }, "exploration is NaN"),
        (game(&[200, 200], 1, None, true), games(1, 0), "40401 positions"),
    ];
    for (start, choices, cause) in cases {
        let refusal = TableTraining::new(start.options().clone(), choices).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_model_plays_smaller_heaps_in_any_order_and_refuses_the_rest_by_name() {
    let table = Arc::new(master(&game(&[1, 3, 5, 7], 1, None, true)).unwrap());
    for heaps in [&[7, 5, 3, 1][..], &[6], &[4, 4], &[1, 2, 5, 2]] {
        assert_eq!(table.check_plays(&game(heaps, 1, None, true)), Ok(()));
        assert_sound(&mut Learned::new(table.clone()), &game(heaps, 1, None, true));
    }
    let cases = [
        (game(&[6, 6], 1, None, true), "heaps [6, 6]"),
        (game(&[1; 5], 1, None, true), "heaps [1, 1, 1, 1, 1]"),
        (game(&[3], 2, None, true), "min_take 2"),
        (game(&[3], 1, Some(3), true), "set max_take to null"),
        (game(&[3], 1, None, false), "misere false"),
    ];
    for (game, cause) in cases {
        assert!(table.check_plays(&game).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn the_log_holds_the_games_that_were_learned_from() {
    let start = game(&[3, 4], 1, Some(2), true);
    let choices = games(12, 5);
    let log = written(|out| training(&start, choices).write_log(out));
    let mut unexplained_visits = train(&start, choices).model.visits;
    assert_eq!(log.lines().next(), Some("episode,ply,seat,heap_a,heap_b,move,result"));
    let mut endings = 0;
    for row in log.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let heaps = vec![row[3].parse().unwrap(), row[4].parse().unwrap()];
        unexplained_visits[(heaps[0] * 5 + heaps[1]) as usize] -= 1;
        let game = Nim::from_heaps(start.options().clone(), heaps, start.turn()).unwrap();
        if after(&game, game.parse_move(row[5]).unwrap()).status() != Status::Active {
            assert_eq!(row[6], "loss");
            endings += 1;
        }
    }
    assert_eq!((endings, unexplained_visits[0], unexplained_visits.iter().sum::<u32>()), (12, 12, 12));
}

#[test]
fn progress_rises_to_one_and_a_break_cancels() {
    let mut reports = Vec::new();
    let training = training(&heap_of(50), games(5000, 0));
    let trained = training.run(&mut |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    });
    assert!(reports.is_sorted_by(|one, other| one.done < other.done) && reports.last().unwrap().done == 1.0);
    assert_eq!(reports.iter().filter_map(|report| report.point).collect::<Vec<_>>(), trained.unwrap().curve);
    let cancelled = training
        .run(&mut |progress| if progress.done > 0.5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
    assert_eq!(cancelled, None);
}

/// A stored training must keep producing its stored model, since its `log.csv` is made by replaying it on demand.
#[test]
fn version_1_of_both_formats_is_pinned() {
    let stored_training = include_bytes!("fixtures/1.training");
    let stored_table = include_bytes!("fixtures/1.model");
    let choices = TableChoices { learning_rate: Some(0.7), ..games(6, 3) };
    let start = game(&[2, 5], 1, Some(3), true);
    assert_eq!(TableTraining::from_bytes(stored_training), Ok(training(&start, choices)));
    assert_eq!(training(&start, choices).to_bytes(), stored_training);
    assert_eq!(Table::from_bytes(stored_table), Ok(train(&start, choices).model));
    assert_eq!(train(&start, choices).model.to_bytes(), stored_table);

    assert!((0..stored_table.len()).all(|length| Table::from_bytes(&stored_table[..length]).is_err()));
    assert!((0..stored_training.len()).all(|length| TableTraining::from_bytes(&stored_training[..length]).is_err()));
}

#[test]
fn values_csv_has_a_row_for_each_position() {
    let values = written(|out| write_values(&master(&heap_of(2)).unwrap(), out));
    let expected =
        "heap_a,value_of_leaving,visits,best_move,best_move_value\n0,-1.0,1,,\n1,0.95,1,a1,-1.0\n2,-0.9025,1,a1,0.95\n";
    assert_eq!(values, expected);
}

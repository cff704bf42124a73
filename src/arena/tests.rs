use std::sync::atomic::AtomicBool;

use super::player::Forfeit;
use super::*;
use crate::engine::gomoku::simple::{Random, Weights};
use crate::engine::{Agent, Decision, Evaluation, Limits, Outcome};
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::{Cell, Colour, GomokuOptions, Opening, Rule, Step, Tournament, TournamentOptions};

const EFFORT: Effort = Effort { settings: AgentSettings::FULL, time: None, nodes: Some(1), threads: 1 };

/// Plays at random, and then tampers with its decision.
#[derive(Clone, Copy)]
struct Tampering(fn(&mut Decision<Step>));

impl Agent<Tournament> for Tampering {
    fn decide(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
    ) -> Option<Decision<Step>> {
        let mut decision = Random.decide(game, limits, stop, rng)?;
        self.0(&mut decision);
        Some(decision)
    }
}

fn board() -> Tournament {
    Tournament::new(GomokuOptions::new(9, Rule::Renju).into()).unwrap()
}

fn against_weights(agent: impl Agent<Tournament> + Copy + Sync + 'static, effort: Effort) -> Match<Tournament> {
    let sides = [
        Entrant::agent("a".into(), effort, move || Box::new(agent)),
        Entrant::agent("b".into(), EFFORT, || Box::new(Weights)),
    ];
    let openings = openings::clustered(&board(), 3, 5, None);
    let grace = Duration::ZERO;
    Match {
        start: board(),
        sides,
        openings,
        pairs: 4,
        seed: 5,
        concurrency: 1,
        clock: None,
        grace,
        sprt: None,
        black_seat: None,
    }
}

fn report(rules: &Match<Tournament>) -> Report {
    rules.run(|_, _| Ok(())).unwrap()
}

#[test]
fn pairs_share_an_opening_and_swap_seats_whatever_the_concurrency() {
    let games = |concurrency| {
        let mut games = Vec::new();
        let watch = |_: &Report, [first, second]: &[Played<Tournament>; 2]| {
            assert_eq!((&first.history.moves()[..3], first.first, second.first), (&second.history.moves()[..3], 0, 1));
            games.extend([first.history.moves().to_vec(), second.history.moves().to_vec()]);
            Ok(())
        };
        Match { concurrency, ..against_weights(Weights, EFFORT) }.run(watch).unwrap();
        games
    };
    let alone = games(1);
    assert_eq!(alone.len(), 8);
    assert_ne!(alone[0][..3], alone[2][..3]);
    assert_eq!(alone, games(3));
}

#[test]
fn a_sequential_test_ends_the_match_early() {
    let sprt = Some(Sprt { low: 0.0, high: 50.0, error: 0.05 });
    let report = report(&Match { pairs: 10_000, concurrency: 2, sprt, ..against_weights(Random, EFFORT) });
    assert!(report.games() < 40 && report.to_string().contains("rejected"), "{report}");
}

#[test]
fn an_agent_that_panics_cheats_or_dawdles_forfeits() {
    let forfeits = |agent, effort| report(&against_weights(agent, effort)).sides.map(|side| side.forfeits);
    let [crashes, none] = forfeits(Tampering(|_| panic!("on purpose")), EFFORT);
    assert!(matches!(&crashes[..], [(1, Forfeit::Crashed(_)), .., (8, _)]) && none.is_empty(), "{crashes:?}");
    let [illegal, _] = forfeits(Tampering(|decision| decision.mv = Step::Cell(Cell::new(9, 9))), EFFORT);
    assert!(matches!(&illegal[0], (1, Forfeit::Illegal(why)) if why.contains("off the board")), "{illegal:?}");
    let hurried = Effort { time: Some(Duration::from_millis(1)), ..EFFORT };
    let slow = report(&against_weights(Tampering(|_| thread::sleep(Duration::from_millis(3))), hurried));
    assert!(matches!(slow.sides[0].forfeits[0], (1, Forfeit::OutOfTime(_))));
    assert_eq!((slow.sides[0].late, slow.results), (8, [8, 0, 0]));
}

#[test]
fn a_side_that_uses_up_its_clock_loses_on_time() {
    let clock = Some(TimeControl::Game { initial: Duration::from_millis(150), increment: Duration::ZERO });
    let slow = Tampering(|_| thread::sleep(Duration::from_millis(80)));
    let report = report(&Match { clock, pairs: 1, ..against_weights(slow, EFFORT) });
    assert!(matches!(report.sides[0].forfeits[..], [(1, Forfeit::OutOfTime(_)), (2, Forfeit::OutOfTime(_))]));
}

#[test]
fn proofs_are_held_against_the_result() {
    let boastful = Tampering(|decision| decision.evaluation = Evaluation::proven(Outcome::Win, None));
    let report = report(&against_weights(boastful, EFFORT));
    assert!(report.sides[0].contradicted >= 8 && report.to_string().contains("see games 1, 2, 3"), "{report}");
    assert_eq!((report.sides[1].contradicted, report.sides[1].escaped), (0, 0));
}

#[test]
fn under_an_opening_protocol_seats_and_colours_are_scored_apart() {
    let start = Tournament::new(TournamentOptions::new(GomokuOptions::default(), Opening::Swap2)).unwrap();
    // Seat 1 takes black, which then has an open four.
    let openings = openings::listed(&start, "h8a1i8 black a3j8 a5k8").unwrap();
    let black_seat: Option<fn(&Tournament) -> Seat> = Some(|game| game.seat_of(Colour::Black));
    let report = report(&Match { start, openings, black_seat, ..against_weights(Weights, EFFORT) });
    assert!(report.to_string().contains("seat 0 scored 0.0%, black 100.0%"), "{report}");
}

#[test]
fn listed_openings_cycle_and_a_bad_line_is_named() {
    let listed = openings::listed(&board(), "# two openings\r\nE5, f6\r\n\r\na1b2c3 # joined\r\n").unwrap();
    assert_eq!([0, 1, 2].map(|pair| listed(pair).len()), [2, 3, 2]);
    let refusal = |text| openings::listed(&board(), text).err().unwrap();
    assert!(refusal("e5\r\ne5 e5").starts_with("line 2: e5 is taken"));
    assert!(refusal("a1 b1 a2 b2 a3 b3 a4 b4 a5").contains("end the game"));
    assert!(refusal("# nothing").contains("no opening"));
}

use std::sync::atomic::AtomicBool;

use super::player::Forfeit;
use super::*;
use crate::engine::gomoku::simple::{Random, Weights};
use crate::engine::{Agent, Decision, Evaluation, Limits, Outcome};
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::{Cell, GomokuOptions, Opening, Rule, Step, Tournament, TournamentOptions};

const EFFORT: Effort =
    Effort { settings: AgentSettings::FULL, time: None, nodes: Some(1), threads: None, opens_at_random: false };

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

fn arena() -> Arena<Tournament> {
    let openings = openings::clustered(&board(), 3, 5, None);
    Arena {
        start: board(),
        openings,
        seed: 5,
        concurrency: 1,
        clock: None,
        grace: Duration::ZERO,
        sprt: None,
        withdraws_after: None,
    }
}

fn entrant(agent: impl Agent<Tournament> + Copy + Sync + 'static, effort: Effort) -> Entrant<Tournament> {
    Entrant::agent("a".into(), effort, move || Box::new(agent))
}

fn against_weights(arena: &Arena<Tournament>, side: Entrant<Tournament>, pairs: usize) -> Report {
    arena.play([&side, &entrant(Weights, EFFORT)], 0..pairs, |_, _| Ok(())).unwrap()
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
        Arena { concurrency, ..arena() }.play([&entrant(Weights, EFFORT); 2], 0..4, watch).unwrap();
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
    let report = against_weights(&Arena { concurrency: 2, sprt, ..arena() }, entrant(Random, EFFORT), 10_000);
    assert!(report.games() < 40 && report.to_string().contains("rejected"), "{report}");
}

#[test]
fn an_agent_that_panics_cheats_or_dawdles_forfeits() {
    let forfeits = |agent, effort| against_weights(&arena(), entrant(agent, effort), 4).sides.map(|side| side.forfeits);
    let [crashes, none] = forfeits(Tampering(|_| panic!("on purpose")), EFFORT);
    assert!(matches!(&crashes[..], [(1, Forfeit::Crashed(_)), .., (8, _)]) && none.is_empty(), "{crashes:?}");
    let [illegal, _] = forfeits(Tampering(|decision| decision.mv = Step::Cell(Cell::new(9, 9))), EFFORT);
    assert!(matches!(&illegal[0], (1, Forfeit::Illegal(why)) if why.contains("off the board")), "{illegal:?}");
    let hurried = Effort { time: Some(Duration::from_millis(1)), ..EFFORT };
    let slow = against_weights(&arena(), entrant(Tampering(|_| thread::sleep(Duration::from_millis(3))), hurried), 4);
    assert!(matches!(slow.sides[0].forfeits[0], (1, Forfeit::OutOfTime(_))));
    assert_eq!((slow.sides[0].late, slow.results), (8, [8, 0, 0]));
}

#[test]
fn a_side_that_uses_up_its_clock_loses_on_time() {
    let clock = Some(TimeControl::Game { initial: Duration::from_millis(150), increment: Duration::ZERO });
    let slow = Tampering(|_| thread::sleep(Duration::from_millis(80)));
    let report = against_weights(&Arena { clock, ..arena() }, entrant(slow, EFFORT), 1);
    assert!(matches!(report.sides[0].forfeits[..], [(1, Forfeit::OutOfTime(_)), (2, Forfeit::OutOfTime(_))]));
}

#[test]
fn proofs_are_held_against_the_result() {
    let boastful = Tampering(|decision| decision.evaluation = Evaluation::proven(Outcome::Win, None));
    let report = against_weights(&arena(), entrant(boastful, EFFORT), 4);
    assert!(report.sides[0].contradicted >= 8 && report.to_string().contains("see games 1, 2, 3"), "{report}");
    assert_eq!((report.sides[1].contradicted, report.sides[1].escaped), (0, 0));
}

#[test]
fn under_an_opening_protocol_seats_and_colours_are_scored_apart() {
    let start = Tournament::new(TournamentOptions::new(GomokuOptions::default(), Opening::Swap2)).unwrap();
    // Seat 1 takes black, which then has an open four.
    let openings = openings::listed(&start, None, "h8a1i8 black a3j8 a5k8").unwrap();
    let report = against_weights(&Arena { start, openings, ..arena() }, entrant(Weights, EFFORT), 4);
    assert!(report.to_string().contains("seat 0 scored 0.0%, black 100.0%"), "{report}");
}

#[test]
fn listed_openings_cycle_and_a_bad_line_is_named() {
    let listed = openings::listed(&board(), Some(9), "# two openings\r\nE5, f6\r\n\r\na1b2c3 # joined\r\n").unwrap();
    assert_eq!([0, 1, 2].map(|pair| listed(pair).len()), [2, 3, 2]);
    let refusal = |text| openings::listed(&board(), Some(9), text).err().unwrap();
    assert!(refusal("e5\r\ne5 e5").starts_with("line 2: e5 is taken"));
    assert!(refusal("a1 b1 a2 b2 a3 b3 a4 b4 a5").contains("end the game"));
    assert!(refusal("# nothing").contains("no opening"));
}

#[test]
fn listed_openings_may_be_offsets_from_the_centre() {
    let names = |size, text| {
        let start = Tournament::new(GomokuOptions::new(size, Rule::Freestyle).into()).unwrap();
        let listed = openings::listed(&start, Some(size), text)?;
        Ok::<_, String>(listed(0).into_iter().map(|step| start.move_name(step)).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(names(20, "0,0, 2,-1, -10,9\r\n").unwrap(), "k10 m11 a1");
    assert_eq!(names(15, "\"0,0\";\"7,-7\"").unwrap(), "h8 o15");
    assert!(names(15, "0,0, -8,1").unwrap_err().contains("-8,1 from the centre is off a board of 15"));
    assert!(names(15, "0,0, 1").unwrap_err().contains("lacks its partner"));
}

use std::collections::HashSet;

use super::*;
use crate::engine::Level;
use crate::engine::gomoku::simple::{Random, Weights};
use crate::engine::review::Judgement;
use crate::rules::{Colour, Game, Gomoku, GomokuOptions, Opening, Rule, Seat, TournamentOptions};

const NODES: u64 = 5000;

fn after(opening: Opening, steps: &str) -> (Tournament, Vec<Step>) {
    let rule = if opening.has_passes() { Rule::Renju } else { Rule::Standard };
    let mut game = Tournament::new(TournamentOptions::new(GomokuOptions::new(15, rule), opening)).unwrap();
    let steps: Vec<Step> = steps.split_whitespace().map(|name| game.parse_move(name).unwrap()).collect();
    steps.iter().for_each(|&step| game.play(step).unwrap());
    (game, steps)
}

fn decide(game: &Tournament, seed: u64) -> Decision<Step> {
    Search::new().decide(game, &Limits::nodes(NODES), &AtomicBool::new(false), &mut Rng::new(seed)).unwrap()
}

fn step_after(opening: Opening, steps: &str) -> String {
    let (game, _) = after(opening, steps);
    game.move_name(decide(&game, 0).mv)
}

/// Level 10's chance for the side to move, by a longer search than the one that chose the stones.
fn chance(position: &Gomoku) -> f64 {
    let decision = Search::new().decide(position, &Limits::nodes(250_000), &AtomicBool::new(false), &mut Rng::new(0));
    decision.unwrap().evaluation.win_probability.unwrap()
}

/// Run with `--nocapture` to see the chances.
fn assert_varied_and_even(positions: &[Gomoku]) {
    assert_eq!(positions.iter().map(Gomoku::rows).collect::<HashSet<_>>().len(), positions.len());
    let chances: Vec<f64> = positions.iter().map(chance).collect();
    let lopsided = chances.iter().filter(|chance| !(0.35..=0.65).contains(*chance)).count();
    println!("{lopsided} of {} lean beyond 65%: {chances:.2?}", positions.len());
    assert!(lopsided <= positions.len() / 8);
}

#[test]
fn every_agent_and_level_gets_through_every_protocol_from_either_seat() {
    let never = AtomicBool::new(false);
    for seed in 0..Opening::ALL.len() * 12 {
        let (mut game, _) = after(Opening::ALL[seed % 8], "");
        let mut rng = Rng::new(seed as u64);
        let mut agent: Box<dyn Agent<Tournament>> = match seed / 8 {
            0 | 1 => Box::new(Weights),
            _ => Box::new(Search::new()),
        };
        let limits = Limits { level: Level::new((seed / 8).max(2) as u8 - 1).unwrap(), ..Limits::nodes(500) };
        while game.position().stone_count() < 7 {
            let seat = game.turn();
            let mover: &mut dyn Agent<Tournament> =
                if seat.index() == seed / 8 % 2 { &mut *agent } else { &mut Random };
            let decision = mover.decide(&game, &limits, &never, &mut rng).unwrap();
            // A weaker level may play a move that it does not score best.
            assert!(limits.level < Level::FULL || decision.candidates[0].mv == decision.mv, "{decision:?}");
            assert!(decision.candidates.is_sorted_by(|a, b| a.score >= b.score), "{decision:?}");
            assert!(decision.candidates.iter().all(|other| game.legal_moves().contains(&other.mv)), "{decision:?}");
            let shares = shares_of_turn(&game);
            game.play(decision.mv).unwrap();
            assert!(shares > 1 || game.turn() != seat, "no time is left after {decision:?}");
        }
    }
}

#[test]
fn even_the_weak_levels_open_swap2_evenly_and_as_the_seed_says() {
    let opened = |seed: u64| {
        let (mut game, _) = after(Opening::Swap2, "");
        let limits = Limits { level: Level::new(1 + seed as u8 % 9).unwrap(), ..Limits::nodes(u64::MAX) };
        let mut rng = Rng::new(seed);
        for _ in 0..3 {
            game.play(Search::new().decide(&game, &limits, &AtomicBool::new(false), &mut rng).unwrap().mv).unwrap();
        }
        game.position().clone()
    };
    assert_varied_and_even(&(0..16).map(opened).collect::<Vec<_>>());
}

#[test]
fn balanced_starts_are_even_and_repeat_with_their_seed() {
    let board = |seed: u64| GomokuOptions::new(15, Rule::ALL[seed as usize % Rule::ALL.len()]);
    let balanced = |seed: u64| Search::new().balanced(board(seed), seed).unwrap();
    let starts: Vec<Gomoku> = (0..16).map(balanced).collect();
    assert_varied_and_even(&starts);
    assert_eq!(balanced(0), starts[0]);
    assert!(starts.iter().all(|start| start.stone_count() == 4 && start.mover() == Colour::Black));
    assert_eq!(Search::new().balanced(GomokuOptions::new(5, Rule::Renju), 0).unwrap().stone_count(), 4);
}

#[test]
fn the_search_for_an_even_stone_ends_at_a_depth_limit() {
    let (game, _) = after(Opening::Swap2, "h8 i9");
    let limits = Limits { depth: Some(3), ..Limits::nodes(u64::MAX) };
    let decision = Search::new().decide(&game, &limits, &AtomicBool::new(false), &mut Rng::new(0)).unwrap();
    assert_eq!(decision.stats.depth, 3);
}

#[test]
fn it_takes_the_better_colour() {
    assert_eq!(step_after(Opening::Swap2, "h8 a1 h9"), "black");
    assert_eq!(step_after(Opening::Swap2, "a1 h8 o15"), "white");
    assert_eq!(step_after(Opening::Swap1, "a1"), "white");
    assert_eq!(step_after(Opening::Swap2, "a1 h8 o15 place2 h9 a15"), "white");
    assert_eq!(step_after(Opening::Soosyrv8, "h8 h9 i9 white a1 declare1"), "black");
    assert_eq!(step_after(Opening::Taraguchi10, "h8 white i9 black g8 white k5"), "offer");
}

#[test]
fn it_declares_more_offers_the_better_black_stands() {
    assert_eq!(step_after(Opening::Soosyrv8, "h8 h9 i9 white a1"), "declare8");
    assert_eq!(step_after(Opening::Soosyrv8, "h8 i9 f6 white h9"), "declare1");
}

#[test]
fn it_offers_strong_stones_and_picks_the_weakest() {
    let offered = "h8 h9 i9 white g7 declare3 black";
    let (mut game, _) = after(Opening::Soosyrv8, offered);
    while game.phase() == Phase::Offer {
        game.play(decide(&game, 0).mv).unwrap();
    }
    assert!(game.offers().iter().all(|cell| cell.row.abs_diff(7).max(cell.col.abs_diff(7)) <= 3), "{game:?}");
    assert_eq!(step_after(Opening::Soosyrv8, &format!("{offered} i8 o1 i7")), "o1");
}

#[test]
fn an_agent_with_only_forbidden_points_passes() {
    let board = GomokuOptions::new(6, Rule::Renju);
    let rows = ["xxx.xx", "xoxoxo", "oxxoox", "xoooxo", "oxxoox", "xoxxxo"];
    let position = Gomoku::composed(board, &rows, Seat::First).unwrap();
    let game = Tournament::from_position(TournamentOptions { passes: true, ..board.into() }, position).unwrap();
    let agents: [&mut dyn Agent<Tournament>; 3] = [&mut Search::new(), &mut Weights, &mut Random];
    for agent in agents {
        for level in [1, 5, 10] {
            let limits = Limits { level: Level::new(level).unwrap(), ..Limits::nodes(100) };
            let decision = agent.decide(&game, &limits, &AtomicBool::new(false), &mut Rng::new(0));
            assert_eq!(decision.unwrap().mv, Step::Pass);
        }
    }
}

#[test]
fn a_review_faults_the_lopsided_opening_and_follows_the_seats() {
    let (start, _) = after(Opening::Swap2, "");
    let (_, steps) = after(Opening::Swap2, "h8 a1 i8 black a3 j8 a5 k8 a7 l8");
    let review = Search::new().review(&start, &steps, Some(Seat::First), 60_000, &AtomicBool::new(false));
    assert_eq!(review.moves.iter().map(|judged| judged.mv).collect::<Vec<_>>(), steps);
    let seats: Vec<usize> = review.moves.iter().map(|judged| judged.seat.index()).collect();
    assert_eq!(seats, [0, 0, 0, 1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(review.moves[2].judgement, Judgement::Blunder);
    assert_eq!(review.moves[3].judgement, Judgement::Best);
    assert_eq!(review.decisive_ply, Some(2));
}

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::network::Canonical;
use super::oracle::Board;
use super::solved::open_positions;
use super::*;
use crate::engine::review::Judgement;
use crate::engine::{Agent, Decision, Level, Limits, Reason};
use crate::rng::Rng;
use crate::rules::{Game, Seat, Status, TicTacToe};

type AgentAtLevel<'a> = (&'a mut dyn Agent<TicTacToe>, u8);

fn position(marks: &str) -> TicTacToe {
    TicTacToe::from_rows(&[&marks[..3], &marks[3..6], &marks[6..]]).unwrap()
}

fn numbers(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index(SIZE)).collect()
}

fn decide(agent: &mut dyn Agent<TicTacToe>, game: &TicTacToe, level: u8, rng: &mut Rng) -> Decision<Cell> {
    let limits = Limits { level: Level::new(level).unwrap(), candidates: 9, ..Limits::nodes(0) };
    agent.decide(game, &limits, &AtomicBool::new(false), rng).unwrap()
}

fn unbeatable() -> [Box<dyn Agent<TicTacToe>>; 3] {
    [Box::new(Forks), Box::new(Neural::default()), Box::new(Perfect)]
}

/// The first player's wins and losses, with seats alternating.
fn duel(mut players: [AgentAtLevel; 2], games: u64) -> (u64, u64) {
    let mut wins = [0, 0];
    for seed in 0..games {
        let mut game = TicTacToe::default();
        let mut rng = Rng::new(seed);
        let player = |seat: Seat| (seat.index() + seed as usize) % 2;
        while game.status() == Status::Active {
            let (agent, level) = &mut players[player(game.turn())];
            game.play(decide(*agent, &game, *level, &mut rng).mv).unwrap();
        }
        if let Status::Won(seat) = game.status() {
            wins[player(seat)] += 1;
        }
    }
    wins.into()
}

#[test]
fn the_open_positions_and_their_shapes_are_the_known_numbers() {
    let positions = open_positions();
    assert_eq!((positions.len(), positions.iter().map(Canonical::of).collect::<HashSet<_>>().len()), (4520, 627));
}

#[test]
fn the_lists_match_the_oracle_in_every_position() {
    for game in open_positions() {
        let board = Board::of(&game);
        let (me, them) = board.sides();
        let moves = |test: &dyn Fn(Board) -> bool| -> Vec<usize> {
            board.empty().into_iter().filter(|&cell| !board.play(cell).won() && test(board.play(cell))).collect()
        };
        let expected = [
            ("attacking", moves(&|after| !after.wins(me).is_empty())),
            ("fork_risk", moves(&|after| !after.forks(them).is_empty())),
            ("unacceptable", moves(&|after| after.value() == 1)),
            ("forks", board.forks(me)),
        ];
        let details = decide(&mut Random, &game, 10, &mut Rng::new(0)).details;
        assert_eq!(
            details.iter().map(|(name, cells)| (*name, numbers(cells))).collect::<Vec<_>>(),
            expected,
            "{board:?}"
        );
    }
}

#[test]
fn no_line_of_play_beats_a_full_strength_agent() {
    fn walk(agent: &mut dyn Agent<TicTacToe>, seat: Seat, game: TicTacToe, rng: &mut Rng) {
        assert_ne!(game.status(), Status::Won(seat.other()), "{:?}", game.rows());
        let mut moves = game.legal_moves();
        if game.turn() == seat && !moves.is_empty() {
            moves = vec![decide(agent, &game, 10, rng).mv];
        }
        moves.into_iter().for_each(|mv| walk(agent, seat, game.after(mv.index(SIZE)), rng));
    }
    for mut agent in unbeatable() {
        for (seed, seat) in (0..10).zip(Seat::BOTH.into_iter().cycle()) {
            walk(&mut *agent, seat, TicTacToe::default(), &mut Rng::new(seed));
        }
    }
}

#[test]
fn full_strength_agents_keep_the_best_outcome_in_every_position() {
    let mut rng = Rng::new(1);
    for mut agent in unbeatable() {
        for game in open_positions() {
            let board = Board::of(&game);
            let mv = decide(&mut *agent, &game, 10, &mut rng).mv;
            assert_eq!(-board.play(mv.index(SIZE)).value(), board.value(), "{mv:?} in {board:?}");
        }
    }
}

#[test]
fn forks_knows_the_classic_traps() {
    let choices = |marks| -> HashSet<usize> {
        (0..40).map(|seed| decide(&mut Forks, &position(marks), 10, &mut Rng::new(seed)).mv.index(SIZE)).collect()
    };
    assert_eq!(choices("x...o...x"), [1, 3, 5, 7].into(), "opposite corners need an edge");
    assert!(choices("x...o..x.").is_subset(&[3, 5, 6, 8].into()), "a corner with an edge");
    let before_quiet_block = decide(&mut Forks, &position("...o.x.x."), 10, &mut Rng::new(0));
    assert!(numbers(&before_quiet_block.details[2].1).contains(&6), "a1 attacks, but the block then wins by force");
}

/// The reason that the oracle finds first, if any, and whether `cells` are those of that reason.
fn true_reason(board: Board, cell: usize, cells: &[usize]) -> (Option<Reason>, bool) {
    let (me, them) = board.sides();
    let after = board.play(cell);
    let threats = after.wins(me);
    let is_safe = after.wins(them).is_empty();
    let with_move = [cells, &[cell]].concat();
    if after.won() {
        (Some(Reason::Win), cells.len() == 3 && after.is_line(cells, me))
    } else if board.wins(them).contains(&cell) {
        (Some(Reason::Block), cells.len() == 2 && board.put(cell, them).is_line(&with_move, them))
    } else if threats.len() > 1 {
        (Some(Reason::Fork), cells == threats)
    } else if after.value() == -1 {
        (Some(Reason::ForcedWin), cells == if threats.is_empty() { vec![cell] } else { threats })
    } else if is_safe && !board.forks(them).is_empty() && after.forks(them).is_empty() {
        (Some(Reason::BlockFork), cells == board.forks(them))
    } else if is_safe && !threats.is_empty() {
        (Some(Reason::Attack), cells == threats)
    } else {
        (None, cells == [cell])
    }
}

#[test]
fn every_move_has_its_true_reason_and_evaluation() {
    for game in open_positions() {
        let board = Board::of(&game);
        for index in board.empty() {
            let explanation = explain::explain(&game, index, Reason::Learned);
            let (reason, cells_fit) = true_reason(board, index, &numbers(&explanation.cells));
            assert_eq!(
                (explanation.reason, cells_fit),
                (reason.unwrap_or(Reason::Learned), true),
                "{index} in {board:?}"
            );
            assert!(
                explanation.cells.iter().all(|cell| explanation.text.contains(&cell.name(SIZE))),
                "{explanation:?}"
            );

            let evaluation = solved::evaluation(&game, index);
            assert_eq!(evaluation.outcome.unwrap() as i32 - 1, -board.play(index).value());
            assert_eq!(evaluation.plies, Some(solved::line(&game, index).count() as u32));
        }
    }
}

#[test]
fn decisions_are_sound_at_every_level() {
    let mut rng = Rng::new(2);
    let agents: [&mut dyn Agent<TicTacToe>; 2] = [&mut Neural::default(), &mut Perfect];
    for agent in agents {
        for (game, level) in open_positions().into_iter().flat_map(|game| (1..=10).map(move |level| (game, level))) {
            let Decision { mv, explanation, candidates, line, .. } = decide(agent, &game, level, &mut rng);
            let board = Board::of(&game);
            let index = mv.index(SIZE);
            let (reason, cells_fit) = true_reason(board, index, &numbers(&explanation.cells));
            let is_quiet = [Reason::Learned, Reason::Positional, Reason::Random].contains(&explanation.reason);
            assert!(cells_fit && reason.map_or(is_quiet, |reason| reason == explanation.reason), "{explanation:?}");
            assert_eq!((candidates[0].mv, line[0], candidates.len()), (mv, mv, board.empty().len()));
            assert!(candidates.is_sorted_by(|one, other| one.score >= other.score));

            let wins = board.wins(board.sides().0);
            let blocks = board.wins(board.sides().1);
            let urgent = if wins.is_empty() && blocks.len() == 1 { blocks } else { wins };
            assert!(level < 3 || urgent.is_empty() || urgent.contains(&index), "level {level} in {board:?}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for level in 2..=10 {
        let neural = duel([(&mut Neural::default(), level), (&mut Neural::default(), level - 1)], 2000);
        let perfect = duel([(&mut Perfect, level), (&mut Perfect, level - 1)], 2000);
        assert!(neural.0 > neural.1 && perfect.0 > perfect.1, "level {level}: {neural:?}, {perfect:?}");
    }
}

#[test]
fn neural_beats_a_random_player_more_often_than_perfect_does() {
    let neural = duel([(&mut Neural::default(), 10), (&mut Random, 10)], 2000);
    let perfect = duel([(&mut Perfect, 10), (&mut Random, 10)], 2000);
    assert!(neural.0 > perfect.0 && (neural.1, perfect.1) == (0, 0), "{neural:?}, {perfect:?}");
}

#[test]
fn the_opening_varies_with_the_seed() {
    for mut agent in unbeatable() {
        let openings = (0..40).map(|seed| decide(&mut *agent, &TicTacToe::default(), 10, &mut Rng::new(seed)).mv);
        assert!(openings.collect::<HashSet<_>>().len() >= 5);
    }
}

#[test]
fn the_lists_keep_even_a_useless_network_from_losing() {
    let mut network = Perceptron::embedded().as_ref().clone();
    network.row_mut(network::OUTPUT_ROW).iter_mut().for_each(|weight| *weight *= -1000.0);
    let losses = |assist| duel([(&mut Neural::new(Arc::new(network.clone()), assist), 10), (&mut Perfect, 10)], 50).1;
    assert_eq!((losses(true), losses(false)), (0, 50));
}

#[test]
fn a_finished_game_gets_no_decision() {
    for mut agent in unbeatable() {
        assert_eq!(
            agent.decide(&position("xxxoo...."), &Limits::nodes(0), &AtomicBool::new(false), &mut Rng::new(0)),
            None
        );
    }
}

#[test]
fn reviews_of_random_games_match_the_oracle() {
    for seed in 0..500 {
        let mut game = TicTacToe::default();
        let mut rng = Rng::new(seed);
        let mut moves = Vec::new();
        let mut boards = Vec::new();
        while let Some(mv) = rng.pick(&game.legal_moves()) {
            boards.push(Board::of(&game));
            moves.push(mv);
            game.play(mv).unwrap();
        }
        let loser = Seat::BOTH.into_iter().find(|seat| game.status() == Status::Won(seat.other()));
        let review = review(&TicTacToe::default(), &moves, loser);
        let not_lost = |&ply: &usize| Some(Seat::after(ply)) == loser && boards[ply].value() > -1;
        assert_eq!((review.decisive_ply, review.moves.len()), ((0..moves.len()).rfind(not_lost), moves.len()));
        for (judged, board) in review.moves.iter().zip(boards) {
            let keeps = |mv: Cell| -board.play(mv.index(SIZE)).value() == board.value();
            assert_eq!(judged.judgement == Judgement::Blunder, !keeps(judged.mv));
            assert_eq!(matches!(judged.judgement, Judgement::Lost | Judgement::Mistake), board.value() == -1);
            let is_fault = !keeps(judged.mv) || judged.judgement == Judgement::Mistake;
            assert_eq!(judged.fault.as_ref().map(|fault| keeps(fault.better())), is_fault.then_some(true));
        }
    }
}

#[test]
fn a_review_says_what_a_blunder_allowed() {
    let moves = [6, 4, 2, 0].map(cell);
    let review = review(&TicTacToe::default(), &moves, None);
    assert_eq!(
        crate::language::english(&review.moves[3].why),
        "Lets x make a fork at c1; playing b3 instead holds the draw."
    );
}

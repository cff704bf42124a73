use std::collections::HashMap;

use super::*;
use crate::engine::{nim, tictactoe};
use crate::rng::Rng;
use crate::rules::{Game, Nim, NimOptions, Status, TicTacToe};

pub(crate) fn after<G: Game>(game: &G, moves: &[G::Move]) -> G {
    let mut next = game.clone();
    moves.iter().for_each(|&mv| next.play(mv).unwrap());
    next
}

pub(crate) fn loser_of<G: Game>(game: &G) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| game.status() == Status::Won(seat.other()))
}

/// Checks what must hold in every review: a fault has two legal lines, and a proof's line ends as it claims.
pub(crate) fn assert_sound<G: Game>(start: &G, moves: &[G::Move], review: &Review<G::Move>) {
    assert_eq!(review.moves.iter().map(|judged| judged.mv).collect::<Vec<_>>(), moves);
    for (ply, judged) in review.moves.iter().enumerate() {
        let before = after(start, &moves[..ply]);
        assert_eq!(judged.seat, before.turn());
        assert!((0.0..=1.0).contains(&judged.win_probability));
        assert_eq!(judged.fault.is_some(), matches!(judged.judgement, Judgement::Mistake | Judgement::Blunder));
        assert!((0.0..=1.0).contains(&judged.loss));
        assert_eq!(judged.fault.is_some(), judged.loss >= 0.15, "{judged:?}");
        let is_missed_block = judged.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::MissedBlock);
        assert_eq!(judged.judgement == Judgement::Lost, judged.best_probability == 0.0 && !is_missed_block);
        let Some(fault) = &judged.fault else { continue };
        assert_ne!(fault.better(), judged.mv);
        let hoped = after(&before, &fault.better_line);
        let punished = after(&after(&before, &[judged.mv]), &fault.line);
        match fault.kind {
            FaultKind::MissedWin => assert_eq!(loser_of(&hoped), Some(judged.seat.other()), "{judged:?}"),
            FaultKind::GaveUpGround => assert_ne!(judged.outcome, Some(Outcome::Loss)),
            _ => assert_eq!((loser_of(&punished), judged.outcome), (Some(judged.seat), Some(Outcome::Loss))),
        }
    }
    let loser = loser_of(&after(start, moves));
    if review.moves.iter().any(|judged| Some(judged.seat) == loser && judged.best_probability > 0.0) {
        let decisive = &review.moves[review.decisive_ply.expect("a game lost on the board has a losing move")];
        assert!(Some(decisive.seat) == loser && decisive.fault.is_some() && decisive.best_probability > 0.0);
    }
}

/// Solves a small game by its rules alone.
#[derive(Default)]
struct Solver(HashMap<String, Outcome>);

impl Solver {
    fn outcome<G: Game>(&mut self, game: &G, seat: Seat) -> Outcome {
        let key = format!("{game:?} {seat:?}");
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let outcomes = game.legal_moves().into_iter().map(|mv| self.outcome(&after(game, &[mv]), seat));
        let outcome = match game.status() {
            Status::Active if game.turn() == seat => outcomes.max().unwrap(),
            Status::Active => outcomes.min().unwrap(),
            Status::Won(winner) if winner == seat => Outcome::Win,
            Status::Won(_) => Outcome::Loss,
            Status::Drawn => Outcome::Draw,
        };
        self.0.insert(key, outcome);
        outcome
    }
}

type Reviewer<G> = fn(&G, &[<G as Game>::Move], Option<Seat>) -> Review<<G as Game>::Move>;

/// Reviews random games from `start`, some of them resigned, and checks every field against the solver.
fn assert_exact<G: Game>(start: &G, review: Reviewer<G>) {
    let mut solver = Solver::default();
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut moves = Vec::new();
        while let Some(mv) = rng.pick(&after(start, &moves).legal_moves()).filter(|_| rng.chance(0.9)) {
            moves.push(mv);
        }
        let end = after(start, &moves);
        let loser = if end.status() == Status::Active { rng.pick(&Seat::BOTH) } else { loser_of(&end) };
        let review = review(start, &moves, loser);
        assert_sound(start, &moves, &review);

        let mut outcome_at = |ply: usize, seat| solver.outcome(&after(start, &moves[..ply]), seat);
        let last_open = loser.and_then(|loser| (0..=moves.len()).rfind(|&ply| outcome_at(ply, loser) != Outcome::Loss));
        assert_eq!(review.decisive_ply, last_open.filter(|&ply| ply < moves.len()), "{moves:?}");
        for (ply, judged) in review.moves.iter().enumerate() {
            assert_move_exact(&mut solver, &after(start, &moves[..ply]), judged);
        }
    }
}

fn assert_move_exact<G: Game>(solver: &mut Solver, game: &G, judged: &ReviewedMove<G::Move>) {
    let seat = game.turn();
    let next = after(game, &[judged.mv]);
    let hoped = solver.outcome(game, seat);
    let kept = solver.outcome(&next, seat);
    let is_fatal = |mv| {
        let next = after(game, &[mv]);
        next.legal_moves().into_iter().any(|answer| loser_of(&after(&next, &[answer])) == Some(seat))
    };
    let loses_at_once = is_fatal(judged.mv);
    // Nim has no blocks, as both sides have the same moves.
    let could_block = G::NAME == TicTacToe::NAME && !game.legal_moves().into_iter().all(is_fatal);
    assert_eq!(judged.best_probability, hoped.win_probability());
    let kind = match hoped {
        Outcome::Loss if loses_at_once && could_block => Some(FaultKind::MissedBlock),
        _ if kept == hoped => None,
        Outcome::Win => Some(FaultKind::MissedWin),
        _ if loses_at_once => Some(FaultKind::MissedBlock),
        _ => Some(FaultKind::AllowedWin),
    };
    assert_eq!((judged.outcome, judged.win_probability), (Some(kept), kept.win_probability()));
    assert_eq!(judged.fault.as_ref().map(|fault| fault.kind), kind, "{judged:?} in {game:?}");
    if let Some(fault) = &judged.fault {
        assert_eq!(solver.outcome(&after(game, &fault.better_line), seat), hoped);
        assert_eq!(solver.outcome(&after(&next, &fault.line), seat), kept);
    }
    if ["tictactoe.only_move", "tictactoe.holds_draw"].contains(&judged.why.key()) {
        let holds = |&mv: &G::Move| solver.outcome(&after(game, &[mv]), seat) != Outcome::Loss;
        let is_only = game.legal_moves().into_iter().filter(holds).eq([judged.mv]);
        assert_eq!(judged.why.key() == "tictactoe.only_move", is_only);
    }
}

#[test]
fn tictactoe_reviews_are_exact() {
    assert_exact(&TicTacToe::default(), tictactoe::review);
    assert_exact(&TicTacToe::from_rows(&["xo.", "...", "..."]).unwrap(), tictactoe::review);
}

#[test]
fn nim_reviews_are_exact() {
    for misere in [true, false] {
        let options = NimOptions { misere, ..NimOptions::default() };
        for (heaps, turn) in [(vec![9], Seat::First), (vec![12], Seat::Second), (vec![2, 3, 5], Seat::First)] {
            assert_exact(&Nim::from_heaps(options.clone(), heaps, turn).unwrap(), nim::review);
        }
    }
}

#[test]
fn accuracy_leaves_out_the_moves_of_a_lost_position() {
    let start = TicTacToe::default();
    let moves: Vec<_> = "b2 a2 a1 c3 b1".split(' ').map(|name| start.parse_move(name).unwrap()).collect();
    let accuracy =
        |plies: usize| Seat::BOTH.map(|seat| tictactoe::review(&start, &moves[..plies], None).accuracy(seat));
    assert_eq!(accuracy(1), [Some(100.0), None]);
    assert!(accuracy(2)[1] < Some(50.0));
    assert_eq!(accuracy(5), accuracy(2));
}

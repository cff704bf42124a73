//! A review of a whole game. It is bounded by nodes, so the same game always gets the same review.

pub(crate) mod facts;
mod glance;
mod judge;
mod line;
mod study;
mod tournament;

#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use self::glance::{Glance, glance};
use self::judge::{Case, Detail};
use self::study::{Analyser, set_up_nodes};
use super::Search;
use super::explain::Foresight;
use super::search::{Budget, Searcher};
use crate::engine::Outcome;
use crate::engine::review::ReviewedMove;
use crate::rules::{Cell, Game, Gomoku};

/// A little below the speed of one core, so that a review finishes within the requested time.
const NODES_PER_MILLISECOND: u64 = 500;
/// How long a stopped review keeps giving reasons for sound moves. This is enough for an ordinary game.
const GRACE: Duration = Duration::from_millis(10);
/// Working out a move's reason takes about as long as this many nodes.
const NODES_A_REASON: u64 = 100;
/// This many moves get their reasons however few the nodes are.
const FREE_REASONS: u64 = 60;

impl Search {
    /// The nodes that a review gets for `time`.
    pub(crate) fn review_nodes(time: Duration) -> u64 {
        time.as_millis() as u64 * NODES_PER_MILLISECOND
    }

    /// Judges `moves`, played from `start`, up to the first that is not legal.
    ///
    /// Once `stop` is set, no new search starts. Moves not yet searched keep their scores from the quick first pass.
    fn judge_moves(
        &mut self,
        start: &Gomoku,
        moves: &[Cell],
        nodes: u64,
        stop: &AtomicBool,
    ) -> Vec<ReviewedMove<Cell>> {
        let mut positions = vec![start.clone()];
        let mut game = start.clone();
        positions.extend(moves.iter().map_while(|&mv| game.play(mv).ok().map(|()| game.clone())));
        let moves = &moves[..positions.len() - 1];

        let network = &*self.network();
        let table = self.table(Some(nodes));
        let searcher = Searcher::new(start, network, table, Budget::new(None, None, stop));
        let Glance { mut studies, blocks } = glance(searcher, &positions, moves);
        Analyser { positions: &positions, network, table, stop }.study(&mut studies, nodes / 10 * 9);

        let nodes_a_question = nodes / 20 / moves.len().max(1) as u64;
        let foresight = Foresight { network, table, budget: Budget::new(None, Some(nodes_a_question), stop) };
        let mut stopped_at = None;
        let mut judged = Vec::with_capacity(moves.len());
        for ((study, blocks), pair) in studies.iter().zip(&blocks).zip(positions.windows(2)) {
            let (game, next) = (&pair[0], &pair[1]);
            stopped_at = stopped_at.or_else(|| stop.load(Relaxed).then(Instant::now));
            let effort = match stopped_at {
                _ if judged.len() as u64 >= FREE_REASONS + nodes / NODES_A_REASON => Detail::Name,
                None if nodes_a_question >= set_up_nodes(game) => Detail::Foresight(&foresight),
                Some(moment) if moment.elapsed() > GRACE => Detail::Name,
                _ => Detail::Shapes,
            };
            let verdict = Case { game, next, study, blocks, effort }.judge();
            let outcome = study.played.outcome(next);
            let chance = outcome.map_or_else(|| study.played.chance(), Outcome::win_probability);
            judged.push(verdict.on(study.played.first(), game.turn(), [study.best().chance(), chance], outcome));
        }
        judged
    }
}

fn after(game: &Gomoku, mv: Cell) -> Gomoku {
    let mut next = game.clone();
    next.play(mv).expect("the search gives only legal moves");
    next
}

//! Turns what a search has found into a decision.

use std::cmp::Reverse;

use super::board::Point;
use super::eval::Network;
use super::explain::{Foresight, explain_searched};
use super::score::{self, PROVEN, Score};
use super::search::{Finding, Root, Searcher};
use crate::engine::{Candidate, Decision, Evaluation, Limits, Outcome, Stats, Variation};
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, Status};

/// The runners-up are scored after the choice, in a few nodes plus this part of the search's effort.
pub(super) const RANKING_SHARE: u64 = 32;
const RANKING_NODES: u64 = 300;

/// One line of a search, as it stands after an iteration.
pub(crate) struct Thought {
    /// The line's place among the best moves, from 0.
    pub rank: usize,
    pub variation: Variation<Cell>,
    pub stats: Stats,
}

impl Thought {
    pub(super) fn new(
        game: &Gomoku,
        network: &Network,
        rank: usize,
        found: Finding,
        line: Vec<Point>,
        nodes: u64,
    ) -> Self {
        let line = line.into_iter().map(Point::into).collect();
        let variation = Variation { evaluation: evaluation(game, found, network), line };
        Self { rank, variation, stats: stats(found, nodes) }
    }
}

fn stats(found: Finding, nodes: u64) -> Stats {
    Stats { nodes, depth: found.depth.max(score::plies(found.score).unwrap_or(0)) }
}

/// The results of a search, finished or not.
pub(super) struct Report<'a> {
    pub game: &'a Gomoku,
    pub limits: &'a Limits,
    pub root: &'a Root,
    pub chosen: Finding,
    /// The best moves, each searched in full, best first. Below level 10 this is empty unless lines were asked for.
    pub lines: &'a [Finding],
    pub nodes: u64,
    pub foresight: Foresight<'a>,
}

impl Report<'_> {
    /// Scoring the runners-up takes a little of the searcher's budget.
    pub fn decision(&self, searcher: &mut Searcher<'_>) -> Decision<Cell> {
        let Self { game, chosen, .. } = *self;
        let candidates = self.candidates(searcher);
        let Variation { evaluation, line } = self.variation(searcher, chosen);
        let wanted = self.lines.iter().take(self.limits.lines);
        let variations = wanted.map(|&finding| self.variation(searcher, finding)).collect();
        let stats = stats(chosen, self.nodes);
        let decision = Decision::new(line[0], explain_searched(game, &line, evaluation.outcome, Some(&self.foresight)));
        Decision { evaluation, candidates, variations, line, stats, ..decision }
    }

    fn candidates(&self, searcher: &mut Searcher<'_>) -> Vec<Candidate<Cell>> {
        let wanted = self.limits.candidates.max(self.limits.lines);
        let budget = searcher.budget.at_most(RANKING_NODES + self.nodes / RANKING_SHARE);
        let runners_up = if wanted > self.lines.len().max(1) { wanted - 1 } else { 0 };
        let mut rest = searcher.within(budget, |searcher| searcher.runners_up(self.root, runners_up));
        rest.insert(0, (self.root.best(), self.root.score));
        rest.retain(|&(point, _)| self.lines.iter().all(|line| line.point != point));
        rest.sort_by_key(|&(_, score)| Reverse(score));

        // A shallow search may score these moves too high. The deep search showed that none is better than its lines.
        let ceiling = self.lines.last().map_or(Score::MAX, |line| line.score);
        let rest = rest.into_iter().map(|(point, score)| (point, score.min(ceiling)));
        let ranked = self.lines.iter().map(|line| (line.point, line.score)).chain(rest);
        ranked.take(wanted).map(|(point, score)| Candidate::new(point.into(), score.into())).collect()
    }

    fn variation(&self, searcher: &mut Searcher<'_>, finding: Finding) -> Variation<Cell> {
        let line = searcher.line(finding.point, finding.score).into_iter().map(Point::into).collect();
        Variation { evaluation: evaluation(self.game, finding, searcher.eval.network()), line }
    }
}

/// The chance of winning. Only a proof makes it 0 or 1.
pub(super) fn chance_by(network: &Network, score: Score) -> f64 {
    let estimate = score::probability(score, network.win_scale()).clamp(0.001, 0.999);
    if score.abs() >= PROVEN { f64::from(score > 0) } else { estimate }
}

fn evaluation(game: &Gomoku, finding: Finding, network: &Network) -> Evaluation {
    if let Some(plies) = score::plies(finding.score) {
        return Evaluation::proven(if finding.score > 0 { Outcome::Win } else { Outcome::Loss }, Some(plies));
    }
    let mut after = game.clone();
    if after.play(finding.point.into()).is_ok() && after.status() == Status::Drawn {
        return Evaluation::proven(Outcome::Draw, Some(1));
    }
    if !has_room_for_five(&after) {
        return Evaluation::proven(Outcome::Draw, None);
    }
    Evaluation { win_probability: Some(chance_by(network, finding.score)), ..Evaluation::default() }
}

fn has_room_for_five(game: &Gomoku) -> bool {
    let free_of = |colour: Colour, first: Cell, direction| {
        (0..5)
            .all(|steps| first.step(direction, steps, game.size()).is_some_and(|cell| game.stone(cell) != Some(colour)))
    };
    let fits = |first| {
        Cell::DIRECTIONS
            .into_iter()
            .any(|direction| Colour::BOTH.into_iter().any(|colour| free_of(colour, first, direction)))
    };
    Cell::all(game.size()).any(fits)
}

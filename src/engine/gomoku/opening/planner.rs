//! The search's step in an opening protocol.
//!
//! Whoever shapes a position from which the other will choose makes it as even as it can, and whoever chooses takes
//! the better side.

use super::facts::{OpeningFact, percent};
use super::stones::{self, FREE_STONES, SLIGHT_VARIETY, WIDE_VARIETY};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::explain::explain;
use crate::engine::gomoku::report::chance_by;
use crate::engine::gomoku::score::Score;
use crate::engine::gomoku::search::{Searcher, Survey};
use crate::engine::{Candidate, Decision, Evaluation, Explanation, Reason, Stats, Variation};
use crate::rng::Rng;
use crate::rules::gomoku::tournament::opening::{MOST_DECLARED, TARAGUCHI_OFFERS, Task, Zone};
use crate::rules::{Cell, Colour, Game, Step, Tournament};

/// A score this small is no reason to prefer a colour.
const TOO_CLOSE_TO_CALL: Score = 12;
/// A seat's chance of winning while a later step can still even the game out.
const EVEN: f64 = 0.5;

pub(super) struct Planner<'a> {
    game: &'a Tournament,
    searcher: Searcher<'a>,
    rng: &'a mut Rng,
    depth: u32,
}

/// Steps and their worth to the seat that takes them, the chosen one first.
type StepRanking = Vec<(Step, Score)>;

impl<'a> Planner<'a> {
    /// `searcher` must be set up with the position of `game`.
    pub fn new(game: &'a Tournament, searcher: Searcher<'a>, rng: &'a mut Rng) -> Self {
        Self { game, searcher, rng, depth: 0 }
    }

    /// `None` if the opening is over.
    pub fn decide(mut self) -> Option<Decision<Step>> {
        let (task, later) = self.game.tasks().split_first()?;
        Some(match *task {
            Task::Stone(zone) | Task::StoneBy(_, zone) => self.stone(zone, later),
            Task::Choose if later.first() == Some(&Task::Offer) => {
                let fifths = self.best_fifths(self.game.offers_due());
                self.choose(weakest(&fifths))
            }
            Task::Choose => {
                let black_score = self.black_score();
                if later.is_empty() { self.choose(black_score) } else { self.choose_for_now(black_score, EVEN) }
            }
            Task::ChooseOrPlaceTwo => self.choose_or_place_two(),
            Task::ChooseOrOffer => self.choose_or_offer(),
            Task::Declare => self.declare(),
            Task::Offer => self.offer(),
            Task::Pick => self.pick(),
        })
    }

    fn stone(&mut self, zone: Zone, later: &[Task]) -> Decision<Step> {
        let position = self.game.position();
        let cells: Vec<Cell> = self.game.legal_moves().into_iter().filter_map(Step::cell).collect();
        let colour = position.mover();
        if zone == Zone::Within(1) {
            return self.decision(
                vec![(Step::Cell(cells[0]), 0)],
                OpeningFact::Centre { cell: self.name(cells[0]) },
                EVEN,
            );
        }
        match later {
            _ if !later.iter().any(|task| task.is_choice()) => self.strongest_stone(&cells),
            [Task::Choose | Task::ChooseOrPlaceTwo] => self.even_stone(&cells, true),
            [Task::ChooseOrOffer | Task::Declare, ..] => self.even_stone(&cells, false),
            _ => {
                let cell = if position.stone_count() < FREE_STONES {
                    stones::natural(position, &cells, self.rng)
                } else {
                    self.survey(&cells, Score::abs, WIDE_VARIETY)[0].0
                };
                self.decision(vec![(Step::Cell(cell), 0)], OpeningFact::Begins { colour, cell: self.name(cell) }, EVEN)
            }
        }
    }

    /// Places the strongest stone, which is right when no choice of colour follows.
    fn strongest_stone(&mut self, cells: &[Cell]) -> Decision<Step> {
        let ranked = self.survey(cells, |score| -score, SLIGHT_VARIETY);
        let (cell, score) = ranked[0];
        let explanation = explain(self.game.position(), cell, None, Reason::Positional).map(Step::Cell);
        self.explained(ranking(&ranked, |score| score), explanation, self.chance(score))
    }

    fn even_stone(&mut self, cells: &[Cell], is_last: bool) -> Decision<Step> {
        let points = stones::distinct(self.game.position(), cells, self.rng);
        let survey = self.searcher.balance(&points);
        let ranked = self.read(survey);
        let (cell, score) = ranked[0];
        let colour = self.game.position().mover();
        let fact =
            OpeningFact::Evens { colour, cell: self.name(cell), black_chance: self.percent(self.for_black(score)) };
        let left_over = if is_last { self.chance(-score.abs()) } else { EVEN };
        self.decision(ranking(&ranked, |score| -score.abs()), fact, left_over)
    }

    fn choose(&self, black_score: Score) -> Decision<Step> {
        let (colour, lead) = better_colour(black_score);
        self.decision(
            choices(colour, lead),
            OpeningFact::Takes { colour, chance: self.percent(lead) },
            self.chance(lead),
        )
    }

    /// Chooses a colour when another choice follows, so the seat's chance is not the colour's.
    fn choose_for_now(&self, black_score: Score, own_chance: f64) -> Decision<Step> {
        let (colour, lead) = better_colour(black_score);
        self.decision(
            choices(colour, lead),
            OpeningFact::TakesForNow { colour, chance: self.percent(lead) },
            own_chance,
        )
    }

    fn choose_or_place_two(&mut self) -> Decision<Step> {
        let black_score = self.black_score();
        if black_score.abs() >= TOO_CLOSE_TO_CALL {
            return self.choose(black_score);
        }
        self.decision(
            vec![(Step::PlaceTwo, 0)],
            OpeningFact::PlacesTwo { black_chance: self.percent(black_score) },
            EVEN,
        )
    }

    fn choose_or_offer(&mut self) -> Decision<Step> {
        let fifths = self.best_fifths(TARAGUCHI_OFFERS.into());
        let tenth = weakest(&fifths);
        if tenth >= TOO_CLOSE_TO_CALL {
            let fact = OpeningFact::OffersTen { black_chance: self.percent(tenth) };
            return self.decision(vec![(Step::Offer, tenth)], fact, self.chance(tenth));
        }
        // Another choice follows the fifth stone. If black is ahead, that stone can still even the game. If white is
        // ahead, it cannot, so the seat that takes white keeps the lead.
        let best = fifths[0].1;
        self.choose_for_now(best, self.chance(-best).max(EVEN))
    }

    fn declare(&mut self) -> Decision<Step> {
        let fifths = self.best_fifths(MOST_DECLARED.into());
        let mut numbers: Vec<(u8, Score)> = (1..).zip(fifths.iter().map(|&(_, score)| score)).collect();
        numbers.sort_by_key(|&(_, score)| score.abs());
        let (offers, score) = numbers[0];
        let ranking = numbers.iter().map(|&(offers, score)| (Step::Declare(offers), -score.abs())).collect();
        let fact = OpeningFact::Declares { offers: offers.into(), black_chance: self.percent(score) };
        self.decision(ranking, fact, self.chance(-score.abs()))
    }

    fn offer(&mut self) -> Decision<Step> {
        let fifths = self.best_fifths(self.game.offers_due());
        let new = &fifths[self.game.offers().len()..];
        let (cell, score) = new[0];
        let fact = OpeningFact::Offers { cell: self.name(cell), black_chance: self.percent(score) };
        self.decision(ranking(new, |score| score), fact, self.chance(weakest(&fifths)))
    }

    fn pick(&mut self) -> Decision<Step> {
        let offers: Vec<Point> = self.game.offers().iter().map(|&cell| cell.into()).collect();
        // A refutation may show only late, so no offer is dropped.
        let survey = self.searcher.survey(&offers, offers.len(), |_, score| score);
        let ranked = self.read(survey);
        let (cell, score) = ranked[0];
        let fact = OpeningFact::Picks { cell: self.name(cell), black_chance: self.percent(score) };
        self.decision(ranking(&ranked, |score| -score), fact, self.chance(-score))
    }

    /// The `count` fifth stones that black would have on offer: those offered already, then the best of the rest.
    fn best_fifths(&mut self, count: usize) -> Vec<(Cell, Score)> {
        /// This many more stones are searched as deeply, since the order still changes.
        const SPARE: usize = 2;
        let offered = self.game.offers();
        let cells: Vec<Cell> =
            self.game.position().empty_cells().filter(|&cell| !self.game.repeats_offer(cell)).collect();
        let mut points = stones::distinct(self.game.position(), &cells, self.rng);
        points.extend(offered.iter().map(|&cell| Point::from(cell)));
        let cost = |point: Point, score: Score| if offered.contains(&point.into()) { Score::MIN } else { -score };
        let survey = self.searcher.survey(&points, count + SPARE, cost);
        let mut fifths = self.read(survey);
        fifths.truncate(count);
        fifths
    }

    /// How black stands in the position as it is.
    fn black_score(&mut self) -> Score {
        let (score, depth) = self.searcher.estimate();
        self.depth = depth;
        self.for_black(score)
    }

    fn for_black(&self, movers_score: Score) -> Score {
        if self.game.position().mover() == Colour::Black { movers_score } else { -movers_score }
    }

    fn survey(&mut self, cells: &[Cell], cost: fn(Score) -> Score, variety: Score) -> Vec<(Cell, Score)> {
        let points = stones::distinct(self.game.position(), cells, self.rng);
        let survey = stones::varied_survey(&mut self.searcher, &points, cost, variety, self.rng);
        self.read(survey)
    }

    fn read(&mut self, survey: Survey) -> Vec<(Cell, Score)> {
        self.depth = survey.depth;
        survey.moves.into_iter().map(|(point, score)| (point.into(), score)).collect()
    }

    fn name(&self, cell: Cell) -> String {
        self.game.move_name(Step::Cell(cell))
    }

    fn chance(&self, score: Score) -> f64 {
        chance_by(self.searcher.eval.network(), score)
    }

    fn percent(&self, score: Score) -> u32 {
        percent(self.chance(score))
    }

    /// `chance` is the chance that the seat to act wins the game.
    fn decision(&self, ranking: StepRanking, fact: OpeningFact, chance: f64) -> Decision<Step> {
        let cells = ranking[0].0.cell().map(Step::Cell).into_iter().collect();
        self.explained(ranking, Explanation::of(Reason::Positional, fact, cells), chance)
    }

    fn explained(&self, mut ranking: StepRanking, explanation: Explanation<Step>, chance: f64) -> Decision<Step> {
        let (step, worth) = ranking[0];
        // The seed may have passed over a step that scored a little more.
        ranking[1..].sort_by_key(|&(_, score)| -score);
        let mut decision = Decision::new(step, explanation);
        decision.evaluation.win_probability = Some(chance);
        for (other, score) in ranking {
            let score = score.min(worth);
            let chance = if other == step { chance } else { self.chance(score).min(chance) };
            let evaluation = Evaluation { win_probability: Some(chance), ..Evaluation::default() };
            decision.candidates.push(Candidate::new(other, score.into()));
            decision.variations.push(Variation { evaluation, line: vec![other] });
        }
        decision.stats = Stats { nodes: self.searcher.budget.nodes(), depth: self.depth };
        decision
    }
}

fn better_colour(black_score: Score) -> (Colour, Score) {
    (if black_score >= 0 { Colour::Black } else { Colour::White }, black_score.abs())
}

fn choices(better: Colour, lead: Score) -> StepRanking {
    vec![(Step::Choose(better), lead), (Step::Choose(better.other()), -lead)]
}

fn ranking(cells: &[(Cell, Score)], worth: fn(Score) -> Score) -> StepRanking {
    cells.iter().map(|&(cell, score)| (Step::Cell(cell), worth(score))).collect()
}

fn weakest(fifths: &[(Cell, Score)]) -> Score {
    fifths.iter().map(|&(_, score)| score).min().unwrap_or(0)
}

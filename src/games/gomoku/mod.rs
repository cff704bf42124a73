//! Gomoku's agents, ratings, puzzles and reviews.

#[cfg(feature = "server")]
mod json;
mod picture;
mod record;
#[cfg(feature = "server")]
mod stored;

use super::Variant;
use super::agents::{AgentInfo, Context, Registered, ReviewLimits};
use crate::engine::gomoku::opening::shares_of_turn;
use crate::engine::gomoku::simple::Random;
use crate::engine::gomoku::{self, Search};
use crate::engine::puzzle::{Difficulty, Puzzle};
use crate::engine::review::Review;
use crate::engine::{Agent, Decision, Progress};
use crate::rng::Rng;
use crate::rules::{Cell, Colour, Game, Opening, Phase, Seat, SetupError, Step, Tournament};

impl Variant for Tournament {
    const TITLE: &'static str = "Gomoku";
    const DESCRIPTION: &'static str =
        "Five in a row, under the freestyle, standard, renju or caro rule, with or without an opening protocol.";
    const AGENTS: &'static [Registered<Self>] = &[
        Registered {
            info: AgentInfo {
                levels: true,
                timed: true,
                ..AgentInfo::plain("search", "Searches ahead and proves forced wins.")
            },
            decide: |game, context, rng| context.memory.search().decide(game, &context.limits, context.stop, rng),
        },
        Registered {
            info: AgentInfo {
                weights: true,
                ..AgentInfo::plain("weights", "Takes the cell next to the longest line of either colour.")
            },
            decide: |game, context, rng| context.ask(context.settings.weights.unwrap_or_default(), game, rng),
        },
        Registered {
            info: AgentInfo::plain("random", "Plays any legal move."),
            decide: |game, context, rng| context.ask(Random, game, rng),
        },
    ];
    const BASELINE: &'static str = "weights";
    const RATINGS: [i32; 10] = [849, 1150, 1415, 1640, 1941, 2231, 2484, 2779, 3094, 3402];

    fn puzzle(&self, difficulty: Difficulty, seed: u64) -> Result<Puzzle<Self>, SetupError> {
        let found = gomoku::puzzle::puzzle(self.position().rule(), difficulty, seed);
        let steps = |cells: Vec<Cell>| cells.into_iter().map(Step::Cell).collect();
        Ok(Puzzle {
            position: found.position.into(),
            plies: found.plies,
            solutions: steps(found.solutions),
            line: steps(found.line),
            explanation: found.explanation.map(Step::Cell),
        })
    }

    fn shares_of_turn(&self) -> u32 {
        shares_of_turn(self)
    }

    fn shown_to_programs(&self) -> serde_json::Value {
        let options = self.options();
        serde_json::json!({
            "options": {"size": options.size, "rule": options.rule.to_string(), "opening": options.opening.to_string()},
            "board": {"rows": self.rows()},
            "you": self.colour_of(self.turn()).seat().mark(),
        })
    }

    fn black_seat(&self) -> Option<Seat> {
        Some(self.seat_of(Colour::Black))
    }

    fn is_in_opening(&self) -> bool {
        self.phase() != Phase::Play
    }

    fn balanced(&self, seed: u64) -> Result<Self, SetupError> {
        let options = *self.options();
        if options.opening != Opening::None {
            let opening = options.opening;
            return Err(SetupError(format!("balanced takes the place of opening {opening}; leave one of them out")));
        }
        Self::from_position(options, Search::new().balanced(options.board(), seed)?)
    }

    fn search_aloud(
        &self,
        context: &mut Context<'_>,
        rng: &mut Rng,
        progress: Progress<'_, Step>,
    ) -> Option<Decision<Step>> {
        context.memory.search().analyse(self, &context.limits, context.stop, rng, progress)
    }

    fn review(
        &self,
        moves: &[Step],
        loser: Option<Seat>,
        limits: ReviewLimits<'_>,
    ) -> Result<Review<Step>, SetupError> {
        Ok(limits.memory.search().review(self, moves, loser, Search::review_nodes(limits.time), limits.stop))
    }
}

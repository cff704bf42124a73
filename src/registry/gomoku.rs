use super::agent::{AgentInfo, Registered, Roster};
use super::context::{Context, ReviewLimits};
use crate::engine::gomoku::Search;
use crate::engine::gomoku::opening::shares_of_turn;
use crate::engine::gomoku::simple::Random;
use crate::engine::review::Review;
use crate::engine::{Agent, Decision, Progress};
use crate::game::{Game, Opening, Seat, SetupError, Step, Tournament};
use crate::rng::Rng;

impl Roster for Tournament {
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
    const STRONGEST: &'static str = "search";

    fn shares_of_turn(&self) -> u32 {
        shares_of_turn(self)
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

    fn review(&self, moves: &[Step], loser: Option<Seat>, limits: ReviewLimits<'_>) -> Review<Step> {
        limits.memory.search().review(self, moves, loser, Search::review_nodes(limits.time), limits.stop)
    }
}

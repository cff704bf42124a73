//! The terms that make a rated game fair.

use crate::error::Error;
use crate::json::Object;
use crate::rules::Seat;
use crate::rules::clock::TimeControl;
use crate::server::session::game::{DAY, Participant, Timer};
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::token::draw_seed;
use crate::server::wire::{AiRequest, NewGame, NewPlayer};

/// Someone who has had the first seat this much more often than their opponent gets the second. Otherwise they could
/// keep the first by leaving every other game before it starts.
const LARGEST_LEAD: i64 = 3;

impl Session {
    /// Makes a new game rated, or refuses what `request` asks for beside that.
    pub(crate) fn make_rated(&mut self, request: &NewGame) -> Result<()> {
        let refuse = |rule: &str| Err(Error::invalid(format!("a rated game {rule}, or leave rated out")));
        if request.start().is_given() {
            return refuse("starts from an empty board, an opening protocol or balanced; remove board and moves");
        }
        if request.allow.as_ref().is_some_and(|allow| allow.0.hints == Some(true) || allow.0.undo == Some(true)) {
            return refuse("allows no hints and no undo; remove allow");
        }
        if !self.has_human() || !self.has_all_refs() || self.ref_of(Seat::First) == self.ref_of(Seat::Second) {
            return refuse("needs a human, and a different ref for each; give them with an app's key");
        }
        if let Some(ai) = self.players.iter().find_map(Participant::ai) {
            let kind = self.game.kind();
            let beside_strength = |asked: &Object<NewPlayer>| {
                AiRequest { agent: None, level: None, strength: None, ..asked.0.ai() }.first_given()
            };
            let extra = request.players.iter().flatten().find_map(beside_strength).or(request.seed.map(|_| "seed"));
            if let Some(extra) = extra {
                return refuse(&format!("against an AI takes no {extra}; remove it"));
            }
            if self.game.stored_options() != kind.start(None)?.stored_options() {
                return refuse("against an AI has the default options, for which the levels are rated; remove options");
            }
            if kind.agents().next().is_none_or(|default| default.name != ai.agent.name) {
                return refuse("is against the default agent, whose levels are rated; remove agent");
            }
        }
        self.is_rated = true;
        self.allows_hints = false;
        self.allows_undo = false;
        self.timer.get_or_insert_with(|| Timer::new(TimeControl::Move(DAY), None));
        Ok(())
    }
}

impl Service {
    /// Draws a new game's seats by lot, within the limit on a rated player's lead.
    pub(super) async fn draw_seats(&self, session: &mut Session) -> Result<()> {
        let mut leads = [0_i64; 2];
        if session.is_rated {
            leads = self.ratings_in(session).await?.map(|rating| rating.map_or(0, |rating| rating.first_seat_lead));
        }
        let lead = leads[0] - leads[1];
        let swaps = if lead.abs() < LARGEST_LEAD { draw_seed() % 2 == 1 } else { lead > 0 };
        if swaps {
            session.swap_seats();
        }
        Ok(())
    }

    /// Keeps a person from using another game of the same kind as an oracle for a rated one.
    pub(crate) async fn refuse_help_beside_rated_game(&self, caller: &Caller, other: &Session) -> Result<()> {
        let Some(person) = &caller.person else { return Ok(()) };
        let kind = other.name();
        if self.store.has_active_rated_game(&person.app, &person.app_ref, kind).await? {
            return Err(Error::forbidden(format!(
                "you have a rated game of {kind} under way, so you get no hints, reviews or games from a given \
                 position in {kind}; finish it first"
            )));
        }
        Ok(())
    }
}

//! The terms that make a rated game fair.

use crate::error::Error;
use crate::json::Object;
use crate::rules::clock::TimeControl;
use crate::rules::{Kind, Seat};
use crate::server::session::game::{DAY, Participant, Timer};
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::Person;
use crate::server::token::draw_seed;
use crate::server::wire::{AiRequest, MAX_RATED_AI_GAMES, NewGame, NewPlayer};

/// Someone who has had the first seat this much more often than the second does not get it against an AI. Otherwise they
/// could keep it by leaving every other game before it starts.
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
    /// Draws a new game's seats by lot. In a rated game against an AI, a person who is owed the second seat gets it.
    pub(super) async fn draw_seats(&self, session: &mut Session) -> Result<()> {
        if draw_seed() % 2 == 1 {
            session.swap_seats();
        }
        if self.is_first_too_often(session).await? {
            session.swap_seats();
        }
        Ok(())
    }

    /// Whether a new rated game against an AI gives the first seat to a person who is owed the second.
    pub(crate) async fn is_first_too_often(&self, session: &Session) -> Result<bool> {
        if !session.is_rated || session.humans() != [true, false] {
            return Ok(false);
        }
        let [first, _] = self.ratings_in(session).await?;
        Ok(first.is_some_and(|rating| rating.first_seat_lead >= LARGEST_LEAD))
    }

    /// Checks a person's early move in a rated game against an AI. With no limit on such games, they could finish those
    /// that they win, and leave the others to run for as long as the clock allows.
    pub(crate) async fn admit_early_move(&self, person: &Person, session: &Session) -> Result<()> {
        let kind = session.name();
        let active = self.store.active_rated_games(&person.app, &person.app_ref, kind).await?;
        let others = active.iter().filter(|game| game.is_under_way_against_ai && game.id != session.id);
        if others.count() >= MAX_RATED_AI_GAMES {
            return Err(Error::forbidden(format!(
                "you have {MAX_RATED_AI_GAMES} other rated games of {kind} under way against an AI; finish or resign one"
            )));
        }
        Ok(())
    }

    /// Keeps a person from using another game of the same kind as an oracle for a rated one.
    pub(crate) async fn refuse_help_beside_rated_game(&self, caller: &Caller, kind: Kind) -> Result<()> {
        let Some(person) = &caller.person else { return Ok(()) };
        let kind = kind.name();
        if !self.store.active_rated_games(&person.app, &person.app_ref, kind).await?.is_empty() {
            return Err(Error::forbidden(format!(
                "you have a rated game of {kind} under way, so you get no hints, reviews or games from a given \
                 position in {kind}; finish it first"
            )));
        }
        Ok(())
    }
}

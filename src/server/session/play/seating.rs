//! Turning what a request asks for into a player who can play its game.

use crate::error::Error;
use crate::games::agents::{AgentSettings, Weights};
use crate::games::{Variant, agents};
use crate::json::Object;
use crate::rules::{AnyHistory, Seat, quoted, with_history};
use crate::server::session::game::{Ai, Identity, Participant};
use crate::server::session::{Caller, Result, Service, Session, people};
use crate::server::store::Id;
use crate::server::token::TokenHash;
use crate::server::wire::{AiRequest, NewPlayer};

impl Service {
    /// By default a human, and then the game's default agent.
    pub(crate) async fn players(
        &self,
        game: &AnyHistory,
        asked: Option<&[Object<NewPlayer>]>,
    ) -> Result<[Participant; 2]> {
        match asked {
            None => Ok([Participant::Human, Participant::Ai(self.ai(game, AiRequest::default()).await?)]),
            Some([Object(first), Object(second)]) => {
                Ok([self.player(game, first).await?, self.player(game, second).await?])
            }
            Some(players) => Err(Error::invalid(format!("players lists {}; give two, seat 0 first", players.len()))),
        }
    }

    pub(crate) async fn player(&self, game: &AnyHistory, asked: &NewPlayer) -> Result<Participant> {
        let is = |kind: &str| asked.kind.trim().eq_ignore_ascii_case(kind);
        if is("ai") && asked.adaptive == Some(true) {
            return self.adaptive_ai(game, asked.ai()).await.map(Participant::Ai);
        }
        if is("ai") {
            return self.ai(game, asked.ai()).await.map(Participant::Ai);
        }
        if !is("human") {
            return Err(Error::invalid(format!("a player's type {} is unknown; use human or ai", quoted(&asked.kind))));
        }
        match asked.ai().first_given().or(asked.adaptive.map(|_| "adaptive")) {
            Some(name) => Err(Error::invalid(format!("a human has no {name}; remove it, or set type to ai"))),
            None => Ok(Participant::Human),
        }
    }

    pub(crate) async fn change_player(
        &self,
        caller: &Caller,
        session: &mut Session,
        seat: Seat,
        asked: &NewPlayer,
        token: TokenHash,
    ) -> Result<()> {
        if session.is_rated {
            return Err(Error::forbidden("a rated game keeps its players; abort or resign it, and start another"));
        }
        session.mover()?;
        let player = self.player(&session.game, asked).await?;
        let identity = identity(caller, asked)?;
        if identity.app_ref.is_some() && !session.belongs_to(caller) {
            return Err(Error::forbidden("only the app that made a game may give it a ref; leave ref out"));
        }
        session.players[seat.index()] = player;
        session.identities[seat.index()] = identity;
        for tokens in session.token_sets() {
            tokens.seats[seat.index()] = player.is_human().then_some(token);
        }
        session.game.withdraw_offer();
        session.takeback_offer = None;
        session.has_moved[seat.index()] = session.has_started();
        session.begin_turn();
        self.adapt(session, seat).await
    }

    /// The adaptive AI's level is set later, by `adapt`, once its opponent is known.
    async fn adaptive_ai(&self, game: &AnyHistory, asked: AiRequest<'_>) -> Result<Ai> {
        if asked.level.is_some() || asked.strength.is_some() {
            return Err(Error::invalid("an adaptive AI chooses its own strength; remove level and strength"));
        }
        let ai = self.ai(game, asked).await?;
        if !ai.agent.levels {
            return Err(Error::invalid(format!(
                "{} has no levels, so it cannot adapt; name another agent",
                ai.agent.name
            )));
        }
        Ok(Ai { is_adaptive: true, ..ai })
    }

    pub(crate) async fn ai(&self, game: &AnyHistory, asked: AiRequest<'_>) -> Result<Ai> {
        self.thinker.check_time(asked.time_ms)?;
        let weights = asked.weights.map(Weights::read).transpose()?;
        let settings = AgentSettings { level: asked.level()?, assist: asked.assist, weights };
        // The agent must be able to play from the start, because undo can return there.
        let has_model = asked.model.is_some();
        let agent = with_history!(game, history => agents::choose(history.start(), asked.agent, &settings, has_model))?;
        let mut ai =
            Ai { settings, explains: asked.explain != Some(false), ..Ai::at_full_strength(agent, asked.time_ms) };
        if let Some(model) = asked.model {
            // Boxed, as this is rare and every request's future would hold it.
            ai.model = Some(Box::pin(self.model_for(game, model)).await?);
        }
        Ok(ai)
    }

    /// The id of a model that is ready to play `game`.
    async fn model_for(&self, game: &AnyHistory, id: &str) -> Result<Id> {
        let id = id.trim().parse().map_err(|()| Error::no_model())?;
        self.require_ready_model(id, game.kind()).await?;
        let model = self.trained_model(id, game.kind()).await?;
        with_history!(game, history => history.start().check_model(&model))?;
        Ok(id)
    }
}

pub(crate) fn identity(caller: &Caller, asked: &NewPlayer) -> Result<Identity> {
    let name = people::read_name(asked.name.as_deref())?;
    if let Some(app_ref) = &asked.app_ref {
        if caller.person.is_none() {
            caller.require_app("a player's `ref` needs an app's key; send one as X-Api-Key, or leave it out")?;
        }
        caller.check_ref(app_ref)?;
        if asked.kind.trim().eq_ignore_ascii_case("ai") {
            return Err(Error::invalid("an AI has no ref, which is for a person; remove it"));
        }
    }
    Ok(Identity { name, app_ref: asked.app_ref.clone() })
}

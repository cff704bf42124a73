//! Showing a game: as JSON, as a record and as a picture.

use std::time::Duration;

use super::{Identity, Participant, Timer, format};
use crate::error::Error;
use crate::games::agents::{Decided, Weights};
use crate::games::json::MoveName;
use crate::language::Language;
use crate::picture::Picture;
use crate::record;
use crate::record::{Annotation, Format};
use crate::rules::clock::TimeControl;
use crate::rules::history::Note;
use crate::rules::{Seat, with_history};
use crate::server::session::{Caller, Result, Session};
use crate::server::wire::{
    Allow, Clock, Decision, ExplainedMove, Game, GameResult, GameStatus, History, PlayedGame, PlayedMove, Player,
    PlayerType, Position, Setup, Time, View, acts,
};

impl Clock {
    fn of(session: &Session) -> Option<Self> {
        let Timer { clock, first_move, .. } = session.timer?;
        let ms = |time: Duration| time.as_millis() as u64;
        let (initial, increment, each_move) = match clock.control {
            TimeControl::Game { initial, increment } => (Some(initial), Some(increment), None),
            TimeControl::Move(limit) => (None, None, Some(limit)),
        };
        Some(Self {
            initial_ms: initial.map(ms),
            increment_ms: increment.map(ms),
            move_ms: each_move.map(ms),
            first_move_ms: ms(first_move),
            remaining_ms: clock.remaining.map(ms),
            running: session.running_seat().map(Seat::index),
        })
    }
}

impl Player {
    fn public(player: &Participant, identity: &Identity) -> Self {
        let ai = player.ai();
        Self {
            kind: if player.is_human() { PlayerType::Human } else { PlayerType::Ai },
            name: identity.name.clone(),
            app_ref: None,
            agent: ai.map(|ai| ai.agent.name),
            level: ai.map(|ai| ai.settings.level.get()),
            strength: ai.filter(|ai| ai.agent.levels).map(|ai| ai.settings.level.strength()),
            adaptive: ai.filter(|ai| ai.is_adaptive).map(|_| true),
            time_ms: ai.and_then(|ai| ai.time_ms),
            model: ai.and_then(|ai| ai.model),
            assist: ai.and_then(|ai| ai.settings.assist),
            weights: ai.and_then(|ai| ai.settings.weights).map(Weights::from),
            explain: ai.filter(|ai| !ai.explains).map(|_| false),
        }
    }
}

impl PlayedGame {
    pub(crate) fn new(session: &Session, caller: &Caller, replies: Vec<Decided>, language: &Language) -> Self {
        let show = |mut reply: Decided| {
            if !session.allows_hints_now() {
                reply.drop_analysis();
            }
            Decision::of(&session.game, reply, language, caller.view)
        };
        let mut replies: Vec<Decision> = replies.into_iter().map(show).collect();
        // A reply that was just made needs no unpacking and rendering.
        let last_reply = replies.last().map(|reply| reply.explained.clone()).or_else(|| session.last_reply(language));
        let game = session.with_private(caller, session.view_with(last_reply, caller.view));
        match game.position.phase {
            Some(_) => Self { game, reply: replies.last().cloned(), replies: Some(replies) },
            None => Self { game, reply: replies.pop(), replies: None },
        }
    }
}

impl Session {
    pub(crate) fn view_for(&self, caller: &Caller, language: &Language) -> Game {
        self.with_private(caller, self.view(language, caller.view))
    }

    /// Adds the refs and metadata for the app that made the game, and their own ref for one of its people.
    fn with_private(&self, caller: &Caller, mut game: Game) -> Game {
        if self.belongs_to(caller) {
            game.metadata.clone_from(&self.metadata);
        }
        if self.app.is_some() && self.app.as_deref() == caller.app_name() {
            for (player, seat) in game.players.iter_mut().zip(Seat::BOTH) {
                player.app_ref = self.ref_of(seat).map(|app_ref| caller.may_see(app_ref).then(|| app_ref.into()));
            }
        }
        game
    }

    /// For the operator's listing.
    pub(crate) fn result_and_app(&self) -> (Option<GameResult>, Option<&str>) {
        (GameResult::of(&self.game), self.app.as_deref())
    }

    /// The public view, without refs and metadata.
    pub(crate) fn view(&self, language: &Language, view: View) -> Game {
        self.view_with(self.last_reply(language), view)
    }

    fn view_with(&self, last_reply: Option<ExplainedMove>, view: View) -> Game {
        let result = GameResult::of(&self.game);
        Game {
            id: self.id,
            game: self.name(),
            options: self.game.options(),
            seed: (!self.is_rated || self.humans() == [true; 2] || result.is_some()).then_some(self.seed),
            version: self.version,
            players: [0, 1].map(|seat| Player::public(&self.players[seat], &self.identities[seat])),
            status: if result.is_some() { GameStatus::Finished } else { GameStatus::Active },
            started: self.has_started(),
            result,
            setup: Setup::of(&self.game),
            position: Position::of(&self.game, view),
            last_reply,
            moves: self.game.move_names(),
            clock: Clock::of(self),
            draw_offer: self.game.draw_offer().map(Seat::index),
            takeback_offer: self.game.turn().and(self.takeback_offer).map(Seat::index),
            allow: Allow { hints: Some(self.allows_hints), undo: Some(self.allows_undo) },
            rated: self.is_rated,
            rating_changes: self.rating_changes,
            lang: self.lang.clone(),
            rematch: self.rematch,
            rematch_of: self.rematch_of,
            metadata: None,
            created_at: Time(self.created_at),
            updated_at: Time(self.updated_at),
        }
    }

    fn last_reply(&self, language: &Language) -> Option<ExplainedMove> {
        let note = self.game.notes().last().filter(|note| note.reason.is_some() && !self.was_undone)?;
        explained(self.game.move_names().last()?, note, language)
    }

    pub(crate) fn history(&self, language: &Language) -> History {
        let steps = self.game.move_names().into_iter().zip(acts(&self.game)).zip(self.game.notes());
        let mut moves = Vec::new();
        for (ply, ((mv, act), note)) in steps.enumerate() {
            let (why, text) = explained(&mv, note, language).map(|explained| (explained.why, explained.text)).unzip();
            moves.push(PlayedMove { ply, mv, seat: note.seat.index(), act, at: note.at.map(Time), why, text });
        }
        History { moves }
    }

    /// By seat.
    pub(crate) fn names(&self) -> [Option<&str>; 2] {
        self.identities.each_ref().map(|identity| identity.name.as_deref())
    }

    pub(crate) fn record(&self, format: Format, annotations: &[Annotation]) -> Result<String> {
        let names = self.names();
        let labels = self.players.each_ref().map(Participant::label);
        let players = [0, 1].map(|seat| record::RecordedPlayer { name: names[seat], label: &labels[seat] });
        let written =
            with_history!(&self.game, history => record::write_annotated(history, format, players, annotations));
        written.map_err(|error| Error::invalid(error.to_string()))
    }

    pub(crate) fn picture(&self, ply: Option<usize>, marks: &[&str]) -> Result<Picture> {
        Ok(with_history!(&self.game, history => Picture::of(history, ply, marks))?)
    }
}

/// The move `name` with the reason in its note, if it has one.
fn explained(name: &MoveName, note: &Note, language: &Language) -> Option<ExplainedMove> {
    let (reason, why, cells) = format::unpack_reason(note)?;
    Some(ExplainedMove { mv: name.clone(), reason, text: language.render(&why), why, cells })
}

//! Creating, reading and deleting stored games.

use bytes::Bytes;

use super::apps::{self, Repeat};
use super::player::{Identity, Player};
use super::requests::NewGame;
use super::start::Start;
use super::state::Allow;
use super::tokens::{self, Tokens};
use super::view::{CreatedGame, Game, ImportedGame, PlayedGame};
use super::{Caller, Result, Service, Session, format, seating};
use crate::error::Error;
use crate::record::{self, ImportOptions};
use crate::rules::Seat;
use crate::server::store::{Id, StoredGame, now_ms};
use crate::server::view::Decided;

impl Service {
    pub(crate) async fn create(
        &self,
        caller: &Caller,
        request: NewGame,
        repeat: Option<Repeat>,
    ) -> Result<CreatedGame> {
        if let Some(repeat) = &repeat
            && let Some(answer) = Box::pin(self.earlier_answer(caller, repeat)).await?
        {
            return Ok(answer);
        }
        let now = now_ms();
        let start = Start {
            game: &request.game,
            options: request.options.as_deref(),
            board: request.board.as_deref(),
            turn: request.turn.map(Seat::from),
            moves: request.moves.as_deref().unwrap_or_default(),
        };
        let seed = request.seed.map_or_else(tokens::draw_seed, |seed| seed.0);
        let game = match request.balanced {
            Some(true) => Box::pin(self.read_balanced(caller, start, seed, Some(now))).await?,
            _ => start.read(Some(now))?,
        };
        let players = self.players(&game, request.players.as_deref()).await?;
        let tokens = Tokens::generate(players.map(|player| player.is_human()));
        let mut session =
            Session::new(game, players, tokens.hashes(), self.language(request.lang.as_deref())?.tag(), now);
        session.app = caller.app_name().map(String::from);
        session.metadata = request.metadata.map(|metadata| apps::read_metadata(caller, metadata)).transpose()?;
        for (seat, asked) in request.players.iter().flatten().enumerate() {
            session.identities[seat] = seating::identity(caller, &asked.0)?;
        }
        for seat in Seat::BOTH {
            self.adapt(&mut session, seat).await?;
        }
        session.seed = seed;
        session.allow = request.allow.map_or(Allow::ALL, |allow| allow.0);
        session.timer = request.clock.map(|clock| clock.0.timer()).transpose()?;
        let wants_reply = request.reply != Some(false) && session.has_human();
        self.begin(caller, &mut session, tokens, wants_reply, repeat).await
    }

    pub(crate) async fn import(
        &self,
        caller: &Caller,
        file: Bytes,
        options: ImportOptions,
        repeat: Option<Repeat>,
    ) -> Result<ImportedGame> {
        let read = self.thinker.chore(caller, move || record::read(&file, &options)).await??;
        let tokens = Tokens::generate([true; 2]);
        let mut session =
            Session::new(read.history, [Player::Human; 2], tokens.hashes(), self.languages.english().tag(), now_ms());
        session.app = caller.app_name().map(String::from);
        session.identities = read.names.map(|name| Identity { name, app_ref: None });
        let created = self.begin(caller, &mut session, tokens, false, repeat).await?;
        Ok(ImportedGame { created, warnings: read.warnings })
    }

    async fn begin(
        &self,
        caller: &Caller,
        session: &mut Session,
        tokens: Tokens,
        wants_reply: bool,
        repeat: Option<Repeat>,
    ) -> Result<CreatedGame> {
        let replies = if wants_reply { self.reply(caller, session).await? } else { Vec::new() };
        match repeat {
            Some(repeat) => Box::pin(self.insert_once(caller, session, replies, &repeat)).await,
            None => Ok(CreatedGame::new(self.insert(caller, session, replies).await?, tokens)),
        }
    }

    pub(super) async fn insert(
        &self,
        caller: &Caller,
        session: &mut Session,
        replies: Vec<Decided>,
    ) -> Result<PlayedGame> {
        let (id, game, summary) = self.to_row(session).await?;
        self.store.insert_game(id, game, summary).await?;
        self.counters.count_new(session);
        Ok(PlayedGame::new(session, caller, replies, self.language_of(session)))
    }

    /// Decodes what the store gave for `id`, or says why there is nothing.
    pub(super) async fn open(&self, id: Id, stored: Option<StoredGame>) -> Result<Box<Session>> {
        if stored.is_none() && Box::pin(self.store.was_deleted(id)).await? {
            return Err(Error::deleted_game());
        }
        format::open(id, stored)
    }

    /// The game as it is stored, without running its clock.
    pub(super) async fn fetch(&self, id: Id) -> Result<Box<Session>> {
        self.open(id, self.store.game(id).await?).await
    }

    /// Loads the game for reading, with its clock up to date. This works even while the database refuses writes.
    pub(crate) async fn load(&self, id: Id) -> Result<Box<Session>> {
        self.bring_up_to_date(self.fetch(id).await?).await
    }

    /// Loads the game for writing, with its clock up to date.
    pub(super) async fn load_to_change(&self, id: Id) -> Result<Box<Session>> {
        let mut session = self.fetch(id).await?;
        self.run_clock(&mut session, None).await?;
        Ok(session)
    }

    /// Runs the game's clock for a reader. In an outage, the clock stands where it was at the last heartbeat.
    pub(super) async fn bring_up_to_date(&self, mut session: Box<Session>) -> Result<Box<Session>> {
        if session.deadline().is_none() {
            return Ok(session);
        }
        if self.timekeeper.estimate().is_some() {
            if self.run_clock(&mut session, None).await.is_ok() {
                return Ok(session);
            }
            // This copy may show a timeout that could not be stored, so the game is read again.
            session = self.fetch(session.id).await?;
        }
        session.read_clock(self.store.heartbeat().await?.play_time());
        Ok(session)
    }

    pub(crate) async fn read(&self, caller: &Caller, id: Id, lang: Option<&str>) -> Result<Game> {
        let session = self.load(id).await?;
        Ok(session.view_for(caller, self.language_for(&session, lang)?))
    }

    pub(crate) async fn delete(&self, caller: &Caller, id: Id) -> Result<()> {
        loop {
            let session = self.load_to_change(id).await?;
            session.role(caller)?.require_owner("delete the game")?;
            self.check_version(caller, &session, None)?;
            if self.store.delete_game(id, Some(session.version)).await? {
                return Ok(());
            }
        }
    }
}

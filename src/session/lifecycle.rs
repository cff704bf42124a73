//! Creating, reading and deleting stored games.

use bytes::Bytes;

use super::apps::{self, Repeat};
use super::player::{Identity, Player};
use super::requests::NewGame;
use super::start::Start;
use super::state::Allow;
use super::tokens::{self, Tokens};
use super::view::{CreatedGame, Game, ImportedGame, PlayedGame};
use super::{Caller, Error, Result, Service, Session, format, seating};
use crate::catalog;
use crate::clock::Clock;
use crate::game::Seat;
use crate::record::ImportOptions;
use crate::store::{Id, now_ms};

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
        let players = self.players(&*game, request.players.as_deref()).await?;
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
        session.clock = request.clock.map(|clock| clock.0.control()).transpose()?.map(Clock::new);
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
        let read = self.thinker.chore(caller, move || catalog::import(&file, &options)).await??;
        let tokens = Tokens::generate([true; 2]);
        let mut session =
            Session::new(read.game, [Player::Human; 2], tokens.hashes(), self.languages.english().tag(), now_ms());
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
        match repeat {
            Some(repeat) => Box::pin(self.insert_once(caller, session, wants_reply, &repeat)).await,
            None => Ok(CreatedGame::new(self.insert(caller, session, wants_reply).await?, tokens)),
        }
    }

    pub(super) async fn insert(&self, caller: &Caller, session: &mut Session, wants_reply: bool) -> Result<PlayedGame> {
        let replies = if wants_reply { self.reply(caller, session).await? } else { Vec::new() };
        // Nobody has seen the game yet, so an AI's opening move does not start the clock.
        session.clock = session.clock.map(|clock| Clock::new(clock.control));
        session.clock_read_at = None;
        self.store.insert_game(session.id, session.encode(), session.summary()).await?;
        self.counters.count_new(session);
        Ok(PlayedGame::new(session, caller, replies, self.language_of(session)))
    }

    pub(crate) async fn load(&self, id: Id) -> Result<Box<Session>> {
        let mut session = format::open(id, self.store.game(id).await?)?;
        self.end_if_late(&mut session, now_ms()).await?;
        Ok(session)
    }

    pub(crate) async fn read(&self, caller: &Caller, id: Id, lang: Option<&str>) -> Result<Game> {
        let session = self.load(id).await?;
        Ok(session.view_for(caller, self.language_for(&session, lang)?))
    }

    pub(crate) async fn delete(&self, caller: &Caller, id: Id) -> Result<()> {
        self.load(id).await?.role(caller)?.require_owner("delete the game")?;
        if self.store.delete_game(id).await? { Ok(()) } else { Err(Error::no_game()) }
    }
}

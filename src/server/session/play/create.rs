//! Creating and importing games.

use std::time::Duration;

use bytes::Bytes;

use super::seating;
use crate::error::Error;
use crate::games::agents::Decided;
use crate::record;
use crate::record::ImportOptions;
use crate::rules::{AnyHistory, Kind, Seat};
use crate::server::pool::Purpose;
use crate::server::session::game::{Identity, Participant, Timer};
use crate::server::session::{Caller, Repeat, Result, Service, Session, people};
use crate::server::store::now_ms;
use crate::server::token::draw_seed;
use crate::server::wire::{Allow, CreatedGame, ImportedGame, NewGame, PlayedGame, Start, Tokens};

/// About how long the search for a balanced start takes.
const BALANCING: Duration = Duration::from_millis(300);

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
        let (mut session, tokens) = match caller.person {
            Some(_) => Box::pin(self.draft_for_person(caller, &request)).await?,
            None => self.draft(caller, &request).await?,
        };
        let wants_reply = request.reply != Some(false) && session.has_human();
        self.begin(caller, &mut session, tokens, wants_reply, repeat).await
    }

    /// The game that a request asks for, in memory.
    pub(crate) async fn draft(&self, caller: &Caller, request: &NewGame) -> Result<(Box<Session>, Tokens)> {
        let now = now_ms();
        let seed = request.seed.map_or_else(draw_seed, |seed| seed.0);
        let game = match request.balanced {
            Some(true) => Box::pin(self.read_balanced(caller, request.start(), seed, Some(now))).await?,
            _ => request.start().read(Some(now))?,
        };
        let players = self.players(&game, request.players.as_deref()).await?;
        let tokens = Tokens::generate(players.map(|player| player.is_human()));
        let lang = self.language(request.lang.as_deref())?.tag();
        let mut session = Box::new(Session::new(game, players, tokens.hashes(), lang, now));
        session.app = caller.app_name().map(String::from);
        session.metadata =
            request.metadata.clone().map(|metadata| people::read_metadata(caller, metadata)).transpose()?;
        for (seat, asked) in request.players.iter().flatten().enumerate() {
            session.identities[seat] = seating::identity(caller, &asked.0)?;
        }
        if let Some(person) = &caller.person {
            session.seat_person(person)?;
        }
        session.seed = seed;
        let allow = request.allow.as_ref().map_or_else(Allow::default, |allow| allow.0);
        session.allows_hints = allow.hints != Some(false);
        session.allows_undo = allow.undo != Some(false);
        session.timer = request.clock.as_ref().map(|clock| Timer::asked_for(&clock.0)).transpose()?;
        if request.rated == Some(true) {
            session.make_rated(request)?;
        }
        for seat in Seat::BOTH {
            self.adapt(&mut session, seat).await?;
        }
        Ok((session, tokens))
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
        let mut session = Session::new(
            read.history,
            [Participant::Human; 2],
            tokens.hashes(),
            self.languages.english().tag(),
            now_ms(),
        );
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
            None => self.insert(caller, session, replies, tokens).await,
        }
    }

    pub(crate) async fn insert(
        &self,
        caller: &Caller,
        session: &mut Session,
        replies: Vec<Decided>,
        tokens: Tokens,
    ) -> Result<CreatedGame> {
        if !self.store.insert_game_for(self.to_row(session).await?, caller.persons_token()).await? {
            return Err(Error::signed_out());
        }
        self.counters.count_new(session);
        let played = PlayedGame::new(session, caller, replies, self.language_of(session));
        Ok(CreatedGame::new(played, caller.person.is_none().then_some(tokens)))
    }

    /// As [`Start::read`], with the moves played from a set-up that favours neither side.
    async fn read_balanced(&self, caller: &Caller, start: Start<'_>, seed: u64, at: Option<i64>) -> Result<AnyHistory> {
        if start.board.is_some() {
            return Err(Error::invalid("balanced sets up a board of its own; leave out one or the other"));
        }
        let kind = Kind::find(start.game)?;
        let options = start.options.map(|options| options.get().to_owned());
        let set_up = move || kind.balanced(options.as_deref(), seed);
        let game = self.thinker.chore_of_length(caller, Purpose::Move, BALANCING, set_up).await??;
        start.play_from(game, at)
    }
}

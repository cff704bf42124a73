//! Seeks. Two people who want the same game get one, and if nobody comes an AI steps in.
//!
//! A seek is stored first, and then looks for a partner. Of two that arrive together, at least one thus finds the
//! other. The game and the claims on both seeks are one transaction, so no seek is matched twice.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::read_name;
use crate::error::{Code, Error};
use crate::json;
use crate::rules::Kind;
use crate::rules::clock::TimeControl;
use crate::server::pool::Client;
use crate::server::session::game::DAY;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, SeekState, StoredSeek, Swap, now_ms};
use crate::server::wire::{MAX_APP_SEEKS, MOVES_FOR_A_GAME, NewClock, NewGame, NewSeek, Seek, SeekStatus};

/// How long a seek lasts after someone last asked after it.
const LIFE_MS: i64 = 60_000;
/// How often a waiting request renews its seek, and looks whether another replica has replaced it.
const RENEW_EVERY_MS: i64 = 1000;
const FIRST_MOVE: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(200);
const SEEKS_AT_ONCE: u32 = 64;
/// How long a replica's claim on a due seek lasts. After that, any replica may try again.
const CLAIM_MS: i64 = 3000;
/// Games that a person has abandoned count against them for this long.
const GRUDGE_MS: i64 = 60 * 60 * 1000;

/// How long a seek waits before it can be matched. Two abandoned games are free, and each one after that doubles it.
fn delay_ms(abandoned: u32) -> i64 {
    abandoned.checked_sub(3).map_or(0, |doublings| 5000 << doublings.min(7))
}

/// A seek's terms, as the request for a game that has no players yet. Every default is filled in, so that equal terms
/// are equal text.
fn terms(request: &NewSeek) -> Result<String> {
    let game = Kind::find(&request.game)?.start(request.options.as_deref().map(RawValue::get))?;
    let is_rated = request.rated == Some(true);
    let clock = request.clock.as_ref().map(|clock| &clock.0);
    let control = clock.map(NewClock::control).transpose()?.or(is_rated.then_some(TimeControl::Move(DAY)));
    let ms = |time: Duration| time.as_millis() as u64;
    let first_move_ms = clock.and_then(|clock| clock.first_move_ms).map_or(ms(FIRST_MOVE), |time| time.0);
    let clock = control.map(|control| match control {
        TimeControl::Game { initial, increment } => {
            json!({"initial_ms": ms(initial), "increment_ms": ms(increment), "first_move_ms": first_move_ms})
        }
        TimeControl::Move(limit) => json!({"move_ms": ms(limit), "first_move_ms": first_move_ms}),
    });
    let (name, options, is_balanced) = (game.kind().name(), game.options(), request.balanced == Some(true));
    Ok(json!({"game": name, "options": options, "balanced": is_balanced, "clock": clock, "rated": is_rated})
        .to_string())
}

fn human(seek: &StoredSeek) -> Value {
    json!({"type": "human", "ref": seek.player, "name": seek.name})
}

fn adaptive_ai() -> Value {
    json!({"type": "ai", "adaptive": true})
}

impl From<StoredSeek> for Seek {
    fn from(StoredSeek { id, state, .. }: StoredSeek) -> Self {
        let (status, game_id) = match state {
            SeekState::Waiting => (SeekStatus::Waiting, None),
            SeekState::Matched(game) => (SeekStatus::Matched, Some(game)),
            SeekState::Expired => (SeekStatus::Expired, None),
        };
        Self { id, status, game_id }
    }
}

impl Service {
    pub(crate) async fn seek(&self, caller: &Caller, request: NewSeek) -> Result<Seek> {
        let (app, own_ref) = caller.scope()?;
        let nobody = || Error::invalid("a seek from an app must say who seeks; add ref");
        let player = request.app_ref.as_deref().or(own_ref).ok_or_else(nobody)?;
        caller.check_ref(player)?;
        let name = read_name(request.name.as_deref())?;
        let now = now_ms();
        let ready_at = now + delay_ms(self.store.abandoned_games(app, player, now - GRUDGE_MS).await?);
        let seek = StoredSeek {
            id: Id::generate(),
            app: app.into(),
            player: player.into(),
            name: caller.person.as_ref().map_or(name, |person| person.name.clone()),
            terms: terms(&request)?,
            ready_at,
            ai_at: request.ai_after_ms.map(|after| ready_at + after.0 as i64),
            expires_at: now + LIFE_MS,
            state: SeekState::Waiting,
        };
        // A trial game refuses now what could never be matched.
        let someone_else = json!({"type": "human", "ref": if player == "a" { "b" } else { "a" }});
        self.draft_match(&seek, if seek.ai_at.is_some() { adaptive_ai() } else { someone_else }, caller.client).await?;
        if self.store.count_seeks_beside(app, player).await? >= MAX_APP_SEEKS {
            let detail = format!("the app already has {MAX_APP_SEEKS} seeks waiting; try again shortly");
            return Err(Error::new(Code::RateLimited, detail));
        }
        self.spend_allowance(caller, MOVES_FOR_A_GAME)?;
        while !self.store.insert_seek(&seek, caller.persons_token()).await? {
            if let Some(token) = caller.persons_token() {
                self.store.person(token).await?.ok_or_else(Error::signed_out)?;
            }
        }
        self.waiters.wake(app, Some(player));
        // The seek is stored by now, so a failure to match it must not fail the request. It is tried again when due.
        Ok(self.try_to_match(&seek).await.ok().flatten().unwrap_or(seek).into())
    }

    /// Waits up to `patience` while the seek is waiting. Asking keeps the seek alive.
    pub(crate) async fn read_seek(&self, caller: &Caller, id: Id, patience: Duration) -> Result<Seek> {
        let deadline = Instant::now() + patience;
        let mut waiter = None;
        loop {
            let seek = self.own_seek(caller, id).await?;
            if seek.state != SeekState::Waiting {
                return Ok(seek.into());
            }
            if seek.expires_at <= now_ms() + LIFE_MS - RENEW_EVERY_MS {
                self.store.renew_seek(id, now_ms() + LIFE_MS).await?;
            }
            if Instant::now() >= deadline || self.closing.is_cancelled() {
                return Ok(seek.into());
            }
            let next_look = deadline.min(Instant::now() + Duration::from_millis(RENEW_EVERY_MS as u64));
            match &mut waiter {
                // A match is a change to the person's games. The seek is read once more, so that none is missed.
                None => waiter = Some(self.waiters.join(&seek.app, Some(&seek.player))?),
                Some(waiter) => drop(self.wait(caller, waiter, next_look).await?),
            }
        }
    }

    pub(crate) async fn withdraw_seek(&self, caller: &Caller, id: Id) -> Result<()> {
        let seek = self.own_seek(caller, id).await?;
        if !self.store.withdraw_seek(id).await? {
            // Another request may have withdrawn the seek first, which this finds.
            self.own_seek(caller, id).await?;
            return Err(Error::new(Code::AlreadyMatched, "the seek is already matched; read it for its game_id"));
        }
        self.waiters.wake(&seek.app, Some(&seek.player));
        Ok(())
    }

    async fn own_seek(&self, caller: &Caller, id: Id) -> Result<StoredSeek> {
        let (app, _) = caller.scope()?;
        let seek = self.store.seek(id).await?;
        seek.filter(|seek| seek.app == app && caller.may_see(&seek.player)).ok_or_else(Error::no_seek)
    }

    /// The game on the seek's terms against `opponent`, as the seek's app would ask for it.
    async fn draft_match(&self, seek: &StoredSeek, opponent: Value, client: Client) -> Result<Box<Session>> {
        let mut request: NewGame = json::read(&seek.terms, "")?;
        request.players = json::read_value(&json!([human(seek), opponent]).to_string(), "")?;
        let app = Caller { app: Some(seek.app.as_str().into()), ..Caller::anonymous(client) };
        Ok(self.draft(&app, &request).await?.0)
    }

    /// Gives the seek a game, if it is ready and has a partner or its AI is due. Returns the seek as it then stands.
    async fn try_to_match(&self, seek: &StoredSeek) -> Result<Option<StoredSeek>> {
        // The work is charged to nobody in particular, or one busy person could hold up everyone on the same terms.
        let matchmaker = Caller::anonymous(Client::named(("seeks", &seek.app)));
        let _turn = self.seek_locks.lock(&[(&seek.app, &seek.terms)]).await;
        loop {
            let Some(seek) = self.store.seek(seek.id).await? else { return Ok(None) };
            if seek.state != SeekState::Waiting || seek.ready_at > now_ms() {
                return Ok(Some(seek));
            }
            let (opponent, seeks) = match self.store.partner_for(&seek).await? {
                Some(partner) => (human(&partner), vec![seek.id, partner.id]),
                None if seek.ai_at.is_some_and(|at| at <= now_ms()) => (adaptive_ai(), vec![seek.id]),
                None => return Ok(Some(seek)),
            };
            let mut session = self.draft_match(&seek, opponent, matchmaker.client).await?;
            self.draw_seats(&mut session).await?;
            self.reply(&matchmaker, &mut session).await?;
            if self.store.insert_matched_game(self.to_row(&mut session).await?, seeks).await? == Swap::Done {
                self.counters.count_new(&session);
            }
        }
    }

    /// Matches the seeks that have become ready, or whose AI is due, whether or not anyone asks. Never returns.
    pub(super) async fn watch_seeks(&self) {
        loop {
            let due = self.store.due_seeks(SEEKS_AT_ONCE).await.unwrap_or_default();
            let errors: Vec<_> = join_all(due.iter().map(|seek| self.attend_to(seek)))
                .await
                .into_iter()
                .filter_map(Result::err)
                .collect();
            if let Some(error) = errors.first() {
                tracing::debug!(?error, "a seek was not matched, and will be tried again");
            }
            if due.len() < SEEKS_AT_ONCE as usize || !errors.is_empty() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        }
    }

    async fn attend_to(&self, seek: &StoredSeek) -> Result<()> {
        let now = now_ms();
        if self.store.put_off_seek(seek.id, now, Some(now + CLAIM_MS)).await? {
            self.try_to_match(seek).await?;
            self.store.put_off_seek(seek.id, i64::MAX, seek.ai_at.filter(|&at| at > now)).await?;
        }
        Ok(())
    }
}

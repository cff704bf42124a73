//! Seeks: making one, waiting for its match, and withdrawing it.

use std::time::Duration;

use serde_json::json;
use serde_json::value::RawValue;
use tokio::time::Instant;

use super::matching::Opponent;
use super::read_name;
use crate::error::{Code, Error};
use crate::rules::Kind;
use crate::rules::clock::TimeControl;
use crate::server::session::game::{DAY, TIME_TO_TURN_UP};
use crate::server::session::{Caller, Repeat, Result, Service};
use crate::server::store::{Id, SeekState, StoredSeek, now_ms};
use crate::server::wire::{MAX_APP_SEEKS, NEW_GAME_COST, NewClock, NewSeek, Seek, SeekStatus};

/// How long a seek lasts after someone last read it.
const LIFE_MS: i64 = 60_000;
/// How often a waiting request looks whether another replica has replaced or withdrawn its seek.
const LOOK_AGAIN_EVERY: Duration = Duration::from_secs(5);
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
    let first_move_ms = clock.and_then(|clock| clock.first_move_ms).map_or(ms(TIME_TO_TURN_UP), |time| time.0);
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
    pub(crate) async fn seek(&self, caller: &Caller, request: NewSeek, repeat: Option<Repeat>) -> Result<Seek> {
        let (app, own_ref) = caller.scope()?;
        let nobody = || Error::invalid("a seek from an app must say who seeks; add ref");
        let player = request.app_ref.as_deref().or(own_ref).ok_or_else(nobody)?;
        caller.check_ref(player)?;
        let name = read_name(request.name.as_deref())?;
        if let Some(earlier) = self.earlier_seek(repeat.as_ref()).await? {
            return Ok(earlier);
        }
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
        if self.store.count_seeks_beside(app, player).await? >= MAX_APP_SEEKS {
            let detail = format!("the app already has {MAX_APP_SEEKS} seeks waiting; try again shortly");
            return Err(Error::new(Code::RateLimited, detail));
        }
        self.spend_allowance(caller, NEW_GAME_COST)?;
        // Drafting the games now refuses terms that could never be matched.
        let draft = self.draft_match(&seek, Opponent::Person, caller.client).await?;
        if seek.ai_at.is_some() {
            self.draft_match(&seek, Opponent::Ai, caller.client).await?;
        }
        let reservation = || repeat.as_ref().map(|repeat| repeat.reservation(seek.id));
        while !self.store.insert_seek(&seek, caller.persons_token(), reservation()).await? {
            if let Some(earlier) = self.earlier_seek(repeat.as_ref()).await? {
                return Ok(earlier);
            }
            if let Some(token) = caller.persons_token() {
                self.store.person(token).await?.ok_or_else(Error::signed_out)?;
            }
        }
        self.waiters.wake(app, Some(player));
        // The seek is stored by now, so a failure to match it must not fail the request. It is tried again when due.
        let _ = self.try_to_match(seek.id, Some(draft)).await;
        Ok(self.store.seek(seek.id).await.ok().flatten().unwrap_or(seek).into())
    }

    /// The answer to a repeated request. A repeat stores nothing, or it could bring back a seek that was withdrawn.
    async fn earlier_seek(&self, repeat: Option<&Repeat>) -> Result<Option<Seek>> {
        let Some(repeat) = repeat else { return Ok(None) };
        let Some(id) = self.reserved(repeat).await? else { return Ok(None) };
        let gone = Seek { id, status: SeekStatus::Expired, game_id: None };
        Ok(Some(self.store.seek(id).await?.map_or(gone, Seek::from)))
    }

    /// Waits up to `patience` while the seek is waiting. Asking keeps the seek alive.
    pub(crate) async fn read_seek(&self, caller: &Caller, id: Id, patience: Duration) -> Result<Seek> {
        let deadline = Instant::now() + patience;
        let expires_at = now_ms() + patience.as_millis() as i64 + LIFE_MS;
        let mut waiter = None;
        loop {
            let seek = self.own_seek(caller, id).await?;
            if seek.state != SeekState::Waiting {
                return Ok(seek.into());
            }
            // However often it is read, a seek is written at most once a second.
            if seek.expires_at <= expires_at - 1000 {
                self.store.renew_seek(id, expires_at).await?;
            }
            if Instant::now() >= deadline || self.closing.is_cancelled() {
                return Ok(seek.into());
            }
            let next_look = deadline.min(Instant::now() + LOOK_AGAIN_EVERY);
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
}

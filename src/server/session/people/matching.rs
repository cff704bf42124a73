//! Matching seeks. Two people who want the same game get one, and if nobody comes an AI steps in.
//!
//! A seek is stored first, and then looks for a partner. Of two that arrive together, at least one thus finds the
//! other. The game and the claims on both seeks are one transaction, so no seek is matched twice.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::sync::Semaphore;

use crate::json;
use crate::server::pool::Client;
use crate::server::session::game::Identity;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, SeekState, StoredSeek, Swap, now_ms};
use crate::server::wire::NewGame;

const LOOK_EVERY: Duration = Duration::from_millis(200);
const SEEKS_AT_ONCE: usize = 256;
/// How long a replica's claim on a due seek lasts. After that, any replica may try again.
const CLAIM_MS: i64 = 3000;

pub(super) enum Opponent {
    /// Someone who is not known yet.
    Person,
    Ai,
}

impl StoredSeek {
    fn identity(&self) -> Identity {
        Identity { name: self.name.clone(), app_ref: Some(self.player.clone()) }
    }
}

impl Service {
    /// The game on the seek's terms, as the seek's app would ask for it. Any thinking counts against `client`.
    pub(super) async fn draft_match(
        &self,
        seek: &StoredSeek,
        opponent: Opponent,
        client: Client,
    ) -> Result<Box<Session>> {
        let opponent = match opponent {
            Opponent::Person => json!({"type": "human", "ref": if seek.player == "a" { "b" } else { "a" }}),
            Opponent::Ai => json!({"type": "ai", "adaptive": true}),
        };
        let players = json!([{"type": "human", "ref": seek.player, "name": seek.name}, opponent]);
        let request = NewGame { players: json::read_value(&players.to_string(), "")?, ..json::read(&seek.terms, "")? };
        let app = Caller { app: Some(seek.app.as_str().into()), ..Caller::anonymous(client) };
        Ok(self.draft(&app, &request).await?.0)
    }

    /// Gives the seek a game, if it is ready and has a partner or its AI is due. `draft` is a game against a person.
    pub(super) async fn try_to_match(&self, id: Id, draft: Option<Box<Session>>) -> Result<()> {
        let Some(seek) = self.ready_seek(id).await? else { return Ok(()) };
        let seeker = Caller::anonymous(Client::named((&seek.app, &seek.player)));
        if self.store.partner_for(&seek).await?.is_some() {
            let draft = match draft {
                Some(draft) => draft,
                None => self.draft_match(&seek, Opponent::Person, seeker.client).await?,
            };
            self.match_with_partner(&seek, draft).await?;
        }
        if seek.ai_at.is_some_and(|at| at <= now_ms()) && self.ready_seek(id).await?.is_some() {
            let mut session = self.draft_match(&seek, Opponent::Ai, seeker.client).await?;
            self.draw_seats(&mut session).await?;
            self.reply(&seeker, &mut session).await?;
            self.store_match(&mut session, vec![id]).await?;
        }
        Ok(())
    }

    /// Seeks on the same terms take turns here, or they would all race for the oldest partner. Nothing here thinks.
    async fn match_with_partner(&self, seek: &StoredSeek, mut session: Box<Session>) -> Result<()> {
        let _turn = self.seek_locks.lock(&[(&seek.app, &seek.terms)]).await;
        while self.ready_seek(seek.id).await?.is_some()
            && let Some(partner) = self.store.partner_for(seek).await?
        {
            session.identities = [seek.identity(), partner.identity()];
            self.draw_seats(&mut session).await?;
            self.store_match(&mut session, vec![seek.id, partner.id]).await?;
        }
        Ok(())
    }

    async fn ready_seek(&self, id: Id) -> Result<Option<StoredSeek>> {
        Ok(self.store.seek(id).await?.filter(|seek| seek.state == SeekState::Waiting && seek.ready_at <= now_ms()))
    }

    /// Stores the game, unless one of the seeks is no longer waiting.
    async fn store_match(&self, session: &mut Session, seeks: Vec<Id>) -> Result<()> {
        if self.store.insert_matched_game(self.to_row(session).await?, seeks).await? == Swap::Done {
            self.counters.count_new(session);
        }
        Ok(())
    }

    /// Matches the seeks that have become ready, or whose AI is due, whether or not anyone asks. Never returns.
    pub(super) async fn watch_seeks(self: &Arc<Self>) {
        let places = Arc::new(Semaphore::new(SEEKS_AT_ONCE));
        loop {
            for seek in self.store.due_seeks(places.available_permits() as u32).await.unwrap_or_default() {
                let Ok(place) = Arc::clone(&places).try_acquire_owned() else { break };
                let service = Arc::clone(self);
                tokio::spawn(async move {
                    if let Err(error) = service.attend_to(&seek).await {
                        tracing::debug!(?error, "a seek was not matched, and will be tried again");
                    }
                    drop(place);
                });
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    async fn attend_to(&self, seek: &StoredSeek) -> Result<()> {
        let now = now_ms();
        if self.store.put_off_seek(seek.id, now, Some(now + CLAIM_MS)).await? {
            self.try_to_match(seek.id, None).await?;
            self.store.put_off_seek(seek.id, i64::MAX, seek.ai_at.filter(|&at| at > now)).await?;
        }
        Ok(())
    }
}

//! Play time, which the games' clocks run on. Play time stands still while no replica can store a move.
//!
//! While any clock runs, every replica stores a heartbeat several times a second. A replica that has just started, seen
//! the database fail or been frozen cannot know whether moves could be stored meanwhile. Its next heartbeat therefore
//! records an outage since the last heartbeat of *any* replica. If another replica kept serving, that outage is almost
//! zero.

use parking_lot::Mutex;

use crate::server::store;
use crate::server::store::{Heartbeat, Store, now_ms, sleep_ms};

/// A replica whose heartbeats are further apart than this was frozen, or was waiting for the database.
const LONGEST_PAUSE_MS: i64 = 1000;

/// All times that the timekeeper returns are [play time](Heartbeat), in milliseconds.
pub(crate) struct Timekeeper {
    store: Store,
    last: Mutex<Option<OwnBeat>>,
}

/// This replica's latest heartbeat.
#[derive(Clone, Copy)]
struct OwnBeat {
    /// Unix milliseconds.
    began: i64,
    /// The store's count of failures at that moment.
    failures: u64,
    stored: Heartbeat,
}

impl Timekeeper {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, last: Mutex::default() }
    }

    /// The time now, unless an outage may be under way.
    pub(crate) fn estimate(&self) -> Option<i64> {
        let beat = (*self.last.lock())?;
        let now = now_ms();
        let is_unbroken = now - beat.began <= LONGEST_PAUSE_MS && beat.failures == self.store.failures();
        is_unbroken.then_some(now - beat.stored.outage_ms)
    }

    /// The time now, after recording any outage.
    pub(crate) async fn now(&self) -> store::Result<i64> {
        if let Some(now) = self.estimate() {
            return Ok(now);
        }
        let beat = Box::pin(self.beat()).await?;
        Ok(self.estimate().unwrap_or(beat))
    }

    /// Stores a heartbeat, and returns its time. No outage that is recorded later can move play time back before it.
    pub(crate) async fn beat(&self) -> store::Result<i64> {
        let began = now_ms();
        let failures = self.store.failures();
        let stored = self.store.beat(began, self.estimate().is_none()).await?;
        let mut last = self.last.lock();
        if last.is_none_or(|last| last.stored.at <= stored.at) {
            *last = Some(OwnBeat { began, failures, stored });
        }
        Ok(stored.play_time())
    }

    /// Waits until `time`, and returns the time of a heartbeat after the wait. After an outage, the result may be
    /// earlier than `time`.
    pub(crate) async fn confirm(&self, time: i64) -> store::Result<i64> {
        let confirmed = self.last.lock().map(|beat| beat.stored.play_time());
        if let Some(confirmed) = confirmed.filter(|&confirmed| confirmed >= time) {
            return Ok(confirmed);
        }
        if let Some(now) = self.estimate().filter(|&now| now < time) {
            sleep_ms(time - now).await;
        }
        self.beat().await
    }
}

//! How often each client may do something.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use governor::clock::MonotonicClock;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::DashMapStateStore;
use governor::{Quota, RateLimiter};

use super::Client;

/// Allows each client a burst, and a steady rate after that.
pub(crate) struct RateLimit {
    pub(crate) per_second: NonZeroU32,
    burst: NonZeroU32,
    clients: Arc<RateLimiter<Client, DashMapStateStore<Client>, MonotonicClock, NoOpMiddleware<Instant>>>,
}

impl RateLimit {
    pub(crate) fn new(per_second: NonZeroU32, burst: NonZeroU32) -> Self {
        let quota = Quota::per_second(per_second).allow_burst(burst);
        let clients = Arc::new(RateLimiter::dashmap_with_clock(quota, MonotonicClock));
        let remembered = Arc::downgrade(&clients);
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_secs(10)).await;
                let Some(clients) = remembered.upgrade() else { return };
                clients.retain_recent();
                clients.shrink_to_fit();
            }
        });
        Self { per_second, burst, clients }
    }

    /// Spends `cost` of the client's allowance, if that much is left. Nothing costs more than a whole burst.
    pub(crate) fn admits(&self, client: Client, cost: u32) -> bool {
        NonZeroU32::new(cost).is_none_or(|cost| {
            self.clients.check_key_n(&client, cost.min(self.burst)).is_ok_and(|allowed| allowed.is_ok())
        })
    }
}

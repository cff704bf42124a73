//! The wall clock. A test can simulate it on its own thread, to play through hours in an instant.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Milliseconds since the Unix epoch.
pub(crate) fn now_ms() -> i64 {
    #[cfg(test)]
    if let Some(now) = simulated::NOW.get() {
        return now;
    }
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

pub(crate) async fn sleep_ms(ms: i64) {
    #[cfg(test)]
    if simulated::NOW.get().is_some() {
        return simulated::pass(ms);
    }
    tokio::time::sleep(Duration::from_millis(ms as u64)).await;
}

#[cfg(test)]
pub(crate) mod simulated {
    thread_local!(pub(super) static NOW: std::cell::Cell<Option<i64>> = const { std::cell::Cell::new(None) });

    /// From the first call on, time on this thread moves only by such calls.
    pub(crate) fn pass(ms: i64) {
        NOW.set(Some(super::now_ms() + ms));
    }
}

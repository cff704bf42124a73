//! Metrics of the games that this replica starts and finishes.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

use crate::server::session::Session;

type Labels = [(&'static str, String); 2];

#[derive(Default)]
pub(crate) struct GameCounters {
    started: Family<Labels, Counter>,
    finished: Family<Labels, Counter>,
}

impl GameCounters {
    pub(crate) fn register(metrics: &mut Registry) -> Self {
        let counters = Self::default();
        metrics.register("games_started", "Games created, imported or begun as rematches", counters.started.clone());
        metrics.register("games_finished", "Games that came to an end", counters.finished.clone());
        counters
    }

    pub(crate) fn count_new(&self, session: &Session) {
        self.started.get_or_create(&labels(session)).inc();
        self.count_change(session);
    }

    pub(crate) fn count_change(&self, session: &Session) {
        if session.game.turn().is_none() && !session.was_finished {
            self.finished.get_or_create(&labels(session)).inc();
        }
    }
}

fn labels(session: &Session) -> Labels {
    [("game", session.name().into()), ("app", session.app.clone().unwrap_or_default())]
}

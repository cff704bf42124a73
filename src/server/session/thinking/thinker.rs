//! Where each kind of work runs, so that short work never waits behind long.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

use crate::error::Error;
use crate::games::agents::SearchMemory;
use crate::server::pool::{Length, Pool, Purpose, Terms, Turn, Writers};
use crate::server::session::{Caller, Capacity, Result};
use crate::server::wire::MAX_NODES;

/// How long work that cannot be shortened waits for a thread.
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_OF_LONG_CHORES: Duration = Duration::from_secs(15);
/// Long enough to wait for two of the longest searches by nodes. One other client can queue no more ahead.
const PATIENCE_OF_COUNTED: Duration = Duration::from_secs(30);
/// Work up to this long shares the pool of the lower levels, whose moves take up to about twice as long.
const BRIEF: Duration = Duration::from_millis(15);

type Labels = [(&'static str, &'static str); 2];

pub(crate) struct Thinker {
    /// Searches bounded by time.
    timed: Pool<SearchMemory>,
    /// Searches bounded by their level's nodes, and other brief work that a move waits for.
    levels: Pool<SearchMemory>,
    /// Searches bounded by a request's nodes. Nothing cuts them short, so they have their own pool.
    counted: Pool<SearchMemory>,
    /// Work of up to about a second: a picture, a puzzle, an exact review, or reading a record.
    chores: Pool<()>,
    /// Work of several seconds: learning a large table, or reading a log. On a server this pool and
    /// `counted` have half the threads, which leaves cores for the timed searches.
    long_chores: Pool<()>,
    /// Writes downloads, on as many threads as `long_chores` has.
    pub writers: Writers,
    /// The most threads that one analysis may use.
    pub search_threads: usize,
    max_time: Duration,
    max_nodes: u64,
    think_time: Family<Labels, Histogram, fn() -> Histogram>,
}

impl Capacity {
    /// The most `nodes` that an analysis may ask for: about what a core searches in the longest time allowed.
    pub(crate) fn max_nodes(&self) -> u64 {
        MAX_NODES.min(self.max_time_ms * 500)
    }
}

impl Thinker {
    pub(crate) fn start(
        capacity: Capacity,
        memory: SearchMemory,
        depth: impl Fn(&'static str) -> Gauge,
        metrics: &mut Registry,
    ) -> io::Result<Self> {
        let Capacity { think_threads: threads, long_threads, think_queue: queue, search_threads, .. } = capacity;
        let memory = Arc::new(memory.shared_by(threads));
        let memory = move || memory.twin();
        let buckets: fn() -> Histogram = || Histogram::new(exponential_buckets(0.000_01, 4.0, 11));
        let think_time = Family::new_with_constructor(buckets);
        metrics.register_with_unit("think_duration", "Time an agent took to decide", Unit::Seconds, think_time.clone());
        Ok(Self {
            timed: Pool::start("search", threads, queue, depth("search"), memory.clone())?,
            counted: Pool::start("counted", long_threads, queue, depth("counted"), memory.clone())?,
            levels: Pool::start("levels", threads, queue, depth("levels"), memory)?,
            chores: Pool::start("chores", threads, queue, depth("chores"), || ())?,
            long_chores: Pool::start("long chores", long_threads, queue, depth("long_chores"), || ())?,
            writers: Writers::new(long_threads),
            search_threads,
            max_time: Duration::from_millis(capacity.max_time_ms),
            max_nodes: capacity.max_nodes(),
            think_time,
        })
    }

    /// Refuses a request's `time_ms` if it is more than the operator allows.
    pub(crate) fn check_time(&self, time_ms: Option<u64>) -> Result<()> {
        let most = self.max_time.as_millis() as u64;
        match time_ms {
            Some(asked) if asked > most => {
                Err(Error::invalid(format!("time_ms: {asked} is more than this server allows; ask for 1 to {most}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_nodes(&self, asked: u64) -> Result<()> {
        let most = self.max_nodes;
        if asked > most {
            return Err(Error::invalid(format!("nodes: {asked} is more than this server allows; ask for 1 to {most}")));
        }
        Ok(())
    }

    pub(crate) fn record_time(&self, labels: Labels, time: Duration) {
        self.think_time.get_or_create(&labels).observe(time.as_secs_f64());
    }

    /// With a `time`, `work` must obey its turn's deadline and stop flag. Without one, `work` must be brief.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        caller: &Caller,
        purpose: Purpose,
        time: Option<Duration>,
        work: impl FnOnce(&mut SearchMemory, &Turn<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let (pool, length) = match time {
            // A stored game may be from before the limit was lowered.
            Some(time) => (&self.timed, Length::UpTo(time.min(self.max_time))),
            None => (&self.levels, Length::Whole { expected: BRIEF, patience: PATIENCE }),
        };
        Ok(pool.run(Terms { client: caller.client, purpose, length }, work).await?)
    }

    /// Runs the search for a move that load may delay, but must not shorten. `work` must end by itself within `time`.
    pub(crate) async fn search_in_full<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Duration,
        work: impl FnOnce(&mut SearchMemory, &Turn<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let length = Length::Whole { expected: time, patience: PATIENCE };
        Ok(self.timed.run(Terms { client: caller.client, purpose: Purpose::Move, length }, work).await?)
    }

    /// Runs a search by nodes, which load must not shorten. Its stop flag is raised only when the caller has gone.
    pub(crate) async fn search_to_the_end<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce(&mut SearchMemory, &Turn<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        // With every job expected to be equally long, clients take turns however many nodes they ask for.
        let length = Length::Whole { expected: BRIEF, patience: PATIENCE_OF_COUNTED };
        Ok(self.counted.run(Terms { client: caller.client, purpose: Purpose::Advice, length }, work).await?)
    }

    /// Runs work of more than microseconds and up to about a second.
    pub(crate) async fn chore<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let length = Length::Whole { expected: BRIEF, patience: PATIENCE };
        let terms = Terms { client: caller.client, purpose: Purpose::Advice, length };
        Ok(self.chores.run(terms, |(), _| work()).await?)
    }

    /// Runs work that may take up to several seconds. Work with a shorter `expected` time goes first.
    pub(crate) async fn chore_of_length<T: Send + 'static>(
        &self,
        caller: &Caller,
        purpose: Purpose,
        expected: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        if expected <= BRIEF {
            return self.search(caller, purpose, None, |_, _| work()).await;
        }
        let length = Length::Whole { expected, patience: PATIENCE_OF_LONG_CHORES };
        Ok(self.long_chores.run(Terms { client: caller.client, purpose, length }, |(), _| work()).await?)
    }
}

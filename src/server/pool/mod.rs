//! A fixed set of threads behind a bounded queue, shared fairly among clients.

mod budget;
mod places;
mod queue;
mod rate;
mod terms;
#[cfg(test)]
mod tests;
mod threads;
mod writers;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{io, thread};

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::oneshot;

pub(crate) use self::budget::{Budget, Claim};
pub(crate) use self::places::{Place, Places};
use self::queue::Job;
pub(crate) use self::rate::RateLimit;
pub(crate) use self::terms::{Client, Length, Purpose, Terms, Turn};
use self::threads::{Shared, Work};
pub(crate) use self::writers::{Download, Writers};

/// Searches recurse deeply. Stack pages cost no memory until they are used.
const STACK_BYTES: usize = 16 << 20;

/// Each thread owns an `S`, which it lends to one job after another.
pub(crate) struct Pool<S> {
    shared: Arc<Shared<S>>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The queue is full, or the job did not get a thread in time.
    Busy,
    Panicked,
}

impl<S: 'static> Pool<S> {
    /// `capacity` jobs may wait, and `depth` counts them. `fresh` makes a thread's state, at the start and after a
    /// panic.
    pub(crate) fn start(
        name: &str,
        threads: usize,
        capacity: usize,
        depth: Gauge,
        fresh: impl Fn() -> S + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let pool = Self { shared: Arc::new(Shared::new(threads, capacity, depth)) };
        for _ in 0..threads {
            let shared = Arc::clone(&pool.shared);
            let fresh = fresh.clone();
            thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(move || shared.work(fresh))?;
        }
        let shared = Arc::clone(&pool.shared);
        thread::Builder::new().name(format!("{name} queue")).spawn(move || shared.supervise())?;
        Ok(pool)
    }

    /// Dropping the future takes the job out of the queue, or raises its stop flag.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        terms: Terms,
        work: impl FnOnce(&mut S, &Turn<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, answer) = oneshot::channel();
        let started = Arc::new(AtomicBool::new(false));
        let starting = Arc::clone(&started);
        let work: Work<S> = Box::new(move |state, turn| {
            starting.store(true, Relaxed);
            let answer = work(state, turn);
            Box::new(move || drop(sender.send(answer)))
        });
        let ticket = QueuedJob { shared: &self.shared, job: Job::new(terms, Instant::now()) };
        self.shared.add(ticket.job.clone(), work);
        // Work that was refused, or that panicked, has dropped its sender.
        answer.await.map_err(|_| if started.load(Relaxed) { Failure::Panicked } else { Failure::Busy })
    }
}

impl<S> Drop for Pool<S> {
    fn drop(&mut self) {
        self.shared.close();
    }
}

/// Cancels the job when the caller's future is dropped.
struct QueuedJob<'a, S> {
    shared: &'a Shared<S>,
    job: Job,
}

impl<S> Drop for QueuedJob<'_, S> {
    fn drop(&mut self) {
        self.job.stop.store(true, Relaxed);
        self.shared.withdraw(&self.job);
    }
}

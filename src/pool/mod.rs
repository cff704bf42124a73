//! A fixed set of threads behind a bounded queue. It knows no game.

#[cfg(test)]
mod tests;
mod worker;

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::oneshot;
use tokio::time::timeout_at;

/// How long past its deadline timed work may still wait for a thread.
const GRACE: Duration = Duration::from_millis(250);
/// Keeps requests for a millisecond from cutting every other search down to that.
const LEAST_BEFORE_HURRYING: Duration = Duration::from_millis(50);
/// Searches recurse; the pages are touched only as they are needed.
const STACK_BYTES: usize = 16 << 20;

/// Each thread owns an `S`, which it lends to one job after another.
pub(crate) struct Pool<S> {
    shared: Arc<Shared<S>>,
}

/// How a job bears with a busy pool.
#[derive(Clone, Copy)]
pub(crate) enum Terms {
    /// It must end this long from now, the wait included. It shares the time with the jobs behind it,
    /// and is stopped early for one that has waited half its own time, if it has run for as long.
    Within(Duration),
    /// It waits this long to start, and then runs to its end.
    StartWithin(Duration),
    Whenever,
}

/// What a job is told as it starts.
pub(crate) struct Turn<'a> {
    /// Raised when its answer is wanted at once, or no longer.
    pub stop: &'a AtomicBool,
    /// When work under [`Terms::Within`] must end.
    pub deadline: Option<Instant>,
    /// How many of the other threads have nothing to do.
    pub idle: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The queue is full, or the job did not get a thread in time.
    Busy,
    Panicked,
}

struct Shared<S> {
    queue: Mutex<Queue<S>>,
    work_arrived: Condvar,
    threads: usize,
    capacity: usize,
    depth: Gauge,
}

struct Queue<S> {
    waiting: VecDeque<Job<S>>,
    /// Oldest first.
    running: Vec<(Instant, Arc<AtomicBool>)>,
    closed: bool,
}

/// It returns the delivery of its answer, so that its thread counts as free before the caller can ask again.
type Work<S> = Box<dyn FnOnce(&mut S, Turn<'_>) -> Box<dyn FnOnce()> + Send>;

struct Job<S> {
    /// Also the job's identity.
    stop: Arc<AtomicBool>,
    asked: Instant,
    terms: Terms,
    work: Work<S>,
}

impl<S: 'static> Pool<S> {
    /// `capacity` jobs may wait, and `depth` counts them. `fresh` makes a thread's state, again after a panic.
    pub(crate) fn start(
        name: &str,
        threads: usize,
        capacity: usize,
        depth: Gauge,
        fresh: impl Fn() -> S + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let queue = Mutex::new(Queue { waiting: VecDeque::new(), running: Vec::new(), closed: false });
        let pool = Self { shared: Arc::new(Shared { queue, work_arrived: Condvar::new(), threads, capacity, depth }) };
        for _ in 0..threads {
            let (shared, fresh) = (Arc::clone(&pool.shared), fresh.clone());
            std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(move || shared.serve(fresh))?;
        }
        Ok(pool)
    }

    /// Dropping the future takes the job out of the queue, or raises its stop flag.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        terms: Terms,
        work: impl FnOnce(&mut S, Turn<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, mut answer) = oneshot::channel();
        let asked = Instant::now();
        let work: Work<S> = Box::new(move |state, turn| {
            let answer = work(state, turn);
            Box::new(move || drop(sender.send(answer)))
        });
        let ticket = self.shared.enqueue(Job { stop: Arc::default(), asked, terms, work })?;
        let mut wait_until = async |time: Instant| timeout_at(time.into(), &mut answer).await.ok();
        let patience = match terms {
            Terms::Within(budget) => {
                let polite_wait = (budget / 2).max(LEAST_BEFORE_HURRYING);
                if let Some(done) = wait_until(asked + polite_wait).await {
                    return done.map_err(|_| Failure::Panicked);
                }
                ticket.hurry_the_oldest(polite_wait);
                Some(budget + GRACE)
            }
            Terms::StartWithin(patience) => Some(patience),
            Terms::Whenever => None,
        };
        if let Some(patience) = patience {
            match wait_until(asked + patience).await {
                Some(done) => return done.map_err(|_| Failure::Panicked),
                None if ticket.held_up(&self.shared.queue()) => return Err(Failure::Busy),
                None => {}
            }
        }
        answer.await.map_err(|_| Failure::Panicked)
    }
}

impl<S> Drop for Pool<S> {
    fn drop(&mut self) {
        self.shared.queue().closed = true;
        self.shared.work_arrived.notify_all();
    }
}

impl<S> Shared<S> {
    fn queue(&self) -> MutexGuard<'_, Queue<S>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enqueue(&self, job: Job<S>) -> Result<Ticket<'_, S>, Failure> {
        let mut queue = self.queue();
        if queue.waiting.len() + queue.running.len() >= self.capacity + self.threads {
            return Err(Failure::Busy);
        }
        let stop = Arc::clone(&job.stop);
        queue.waiting.push_back(job);
        self.depth.inc();
        drop(queue);
        self.work_arrived.notify_one();
        Ok(Ticket { shared: self, stop })
    }
}

/// A caller's hold on its job.
struct Ticket<'a, S> {
    shared: &'a Shared<S>,
    stop: Arc<AtomicBool>,
}

impl<S> Ticket<'_, S> {
    fn place(&self, queue: &Queue<S>) -> Option<usize> {
        queue.waiting.iter().position(|job| Arc::ptr_eq(&job.stop, &self.stop))
    }

    /// Whether the job waits for other jobs, and not just for an idle thread to wake.
    fn held_up(&self, queue: &Queue<S>) -> bool {
        self.place(queue).is_some_and(|place| place + queue.running.len() >= self.shared.threads)
    }

    /// Keeps long jobs from shutting short ones out.
    fn hurry_the_oldest(&self, waited: Duration) {
        let queue = self.shared.queue();
        let oldest = queue.running.iter().find(|(_, stop)| !stop.load(Ordering::Relaxed));
        if let Some((began, stop)) = oldest
            && began.elapsed() >= waited
            && self.held_up(&queue)
        {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

impl<S> Drop for Ticket<'_, S> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        let mut queue = self.shared.queue();
        if self.place(&queue).and_then(|place| queue.waiting.remove(place)).is_some() {
            self.shared.depth.dec();
        }
    }
}

//! The threads of a pool: workers that run jobs, and a supervisor that enforces their deadlines.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use prometheus_client::metrics::gauge::Gauge;

use super::queue::{Job, Queue, Waiting};
use super::terms::{Length, Turn};

/// How often the supervisor looks at a queue that is backed up.
const TICK: Duration = Duration::from_millis(3);

/// A job's work returns a closure that delivers its answer. The worker calls that after marking its thread as free, so
/// the thread is available by the time the caller asks again.
pub(super) type Work<S> = Box<dyn FnOnce(&mut S, &Turn<'_>) -> Box<dyn FnOnce()> + Send>;

pub(super) struct Shared<S> {
    queue: Mutex<Queue<Work<S>>>,
    work_arrived: Condvar,
    backed_up: Condvar,
    closed: AtomicBool,
    depth: Gauge,
}

impl<S> Shared<S> {
    pub fn new(threads: usize, capacity: usize, depth: Gauge) -> Self {
        Self {
            queue: Mutex::new(Queue::new(threads, capacity)),
            work_arrived: Condvar::new(),
            backed_up: Condvar::new(),
            closed: AtomicBool::new(false),
            depth,
        }
    }

    pub fn add(&self, job: Job, work: Work<S>) {
        let mut queue = self.queue.lock();
        queue.add(job, work);
        self.count(&queue);
        self.work_arrived.notify_one();
        if queue.is_backed_up() {
            self.backed_up.notify_one();
        }
    }

    pub fn withdraw(&self, job: &Job) {
        let mut queue = self.queue.lock();
        queue.withdraw(job);
        self.count(&queue);
    }

    pub fn close(&self) {
        let _queue = self.queue.lock();
        self.closed.store(true, Relaxed);
        self.work_arrived.notify_all();
        self.backed_up.notify_all();
    }

    pub fn work(&self, fresh: impl Fn() -> S) {
        let mut state = fresh();
        while let Some(mut queue) = self.wait(&self.work_arrived, |queue| queue.waiting() > 0) {
            let began = Instant::now();
            let Some(Waiting { job, work }) = queue.start(began) else { continue };
            let length = job.terms.length;
            let deadline = matches!(length, Length::UpTo(_)).then(|| began + job.time_left(began));
            let turn = Turn { stop: &job.stop, deadline, idle: queue.idle_threads(), began, length };
            self.count(&queue);
            drop(queue);

            let done = catch_unwind(AssertUnwindSafe(|| work(&mut state, &turn)));
            self.queue.lock().finish(&job);
            match done {
                Ok(deliver) => deliver(),
                Err(_) => state = fresh(),
            }
        }
    }

    pub fn supervise(&self) {
        while let Some(mut queue) = self.wait(&self.backed_up, Queue::is_backed_up) {
            let now = Instant::now();
            queue.expire(now);
            queue.make_room(now);
            self.count(&queue);
            drop(queue);
            thread::sleep(TICK);
        }
    }

    /// The queue once it is `ready`, or `None` once the pool is gone.
    fn wait(&self, signal: &Condvar, ready: fn(&Queue<Work<S>>) -> bool) -> Option<MutexGuard<'_, Queue<Work<S>>>> {
        let mut queue = self.queue.lock();
        signal.wait_while(&mut queue, |queue| !ready(queue) && !self.closed.load(Relaxed));
        Some(queue).filter(|_| !self.closed.load(Relaxed))
    }

    fn count(&self, queue: &Queue<Work<S>>) {
        self.depth.set(queue.waiting() as i64);
    }
}

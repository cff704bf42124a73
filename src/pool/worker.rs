//! What each of a pool's threads does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use super::{Job, Shared, Terms, Turn};

/// The time that a late job still gets, so that its answer is worth having.
const LEAST_TIME: Duration = Duration::from_millis(10);

impl<S> Shared<S> {
    pub(super) fn serve(&self, fresh: impl Fn() -> S) {
        let mut state = fresh();
        while let Some((Job { stop, work, .. }, deadline, idle)) = self.next() {
            let done = catch_unwind(AssertUnwindSafe(|| work(&mut state, Turn { stop: &stop, deadline, idle })));
            self.queue().running.retain(|(_, running)| !Arc::ptr_eq(running, &stop));
            match done {
                Ok(deliver) => deliver(),
                Err(_) => state = fresh(),
            }
        }
    }

    /// The next job, its deadline and the number of idle threads; `None` once the pool is gone.
    fn next(&self) -> Option<(Job<S>, Option<Instant>, usize)> {
        let woken = self.work_arrived.wait_while(self.queue(), |queue| queue.waiting.is_empty() && !queue.closed);
        let mut queue = woken.unwrap_or_else(PoisonError::into_inner);
        let job = queue.waiting.pop_front()?;
        self.depth.dec();
        let now = Instant::now();
        queue.running.push((now, Arc::clone(&job.stop)));
        let jobs = queue.running.len() + queue.waiting.len();
        let deadline = match job.terms {
            Terms::Within(budget) => Some(now + share(budget, now - job.asked, jobs.div_ceil(self.threads))),
            Terms::StartWithin(_) | Terms::Whenever => None,
        };
        Some((job, deadline, self.threads.saturating_sub(jobs)))
    }
}

/// What is left of `budget`, split among the jobs that each thread has to get through.
pub(super) fn share(budget: Duration, waited: Duration, jobs_per_thread: usize) -> Duration {
    (budget.saturating_sub(waited) / jobs_per_thread as u32).max(budget.min(LEAST_TIME))
}

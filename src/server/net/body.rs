//! A request body that times out if the client stalls or sends too slowly, and records how it ended.

use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use hyper::body::{Frame, SizeHint};
use tokio::time::{Instant, Sleep};

use super::link::{Link, Upload};

const SLOWEST_BYTES_A_SECOND: u32 = 16 * 1024;

/// Waiting for the client uses up `time_left`, and each byte received earns some back. The handler's own time is not
/// counted.
pub(super) struct TimedBody {
    body: Body,
    timeout: Duration,
    time_left: Duration,
    /// When the time runs out. Set only while waiting for the client.
    deadline: Option<Instant>,
    timer: Option<Pin<Box<Sleep>>>,
    link: Link,
}

impl TimedBody {
    pub(super) fn new(body: Body, timeout: Duration, link: Link) -> Self {
        link.state().upload = Upload::Arriving;
        Self { body, timeout, time_left: timeout, deadline: None, timer: None, link }
    }

    /// Records how the body ended, unless that is known already.
    fn settle(&self, end: Upload) {
        let upload = &mut self.link.state().upload;
        if *upload == Upload::Arriving {
            *upload = end;
        }
    }

    fn give_up(&self, why: Upload) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        self.settle(why);
        Poll::Ready(Some(Err(axum::Error::new("the server gave up on the body"))))
    }
}

impl Drop for TimedBody {
    /// Discards what has already arrived. That is usually all of a short body, so the connection can be reused.
    fn drop(&mut self) {
        let mut context = Context::from_waker(Waker::noop());
        while !self.body.is_end_stream() && self.link.state().upload == Upload::Arriving {
            match Pin::new(&mut self.body).poll_frame(&mut context) {
                Poll::Ready(Some(Ok(_))) => {}
                Poll::Ready(None) => break,
                Poll::Ready(Some(Err(_))) | Poll::Pending => self.settle(Upload::Abandoned),
            }
        }
        self.settle(Upload::Whole);
    }
}

impl HttpBody for TimedBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let this = self.get_mut();
        if this.link.state().bytes.revoked().is_cancelled() {
            return this.give_up(Upload::Evicted);
        }
        if let Poll::Ready(frame) = Pin::new(&mut this.body).poll_frame(context) {
            if let Some(deadline) = this.deadline.take() {
                this.time_left = deadline.saturating_duration_since(Instant::now());
            }
            match frame {
                None => this.settle(Upload::Whole),
                Some(Err(_)) => this.settle(Upload::Abandoned),
                Some(Ok(_)) => {}
            }
            let bytes = frame.as_ref().and_then(|frame| frame.as_ref().ok()?.data_ref()).map_or(0, Bytes::len);
            let earned = Duration::from_secs(bytes as u64) / SLOWEST_BYTES_A_SECOND;
            this.time_left = this.timeout.min(this.time_left + earned);
            return Poll::Ready(frame);
        }
        let deadline = *this.deadline.get_or_insert_with(|| Instant::now() + this.time_left);
        let timer = this.timer.get_or_insert_with(|| Box::pin(tokio::time::sleep_until(deadline)));
        if timer.deadline() != deadline {
            timer.as_mut().reset(deadline);
        }
        ready!(timer.as_mut().poll(context));
        this.give_up(Upload::TimedOut)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

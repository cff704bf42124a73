//! The state of one connection: its phase, its deadline, and its claims on the server's budgets.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use hyper::body::{Frame, SizeHint};
use parking_lot::{Mutex, MutexGuard};
use tokio::time::Instant;

use super::connections::Ticket;
use crate::server::api::{body, respond};
use crate::server::pool::Claim;

/// The initial size of hyper's read buffer. `--max-connections` already bounds these, so the byte budget leaves them
/// out.
const FREE_BYTES: usize = 8 << 10;
/// An estimate of the memory that a request holds while it waits for its client, such as its handler and buffers.
const WAITING_BYTES: usize = 32 << 10;

/// A connection's shared state. The socket, the request's body and the connection's task all update it.
#[derive(Clone)]
pub(in crate::server) struct Link(Arc<Mutex<State>>);

pub(super) struct State {
    pub(super) ticket: Ticket,
    pub(super) bytes: Claim,
    pub(super) phase: Phase,
    pub(super) upload: Upload,
    /// When the wait that [`State::deadline`] limits began.
    since: Instant,
    /// The bytes received of the current request, until its answer begins.
    received: usize,
    /// The most that hyper's read buffer has held. The buffer need not shrink again.
    read_buffer: usize,
    /// The most that hyper has had ready to send since it last sent everything.
    pub(super) unsent: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Waiting for a request's headers: the connection is new, or some of them have arrived.
    Headers,
    /// A request has come, and its answer has not begun.
    Handling,
    Answering,
    /// The answer is an event stream.
    Streaming,
    Idle,
}

/// How far a request's body has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Upload {
    Arriving,
    Whole,
    TimedOut,
    /// The body's claim on the byte budget was revoked in favour of other requests.
    Evicted,
    /// The body broke off, or the handler dropped it before its end.
    Abandoned,
}

#[derive(Clone, Copy)]
pub(super) struct Timeouts {
    pub(super) header: Duration,
    pub(super) idle: Duration,
    pub(super) write: Duration,
}

impl Link {
    pub(super) fn new(ticket: Ticket, bytes: Claim) -> Self {
        let (phase, upload, since) = (Phase::Headers, Upload::Whole, Instant::now());
        let state = State { ticket, bytes, phase, upload, since, received: 0, read_buffer: 0, unsent: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    /// Counts what a compressed body has grown to, until the request is answered.
    pub(in crate::server) fn count_unpacked(&self, bytes: usize) {
        self.state().received += bytes;
    }

    /// Notes that the answer begins. The returned body notes its end.
    pub(super) fn answer(self, response: Response) -> Response<AnswerBody> {
        let is_stream = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == respond::EVENTS);
        let mut state = self.state();
        state.phase = if is_stream { Phase::Streaming } else { Phase::Answering };
        state.received = 0;
        drop(state);
        response.map(|body| AnswerBody { body, link: self })
    }
}

impl State {
    /// Notes that hyper offered `room` for input, and got `bytes`.
    pub(super) fn note_read(&mut self, room: usize, bytes: usize) {
        if self.phase == Phase::Idle && bytes > 0 {
            (self.phase, self.since) = (Phase::Headers, Instant::now());
        }
        let kept = if self.phase == Phase::Headers { self.received } else { 0 };
        self.read_buffer = self.read_buffer.max(kept + room);
        self.received = self.received.saturating_add(bytes);
    }

    /// Notes that hyper offered `bytes` of output, and whether the socket took any.
    pub(super) fn note_write(&mut self, bytes: usize, took_some: bool) {
        if took_some || self.unsent == 0 {
            self.since = Instant::now();
        }
        self.unsent = self.unsent.max(bytes);
    }

    /// Updates the claim on the byte budget. An ordinary request claims nothing, and so never takes the budget's lock.
    pub(super) fn claim_bytes(&mut self) {
        let is_unfinished = self.upload == Upload::Arriving || self.phase == Phase::Headers && self.received > 0;
        let waiting = if is_unfinished || self.unsent > 0 { WAITING_BYTES } else { 0 };
        // A body larger than the record limit is written to a file, so no more than that limit counts as memory.
        let request = self.received.min(body::RECORD.bytes as usize).saturating_sub(FREE_BYTES);
        self.bytes.resize(waiting + request + self.read_buffer.saturating_sub(FREE_BYTES) + self.unsent);
    }

    /// When to give up on the client, if the connection is waiting for it. `TimedBody` times a request's body.
    pub(super) fn deadline(&self, timeouts: Timeouts) -> Option<Instant> {
        let patience = match self.phase {
            _ if self.unsent > 0 => timeouts.write,
            Phase::Headers => timeouts.header,
            Phase::Idle => timeouts.idle,
            Phase::Handling | Phase::Answering | Phase::Streaming => return None,
        };
        Some(self.since + patience)
    }
}

pub(super) struct AnswerBody {
    body: Body,
    link: Link,
}

impl Drop for AnswerBody {
    fn drop(&mut self) {
        let mut state = self.link.state();
        (state.phase, state.since) = (Phase::Idle, Instant::now());
    }
}

impl HttpBody for AnswerBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

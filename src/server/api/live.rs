//! An answer that is sent as server-sent events while it improves.

use std::pin::Pin;

use axum::http::header::ACCEPT;
use axum::http::{HeaderMap, HeaderValue};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::sync::mpsc::UnboundedReceiver;

use super::problem::Problem;
use super::respond;
use super::respond::Answer;
use crate::error::Error;
use crate::json;
use crate::server::session::KEEP_ALIVE;

/// Whether `Accept` asks for an event stream. If it also names JSON, the first of the two wins.
pub(super) fn is_asked_for(request: &HeaderMap) -> bool {
    let lines = request.get_all(ACCEPT).iter().flat_map(HeaderValue::to_str);
    let ranges = lines.flat_map(|line| line.split([',', ';']));
    let mut types = ranges.map(|range| range.trim().to_ascii_lowercase());
    types.find(|kind| kind == respond::EVENTS || kind == "application/json").is_some_and(|kind| kind == respond::EVENTS)
}

/// A failure before the first event is an ordinary error response. Dropping the stream drops `last`, which ends its
/// work.
pub(super) async fn answer<T: Serialize + Send + 'static>(
    so_far: UnboundedReceiver<T>,
    last: impl Future<Output = Result<T, Error>> + Send + 'static,
) -> Answer {
    let mut work = Work { so_far, last: Some(Box::pin(last)) };
    let first = work.next_event().await.transpose()?;
    let rest = stream::unfold(work, async |mut work| {
        let event = work.next_event().await?.unwrap_or_else(|error| event("event: problem\n", &Problem::from(error)));
        Some((event, work))
    });
    Ok(respond::events(stream::iter(first).chain(rest)))
}

struct Work<T, F> {
    so_far: UnboundedReceiver<T>,
    /// The future of the final answer, or `None` once that is sent.
    last: Option<Pin<Box<F>>>,
}

impl<T: Serialize, F: Future<Output = Result<T, Error>>> Work<T, F> {
    async fn next_event(&mut self) -> Option<Result<Bytes, Error>> {
        let last = self.last.as_mut()?;
        Some(tokio::select! {
            biased;
            Some(answer) = self.so_far.recv() => Ok(event("", &answer)),
            answer = last => {
                self.last = None;
                answer.map(|answer| event("event: done\n", &answer))
            }
            () = tokio::time::sleep(KEEP_ALIVE) => Ok(": keep-alive\n\n".into()),
        })
    }
}

fn event(name_line: &str, data: &impl Serialize) -> Bytes {
    [name_line.as_bytes(), b"data: ", &json::write(data), b"\n\n"].concat().into()
}

//! A connection's socket. The socket reports its traffic to the [`Link`], and does a lingering close.
//!
//! A client that half-closes the connection after its request is still answered. Such a client looks the same as one
//! that has gone, until the server sends something: only one that has gone replies with a reset. So the first byte of
//! the answer, always the `H` of `HTTP`, is sent early.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Interval, MissedTickBehavior, timeout};

use super::link::{Link, Phase};

const LINGER: Duration = Duration::from_secs(5);
const LINGER_IN_SILENCE: Duration = Duration::from_millis(500);
const LOOK_FOR_RESET_EVERY: Duration = Duration::from_millis(20);

pub(super) struct Socket {
    stream: TcpStream,
    link: Link,
    first_byte_sent: bool,
    reset_timer: Option<Interval>,
}

impl Socket {
    pub(super) fn new(stream: TcpStream, link: Link) -> Self {
        // Otherwise, small answers and events can wait on the client's delayed acknowledgement.
        let _ = stream.set_nodelay(true);
        Self { stream, link, first_byte_sent: false, reset_timer: None }
    }

    /// Reads and discards input for a moment before closing. Closing with input unread resets the connection, and a
    /// client that is still sending a refused body would never see why it was refused.
    pub(super) async fn linger(self) {
        let drain = async {
            while let Ok(Ok(())) = timeout(LINGER_IN_SILENCE, self.stream.readable()).await {
                // The buffer lives for one read, since thousands of connections may linger at once.
                match self.stream.try_read(&mut [0; 32 << 10]).map_err(|error| error.kind()) {
                    Ok(1..) | Err(ErrorKind::WouldBlock) => tokio::task::consume_budget().await,
                    _ => break,
                }
            }
        };
        let _ = timeout(LINGER, drain).await;
    }

    /// Hides the end of input from hyper while an answer is still to be sent. Event streams are the exception: they may
    /// be silent for long, so the end of input is the only prompt sign that the reader has left.
    fn poll_end_of_input(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let state = self.link.state();
        if !matches!(state.phase, Phase::Handling | Phase::Answering) && state.unsent == 0 {
            return Poll::Ready(Ok(()));
        }
        if state.phase == Phase::Handling && state.unsent == 0 && !self.first_byte_sent {
            self.first_byte_sent = ready!(Pin::new(&mut self.stream).poll_write(context, b"H"))? == 1;
        }
        let timer = self.reset_timer.get_or_insert_with(|| {
            let mut timer = tokio::time::interval(LOOK_FOR_RESET_EVERY);
            timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
            timer
        });
        loop {
            self.stream.take_error()?.map_or(Ok(()), Err)?;
            ready!(timer.poll_tick(context));
        }
    }
}

impl Drop for Socket {
    /// Discards any unsent answer with a reset. After an ordinary close, the kernel would keep it in memory.
    fn drop(&mut self) {
        if self.link.state().unsent > 0 {
            let _ = self.stream.set_zero_linger();
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        let bytes = room - buffer.remaining();
        self.link.state().note_read(room, bytes);
        ready!(read)?;
        if bytes > 0 { Poll::Ready(Ok(())) } else { self.poll_end_of_input(context) }
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = if std::mem::take(&mut self.first_byte_sent) {
            Poll::Ready(Ok(1))
        } else {
            Pin::new(&mut self.stream).poll_write_vectored(context, slices)
        };
        self.link.state().note_write(slices.iter().map(|slice| slice.len()).sum(), written.is_ready());
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    /// hyper flushes only once its own buffer is empty.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.link.state().unsent = 0;
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

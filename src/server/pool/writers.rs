//! Files that are computed as they are sent.
//!
//! A writer mostly waits for its reader, so it must not hold a thread of a [`super::Pool`]. Each writer has its own
//! thread, and the writers take turns to compute one chunk at a time.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, BoxStream, StreamExt};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

const CHUNK_BYTES: usize = 64 * 1024;
/// How long a reader may stall before its download is broken off.
const STALL: Duration = Duration::from_secs(30);

/// An error breaks the connection, so that a file cut short is never taken for a whole one.
pub(crate) type Download = BoxStream<'static, io::Result<Bytes>>;

pub(crate) struct Writers {
    turns: Arc<Semaphore>,
}

impl Writers {
    pub(crate) fn new(computing_at_once: usize) -> Self {
        Self { turns: Arc::new(Semaphore::new(computing_at_once)) }
    }

    /// The caller must limit how many downloads are open. Cancelling `closing` breaks the download off.
    pub(crate) fn stream(
        &self,
        closing: CancellationToken,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> Download {
        let (chunks, mut received) = mpsc::channel(2);
        let mut pipe = Pipe { chunks, turns: Arc::clone(&self.turns), turn: None, runtime: Handle::current(), closing };
        let writer = tokio::task::spawn_blocking(move || {
            pipe.await_turn()?;
            let mut out = BufWriter::with_capacity(CHUNK_BYTES, pipe);
            let written = write(&mut out).and_then(|()| out.flush());
            // Dropping the `BufWriter` would flush it, and wait for the stalled reader again.
            drop(out.into_parts());
            written
        });
        let failure =
            stream::once(writer).filter_map(async |ended| ended.unwrap_or_else(|panic| Err(panic.into())).err());
        stream::poll_fn(move |context| received.poll_recv(context)).map(Ok).chain(failure.map(Err)).boxed()
    }
}

struct Pipe {
    chunks: mpsc::Sender<Bytes>,
    turns: Arc<Semaphore>,
    turn: Option<OwnedSemaphorePermit>,
    runtime: Handle,
    closing: CancellationToken,
}

impl Pipe {
    fn await_turn(&mut self) -> io::Result<()> {
        self.turn = Some(self.block_on(Arc::clone(&self.turns).acquire_owned())?);
        Ok(())
    }

    fn block_on<T, E>(&self, step: impl Future<Output = Result<T, E>>) -> io::Result<T> {
        let done = self.runtime.block_on(self.closing.run_until_cancelled(step));
        done.and_then(Result::ok).ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.turn = None;
        self.block_on(self.chunks.send_timeout(Bytes::copy_from_slice(bytes), STALL))?;
        self.await_turn()?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

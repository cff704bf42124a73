//! Accepting connections, and ending them at shutdown.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::Duration;

use axum::Router;
use futures_util::future::{TryFutureExt, select};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use prometheus_client::metrics::gauge::Gauge;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::Service;

use super::NetOptions;
use super::connections::{Connections, SPARE_CONNECTIONS};
use super::link::{Link, Phase, Timeouts};
use super::socket::Socket;

/// The most that a connection buffers each way, and so the most that a request's headers may take.
const BUFFER_BYTES: usize = 64 * 1024;
/// By default Linux buffers up to 4 MiB of each unread answer, which no budget of the server's would count.
const SEND_BUFFER_BYTES: u32 = 128 * 1024;
/// File descriptors reserved for connections that were evicted, and are about to close.
const CLOSING_CONNECTIONS: u32 = 32;
/// File descriptors reserved for the database, uploads and logs.
const OTHER_FILES: u32 = 128;

pub(crate) fn bind(address: SocketAddr) -> Result<TcpListener, String> {
    let listen = || -> io::Result<TcpListener> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    listen().map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => "the port is already in use; stop what uses it, or choose".to_owned(),
            ErrorKind::PermissionDenied => "this user may not use that port; choose".to_owned(),
            ErrorKind::AddrNotAvailable => "this machine has no such address; choose".to_owned(),
            _ => format!("{error}; choose"),
        };
        format!("cannot listen on {address}: {cause} another with --listen")
    })
}

/// Raises the limit on open files, and returns how many of the `wanted` connections fit within it.
pub(super) fn fit_to_open_files(wanted: u32) -> u32 {
    let reserved = u64::from(SPARE_CONNECTIONS + CLOSING_CONNECTIONS + OTHER_FILES);
    let Ok(files) = rlimit::increase_nofile_limit(u64::from(wanted) + reserved) else { return wanted };
    let fit = files.saturating_sub(reserved).clamp(1, wanted.into()) as u32;
    if fit < wanted {
        tracing::warn!("the limit on open files allows {fit} connections, not {wanted}; raise it with `ulimit -n`");
    }
    fit
}

pub(super) struct Acceptor {
    router: Router,
    timeouts: Timeouts,
    connections: Arc<Connections>,
    files: Arc<Semaphore>,
    tasks: TaskTracker,
    stopping: CancellationToken,
}

impl Acceptor {
    pub(super) fn new(router: Router, options: &NetOptions, open: Gauge) -> Self {
        let [header, idle, write] =
            [options.header_timeout, options.idle_timeout, options.write_timeout].map(Duration::from_secs);
        let files = options.max_connections + SPARE_CONNECTIONS + CLOSING_CONNECTIONS;
        Self {
            router,
            timeouts: Timeouts { header, idle, write },
            connections: Connections::new(options, open),
            files: Arc::new(Semaphore::new(files as usize)),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }
    }

    /// Never returns. Dropping the future closes the listener, and open connections go on.
    pub(super) async fn accept(&self, listener: TcpListener) {
        while let Ok(file) = Arc::clone(&self.files).acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    if let Some(link) = self.connections.admit(peer) {
                        self.serve(stream, link, file);
                    }
                }
                Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
                Err(error) => {
                    tracing::error!(%error, "cannot accept connections");
                    tokio::time::sleep(Duration::from_millis(500)).await;
                }
            }
        }
    }

    /// Closes idle connections, and waits for the others to finish their request.
    pub(super) async fn drain(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn serve(&self, stream: TcpStream, link: Link, file: OwnedSemaphorePermit) {
        let mut http = http1::Builder::new();
        http.max_buf_size(BUFFER_BYTES).header_read_timeout(None);
        let mut timeouts = self.timeouts;
        let lost_bytes = link.state().bytes.revoked().clone();
        let lost_place = link.state().ticket.place.revoked().clone();
        if link.state().ticket.spare.is_some() {
            // A connection over a cap gets one request, and must send it promptly.
            http.keep_alive(false);
            timeouts.header = Duration::from_secs(1);
        }
        let (router, asking) = (self.router.clone(), link.clone());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            let link = asking.clone();
            link.state().phase = Phase::Handling;
            request.extensions_mut().insert(link.clone());
            router.clone().call(request).map_ok(|response| link.answer(response))
        });
        let mut connection = Box::new(http.serve_connection(TokioIo::new(Socket::new(stream, link.clone())), service));
        // Each connection gets a child token, because polling one shared token would contend for its lock.
        let stopping = self.stopping.child_token();
        self.tasks.spawn(async move {
            let _file = file;
            let mut lost_place = pin!(lost_place.cancelled());
            let mut lost_bytes = pin!(lost_bytes.cancelled());
            let mut stopping = pin!(stopping.cancelled());
            let mut timer = pin!(tokio::time::sleep(timeouts.header));
            let ended_well = poll_fn(|context| {
                if lost_place.as_mut().poll(context).is_ready() {
                    return Poll::Ready(false);
                }
                // A connection whose memory claim was revoked is polled once more, so that an upload gets its 503.
                let is_last_turn = lost_bytes.as_mut().poll(context).is_ready();
                let is_stopping = stopping.as_mut().poll(context).is_ready();
                if is_stopping {
                    Pin::new(&mut *connection).graceful_shutdown();
                }
                if let Poll::Ready(ended) = Pin::new(&mut *connection).poll(context) {
                    return Poll::Ready(ended.is_ok() || ended.is_err_and(|error| error.is_parse()));
                }
                let mut state = link.state();
                // When stopping, hyper would wait for the rest of a first request's headers.
                if is_last_turn || is_stopping && state.phase == Phase::Headers && state.unsent == 0 {
                    return Poll::Ready(false);
                }
                state.claim_bytes();
                let Some(deadline) = state.deadline(timeouts) else { return Poll::Pending };
                if timer.deadline() != deadline {
                    timer.as_mut().reset(deadline);
                }
                ready!(timer.as_mut().poll(context));
                Poll::Ready(false)
            });
            if ended_well.await {
                let socket = connection.into_parts().io.into_inner();
                link.state().bytes.resize(0);
                select(Box::pin(socket.linger()), lost_place).await;
            }
        });
    }
}

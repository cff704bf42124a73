//! Admits connections, within their caps.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::NetOptions;
use super::client::{Proxies, subscriber};
use super::link::Link;
use crate::error::{Code, Error};
use crate::server::pool::{Budget, Claim, Client};

/// How many connections over a cap are still accepted, to get an error or to probe health. Any more are closed
/// unanswered.
pub(super) const SPARE_CONNECTIONS: u32 = 64;

pub(super) struct Connections {
    places: Budget,
    spare_places: Arc<Semaphore>,
    bytes: Budget,
    address_cap: u32,
    by_address: Mutex<HashMap<IpAddr, u32>>,
    proxies: Proxies,
    open: Gauge,
}

/// Counts a connection against the caps until it is dropped.
pub(super) struct Ticket {
    pub(super) address: IpAddr,
    pub(super) place: Claim,
    /// Held by a connection that was accepted over a cap.
    pub(super) spare: Option<OwnedSemaphorePermit>,
    is_past_address_cap: bool,
    connections: Arc<Connections>,
}

impl Connections {
    pub(super) fn new(options: &NetOptions, open: Gauge) -> Arc<Self> {
        Arc::new(Self {
            places: Budget::new(options.max_connections as usize),
            spare_places: Arc::new(Semaphore::new(SPARE_CONNECTIONS as usize)),
            bytes: Budget::new((options.max_in_flight_mb as usize).saturating_mul(1 << 20)),
            address_cap: if options.max_client_connections == 0 { u32::MAX } else { options.max_client_connections },
            by_address: Mutex::default(),
            proxies: Proxies(options.trusted_proxy.clone()),
            open,
        })
    }

    pub(super) fn admit(self: &Arc<Self>, peer: SocketAddr) -> Option<Link> {
        let address = peer.ip().to_canonical();
        let is_proxy = self.proxies.include(address);
        // A proxy's client is known only from a request. Until one arrives, the connection counts as its own client.
        let client = if is_proxy { Client::named(peer) } else { Client::named(subscriber(address)) };
        let mut by_address = self.by_address.lock();
        let held = by_address.get(&subscriber(address)).copied().unwrap_or(0);
        let is_past_address_cap = held >= self.address_cap && !is_proxy;
        let mut place = self.places.claim(client);
        let mut spare = None;
        if is_past_address_cap || !place.take_one(client) {
            spare = Some(Arc::clone(&self.spare_places).try_acquire_owned().ok()?);
        }
        if !is_past_address_cap {
            by_address.insert(subscriber(address), held + 1);
        }
        self.open.inc();
        let ticket = Ticket { address, place, spare, is_past_address_cap, connections: Arc::clone(self) };
        Some(Link::new(ticket, self.bytes.claim(client)))
    }
}

impl Ticket {
    /// Counts the connection against its request's client. That client, such as an app, may get a place that the
    /// address could not.
    pub(super) fn use_for(&mut self, client: Client) -> Result<(), Error> {
        if self.is_past_address_cap {
            let detail = "your address has too many connections open; close some, or reuse them";
            return Err(Error::new(Code::RateLimited, detail));
        }
        let full = || Error::new(Code::Busy, "the server has as many connections as it allows; try again shortly");
        self.place.take_one(client).then_some(()).ok_or_else(full)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if !self.is_past_address_cap {
            let (mut by_address, address) = (self.connections.by_address.lock(), subscriber(self.address));
            if let Some(held @ 2..) = by_address.remove(&address) {
                by_address.insert(address, held - 1);
            }
        }
        self.connections.open.dec();
    }
}

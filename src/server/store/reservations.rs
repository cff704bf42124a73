//! Game ids reserved for idempotent requests, so that a request makes one game however often and wherever it is sent.

use bytes::Bytes;

use super::sql::{Statement, sql};
use super::{Id, Result, Store};

const LASTS_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reservation {
    /// Tells this request apart from a different one that is sent with the same key.
    pub(crate) fingerprint: Bytes,
    /// The reserved id. The game may not have been stored yet.
    pub(crate) game: Id,
}

impl Reservation {
    /// Changes no row if the request already has a reservation.
    pub(super) fn insert(&self, request: &Bytes) -> Statement {
        const INSERT: &str = "INSERT INTO reservations (request, fingerprint, game, expires_at) \
                              VALUES ($1, $2, $3, {now} + $4) ON CONFLICT (request) DO UPDATE \
                              SET fingerprint = $2, game = $3, expires_at = {now} + $4 \
                              WHERE reservations.expires_at <= {now}";
        sql!(INSERT, request.clone(), self.fingerprint.clone(), self.game, LASTS_MS)
    }
}

impl Store {
    pub(crate) async fn reservation(&self, request: &Bytes) -> Result<Option<Reservation>> {
        const SELECT: &str = "SELECT fingerprint, game FROM reservations WHERE request = $1 AND expires_at > {now}";
        let Some(row) = self.backend().query_one(sql!(SELECT, request.clone())).await? else { return Ok(None) };
        Ok(Some(Reservation { fingerprint: row.bytes(0)?, game: row.id(1)? }))
    }

    /// Stores `wanted` for a day, unless the request already has a reservation. Returns the one that is in force.
    pub(crate) async fn reserve(&self, request: &Bytes, wanted: Reservation) -> Result<Reservation> {
        loop {
            if self.backend().execute(wanted.insert(request)).await? > 0 {
                return Ok(wanted);
            }
            if let Some(earlier) = self.reservation(request).await? {
                return Ok(earlier);
            }
        }
    }
}

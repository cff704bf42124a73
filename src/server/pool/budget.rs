//! A limited resource that clients share. Any client may use what is free. When nothing is, the client that holds the
//! most loses its oldest claims. A fixed cap for each client would shut out a school, or everyone behind one proxy.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::Client;

#[derive(Clone)]
pub(crate) struct Budget(Arc<Mutex<Ledger>>);

/// A part of a budget, held until it is dropped or revoked.
pub(crate) struct Claim {
    budget: Budget,
    key: Key,
    amount: usize,
    revoked: CancellationToken,
}

/// A claim's client, and a serial number that orders the client's claims from the oldest.
type Key = (Client, u64);

#[derive(Default)]
struct Ledger {
    capacity: usize,
    total: usize,
    serial: u64,
    claims: BTreeMap<Key, (usize, CancellationToken)>,
    held: HashMap<Client, usize>,
    /// The entries of `held`, ordered by amount.
    ranking: BTreeSet<(usize, Client)>,
}

impl Budget {
    pub(crate) fn new(capacity: usize) -> Self {
        Self(Arc::new(Mutex::new(Ledger { capacity, ..Ledger::default() })))
    }

    /// An empty claim, which can grow later.
    pub(crate) fn claim(&self, client: Client) -> Claim {
        Claim { budget: self.clone(), key: (client, 0), amount: 0, revoked: CancellationToken::new() }
    }
}

impl Claim {
    /// Cancelled when the claim is revoked. The holder must then free the resource.
    pub(crate) fn revoked(&self) -> &CancellationToken {
        &self.revoked
    }

    /// Claims one unit, as `client`'s newest claim, and returns whether that succeeded. A full budget takes the unit
    /// from the client with the most, but only if that client has at least two more than `client`.
    #[must_use]
    pub(crate) fn take_one(&mut self, client: Client) -> bool {
        let mut ledger = self.budget.0.lock();
        ledger.remove(self.key);
        let most = ledger.ranking.last().map_or(0, |&(most, _)| most);
        let has_room = ledger.total < ledger.capacity || most > ledger.held_by(client) + 1;
        self.amount = usize::from(has_room && !self.revoked.is_cancelled());
        if self.amount > 0 {
            self.key = ledger.enter(client, self);
        }
        self.amount > 0
    }

    /// Growth past the budget revokes the oldest claims of the client with the most, which may include this one.
    pub(crate) fn resize(&mut self, amount: usize) {
        if amount != self.amount {
            self.replace(self.key.0, amount);
        }
    }

    /// Counts the claim against `client`, as that client's newest.
    pub(crate) fn renew(&mut self, client: Client) {
        self.replace(client, self.amount);
    }

    fn replace(&mut self, client: Client, amount: usize) {
        if self.amount == 0 && amount == 0 {
            self.key.0 = client;
            return;
        }
        let mut ledger = self.budget.0.lock();
        ledger.remove(self.key);
        self.amount = amount;
        if amount > 0 && !self.revoked.is_cancelled() {
            self.key = ledger.enter(client, self);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.resize(0);
    }
}

impl Ledger {
    fn enter(&mut self, client: Client, claim: &Claim) -> Key {
        self.serial += 1;
        let key = (client, self.serial);
        self.claims.insert(key, (claim.amount, claim.revoked.clone()));
        self.set_held(client, self.held_by(client) + claim.amount);
        while self.total > self.capacity
            && let Some(&(_, greediest)) = self.ranking.last()
            && let Some((&oldest, (_, revoked))) = self.claims.range((greediest, 0)..).next()
        {
            revoked.cancel();
            self.remove(oldest);
        }
        key
    }

    fn remove(&mut self, key @ (client, _): Key) {
        if let Some((amount, _)) = self.claims.remove(&key) {
            self.set_held(client, self.held_by(client) - amount);
        }
    }

    fn held_by(&self, client: Client) -> usize {
        self.held.get(&client).copied().unwrap_or(0)
    }

    fn set_held(&mut self, client: Client, amount: usize) {
        let before = self.held.remove(&client).unwrap_or(0);
        self.ranking.remove(&(before, client));
        self.total = self.total - before + amount;
        if amount > 0 {
            self.held.insert(client, amount);
            self.ranking.insert((amount, client));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    /// For each client in turn, whether it holds its unit at the end (`+`), lost it (`-`) or was refused (`x`).
    fn fates(capacity: usize, clients: &str) -> String {
        let budget = Budget::new(capacity);
        let take = |client| {
            let mut claim = budget.claim(client);
            claim.take_one(client).then_some(claim)
        };
        let claims: Vec<_> = clients.chars().map(Client::named).map(take).collect();
        let fate = |claim: &Option<Claim>| match claim {
            None => 'x',
            Some(claim) if claim.revoked().is_cancelled() => '-',
            Some(_) => '+',
        };
        claims.iter().map(fate).collect()
    }

    #[test]
    fn the_client_with_the_most_gives_way_until_the_shares_are_even() {
        assert_eq!(fates(4, "aaaaa"), "++++x");
        assert_eq!(fates(4, "aaaabbba"), "--++++xx");
        assert_eq!(fates(4, "baaac"), "+-+++");
        assert_eq!(fates(3, "aabb"), "+++x");
        assert_eq!(fates(2, "abc"), "++x");
        assert_eq!(fates(0, "a"), "x");
    }

    #[test]
    fn claims_stay_within_the_budget_and_only_the_oldest_of_the_greediest_is_revoked() {
        const CAPACITY: usize = 100;
        let budget = Budget::new(CAPACITY);
        let mut rng = Rng::new(1);
        // The live claims, the oldest first.
        let mut claims: Vec<Claim> = Vec::new();
        let mut revocations = 0;
        for _ in 0..5000 {
            let client = Client::named(rng.below(4));
            let at = rng.below(claims.len() + 8);
            let mut claim = if at < claims.len() { claims.remove(at) } else { budget.claim(client) };
            match rng.below(4) {
                0 => continue,
                1 => claim.renew(client),
                _ => claim.resize((claim.amount + 1 + rng.below(29)) % 30),
            }
            claims.push(claim);
            claims.retain(|claim| claim.amount > 0);
            while claims.iter().map(|claim| claim.amount).sum::<usize>() > CAPACITY {
                let held = |client| -> usize {
                    claims.iter().filter(|claim| claim.key.0 == client).map(|claim| claim.amount).sum()
                };
                let greediest = claims.iter().map(|claim| claim.key.0).max_by_key(|&client| (held(client), client));
                let oldest = claims.iter().position(|claim| Some(claim.key.0) == greediest).unwrap();
                assert!(claims.remove(oldest).revoked().is_cancelled());
                revocations += 1;
            }
            assert!(claims.iter().all(|claim| !claim.revoked().is_cancelled()));
        }
        assert!(revocations > 100);
        drop(claims);
        let ledger = budget.0.lock();
        assert_eq!([ledger.total, ledger.claims.len(), ledger.held.len(), ledger.ranking.len()], [0; 4]);
    }
}

//! Whole games on two replicas, in simulated time. Two seats, an owner and outages act in any order, while a plain
//! count is kept of the time in which the player to move could really have moved.

use std::collections::HashSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::service;
use crate::json::read;
use crate::rng::Rng;
use crate::rules::Seat;
use crate::server::pool::Client;
use crate::server::session::play::Timekeeper;
use crate::server::session::{Action, Caller, Service};
use crate::server::store::{Id, Store, now_ms, simulated};
use crate::server::token::TokenHash;
use crate::server::wire::View;

const TICK_MS: i64 = 250;
const INITIAL_MS: i64 = 4000;
const INCREMENT_MS: i64 = 500;
const FIRST_MOVE_MS: i64 = 6000;

struct World {
    store: Store,
    replicas: [Arc<Service>; 2],
    is_up: [bool; 2],
    is_full: bool,
    id: Id,
    /// Seat 0's, seat 1's and the owner's.
    tokens: [TokenHash; 3],
    has_increment: bool,
    /// The game as it was last stored.
    game: Value,
    /// The time that each seat should still have.
    owed: [i64; 2],
    most_moves: usize,
}

fn request<T: DeserializeOwned>(body: Value) -> T {
    read(&body.to_string(), "").unwrap()
}

impl World {
    async fn new(has_increment: bool) -> Self {
        let store = Store::memory().await;
        let replicas = [(); 2].map(|()| service(store.clone()));
        let mut clock = json!({"move_ms": INITIAL_MS});
        if has_increment {
            clock = json!({"initial_ms": INITIAL_MS, "increment_ms": INCREMENT_MS});
        }
        clock["first_move_ms"] = json!(FIRST_MOVE_MS);
        let asked = json!({"game": "nim", "options": {"heaps": [14]}, "clock": clock,
            "players": [{"type": "human"}, {"type": "human"}]});
        let game = json!(replicas[0].create(&Caller::anonymous(Client::named(0)), request(asked), None).await.unwrap());
        let tokens = [&game["seat_tokens"][0], &game["seat_tokens"][1], &game["token"]];
        Self {
            id: game["id"].as_str().unwrap().parse().unwrap(),
            tokens: tokens.map(|token| TokenHash::of(token.as_str().unwrap().as_bytes())),
            owed: [FIRST_MOVE_MS; 2],
            is_up: [true; 2],
            is_full: false,
            most_moves: 0,
            store,
            replicas,
            has_increment,
            game,
        }
    }

    fn mover(&self) -> Option<usize> {
        self.game["turn"].as_u64().map(|seat| seat as usize)
    }

    fn spend(&mut self, ms: i64) {
        if let Some(seat) = self.mover().filter(|_| !self.is_full && self.is_up.contains(&true)) {
            self.owed[seat] -= ms;
        }
    }

    async fn tick(&mut self) {
        simulated::pass(TICK_MS);
        self.spend(TICK_MS);
        for replica in [0, 1].into_iter().filter(|&replica| self.is_up[replica]) {
            let _ = self.replicas[replica].look_at_clocks(&mut HashSet::new()).await;
        }
        // A full disk shows itself only when a write is tried, so the mover keeps trying.
        if let Some(seat) = self.mover().filter(|_| self.is_full) {
            self.act(seat, 0).await;
            self.act(seat, 0).await;
        }
        self.observe().await;
    }

    async fn act(&mut self, who: usize, action: u64) {
        let Some(replica) = [who % 2, 1 - who % 2].into_iter().find(|&replica| self.is_up[replica]) else { return };
        let service = &self.replicas[replica];
        let caller = Caller { token: Some(self.tokens[who]), ..Caller::anonymous(Client::named(who)) };
        let mv = crate::json::raw(&1);
        let action = match action {
            0..=3 => Some(Action::Move { mv: &mv, wants_reply: true }),
            4 => Some(Action::OfferDraw(Some(Seat::First))),
            5 | 6 => Some(Action::OfferTakeback(Some(Seat::BOTH[who % 2]))),
            7 => Some(Action::Undo),
            _ => None,
        };
        let began = now_ms();
        let _ = match action {
            Some(action) => service.act(&caller, self.id, None, action).await.map(drop),
            None => service.read(&caller, self.id, None).await.map(drop),
        };
        self.spend(now_ms() - began);
        self.observe().await;
    }

    /// Reads the stored game, and checks any result against the test's own count of time.
    async fn observe(&mut self) {
        let session = self.replicas[0].fetch(self.id).await.unwrap();
        let game = json!(session.view(self.replicas[0].languages.english(), View::Full));
        let [before, after] = [&self.game, &game].map(|game| game["moves"].as_array().unwrap().len());
        if let Some(seat) = self.mover() {
            let reason = &game["result"]["reason"];
            if reason == "timeout" || reason == "aborted" {
                assert!(self.owed[seat] <= 0, "seat {seat} was still owed {} ms: {game}", self.owed[seat]);
                assert_eq!(reason == "timeout", game["started"] == true);
            }
            if after > before && self.has_increment && self.game["started"] == true && after > self.most_moves {
                self.owed[seat] += INCREMENT_MS;
            }
        }
        if game["started"] == false && after != before {
            self.owed = [FIRST_MOVE_MS; 2];
        } else if after > before && (!self.has_increment || self.game["started"] == false) {
            self.owed = [INITIAL_MS; 2];
        }
        self.most_moves = self.most_moves.max(after);
        self.game = game;
    }

    /// A replica that is killed forgets its heartbeats. One that is frozen keeps them.
    fn stop(&mut self, replica: usize, is_killed: bool) {
        self.is_up[replica] = false;
        if is_killed {
            Arc::get_mut(&mut self.replicas[replica]).unwrap().timekeeper = Timekeeper::new(self.store.clone());
        }
    }

    async fn fill_disk(&mut self, is_full: bool) {
        self.is_full = is_full;
        self.store.fill_disk(is_full).await;
    }
}

#[tokio::test]
async fn nobody_loses_on_time_who_had_less_than_their_whole_time_and_every_game_ends() {
    simulated::pass(0);
    let mut timeouts = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut world = World::new(seed % 2 == 0).await;
        for _ in 0..60 {
            let (kind, which) = (rng.below(10), rng.below(2));
            match kind {
                0 => {
                    let is_killed = rng.chance(0.5);
                    for replica in if rng.chance(0.5) { 0..=1 } else { which..=which } {
                        world.stop(replica, is_killed);
                    }
                    // A freeze of under a second counts as a slow answer, and not as an outage.
                    for _ in 0..rng.below(24) + if is_killed { 0 } else { 5 } {
                        world.tick().await;
                    }
                }
                1 => {
                    world.is_up = [true; 2];
                    world.fill_disk(true).await;
                    if let Some(seat) = world.mover() {
                        world.act(seat, 0).await;
                    }
                    for _ in 0..rng.below(24) {
                        world.tick().await;
                    }
                    world.fill_disk(false).await;
                }
                2 | 3 => {
                    for _ in 0..rng.below(8) {
                        world.tick().await;
                    }
                }
                _ => world.act(rng.below(3), rng.below(9) as u64).await,
            }
            world.is_up[which] = true;
        }

        // With one replica serving and nobody moving, the game ends no later than the mover's whole time allows.
        world.is_up = [true, false];
        for _ in 0..(INITIAL_MS + 14 * INCREMENT_MS + 1000) / TICK_MS {
            world.tick().await;
        }
        assert_eq!(world.game["status"], "finished", "seed {seed}");
        timeouts += usize::from(world.game["result"]["reason"] == "timeout");
    }
    assert!(timeouts >= 10, "only {timeouts} games ended on time");
}

use futures_util::future::join_all;

use super::{Place, bytes, game, on_every_database};
use crate::rng::Rng;
use crate::server::store::apps::Tally;
use crate::server::store::{GameFilter, GameSummary, Id, Outcome, Reservation, Store, Swap};

on_every_database!(listings_and_results_agree_with_a_plain_scan, a_request_has_one_id_for_a_day);

const KINDS: [&str; 2] = ["gomoku", "nim"];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    rng.pick(choices).unwrap()
}

fn random_summary(rng: &mut Rng) -> GameSummary {
    let app = pick(rng, &[Some("chat"), Some("chat"), Some("quiz"), None]);
    let refs = [(); 2].map(|()| app.and(pick(rng, &[Some("ann"), Some("bob"), None])).map(String::from));
    GameSummary {
        kind: pick(rng, &KINDS),
        outcome: pick(rng, &[Outcome::Active, Outcome::Drawn, Outcome::Won(0), Outcome::Won(1)]),
        strength: pick(rng, &[Some(25), Some(70), None]).filter(|_| refs[0] != refs[1]),
        app: app.map(String::from),
        refs,
        ..GameSummary::default()
    }
}

fn seat_of(summary: &GameSummary, player: &str) -> Option<usize> {
    summary.refs.iter().position(|seated| seated.as_deref() == Some(player))
}

async fn listings_and_results_agree_with_a_plain_scan(place: &Place) {
    let source = place.open().await;
    let mut rng = Rng::new(1);
    let games = (0..200).rev().map(|n| (Id::generate_at(n * 8), random_summary(&mut rng), random_summary(&mut rng)));
    let games = join_all(games.map(async |(id, first, last)| {
        source.insert_game(id, game(0, ""), first).await.unwrap();
        assert_eq!(source.swap_game(id, 0, game(1, ""), last.clone()).await.unwrap(), Swap::Done);
        (id, last)
    }));
    let mut games = games.await;
    games.retain(|(_, summary)| summary.app.as_deref() == Some("chat"));
    let copy = Store::memory().await;
    source.transfer_to(&copy, drop).await.unwrap();
    for store in [source, copy] {
        assert_listings(&store, &games).await;
        assert_results(&store, &games).await;
    }
}

async fn assert_listings(store: &Store, games: &[(Id, GameSummary)]) {
    for player in [None, Some("ann"), Some("nobody")] {
        for kinds in [&KINDS[..], &KINDS[1..]] {
            for finished in [None, Some(false), Some(true)] {
                let mut listed = Vec::new();
                loop {
                    let filter = GameFilter { app: "chat", player, kinds, finished, before: listed.last().copied() };
                    let page = store.app_games(&filter, 7).await.unwrap();
                    listed.extend(page.iter().map(|(id, _)| *id));
                    if page.len() < 7 {
                        break;
                    }
                }
                let fits = |summary: &GameSummary| {
                    kinds.contains(&summary.kind)
                        && player.is_none_or(|player| seat_of(summary, player).is_some())
                        && finished.is_none_or(|finished| finished == (summary.outcome != Outcome::Active))
                };
                let expected: Vec<Id> = games.iter().filter(|(_, summary)| fits(summary)).map(|(id, _)| *id).collect();
                assert_eq!(listed, expected, "{player:?} {kinds:?} {finished:?}");
            }
        }
    }
}

async fn assert_results(store: &Store, games: &[(Id, GameSummary)]) {
    let tallies = store.tallies("chat", "ann").await.unwrap();
    for (place, kind) in KINDS.into_iter().enumerate() {
        let mut tally = Tally { kind: kind.into(), played: 0, won: 0, drawn: 0 };
        let mut rated = Vec::new();
        for (_, summary) in games.iter().filter(|(_, game)| game.kind == kind && game.outcome != Outcome::Active) {
            let Some(seat) = seat_of(summary, "ann") else { continue };
            tally.played += 1;
            tally.won += u64::from(summary.outcome == Outcome::Won(seat));
            tally.drawn += u64::from(summary.outcome == Outcome::Drawn);
            rated.extend(summary.strength.map(|strength| (seat, summary.outcome, strength)));
        }
        assert_eq!(tallies[place], tally);
        let recent = store.recent_results("chat", "ann", kind, 5).await.unwrap();
        let recent: Vec<_> = recent.iter().map(|result| (result.seat, result.outcome, result.strength)).collect();
        assert_eq!(recent, rated[..5]);
    }
}

async fn a_request_has_one_id_for_a_day(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let request = bytes("request");
    let fresh = || Reservation { fingerprint: bytes("body"), game: Id::generate() };
    let held = join_all((0..10).map(async |n| stores[n % 2].reserve(&request, fresh()).await.unwrap())).await;
    assert!(held.iter().all(|reservation| *reservation == held[0]));

    stores[0].sweep().await.unwrap();
    let copy = Store::memory().await;
    stores[0].transfer_to(&copy, drop).await.unwrap();
    assert_eq!(copy.reservation(&request).await.unwrap().as_ref(), Some(&held[0]));

    place.run_sql("UPDATE reservations SET expires_at = expires_at - 86400000").await;
    assert_eq!(stores[0].reservation(&request).await.unwrap(), None);
    let later = fresh();
    assert_eq!(stores[0].reserve(&request, later.clone()).await.unwrap(), later);
}

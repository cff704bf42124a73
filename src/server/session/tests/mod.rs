mod fairness;
mod people;

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::error::{Code, Error};
use crate::json::read;
use crate::server::pool::{Client, Purpose};

fn service(store: Store) -> Arc<Service> {
    let capacity = Capacity {
        think_threads: 1,
        long_threads: 1,
        think_queue: 1,
        search_bytes: 1 << 20,
        search_threads: 1,
        max_time_ms: 1000,
        trainings: 1,
        model_storage_mb: None,
        streams: 1,
    };
    let languages = Box::leak(Box::default());
    Arc::new(Service::start(store, capacity, Default::default(), languages, &mut Registry::default()).unwrap())
}

#[tokio::test]
async fn a_panic_in_a_search_costs_one_request_and_the_only_thread_plays_on() {
    let service = service(Store::memory().await);
    let caller = Caller::anonymous(Client::named("test"));
    for (level, time) in [(1, None), (10, Some(Duration::from_millis(1)))] {
        let failed = service.thinker.search::<()>(&caller, Purpose::Move, time, |_, _| panic!("an agent's bug")).await;
        assert!(matches!(failed, Err(Error { code: Code::Internal, .. })));

        let players = json!([{"type": "ai", "level": level, "time_ms": 1}, {"type": "human"}]);
        let request = read(&json!({"game": "gomoku", "players": players}).to_string(), "").unwrap();
        let created = json!(service.create(&caller, request, None).await.unwrap());
        assert_eq!(created["moves"].as_array().unwrap().len(), 1);
    }
}

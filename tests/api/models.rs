use serde_json::{Value, json};

use crate::support::{Answer, Method, Server, model_path, wait_for};
use crate::{fields, play_out};

fn nim(heap: u32) -> Value {
    json!({"game": "nim", "options": {"heaps": [heap]}, "episodes": 50, "seed": 1})
}

/// It runs for far longer than any test.
fn endless() -> Value {
    json!({"game": "nim", "options": {"heaps": [140, 140]}, "episodes": 350_000})
}

fn upload(server: &Server, query: &str, log: Vec<u8>) -> Answer {
    let request = server.request(Method::POST, &format!("/v1/models{query}"));
    Answer::of(request.header("content-type", "text/csv; charset=utf-8").body(log))
}

fn file(server: &Server, model: &Value, name: &str) -> Answer {
    server.get(&format!("{}/{name}", model_path(model)))
}

#[test]
fn a_nim_model_finds_the_secret_and_plays_only_what_it_was_trained_for() {
    let server = Server::start();
    let answer = server.post("/v1/models", nim(10));
    assert_eq!(answer.header("location"), model_path(&answer.ok(202)));
    let model = server.await_model(&answer.ok(202), "ready");
    assert_eq!(fields(&model, "game episodes seed progress optimal_rate error"), json!(["nim", 50, 1, 1.0, 1.0, null]));
    assert_eq!(model["insight"]["losing_positions"], json!([[1], [5], [9]]));
    assert!(file(&server, &model, "curve.svg").text().contains("<svg"));
    assert!(file(&server, &model, "log.csv").text().lines().count() > 50);
    assert_eq!(file(&server, &model, "values.csv").body, file(&server, &server.train(nim(10)), "values.csv").body);

    let analyse =
        |game, options| server.post("/v1/analysis", json!({"game": game, "options": options, "model": model["id"]}));
    assert_eq!(analyse("nim", json!({"heaps": [8]})).ok(200)["move"], "a3");
    analyse("nim", json!({"heaps": [11]})).refused_with(422, "invalid_request", "11");
    analyse("nim", json!({"misere": false})).refused(422, "invalid_request");
    analyse("tictactoe", json!({})).refused_with(422, "invalid_request", "plays nim");
}

#[test]
fn a_game_keeps_its_model_through_deletion_and_a_restart() {
    let mut server = Server::start();
    let model = server.train(nim(10));
    let request = json!({"game": "nim", "players": [{"type": "human"}, {"type": "ai", "model": model["id"]}]});
    let game = server.create(request.clone());
    assert_eq!(game["players"][1]["model"], model["id"]);
    server.delete(&model_path(&model), &game["token"]).refused(401, "unauthorized");
    server.delete(&model_path(&model), &model["token"]).ok(204);
    server.post("/v1/games", request).refused(404, "not_found");
    server.restart();
    server.get(&model_path(&model)).refused(404, "not_found");
    assert_eq!(server.act(&game, "moves", json!({"move": 2})).ok(200)["reply"]["move"], "a3");
}

#[test]
fn a_poor_network_loses_only_without_assistance() {
    let server = Server::start();
    let model = server.train(json!({"game": "tictactoe", "episodes": 2}));
    let loses = |assist: bool, seed: u32| {
        let players =
            json!([{"type": "ai", "agent": "perfect"}, {"type": "ai", "model": model["id"], "assist": assist}]);
        let game = server.create(json!({"game": "tictactoe", "players": players, "seed": seed}));
        play_out(&server, &game)["result"]["winner"] == 0
    };
    assert!((0..20).any(|seed| loses(false, seed)));
    assert!(!(0..5).any(|seed| loses(true, seed)));
}

#[test]
fn an_uploaded_log_trains_the_same_model_and_a_bad_row_stores_nothing() {
    let server = Server::with(&[("TRAINING_QUEUE", "1")]);
    let model = server.train(json!({"game": "tictactoe", "episodes": 5, "seed": 4}));
    let log = file(&server, &model, "log.csv").text();
    let mut lines: Vec<&str> = log.lines().collect();
    lines[6] = "12,nonsense";
    upload(&server, "", lines.join("\n").into()).refused_with(422, "invalid_record", "7");
    upload(&server, "", Vec::new()).refused(422, "invalid_record");
    let unlabelled = server.request(Method::POST, "/v1/models").body(log.clone());
    Answer::of(unlabelled).refused_with(400, "malformed_json", "text/csv");
    let mut list = std::process::Command::new(env!("CARGO_BIN_EXE_counterplay"));
    list.env_clear();
    let stored = list.args(["admin", "list", "models"]).current_dir(server.folder()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&stored.stdout).matches("tictactoe").count(), 1, "{stored:?}");

    let saved = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    let again = server.await_model(&upload(&server, "?seed=4", saved.into()).ok(202), "ready");
    assert_eq!(fields(&again, "episodes seed curve"), fields(&model, "episodes seed curve"));
    assert_eq!(file(&server, &again, "log.csv").text(), log);
    assert_eq!(upload(&server, "", nim(3).to_string().into()).ok(202)["game"], "nim");
}

#[test]
fn an_upload_takes_its_settings_as_queries_and_may_be_downloaded_games() {
    let server = Server::start();
    let humans = json!([{"type": "human"}, {"type": "human"}]);
    let play = |moves: &[&str]| server.create(json!({"game": "tictactoe", "players": humans, "moves": moves}));
    let games = [play(&["a1", "a2", "b1", "b2", "c1"]), play(&["b2", "a1"]), play(&["c3"])];
    server.act(&games[1], "resign", json!({"seat": 1})).ok(200);
    for seat in [0, 1] {
        server.act(&games[2], "draw", json!({"seat": seat})).ok(200);
    }
    let record =
        |game: &Value| server.get(&format!("/v1/games/{}/record?format=csv", game["id"].as_str().unwrap())).text();
    let log: String = games.iter().map(record).collect();
    let model =
        server.await_model(&upload(&server, "?targets=logged&hidden=4&passes=3", log.clone().into()).ok(202), "ready");
    assert_eq!(model["settings"], json!({"targets": "logged", "hidden": 4, "passes": 3, "episodes": 3, "seed": 0}));
    file(&server, &model, "snapshots.csv").refused_with(404, "not_found", "no snapshots");
    upload(&server, "?hidden=257", log.into()).refused_with(422, "invalid_request", "hidden");
    server.post("/v1/models?passes=3", nim(3)).refused_with(422, "invalid_request", "passes");
}

fn import(server: &Server, bytes: &[u8]) -> Answer {
    Answer::of(server.request(Method::POST, "/v1/models/import").body(bytes.to_vec()))
}

#[test]
fn a_models_file_is_that_of_the_command_line_and_imports_whole() {
    let server = Server::start();
    let cases = [
        (json!({"game": "nim", "method": "plain", "discount": 0.9}), "nim --method plain --discount 0.9"),
        (
            json!({"game": "tictactoe", "episodes": 9, "hidden": 5, "passes": 7}),
            "tictactoe --episodes 9 --hidden 5 --passes 7",
        ),
    ];
    for (request, arguments) in cases {
        let model = server.train(request);
        let bytes = file(&server, &model, "file").body;
        let mut train = std::process::Command::new(env!("CARGO_BIN_EXE_counterplay"));
        train
            .arg("train")
            .args(arguments.split(' '))
            .args(["--model", "m"])
            .current_dir(server.folder())
            .output()
            .unwrap();
        assert!(std::fs::read(server.folder().join("m")).unwrap() == bytes, "{arguments}");

        let copy = import(&server, &bytes).ok(201);
        let same = "game options settings episodes status optimal_rate insight";
        assert_eq!(fields(&copy, same), fields(&model, same));
        assert_eq!(fields(&server.get(&model_path(&copy)).ok(200), same), fields(&model, same));
        assert!(file(&server, &copy, "file").body == bytes);
        assert_eq!(file(&server, &copy, "values.csv").body, file(&server, &model, "values.csv").body);
        file(&server, &copy, "log.csv").refused_with(404, "not_found", "imported");
        server.post("/v1/analysis", json!({"game": copy["game"], "model": copy["id"]})).ok(200);
        server.delete(&model_path(&copy), &copy["token"]).ok(204);
    }
}

#[test]
fn a_released_file_imports_and_a_wrong_one_stores_nothing() {
    let server = Server::start();
    let released = include_bytes!("../../src/learn/nim/fixtures/1.model");
    let model = import(&server, released).ok(201);
    assert_eq!(fields(&model, "game settings imported"), json!(["nim", null, true]));

    let whole = file(&server, &server.train(nim(10)), "file").body.to_vec();
    let mut flipped = whole.clone();
    flipped[whole.len() - 60] ^= 1;
    let cases: [(&[u8], &str); 7] = [
        (b"", "not a model file"),
        (b"\x89PNG\r\n\x1a\n", "not a model file"),
        (&whole[..whole.len() - 9], "cut short"),
        (&flipped, "damaged"),
        (&released[..100], "damaged"),
        (b"counterplay nim model 3\n", "newer release"),
        (b"counterplay gomoku network 1\n", "has no models"),
    ];
    for (bytes, cause) in cases {
        import(&server, bytes).refused_with(422, "invalid_request", cause);
    }
    assert_eq!(server.status_of("POST /v1/models/import", "Content-Length: 1048577", ""), 413);
    let mut list = std::process::Command::new(env!("CARGO_BIN_EXE_counterplay"));
    list.env_clear();
    let stored = list.args(["admin", "list", "models"]).current_dir(server.folder()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&stored.stdout).matches(" nim").count(), 2, "{stored:?}");
}

#[test]
fn a_nim_model_has_snapshots_and_its_insight_in_any_language() {
    let server = Server::start();
    let model = server.train(nim(10));
    let points = model["curve"].as_array().unwrap().len();
    assert_eq!(file(&server, &model, "snapshots.csv").text().lines().count(), 1 + 11 * points);
    let insight = &server.get(&format!("{}?lang=ru", model_path(&model))).ok(200)["insight"];
    assert!(insight["text"].as_str().unwrap().starts_with("Чтобы выиграть"), "{insight}");
    assert_eq!(insight["why"], model["insight"]["why"]);
}

#[test]
fn a_log_past_the_limit_is_refused_before_it_is_sent() {
    let server = Server::start();
    assert_eq!(server.status_of("POST /v1/models", "Content-Type: text/csv\r\nContent-Length: 268435457", ""), 413);
}

#[test]
fn wrong_settings_are_refused_by_name() {
    let server = Server::start();
    for (request, words) in [
        (json!({"game": "gomoku"}), "tictactoe or nim"),
        (json!({"game": "nim", "episodes": 1_000_001}), "episodes"),
        (json!({"game": "nim", "learning_rate": 2}), "learning_rate"),
        (json!({"game": "nim", "options": {"heaps": [999, 999]}}), "positions"),
        (json!({"game": "tictactoe", "discount": 0.5}), "discount"),
    ] {
        server.post("/v1/models", request).refused_with(422, "invalid_request", words);
    }
    server.post("/v1/models?seed=1", nim(3)).refused_with(422, "invalid_request", "seed");
}

#[test]
fn the_queue_is_bounded_shows_progress_and_delays_no_move() {
    let server = Server::with(&[("TRAINING_QUEUE", "2")]);
    let running = server.await_model(&server.post("/v1/models", endless()).ok(202), "running");
    let queued = server.post("/v1/models", nim(10)).ok(202);
    server.post("/v1/models", nim(10)).refused(503, "busy");
    wait_for("progress", || {
        let model = server.get(&model_path(&running)).ok(200);
        (model["progress"].as_f64() > Some(0.0) && model["curve"][0].is_object()).then_some(())
    });
    assert_eq!(server.get(&model_path(&queued)).ok(200)["status"], "queued");
    server.post("/v1/analysis", json!({"game": "nim", "model": queued["id"]})).refused(409, "model_not_ready");
    file(&server, &queued, "values.csv").refused(409, "model_not_ready");
    server.post("/v1/analysis", json!({"game": "nim"})).ok(200);

    server.delete(&model_path(&running), &running["token"]).ok(204);
    server.await_model(&queued, "ready");
}

/// What each of thirty pupils behind one address gets, when they all act at once.
fn class<T: Send>(act: impl Fn() -> T + Sync) -> [T; 30] {
    std::thread::scope(|scope| [(); 30].map(|()| scope.spawn(&act)).map(|pupil| pupil.join().unwrap()))
}

#[test]
fn a_class_behind_one_address_is_queued_whole() {
    let server = Server::start();
    let running = server.await_model(&server.post("/v1/models", endless()).ok(202), "running");
    let models = class(|| server.post("/v1/models", nim(10)).ok(202));
    server.delete(&model_path(&running), &running["token"]).ok(204);
    for model in models {
        server.await_model(&model, "ready");
    }
}

#[test]
fn a_class_behind_one_address_downloads_a_log_and_uploads_it() {
    let server = Server::start();
    let model = server.train(json!({"game": "tictactoe", "episodes": 300, "hidden": 1, "passes": 1}));
    let models = class(|| upload(&server, "?hidden=1&passes=1", file(&server, &model, "log.csv").text().into()));
    for model in models {
        assert_eq!(server.await_model(&model.ok(202), "ready")["episodes"], 300);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_is_failed_with_the_reason() {
    let mut server = Server::start();
    for cleanly in [false, true] {
        let models = [(); 2].map(|()| server.post("/v1/models", endless()).ok(202));
        server.await_model(&models[0], "running");
        assert!(!cleanly || server.terminate().success());
        server.restart();
        for model in models {
            let model = server.get(&model_path(&model)).ok(200);
            assert_eq!(model["status"], "failed");
            assert!(model["error"].as_str().unwrap().contains("stopped"), "{model}");
        }
    }
}

#[test]
fn past_the_limit_on_storage_no_model_is_added_and_none_is_deleted() {
    let server = Server::with(&[("MODEL_STORAGE_MB", "1")]);
    let small = server.train(json!({"game": "tictactoe", "episodes": 20, "passes": 1}));
    let file = server.get(&format!("{}/file", model_path(&small))).body;
    let import = || server.request(Method::POST, "/v1/models/import").body(file.clone());
    let answers = std::iter::repeat_with(|| Answer::of(import())).take(2 + (1 << 20) / file.len());
    let imported: Vec<_> = answers.take_while(|answer| answer.status != 507).map(|answer| answer.ok(201)).collect();
    assert!(imported.len() * file.len() > 1 << 19, "only {} models fit", imported.len());

    let log = server.get(&format!("{}/log.csv", model_path(&small))).body;
    for request in [server.request(Method::POST, "/v1/models").header("content-type", "text/csv").body(log), import()] {
        Answer::of(request).refused_with(507, "storage_full", "1 MB");
    }
    server.post("/v1/models", json!({"game": "nim"})).refused(507, "storage_full");
    for model in imported.iter().chain([&small]) {
        server.get(&model_path(model)).ok(200);
    }
}

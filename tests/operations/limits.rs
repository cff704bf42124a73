use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Server, game_path, model_path};
use crate::tools::{eventually, metric, rest, send, two_humans};

const CATALOG: &str = "GET /v1/catalog HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";

fn ask_as(server: &Server, forwarded_for: &str) -> Answer {
    Answer::of(server.request(Method::GET, "/v1/catalog").header("x-forwarded-for", forwarded_for))
}

/// A connection whose one request has been answered.
fn used(server: &Server, headers: &str) -> TcpStream {
    let mut link = send(server, &format!("HEAD /v1/catalog HTTP/1.1\r\n{headers}\r\n"));
    assert!(head(&mut link).starts_with("HTTP/1.1 200"));
    link
}

/// The status line and headers of the next answer.
fn head(link: &mut TcpStream) -> String {
    let mut text = String::new();
    while !text.ends_with("\r\n\r\n") {
        let mut byte = [0];
        link.read_exact(&mut byte).expect("an answer");
        text.push(byte[0].into());
    }
    text
}

fn still_serves(link: &mut TcpStream) -> bool {
    link.write_all(b"HEAD /healthz HTTP/1.1\r\n\r\n").unwrap();
    head(link).starts_with("HTTP/1.1 200")
}

fn first_refusal(ask: impl FnMut(u32) -> Answer) -> Answer {
    (0..200).map(ask).find(|answer| answer.status != 200).expect("nothing was refused")
}

#[test]
fn the_rate_limit_ignores_made_up_addresses_and_spares_probes() {
    let server = Server::with(&[("RATE_LIMIT", "1")]);
    let refused = first_refusal(|n| ask_as(&server, &format!("192.0.2.{n}")));
    refused.refused(429, "rate_limited");
    assert_eq!(refused.headers["retry-after"], "1");
    for probe in ["/healthz", "/readyz"].repeat(10) {
        assert_eq!(server.get(probe).status, 200);
    }
    eventually("the limit lets up", || server.get("/v1/catalog").status == 200);
}

#[test]
fn behind_a_named_proxy_each_client_has_its_own_limit() {
    let server = Server::with(&[("RATE_LIMIT", "1"), ("TRUSTED_PROXY", "10.0.0.0/8, 127.0.0.1")]);
    first_refusal(|n| ask_as(&server, &format!("198.51.100.{n}, 192.0.2.1"))).refused(429, "rate_limited");
    for n in 2..20 {
        ask_as(&server, &format!("192.0.2.{n}")).ok(200);
    }
}

#[test]
fn connections_past_a_cap_are_told_why_and_may_still_probe() {
    for (cap, status, code) in
        [("MAX_CONNECTIONS", " 503 ", "busy"), ("MAX_CLIENT_CONNECTIONS", " 429 ", "rate_limited")]
    {
        let server = Server::with(&[(cap, "3"), ("HEADER_TIMEOUT", "600")]);
        let held = [(); 3].map(|()| send(&server, ""));
        let refusal = rest(send(&server, CATALOG));
        assert!(refusal.contains(status) && refusal.contains(code) && refusal.contains("retry-after"), "{refusal}");
        assert!(rest(send(&server, &CATALOG.replace("/v1/catalog", "/readyz"))).starts_with("HTTP/1.1 200"));
        drop(held);
        eventually("there is room again", || rest(send(&server, CATALOG)).starts_with("HTTP/1.1 200"));
    }
}

/// Only Linux answers on every loopback address.
#[test]
#[cfg(target_os = "linux")]
fn a_full_server_closes_the_least_used_connection_of_the_address_with_the_most() {
    let server = Server::with(&[("MAX_CONNECTIONS", "3"), ("IDLE_TIMEOUT", "600")]);
    let [mut first, second, mut third] = [(); 3].map(|()| used(&server, ""));
    first.write_all(b"HEAD /v1/catalog HTTP/1.1\r\n\r\n").unwrap();
    head(&mut first);
    let other = reqwest::blocking::Client::builder().no_proxy().local_address(Some([127, 0, 0, 2].into()));
    Answer::of(other.build().unwrap().get(format!("{}/v1/catalog", server.url))).ok(200);
    assert_eq!(rest(second), "");
    assert!(still_serves(&mut first) && still_serves(&mut third));
}

#[test]
fn a_connection_counts_against_the_client_behind_a_proxy_or_against_its_app() {
    let forwarded = ["X-Forwarded-For: 192.0.2.1\r\n", "X-Forwarded-For: 192.0.2.2\r\n"];
    let keyed = ["", "X-Api-Key: a-long-enough-secret\r\n"];
    for (setting, [greedy, modest]) in
        [(("TRUSTED_PROXY", "127.0.0.1"), forwarded), (("APP_KEY", "club=a-long-enough-secret"), keyed)]
    {
        let server = Server::with(&[setting, ("MAX_CONNECTIONS", "5"), ("IDLE_TIMEOUT", "600")]);
        let [mut oldest, greedys_oldest, _others @ ..] =
            [modest, greedy, greedy, greedy, greedy].map(|headers| used(&server, headers));
        used(&server, modest);
        assert_eq!(rest(greedys_oldest), "");
        assert!(still_serves(&mut oldest));
    }
}

#[test]
fn unfinished_uploads_give_way_from_the_client_with_the_most_and_are_told_why() {
    let server = Server::with(&[("MAX_IN_FLIGHT_MB", "4"), ("TRUSTED_PROXY", "127.0.0.1"), ("BODY_TIMEOUT", "600")]);
    let record = format!("h8 h9{}", " ".repeat((1 << 20) - 6));
    let upload = |client: &str| {
        let headers = format!("X-Forwarded-For: {client}\r\nContent-Length: {}", 1 << 20);
        server.send_raw("POST /v1/games/import", &headers, &record)
    };
    let mut modest = upload("192.0.2.1");
    let greedy = [(); 8].map(|()| upload("192.0.2.2"));
    let refused = r#"http_requests_total{method="POST",route="/v1/games/import",status="503"}"#;
    eventually("only three uploads are left", || metric(&server, refused) >= 6.0);
    modest.write_all(b" ").unwrap();
    assert!(head(&mut modest).starts_with("HTTP/1.1 201"));

    let answers = greedy.map(|mut link| {
        let _ = link.write_all(b" ");
        head(&mut link)
    });
    let told = answers.iter().filter(|head| head.starts_with("HTTP/1.1 503") && head.contains("retry-after"));
    assert!(told.count() >= 6, "{answers:?}");
}

#[test]
fn unfinished_headers_and_the_buffers_that_long_ones_leave_count_as_bytes_in_flight() {
    let long = format!("Cookie: {}", "c".repeat(60_000));
    let patient = [("MAX_IN_FLIGHT_MB", "4"), ("HEADER_TIMEOUT", "600"), ("IDLE_TIMEOUT", "600")];
    for (ending, count) in [(&*long, 100), (&format!("{long}\r\n\r\n"), 100), ("Ho", 200)] {
        let server = Server::with(&patient);
        let request = format!("HEAD /healthz HTTP/1.1\r\n{ending}");
        let _held: Vec<_> = (0..count).map(|_| send(&server, &request)).collect();
        eventually("many are closed", || metric(&server, "http_connections") < 0.9 * f64::from(count));
    }
}

#[test]
fn the_readers_of_one_static_file_are_not_charged_for_it_each() {
    let server = Server::with(&[("MAX_IN_FLIGHT_MB", "4")]);
    let request = "GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nConnection: close\r\n\r\n";
    let readers = [(); 12].map(|()| send(&server, request));
    for reader in &readers {
        reader.peek(&mut [0]).unwrap();
    }
    assert!(readers.map(rest).iter().all(|answer| answer.len() > 1 << 20));
}

#[test]
fn unread_answers_count_as_bytes_in_flight() {
    let patient = [("MAX_IN_FLIGHT_MB", "4"), ("WRITE_TIMEOUT", "600"), ("IDLE_TIMEOUT", "600")];
    let server = Server::with(&[&patient[..], &[crate::support::APP_KEYS]].concat());
    for _ in 0..16 {
        server.chat().create(&json!({"game": "nim", "options": {"heaps": vec![1000; 10], "max_take": null}}));
    }
    // Far more than the sockets' buffers hold. Each answer has over 1 MiB.
    let _deaf = [(); 12].map(|()| send(&server, &"GET /v1/games HTTP/1.1\r\nX-Api-Key: chat-secret\r\n\r\n".repeat(5)));
    let open = || server.quiz().get("/metrics").text();
    let are_few =
        |metrics: String| (0..=4).any(|few| metrics.contains(&format!("counterplay_http_connections {few}\n")));
    eventually("three are left, and the observer", || are_few(open()));
}

#[test]
fn ordinary_connections_take_nothing_of_the_bytes_in_flight() {
    let server = Server::with(&[("MAX_IN_FLIGHT_MB", "4"), ("IDLE_TIMEOUT", "600")]);
    let mut links: Vec<_> = (0..600).map(|_| used(&server, "")).collect();
    assert!(links.iter_mut().all(still_serves));
}

#[test]
fn an_idle_connection_has_a_timeout_of_its_own() {
    let server = Server::with(&[("HEADER_TIMEOUT", "1"), ("IDLE_TIMEOUT", "600")]);
    let [mut idle, mut begun] = [(); 2].map(|()| used(&server, ""));
    begun.write_all(b"GET /healthz HT").unwrap();
    assert_eq!(rest(begun), "");
    assert!(still_serves(&mut idle));

    let server = Server::with(&[("HEADER_TIMEOUT", "600"), ("IDLE_TIMEOUT", "1")]);
    let game = two_humans(&server);
    let mut events = server.events(&game);
    assert_eq!(rest(used(&server, "")), "");
    server.act(&game, "moves", json!({"move": "h8"})).ok(200);
    assert_eq!(events.nth(1).unwrap()["moves"], json!(["h8"]));
}

#[test]
fn half_a_header_is_not_waited_for() {
    let server = Server::with(&[("HEADER_TIMEOUT", "1")]);
    for stream in ["", "GET /healthz HTTP/1.1\r\nHost:"].map(|text| send(&server, text)) {
        assert_eq!(rest(stream), "");
    }
}

#[test]
fn a_body_that_stalls_or_trickles_is_refused_and_changes_nothing() {
    let server = Server::with(&[("BODY_TIMEOUT", "1")]);
    let game = two_humans(&server);
    let path = game_path(&game);
    let token = game["token"].as_str().unwrap();
    let head = format!("POST {path}/moves HTTP/1.1\r\nAuthorization: Bearer {token}\r\nContent-Length: 9000\r\n\r\n");
    let [stalled, trickling] = [(); 2].map(|()| send(&server, &format!(r#"{head}{{"move":"h8"}}"#)));
    let mut tap = trickling.try_clone().unwrap();
    std::thread::spawn(move || {
        while tap.write_all(b" ").is_ok() {
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    for answer in [rest(stalled), rest(trickling)] {
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("application/problem+json"), "{answer}");
    }
    assert_eq!(server.get(&path).ok(200)["moves"], json!([]));
}

#[test]
fn a_client_still_sending_a_refused_body_hears_why() {
    let server = Server::start();
    let body = " ".repeat(8 << 20);
    let stream = send(&server, &format!("POST /v1/games HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()));
    assert!(rest(stream).starts_with("HTTP/1.1 413"));
}

#[test]
fn a_client_that_reads_nothing_is_dropped() {
    let server = Server::with(&[("WRITE_TIMEOUT", "1"), ("HEADER_TIMEOUT", "600"), ("IDLE_TIMEOUT", "600")]);
    // Far more than the sockets' buffers hold.
    let _deaf = send(&server, &"GET /openapi.yaml HTTP/1.1\r\n\r\n".repeat(1000));
    eventually("it is served", || metric(&server, r#"http_requests_total{method="GET",route="/openapi"#) > 0.0);
    eventually("only the observer is connected", || metric(&server, "http_connections") == 1.0);
}

#[test]
fn only_named_origins_may_call_from_a_page() {
    let from = |server: &Server, method, origin| {
        let request = server.request(method, "/v1/games").header("origin", origin);
        let asking = request.header("access-control-request-method", "POST");
        Answer::of(asking.header("access-control-request-headers", "authorization,if-match")).headers
    };
    const ALLOWED: &str = "access-control-allow-origin";
    assert!(!from(&Server::start(), Method::POST, "https://a.example").contains_key(ALLOWED));

    let server = Server::with(&[("CORS_ORIGIN", "https://a.example/,https://b.example"), ("RATE_LIMIT", "1")]);
    let preflight = from(&server, Method::OPTIONS, "https://a.example");
    assert_eq!(preflight[ALLOWED], "https://a.example");
    assert_eq!(preflight["access-control-allow-headers"], "authorization,if-match");
    assert!(!from(&server, Method::POST, "https://c.example").contains_key(ALLOWED));
    let mut answers = (0..200).map(|_| from(&server, Method::POST, "https://b.example"));
    let limited = answers.find(|headers| headers.contains_key("retry-after")).unwrap();
    assert_eq!(limited[ALLOWED], "https://b.example");
    assert!(limited["access-control-expose-headers"].to_str().unwrap().contains("retry-after"));
}

#[test]
fn games_and_models_expire_only_with_a_retention_period() {
    let keeping = Server::start();
    let expiring = Server::with(&[("RETENTION", "1s")]);
    let kept = two_humans(&keeping);
    let game = two_humans(&expiring);
    let model = expiring.post("/v1/models", json!({"game": "nim"})).ok(202);
    for path in [game_path(&game), model_path(&model)] {
        eventually("it expires", || expiring.get(&path).status == 404);
    }
    keeping.get(&game_path(&kept)).ok(200);
    assert_eq!(expiring.get("/v1/catalog").ok(200)["limits"]["retention_seconds"], 1);
}

//! Replicas behind a real PgBouncer in transaction mode.

use std::net::TcpStream;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::cluster::{Cluster, free_port};
use crate::players::play_through;
use crate::support::{Server, game_path};
use crate::tools::{eventually, two_humans};

pub struct PgBouncer<'a> {
    cluster: &'a Cluster,
    pub url: String,
}

impl<'a> PgBouncer<'a> {
    /// It has fewer sessions than its clients have connections, so they must share them.
    pub fn start(cluster: &'a Cluster) -> Self {
        let port = free_port();
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n\
             pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n\
             logfile = pgbouncer.log\npidfile = pgbouncer.pid\n",
            cluster.port
        );
        let folder = cluster.folder.path();
        std::fs::write(folder.join("pgbouncer.ini"), settings).unwrap();
        std::fs::write(folder.join("users"), format!("\"counterplay\" \"{}\"\n", Cluster::PASSWORD)).unwrap();
        let mut start = cluster.command("/usr/sbin/pgbouncer".as_ref());
        start.args(["--daemon", "pgbouncer.ini"]).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(start.status().unwrap().success(), "is PgBouncer installed?");
        eventually("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        Self { cluster, url: cluster.url().replace(&format!(":{}/", cluster.port), &format!(":{port}/")) }
    }
}

impl Drop for PgBouncer<'_> {
    fn drop(&mut self) {
        let pid = std::fs::read_to_string(self.cluster.folder.path().join("pgbouncer.pid")).unwrap_or_default();
        if let Some(pid) = pid.trim().parse().ok().and_then(Pid::from_raw) {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer installed; .ci/run does that"]
fn replicas_work_behind_pgbouncer_and_leave_postgres_as_it_was() {
    let cluster = Cluster::start();
    let pooler = PgBouncer::start(&cluster);
    let detected = Server::with(&[("DATABASE", &pooler.url)]);
    let told = Server::with(&[("DATABASE", &format!("{}?pgbouncer=true", pooler.url))]);
    let direct = Server::with(&[("DATABASE", &cluster.url())]);
    let replicas = [&detected, &told, &direct];
    assert!(detected.log().contains("pooler") && told.log().contains("pooler"));

    play_through(&detected.url, || ()).assert_kept_by(&told);
    let model = detected.train(json!({"game": "nim"}));
    told.post("/v1/analysis", json!({"game": "nim", "moves": [], "model": model["id"]})).ok(200);

    let game = two_humans(&detected);
    let mut streams = replicas.map(|replica| replica.events(&game));
    for stream in &mut streams {
        stream.next().unwrap();
    }
    for (replica, cell) in replicas.into_iter().zip(["h8", "h9", "h10"]) {
        let moved = replica.act(&game, "moves", json!({"move": cell})).ok(200);
        for stream in &mut streams {
            assert_eq!(stream.next().unwrap()["moves"], moved["moves"]);
        }
    }
    told.delete(&game_path(&game), &game["token"]).ok(204);
    for mut stream in streams {
        assert!(stream.all(|event| event.get("moves").is_none()));
    }

    const UNTOUCHED: &str = "DO $$ BEGIN ASSERT current_setting('enable_seqscan') = 'on'; \
                             ASSERT NOT EXISTS (SELECT FROM pg_prepared_statements); END $$";
    for _each_session in 0..4 {
        cluster.psql_at(&pooler.url, UNTOUCHED);
    }
    assert!(!detected.log().contains("ERROR"), "{}", detected.log());
}

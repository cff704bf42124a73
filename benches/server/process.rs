use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const APP_HEADER: &str = "X-Api-Key: bench-secret\r\n";

/// A server with its default settings, but with no rate limit, and with an app beside its other clients.
pub struct Server {
    child: Child,
    pub address: SocketAddr,
}

/// Under `target`, since `/tmp` may be in memory, where a sync costs nothing.
pub fn folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder for the database")
}

impl Server {
    pub fn start(database: impl AsRef<Path>) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_counterplay"));
        command.args(["--app-key", "bench=bench-secret", "--public", "play"]);
        command.args(["--listen", "127.0.0.1:0", "--rate-limit", "0", "--database"]).arg(database.as_ref());
        let mut child = command.env_clear().stderr(Stdio::piped()).spawn().expect("the server starts");
        let mut log = BufReader::new(child.stderr.take().expect("piped")).lines().map_while(Result::ok);
        let address = log.find_map(|line| line.split_once("listening on http://")?.1.trim().parse().ok());
        // A refusal that was not provoked ends the benchmark anyway.
        let unexpected = log.filter(|line| !line.contains("status=503"));
        std::thread::spawn(move || unexpected.for_each(|line| eprintln!("{line}")));
        Self { child, address: address.expect("the server listens") }
    }

    pub fn resident_mb(&self) -> f64 {
        self.memory_mb("VmRSS:")
    }

    pub fn peak_mb(&self) -> f64 {
        self.memory_mb("VmHWM:")
    }

    /// Processor time so far, which Linux counts in hundredths of a second.
    pub fn cpu_seconds(&self) -> f64 {
        let times = self.read("stat");
        let after_name = times.rsplit(')').next().unwrap_or_default().split_whitespace();
        after_name.skip(11).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
    }

    fn memory_mb(&self, field: &str) -> f64 {
        let status = self.read("status");
        let kib = status.lines().find_map(|line| line.strip_prefix(field)?.trim_end_matches("kB").trim().parse().ok());
        kib.unwrap_or(f64::NAN) * 1024.0 / 1e6
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap_or_default()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

use std::net::IpAddr;
use std::time::Duration;

use clap::value_parser;
use ipnet::IpNet;

use super::cors::Origin;
use super::prefix::PathPrefix;

const DAY: u64 = 24 * 60 * 60;

#[derive(clap::Args)]
#[group(id = "server")]
#[command(next_help_heading = "Network and limits")]
pub(crate) struct NetOptions {
    /// Requests a second from one client, not counting health probes; 0 for no limit
    #[arg(long, env = "COUNTERPLAY_RATE_LIMIT", default_value_t = 1000, value_name = "N")]
    pub(super) rate_limit: u32,

    /// Proxies whose X-Forwarded-For is trusted: addresses or networks, such as 10.0.0.0/8
    #[arg(long, env = "COUNTERPLAY_TRUSTED_PROXY", value_delimiter = ',', value_parser = network, value_name = "NETWORK")]
    pub(super) trusted_proxy: Vec<IpNet>,

    /// Origins whose pages may call the API, such as https://example.com, or * for all
    #[arg(long, env = "COUNTERPLAY_CORS_ORIGIN", value_delimiter = ',', value_name = "ORIGIN")]
    pub(super) cors_origin: Vec<Origin>,

    /// The path under which a proxy serves this server, such as /games
    #[arg(long, env = "COUNTERPLAY_PATH_PREFIX", default_value = "/", value_name = "PATH")]
    pub(super) path_prefix: PathPrefix,

    /// Open connections, event streams included; when all are taken, the client with the most loses its oldest
    #[arg(long, env = "COUNTERPLAY_MAX_CONNECTIONS", default_value_t = 16_384, value_name = "N",
          value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub(super) max_connections: u32,

    /// Open connections from one address, unless it is a trusted proxy; 0 for no limit
    #[arg(long, env = "COUNTERPLAY_MAX_CLIENT_CONNECTIONS", default_value_t = 0, value_name = "N")]
    pub(super) max_client_connections: u32,

    /// Memory for unfinished requests and unread answers; when it is full, the client with the most loses its oldest
    #[arg(long, env = "COUNTERPLAY_MAX_IN_FLIGHT_MB", default_value_t = 36, value_name = "MB",
          value_parser = value_parser!(u32).range(4..=1_000_000))]
    pub(super) max_in_flight_mb: u32,

    /// Time that a connection stays open between requests; keep it above a load balancer's own
    #[arg(long, env = "COUNTERPLAY_IDLE_TIMEOUT", default_value_t = 75, value_name = "SECONDS",
          value_parser = value_parser!(u64).range(1..=DAY))]
    pub(super) idle_timeout: u64,

    /// Time to send a request's headers
    #[arg(long, env = "COUNTERPLAY_HEADER_TIMEOUT", default_value_t = 10, value_name = "SECONDS",
          value_parser = value_parser!(u64).range(1..=DAY))]
    pub(super) header_timeout: u64,

    /// Time that a request's body may stall, or lag behind 16 KiB a second
    #[arg(long, env = "COUNTERPLAY_BODY_TIMEOUT", default_value_t = 10, value_name = "SECONDS",
          value_parser = value_parser!(u64).range(1..=DAY))]
    pub(super) body_timeout: u64,

    /// Time that a client may leave an answer unread
    #[arg(long, env = "COUNTERPLAY_WRITE_TIMEOUT", default_value_t = 30, value_name = "SECONDS",
          value_parser = value_parser!(u64).range(1..=DAY))]
    pub(super) write_timeout: u64,

    /// Time that requests in flight get after SIGTERM
    #[arg(long, env = "COUNTERPLAY_SHUTDOWN_TIMEOUT", default_value_t = 8, value_name = "SECONDS",
          value_parser = value_parser!(u64).range(0..=DAY))]
    pub(super) shutdown_timeout: u64,

    /// Delete games that are unchanged and models that are unused for this long, such as 90d or 12h [default: keep them
    /// for ever]
    #[arg(long, env = "COUNTERPLAY_RETENTION", value_parser = period, value_name = "PERIOD")]
    pub(super) retention: Option<Duration>,
}

impl NetOptions {
    /// The limits as the catalog shows them. Zero means none.
    pub(super) fn limits(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("rate_limit", self.rate_limit.into()),
            ("max_connections", self.max_connections.into()),
            ("max_client_connections", self.max_client_connections.into()),
            ("max_in_flight_mb", self.max_in_flight_mb.into()),
            ("idle_timeout_seconds", self.idle_timeout),
            ("header_timeout_seconds", self.header_timeout),
            ("body_timeout_seconds", self.body_timeout),
            ("write_timeout_seconds", self.write_timeout),
            ("retention_seconds", self.retention.map_or(0, |period| period.as_secs())),
        ]
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let parsed = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| "write an address or a network, such as 10.0.0.5 or 10.0.0.0/8")
}

/// The unit is required: guessing it wrong would delete games.
fn period(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let seconds = [('s', 1), ('m', 60), ('h', 60 * 60), ('d', DAY)].into_iter().find_map(|(unit, seconds)| {
        let count: u32 = text.strip_suffix(unit)?.trim().parse().ok()?;
        (count > 0).then_some(u64::from(count) * seconds)
    });
    seconds.map(Duration::from_secs).ok_or("write a number above 0 and a unit: d days, h hours, m minutes or s seconds")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_needs_its_unit() {
        assert_eq!(period(" 90D "), Ok(Duration::from_secs(90 * DAY)));
        assert_eq!(period("5m"), Ok(Duration::from_secs(300)));
        for text in ["90", "0d", "-1d", "d", "1.5h", "3 months", "5ms", ""] {
            assert!(period(text).is_err(), "{text}");
        }
    }
}

//! The address that the server listens on.

use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use tokio::net::TcpListener;

use super::accept::bind;

/// `host:port`. A port alone is on `localhost`, and `:port` on every IPv4 interface.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub(crate) socket: SocketAddr,
    /// Clients resolve `localhost` to either the IPv4 or the IPv6 loopback address, so both are served.
    is_localhost: bool,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_start_matches("http://").trim_end_matches('/');
        let (host, port) = text.rsplit_once(':').unwrap_or(("localhost", text));
        let is_localhost = host.eq_ignore_ascii_case("localhost");
        let host = match host {
            "" => "0.0.0.0",
            _ if is_localhost => "127.0.0.1",
            host => host,
        };
        let found = format!("{host}:{port}").to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
        let socket = found.ok_or("write an address and a port, such as 127.0.0.1:8080 or [::]:8080")?;
        Ok(Self { socket, is_localhost })
    }
}

impl Address {
    /// The first listener is on [`Address::socket`].
    pub(crate) fn listen(self) -> Result<Vec<TcpListener>, String> {
        let first = bind(self.socket)?;
        let port = first.local_addr().map_err(|error| error.to_string())?.port();
        let mut listeners = vec![first];
        if self.is_localhost {
            match bind((Ipv6Addr::LOCALHOST, port).into()) {
                Ok(listener) => listeners.push(listener),
                Err(why) => tracing::info!("localhost is served on IPv4 only: {why}"),
            }
        }
        Ok(listeners)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_may_be_short() {
        for (text, full, is_localhost) in [
            ("80", "127.0.0.1:80", true),
            ("localhost:80", "127.0.0.1:80", true),
            ("127.0.0.1:80", "127.0.0.1:80", false),
            (":80", "0.0.0.0:80", false),
            ("http://[::1]:80/", "[::1]:80", false),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!(address.socket.to_string(), full);
            assert_eq!(address.is_localhost, is_localhost);
        }
        assert!("127.0.0.1:99999".parse::<Address>().is_err());
    }
}

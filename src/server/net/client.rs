//! Who a request is from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

#[derive(Clone)]
pub(super) struct Proxies(pub(super) Vec<IpNet>);

impl Proxies {
    pub(super) fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }

    /// The client's address: the nearest hop that is not a trusted proxy. The client may have forged the entries to its
    /// left in `X-Forwarded-For`.
    pub(super) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        if !self.include(peer) {
            return peer;
        }
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut client = peer;
        for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(hop_address) {
            client = hop;
            if !self.include(hop) {
                break;
            }
        }
        client
    }
}

fn hop_address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    let address =
        text.trim_matches(['[', ']']).parse().or_else(|_| text.parse::<SocketAddr>().map(|socket| socket.ip()));
    Some(address.ok()?.to_canonical())
}

/// The address that limits are counted by. For IPv6 that is the /64, all of which one subscriber holds.
pub(super) fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, lines: &[&[u8]]) -> String {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("x-forwarded-for", (*line).try_into().unwrap());
        }
        Proxies(vec!["10.0.0.0/8".parse().unwrap()]).client(peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn only_what_trusted_proxies_added_is_believed() {
        assert_eq!(client("192.0.2.1", &[b"192.0.2.9"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[]), "10.0.0.1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9, 192.0.2.1, 10.0.0.2"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9", b"192.0.2.1:4711"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[b"\xff, [2001:db8::1]:80"]), "2001:db8::1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9, [2001:db8::1]"]), "2001:db8::1");
        assert_eq!(client("10.0.0.1", &[b"::ffff:192.0.2.1"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9, unknown"]), "10.0.0.1");
    }

    #[test]
    fn an_ipv6_network_is_one_subscriber() {
        let of = |text: &str| subscriber(text.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
        assert_ne!(of("192.0.2.1"), of("192.0.2.2"));
    }
}

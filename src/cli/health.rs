use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use super::Finish;
use super::hosting::{Listen, Platform};

const PATIENCE: Duration = Duration::from_secs(8);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    platform: Platform,
}

pub(super) fn run(args: Args) -> Finish {
    let mut address = args.listen.address(&args.platform)?.socket;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            IpAddr::V4(Ipv4Addr::LOCALHOST)
        } else {
            IpAddr::V6(Ipv6Addr::LOCALHOST)
        });
    }
    let status = readiness(address)
        .map_err(|error| format!("no answer from {address}: {error}; start the server, or name it with --listen"))?;
    match &status {
        b"HTTP/1.1 200" => {
            println!("ready");
            Ok(())
        }
        b"HTTP/1.1 503" => Err(format!("the server at {address} cannot use its database; see its log").into()),
        _ => Err(format!("what answers at {address} is not Counterplay; name the server with --listen").into()),
    }
}

/// The first 12 bytes of the answer to `GET /readyz`, such as `HTTP/1.1 200`.
fn readiness(address: SocketAddr) -> io::Result<[u8; 12]> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(format!("GET /readyz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes())?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    Ok(status)
}

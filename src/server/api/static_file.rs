//! Files that never change while the server runs.

use std::convert::Infallible;
use std::io::Read;
use std::sync::OnceLock;

use axum::body::Body;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, VARY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::GzEncoder;
use futures_util::stream;

use super::respond::{self, ETag};

/// Anything smaller fits in one packet as it is.
const WORTH_COMPRESSING: usize = 1024;
const SLICE_BYTES: usize = 16 * 1024;

pub(super) struct StaticFile {
    bytes: Bytes,
    media_type: &'static str,
    tag: ETag,
    gzipped: OnceLock<Bytes>,
}

impl StaticFile {
    /// The extension of `name` gives the media type.
    pub(super) fn new(name: &str, bytes: impl Into<Bytes>) -> Self {
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("json") => "application/json",
            Some("yaml") => "application/yaml",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => "text/plain; charset=utf-8",
        };
        let bytes = bytes.into();
        Self { tag: ETag::of(&bytes), bytes, media_type, gzipped: OnceLock::new() }
    }

    /// Browsers revalidate each time, so that an upgrade never mixes old modules with new.
    pub(super) fn serve(&self, request: &HeaderMap) -> Response {
        let response = self.tag.unless_cached(request, "no-cache", || {
            if self.bytes.len() < WORTH_COMPRESSING || !accepts_gzip(request) {
                return self.in_slices(self.bytes.clone());
            }
            let gzipped = self.gzipped.get_or_init(|| gzip(&self.bytes));
            ([(CONTENT_ENCODING, "gzip")], self.in_slices(gzipped.clone())).into_response()
        });
        ([(VARY, "accept-encoding"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], response).into_response()
    }

    /// Sends the shared bytes in slices. Sent whole, they would count against the in-flight budget once for each
    /// reader.
    fn in_slices(&self, bytes: Bytes) -> Response {
        let length = bytes.len();
        let slice = move |start: usize| Ok::<_, Infallible>(bytes.slice(start..length.min(start + SLICE_BYTES)));
        let body = Body::from_stream(stream::iter((0..length).step_by(SLICE_BYTES).map(slice)));
        ([(CONTENT_LENGTH, length)], respond::typed(self.media_type, body)).into_response()
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(ACCEPT_ENCODING).iter().flat_map(HeaderValue::to_str);
    lines.flat_map(|line| line.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let is_ruled_out = weight.split_once('=').is_some_and(|(_, weight)| weight.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !is_ruled_out
    })
}

fn gzip(bytes: &[u8]) -> Bytes {
    let mut gzipped = Vec::new();
    GzEncoder::new(bytes, Compression::default()).read_to_end(&mut gzipped).expect("it reads and writes memory");
    gzipped.into()
}

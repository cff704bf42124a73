//! Request bodies, read up to a limit and no further.

mod form;

use std::borrow::Cow;
use std::io::{self, BufReader, Read, Seek};
use std::iter::successors;

use axum::BoxError;
use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue};
use bytes::Bytes;
use flate2::bufread::MultiGzDecoder;
use futures_util::{StreamExt, TryStreamExt, stream};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncWriteExt, BufWriter};

use crate::error::{Code, Error};
use crate::games::training::MAX_LOG_BYTES;
use crate::server::net::Link;
use crate::server::session::{Caller, Service};
use crate::{json, record, text};

const GZIP_MARK: [u8; 3] = [0x1f, 0x8b, 8];
const SMALLEST_BLOCK_BYTES: usize = 1 << 10;
const OTHER_COMPRESSIONS: [&str; 4] = ["br", "compress", "deflate", "zstd"];

/// A size limit, which applies both to the bytes that are sent and to their decompressed size.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub bytes: u64,
    pub fix: &'static str,
}

pub(super) const JSON: Limit = Limit { bytes: 64 << 10, fix: "keep JSON under 64 KiB" };
pub(crate) const RECORD: Limit = Limit { bytes: record::MAX_BYTES as u64, fix: "keep a record under 1 MiB" };
pub(super) const LOG: Limit = Limit { bytes: MAX_LOG_BYTES, fix: "keep a log under 256 MiB" };

impl Limit {
    fn passed(self) -> Error {
        Error::new(Code::TooLarge, format!("the body is over {} bytes; {}", self.bytes, self.fix))
    }

    fn explain(self, error: BoxError) -> Error {
        if error.is::<LengthLimitError>() {
            return self.passed();
        }
        let mut causes = successors(Some(&*error as &dyn std::error::Error), |error| error.source());
        let detail = causes.find_map(|cause| cause.downcast_ref::<form::BadForm>()).map(ToString::to_string);
        Error::invalid(detail.unwrap_or_else(|| "the body broke off; send it again".into()))
    }
}

/// A request body that has not been read yet. A form yields its one file, and gzip is decompressed.
pub(super) struct Incoming {
    body: Body,
    /// A lower bound on the body's size, from `Content-Length`.
    declared: u64,
    content_type: Option<HeaderValue>,
    link: Link,
}

impl<S: Sync> FromRequest<S> for Incoming {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self, Error> {
        let (mut head, body) = request.into_parts();
        let content_type = head.headers.remove(CONTENT_TYPE);
        let link = head.extensions.remove().expect("the server names each request's connection");
        let declared = body.size_hint().lower();
        let boundary = content_type.as_ref().and_then(form::boundary);
        refuse_unknown_compression(&head.headers, boundary.is_some())?;
        Ok(match boundary {
            Some(boundary) => {
                let declared = declared.saturating_sub(form::MAX_WRAPPING_BYTES);
                Self { body: form::only_file(body, boundary), declared, content_type, link }
            }
            None => Self { body, declared, content_type, link },
        })
    }
}

fn refuse_unknown_compression(headers: &HeaderMap, is_form: bool) -> Result<(), Error> {
    let lines = headers.get_all(CONTENT_ENCODING).iter().flat_map(HeaderValue::to_str);
    for coding in lines.flat_map(|line| line.split(',')).map(|coding| coding.trim().to_ascii_lowercase()) {
        let fix = match coding.as_str() {
            "gzip" if is_form => "for a whole form; compress the file inside it instead",
            known if OTHER_COMPRESSIONS.contains(&known) => "here; use gzip, or no compression",
            _ => continue,
        };
        return Err(Error::invalid(format!("Content-Encoding {coding} is not read {fix}")));
    }
    Ok(())
}

impl Incoming {
    /// Whether the `Content-Type` is one of `media_types`.
    pub(super) fn is_called(&self, media_types: &[&str]) -> bool {
        let sent = self.content_type.as_ref().and_then(|sent| sent.to_str().ok()?.split(';').next());
        sent.is_some_and(|sent| media_types.iter().any(|known| known.eq_ignore_ascii_case(sent.trim())))
    }

    /// Whether the body's first chunk opens a JSON object. The chunk is put back, to be read again.
    pub(super) async fn starts_as_json(&mut self, limit: Limit) -> Result<bool, Error> {
        self.check_declared(limit)?;
        let mut chunks = std::mem::take(&mut self.body).into_data_stream();
        let first = chunks.try_next().await.map_err(|error| limit.explain(error.into()))?.unwrap_or_default();
        let is_json = text::decode(&first).trim_start().starts_with('{');
        self.body = Body::from_stream(stream::iter([Ok(first)]).chain(chunks));
        Ok(is_json)
    }

    /// Reads the whole body and decompresses it on this thread, so the limit must be small.
    pub(super) async fn collect(self, limit: Limit) -> Result<Bytes, Error> {
        let link = self.link.clone();
        let sent = self.receive(limit).await?;
        if sent.starts_with(&GZIP_MARK) { unpack(&sent, limit, &link) } else { Ok(sent) }
    }

    /// Like [`Incoming::collect`], but decompresses on a thread pool.
    pub(super) async fn collect_file(self, limit: Limit, service: &Service, caller: &Caller) -> Result<Bytes, Error> {
        let link = self.link.clone();
        let sent = self.receive(limit).await?;
        if !sent.starts_with(&GZIP_MARK) {
            return Ok(sent);
        }
        service.chore(caller, move || unpack(&sent, limit, &link)).await?
    }

    /// Copies the chunks into blocks as they come. Keeping a chunk would keep its whole read buffer alive, even for a
    /// single byte. One growing vector would take up to three times the body's size.
    async fn receive(self, limit: Limit) -> Result<Bytes, Error> {
        let mut chunks = self.limited(limit)?.into_data_stream();
        let mut blocks: Vec<Vec<u8>> = Vec::new();
        while let Some(chunk) = chunks.try_next().await.map_err(|error| limit.explain(error))? {
            match blocks.last_mut() {
                Some(last) if last.len() < SMALLEST_BLOCK_BYTES => last.extend_from_slice(&chunk),
                _ => blocks.push(chunk.to_vec()),
            }
        }
        Ok(blocks.concat().into())
    }

    /// Writes the body to an anonymous temporary file, so that a slow upload holds neither memory nor a thread.
    ///
    /// The returned reader decompresses, which costs CPU. It yields at most one byte more than the limit.
    pub(super) async fn spool(self, limit: Limit) -> Result<Box<dyn Read + Send>, Error> {
        let mut chunks = self.limited(limit)?.into_data_stream();
        let file = tempfile::tempfile().map_err(no_room)?;
        let mut file = BufWriter::with_capacity(256 << 10, tokio::fs::File::from(file));
        let mut start: Vec<u8> = Vec::new();
        while let Some(chunk) = chunks.try_next().await.map_err(|error| limit.explain(error))? {
            start.extend(chunk.iter().take(GZIP_MARK.len() - start.len()));
            file.write_all(&chunk).await.map_err(no_room)?;
        }
        file.flush().await.map_err(no_room)?;
        let mut file = BufReader::new(file.into_inner().into_std().await);
        file.rewind().map_err(no_room)?;
        Ok(if start == GZIP_MARK { Box::new(MultiGzDecoder::new(file).take(limit.bytes + 1)) } else { Box::new(file) })
    }

    fn limited(self, limit: Limit) -> Result<Limited<Body>, Error> {
        self.check_declared(limit)?;
        Ok(Limited::new(self.body, limit.bytes as usize))
    }

    /// Refuses a body that is too long before any of it is read.
    fn check_declared(&self, limit: Limit) -> Result<(), Error> {
        if self.declared > limit.bytes { Err(limit.passed()) } else { Ok(()) }
    }
}

fn unpack(gzip: &[u8], limit: Limit, link: &Link) -> Result<Bytes, Error> {
    let mut unpacked = Vec::new();
    MultiGzDecoder::new(gzip)
        .take(limit.bytes + 1)
        .read_to_end(&mut unpacked)
        .map_err(|error| Error::invalid(format!("the body is damaged gzip: {error}; compress it again")))?;
    link.count_unpacked(unpacked.len());
    if unpacked.len() as u64 > limit.bytes { Err(limit.passed()) } else { Ok(unpacked.into()) }
}

fn no_room(error: io::Error) -> Error {
    tracing::warn!(%error, "an upload could not be written to a temporary file");
    Error::new(Code::StorageUnavailable, "the server has no room for the upload just now; try again later")
}

/// Unwraps a file that was sent as a JSON string, as generated clients do.
pub(super) fn unquoted(file: Bytes) -> Bytes {
    serde_json::from_slice::<String>(&file).map_or(file, Bytes::from)
}

/// A JSON body as text, which is `{}` if it is empty.
pub(super) fn json_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => Err(Error::new(Code::MalformedJson, "the body is not UTF-8; send JSON in UTF-8")),
        (text, ..) if text.trim_ascii().is_empty() => Ok("{}".into()),
        (text, ..) => Ok(text),
    }
}

/// A JSON object, whatever the `Content-Type` says.
pub(super) struct Json<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self, Error> {
        let bytes = Incoming::from_request(request, state).await?.collect(JSON).await?;
        Ok(Self(json::read(&json_text(&bytes)?, "")?))
    }
}

/// As [`Json`], with the text that it was read from.
pub(super) struct JsonWithText<T> {
    pub value: T,
    pub text: String,
}

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for JsonWithText<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self, Error> {
        let bytes = Incoming::from_request(request, state).await?.collect(JSON).await?;
        let text = json_text(&bytes)?.into_owned();
        Ok(Self { value: json::read(&text, "")?, text })
    }
}

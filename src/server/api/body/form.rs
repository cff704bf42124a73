//! The file in a `multipart/form-data` body, as `curl -F` and browsers send it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use axum::BoxError;
use axum::body::Body;
use axum::http::HeaderValue;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use multer::{Field, Multipart};

use crate::rules::quoted;

/// The most bytes that may come before or after the file. The parser keeps them all in memory.
pub(super) const MAX_WRAPPING_BYTES: u64 = 256 << 10;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadForm {
    #[error("the form cannot be read: {0}; send it as `curl -F file=@PATH` does")]
    Unreadable(#[from] multer::Error),
    #[error("the form holds no file; send one, as `curl -F file=@PATH` does")]
    Empty,
    #[error("the form has both {0} and {1}; send the file alone, and put any options in the query")]
    SeveralFields(String, String),
}

pub(super) fn boundary(content_type: &HeaderValue) -> Option<String> {
    // Most bodies are JSON, and need no parsing of their media type.
    let is_multipart = content_type.as_bytes().get(..10)?.eq_ignore_ascii_case(b"multipart/");
    multer::parse_boundary(content_type.to_str().ok().filter(|_| is_multipart)?).ok()
}

/// The bytes of the form's one field, whatever its name.
pub(super) fn only_file(form: Body, boundary: String) -> Body {
    let bytes_since_chunk = Arc::<AtomicU64>::default();
    let count = Arc::clone(&bytes_since_chunk);
    let counted = form.into_data_stream().map(move |bytes| {
        let bytes = bytes?;
        if count.fetch_add(bytes.len() as u64, Relaxed) > MAX_WRAPPING_BYTES {
            return Err(BoxError::from("too much of it is not in a field"));
        }
        Ok(bytes)
    });
    let reader = Reader { form: Multipart::new(counted, boundary), field: None };
    let chunks = stream::try_unfold(reader, async |mut reader| {
        Ok::<_, BadForm>(reader.next_chunk().await?.map(|chunk| (chunk, reader)))
    });
    Body::from_stream(chunks.inspect(move |_| bytes_since_chunk.store(0, Relaxed)))
}

struct Reader {
    form: Multipart<'static>,
    field: Option<Field<'static>>,
}

impl Reader {
    async fn next_chunk(&mut self) -> Result<Option<Bytes>, BadForm> {
        let mut field = match self.field.take() {
            Some(field) => field,
            None => self.form.next_field().await?.ok_or(BadForm::Empty)?,
        };
        if let Some(chunk) = field.chunk().await? {
            self.field = Some(field);
            return Ok(Some(chunk));
        }
        let first = name(field);
        match self.form.next_field().await? {
            Some(second) => Err(BadForm::SeveralFields(first, name(second))),
            None => Ok(None),
        }
    }
}

fn name(field: Field<'_>) -> String {
    quoted(field.name().unwrap_or_default())
}

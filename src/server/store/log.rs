//! A model's game log, in compressed chunks. Each chunk is a separate write, so that moves can commit in between.

use std::io::{self, Read};

use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use futures_util::stream::{self, BoxStream, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::sql::sql;
use super::{Id, Result, Store, StoreError};

pub(super) const CHUNK_BYTES: usize = 512 * 1024;

impl Store {
    pub(super) async fn save_log(&self, id: Id, mut log: impl AsyncRead + Unpin) -> Result<()> {
        let mut chunks = 0_i64;
        loop {
            let mut plain = Vec::with_capacity(CHUNK_BYTES);
            (&mut log).take(CHUNK_BYTES as u64).read_to_end(&mut plain).await.map_err(StoreError::unavailable)?;
            if plain.is_empty() {
                break;
            }
            let packed = read_off_thread(ZlibEncoder::new(io::Cursor::new(plain), Compression::fast())).await?;
            let insert = sql!("INSERT INTO log_chunks (model, number, data) VALUES ($1, $2, $3)", id, chunks, packed);
            self.backend().execute(insert).await?;
            chunks += 1;
        }
        self.backend().execute(sql!("UPDATE models SET log_chunks = $2 WHERE id = $1", id, chunks)).await.map(drop)
    }

    /// Streams the saved log, a chunk at a time. If the log is deleted meanwhile, the stream fails instead of ending
    /// early.
    pub(crate) async fn model_log(&self, id: Id) -> Result<Option<BoxStream<'static, Result<Bytes>>>> {
        const COUNT: &str = "SELECT log_chunks FROM models \
                             WHERE id = $1 AND log_chunks IS NOT NULL AND deleted_at IS NULL AND status <> 'failed'";
        let Some(row) = self.backend().query_one(sql!(COUNT, id)).await? else { return Ok(None) };
        let store = self.clone();
        Ok(Some(stream::iter(0..row.integer(0)?).then(move |number| store.clone().log_chunk(id, number)).boxed()))
    }

    async fn log_chunk(self, id: Id, number: i64) -> Result<Bytes> {
        let select = sql!("SELECT data FROM log_chunks WHERE model = $1 AND number = $2", id, number);
        let row = self.backend().query_one(select).await?;
        let packed = row.ok_or_else(|| StoreError::unavailable("the log was deleted while it was read"))?.bytes(0)?;
        read_off_thread(ZlibDecoder::new(io::Cursor::new(packed))).await
    }
}

async fn read_off_thread(mut codec: impl Read + Send + 'static) -> Result<Bytes> {
    let read = tokio::task::spawn_blocking(move || {
        let mut bytes = Vec::new();
        codec.read_to_end(&mut bytes).map(|_| bytes.into())
    });
    read.await.map_err(|_| StoreError::Closed)?.map_err(|_| StoreError::Damaged("a log chunk that does not unpack"))
}

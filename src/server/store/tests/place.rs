use tempfile::TempDir;
use tokio_postgres::NoTls;

use crate::server::store::{Id, Location, Opener, Store};

/// An empty database for one test: a file, or a PostgreSQL schema.
pub(super) struct Place {
    pub(super) location: Location,
    pub(super) folder: TempDir,
    schema: String,
}

impl Place {
    pub(super) fn file() -> Self {
        let folder = TempDir::new().unwrap();
        Self { location: Location::File(folder.path().join("test.db")), folder, schema: String::new() }
    }

    pub(super) async fn postgres() -> Self {
        let url = url();
        let schema = format!("test_{}", Id::generate());
        let joint = if url.contains('?') { '&' } else { '?' };
        let location = format!("{url}{joint}options=-csearch_path%3D{schema}").parse().unwrap();
        let place = Self { location, folder: TempDir::new().unwrap(), schema };
        place.run_sql(&format!("CREATE SCHEMA {}", place.schema)).await;
        place
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self.location, Location::File(_))
    }

    /// Each call is another replica.
    pub(super) async fn open(&self) -> Store {
        Store::open(&self.location, Opener::Server { pool_size: 2 }).await.unwrap()
    }

    pub(super) async fn refusal(&self, opener: Opener) -> String {
        Store::open(&self.location, opener).await.err().expect("the database opened").to_string()
    }

    /// Runs SQL behind the store's back.
    pub(super) async fn run_sql(&self, sql: &str) {
        if let Location::File(path) = &self.location {
            return rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
        }
        self.connect().await.batch_execute(sql).await.unwrap();
    }

    /// A PostgreSQL session behind the store's back.
    pub(super) async fn connect(&self) -> tokio_postgres::Client {
        let (client, connection) = tokio_postgres::connect(&url(), NoTls).await.unwrap();
        tokio::spawn(connection);
        client.batch_execute(&format!("SET search_path = {}", self.schema)).await.unwrap();
        client
    }

    pub(super) async fn remove(self) {
        self.run_sql(&format!("DROP SCHEMA {} CASCADE", self.schema)).await;
    }
}

fn url() -> String {
    std::env::var("COUNTERPLAY_TEST_POSTGRES_URL").expect("set COUNTERPLAY_TEST_POSTGRES_URL to a postgres:// URL")
}

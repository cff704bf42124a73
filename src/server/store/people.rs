//! People's tokens, and erasing what is kept of a person outside their games.

use bytes::Bytes;

use super::sql::{Statement, sql};
use super::{Result, Store};

/// No transfer may write into a database where this has run, or it could bring back what was removed.
const NOTE_ERASURE: &str = "UPDATE instance SET has_erased = 1 WHERE has_erased = 0";

/// Who a person's token stands for.
pub(crate) struct Person {
    pub(crate) app: String,
    pub(crate) app_ref: String,
    pub(crate) name: Option<String>,
    /// When the token expires, in Unix milliseconds.
    pub(crate) expires_at: i64,
}

/// A condition that the token is not revoked. With it, nothing that a person asks for is stored after their erasure.
pub(super) fn token_is_valid(hash: &[u8]) -> Statement {
    sql!("UPDATE tokens SET name = name WHERE hash = $1", Bytes::copy_from_slice(hash)).or_give_up()
}

impl Store {
    /// Stores a token, and drops the person's oldest ones beyond `most`. Its name becomes theirs on the leaderboard.
    pub(crate) async fn insert_token(&self, hash: &[u8], person: &Person, most: u32) -> Result<()> {
        const MAKE_ROOM: &str = "DELETE FROM tokens WHERE app = $1 AND player = $2 AND hash NOT IN (SELECT hash FROM \
                                 tokens WHERE app = $1 AND player = $2 AND expires_at > {now} ORDER BY issued_at DESC LIMIT $3)";
        const INSERT: &str =
            "INSERT INTO tokens (app, player, name, hash, issued_at, expires_at) VALUES ($1, $2, $3, $4, {now}, $5)";
        const RENAME: &str = "UPDATE ratings SET name = COALESCE($3, name) WHERE app = $1 AND player = $2";
        let (app, player, name) = (&*person.app, &*person.app_ref, person.name.as_deref());
        let statements = vec![
            sql!(MAKE_ROOM, app, player, i64::from(most - 1)),
            sql!(INSERT, app, player, name, Bytes::copy_from_slice(hash), person.expires_at),
            sql!(RENAME, app, player, name),
        ];
        self.backend().execute_all(statements).await.map(drop)
    }

    /// The holder of a token. The token may have expired.
    pub(crate) async fn person(&self, hash: &[u8]) -> Result<Option<Person>> {
        let select =
            sql!("SELECT app, player, name, expires_at FROM tokens WHERE hash = $1", Bytes::copy_from_slice(hash));
        let Some(row) = self.backend().query_one(select).await? else { return Ok(None) };
        Ok(Some(Person {
            app: row.text(0)?.into(),
            app_ref: row.text(1)?.into(),
            name: row.string(2),
            expires_at: row.integer(3)?,
        }))
    }

    pub(crate) async fn delete_tokens(&self, app: &str, player: &str) -> Result<()> {
        let delete = sql!("DELETE FROM tokens WHERE app = $1 AND player = $2", app, player);
        self.backend().execute_all(vec![sql!(NOTE_ERASURE), delete]).await.map(drop)
    }

    pub(crate) async fn delete_seeks(&self, app: &str, player: &str) -> Result<()> {
        self.backend().execute(sql!("DELETE FROM seeks WHERE app = $1 AND player = $2", app, player)).await.map(drop)
    }

    /// Removes the player's ratings, and their ref from the feed. Call this once no game names them, or the end of a
    /// game could bring both back.
    pub(crate) async fn forget_player(&self, app: &str, player: &str) -> Result<()> {
        let statements = [
            "DELETE FROM ratings WHERE app = $1 AND player = $2",
            "UPDATE changes SET first_ref = NULL WHERE app = $1 AND first_ref = $2",
            "UPDATE changes SET second_ref = NULL WHERE app = $1 AND second_ref = $2",
        ];
        self.backend().execute_all(statements.map(|text| sql!(text, app, player)).into()).await.map(drop)
    }
}

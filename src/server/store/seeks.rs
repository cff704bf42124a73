//! Seeks: people who wait for a game.

use bytes::Bytes;

use super::games::GameWrite;
use super::people::token_is_valid;
use super::sql::{Row, Statement, sql};
use super::{GameSummary, Id, Reservation, Result, Store, StoredGame, Swap, now_ms};

const COLUMNS: &str = "id, app, player, name, terms, ready_at, ai_at, expires_at, is_open, game";

/// Times are Unix milliseconds.
pub(crate) struct StoredSeek {
    pub(crate) id: Id,
    pub(crate) app: String,
    pub(crate) player: String,
    pub(crate) name: Option<String>,
    /// The game that is wanted. Seeks match if this text is equal.
    pub(crate) terms: String,
    /// The seek is not matched before this.
    pub(crate) ready_at: i64,
    /// When an AI steps in.
    pub(crate) ai_at: Option<i64>,
    pub(crate) expires_at: i64,
    /// As it was when the seek was read.
    pub(crate) state: SeekState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeekState {
    Waiting,
    Matched(Id),
    /// Nobody read the seek in time, or a newer one replaced it.
    Expired,
}

impl StoredSeek {
    fn read(row: &Row) -> Result<Self> {
        let expires_at = row.integer(7)?;
        Ok(Self {
            id: row.id(0)?,
            app: row.text(1)?.into(),
            player: row.text(2)?.into(),
            name: row.string(3),
            terms: row.text(4)?.into(),
            ready_at: row.integer(5)?,
            ai_at: row.integer(6).ok(),
            expires_at,
            state: match row.id(9) {
                Ok(game) => SeekState::Matched(game),
                Err(_) if row.is_null(8) || expires_at <= now_ms() => SeekState::Expired,
                Err(_) => SeekState::Waiting,
            },
        })
    }
}

impl Store {
    /// Stores a waiting seek in place of the player's last one. Once it is ready, any server may try to match it.
    /// Returns false if the person's `token` is revoked, if the request already has a `reservation`, or if another seek
    /// of theirs was stored at the same moment.
    pub(crate) async fn insert_seek(
        &self,
        seek: &StoredSeek,
        token: Option<&[u8]>,
        reservation: Option<(&Bytes, Reservation)>,
    ) -> Result<bool> {
        const REPLACE: &str =
            "UPDATE seeks SET is_open = NULL, due_at = NULL WHERE app = $1 AND player = $2 AND is_open = 1";
        let StoredSeek { id, app, player, name, terms, ready_at, ai_at, expires_at, .. } = seek;
        let text = format!(
            "INSERT INTO seeks ({COLUMNS}, due_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1, NULL, $6) ON CONFLICT DO NOTHING"
        );
        let insert = sql!(text, *id, &**app, &**player, name.as_deref(), &**terms, *ready_at, *ai_at, *expires_at);
        let reserve = reservation.map(|(request, reservation)| reservation.insert(request).or_give_up());
        let conditions = token.map(token_is_valid).into_iter().chain(reserve);
        let statements = conditions.chain([sql!(REPLACE, &**app, &**player), insert.or_give_up()]);
        Ok(self.backend().execute_all(statements.collect()).await? > 0)
    }

    pub(crate) async fn seek(&self, id: Id) -> Result<Option<StoredSeek>> {
        Ok(self.seeks(sql!(format!("SELECT {COLUMNS} FROM seeks WHERE id = $1"), id)).await?.pop())
    }

    /// The waiting seeks of the app's other players.
    pub(crate) async fn count_seeks_beside(&self, app: &str, player: &str) -> Result<u64> {
        const COUNT: &str =
            "SELECT count(*) FROM seeks WHERE app = $1 AND is_open = 1 AND player <> $2 AND expires_at > $3";
        let row = self.backend().query_one(sql!(COUNT, app, player, now_ms())).await?;
        Ok(row.map_or(Ok(0), |row| row.integer(0))? as u64)
    }

    /// The seek that has waited longest on the same terms as `seek`, and is ready to be matched.
    pub(crate) async fn partner_for(&self, seek: &StoredSeek) -> Result<Option<StoredSeek>> {
        let text = format!(
            "SELECT {COLUMNS} FROM seeks WHERE app = $1 AND terms = $2 AND is_open = 1 \
             AND player <> $3 AND ready_at <= $4 AND expires_at + 0 > $4 ORDER BY id LIMIT 1"
        );
        Ok(self.seeks(sql!(text, &*seek.app, &*seek.terms, &*seek.player, now_ms())).await?.pop())
    }

    /// Up to `limit` seeks that a server should try to match now.
    pub(crate) async fn due_seeks(&self, limit: u32) -> Result<Vec<StoredSeek>> {
        let text = format!("SELECT {COLUMNS} FROM seeks WHERE due_at <= $1 ORDER BY due_at LIMIT $2");
        self.seeks(sql!(text, now_ms(), i64::from(limit))).await
    }

    /// Sets when an open seek is next due, provided that it is due by `due_by`. Returns whether it was.
    pub(crate) async fn put_off_seek(&self, id: Id, due_by: i64, until: Option<i64>) -> Result<bool> {
        let update = sql!("UPDATE seeks SET due_at = $3 WHERE id = $1 AND due_at <= $2", id, due_by, until);
        Ok(self.backend().execute(update).await? > 0)
    }

    /// Keeps a seek that has not expired until `expires_at`.
    pub(crate) async fn renew_seek(&self, id: Id, expires_at: i64) -> Result<()> {
        let update =
            sql!("UPDATE seeks SET expires_at = $2 WHERE id = $1 AND expires_at > $3", id, expires_at, now_ms());
        self.backend().execute(update).await.map(drop)
    }

    /// Deletes a seek unless it is matched, and returns whether it did.
    pub(crate) async fn withdraw_seek(&self, id: Id) -> Result<bool> {
        Ok(self.backend().execute(sql!("DELETE FROM seeks WHERE id = $1 AND game IS NULL", id)).await? > 0)
    }

    /// Stores a new game as the match of `seeks`, provided that they are all still waiting.
    pub(crate) async fn insert_matched_game(
        &self,
        (id, game, summary): (Id, StoredGame, GameSummary),
        mut seeks: Vec<Id>,
    ) -> Result<Swap> {
        const CLAIM: &str = "UPDATE seeks SET game = $2, is_open = NULL, due_at = NULL WHERE id = $1 AND is_open = 1 AND expires_at > $3";
        // Every replica locks seeks in the same order, which avoids deadlocks.
        seeks.sort();
        let claims = seeks.into_iter().map(|seek| sql!(CLAIM, seek, id, now_ms()).or_give_up()).collect();
        Ok(self.write_games(vec![GameWrite::new(id, game, summary, None)], claims).await?.into())
    }

    async fn seeks(&self, select: Statement) -> Result<Vec<StoredSeek>> {
        self.backend().query(select).await?.iter().map(StoredSeek::read).collect()
    }
}

//! Makes a large database in seconds, by copying games that were really played under new ids.

use std::path::Path;

use rusqlite::Connection;

use crate::load::{self, Load};
use crate::process::Server;

/// An app's games are dealt to this many refs in turn.
pub const PLAYERS: u32 = 100_000;

/// Fills `file` with `games` like those of `load`, dated a tenth of a second apart. Gives up to 50,000 of their ids in
/// random order.
pub fn fill(file: &Path, games: u32, load: &Load) -> rusqlite::Result<Vec<String>> {
    load::run(&[&Server::start(file)], load, 0.3);
    let connection = Connection::open(file)?;
    connection.execute_batch(&format!(
        "CREATE TEMP TABLE played AS SELECT * FROM games;
         DELETE FROM games;
         WITH RECURSIVE ages (n) AS (VALUES ({games}) UNION ALL SELECT n - 1 FROM ages WHERE n > 1)
         INSERT INTO games
         SELECT unhex(printf('%010x', (unixepoch() * 1000 - n * 100) / 8) || hex(randomblob(15))),
                kind, version, created_at, updated_at, first_model, second_model, data,
                deadline, finished, winner, strength, app, iif(app IS NULL, NULL, 'p' || (n % {PLAYERS})), second_ref,
                ai_due, uncounted, rated, abandoned_by
         FROM ages CROSS JOIN played ON played.rowid = 1 + n % (SELECT count(*) FROM played);
         DELETE FROM changes;
         INSERT INTO changes SELECT id, number, number / 3600000000, version, app, kind, first_ref, second_ref FROM (
             SELECT *, (unixepoch() * 1000 - ({games} - row_number() OVER (ORDER BY id)) * 100) * 1000 AS number
             FROM games WHERE app IS NOT NULL);
         DELETE FROM ratings;
         INSERT INTO ratings SELECT app, first_ref, kind, 'Name', 1000000000 + abs(random() % 1000000000), 80000000, 60000,
             0, count(*), 0, unixepoch() * 1000, random() FROM games WHERE rated = 1 GROUP BY first_ref"
    ))?;
    let mut sample = connection.prepare("SELECT id FROM games ORDER BY random() LIMIT 50000")?;
    sample.query_map([], |row| row.get(0).map(base32))?.collect()
}

fn base32(id: [u8; 20]) -> String {
    let bit = |at: usize| usize::from(id[at / 8] >> (7 - at % 8) & 1);
    let digit = |n: usize| (0..5).fold(0, |digit, at| digit << 1 | bit(5 * n + at));
    (0..32).map(|n| char::from(b"0123456789abcdefghjkmnpqrstvwxyz"[digit(n)])).collect()
}

-- No game is rewritten.
ALTER TABLE games ADD COLUMN ai_due INTEGER; -- when the server is to play an AI's turn that nobody asked for
ALTER TABLE games ADD COLUMN uncounted INTEGER; -- 1 if its result counts nowhere
ALTER TABLE games ADD COLUMN rated INTEGER; -- 1 if it is rated
ALTER TABLE games ADD COLUMN abandoned_by INTEGER; -- the seat that left it before it started
CREATE INDEX games_by_ai_due ON games (ai_due) WHERE ai_due IS NOT NULL;

-- One row: when a server last showed that it could store a move, and the sum of all the time in which none could.
-- The last change to a game is the best guess at when the release before this one stopped.
CREATE TABLE heartbeat (beat_at INTEGER NOT NULL, outage_ms INTEGER NOT NULL);
INSERT INTO heartbeat SELECT COALESCE(max(updated_at), CAST(strftime('%s', 'now') AS INTEGER) * 1000), 0 FROM games;

-- One row about the database itself.
CREATE TABLE instance (
    id INTEGER NOT NULL,
    has_erased INTEGER NOT NULL, -- 1 once a player has been erased
    has_stale_rows INTEGER NOT NULL, -- 1 until a server has cleared the free space that an earlier release left
    has_unwatched_clocks INTEGER NOT NULL, -- 1 until a server has given the older timed games their deadlines
    transfer_source INTEGER, -- the id of the database that was copied into this one
    transfer_paused_at INTEGER -- when that transfer last wrote; NULL once it has finished
);
INSERT INTO instance (id, has_erased, has_stale_rows, has_unwatched_clocks)
SELECT random(), 0, EXISTS (SELECT 1 FROM games WHERE app IS NOT NULL), 1;

-- The games and models that were deleted lately, by whatever means.
CREATE TABLE deletions (id BLOB PRIMARY KEY, deleted_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX deletions_by_time ON deletions (deleted_at);
CREATE TRIGGER note_deleted_game AFTER DELETE ON games BEGIN
    INSERT OR IGNORE INTO deletions VALUES (old.id, CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER));
END;
CREATE TRIGGER note_deleted_model AFTER DELETE ON models BEGIN
    INSERT OR IGNORE INTO deletions VALUES (old.id, CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER));
END;

-- The latest change to each of an app's games, deleted ones too, for 31 days. An app's changes are numbered in the order
-- of their commits. A number is a time in microseconds, so that numbers still grow after a backup is restored.
CREATE TABLE changes (
    game BLOB PRIMARY KEY,
    number INTEGER NOT NULL,
    hour INTEGER NOT NULL, -- that of the number; indexing people by it spares most moves two index writes
    version INTEGER NOT NULL,
    app TEXT NOT NULL,
    kind TEXT NOT NULL,
    first_ref TEXT,
    second_ref TEXT
) WITHOUT ROWID;
CREATE INDEX changes_by_app ON changes (app, number);
CREATE INDEX changes_by_first_ref ON changes (app, first_ref, hour) WHERE first_ref IS NOT NULL;
CREATE INDEX changes_by_second_ref ON changes (app, second_ref, hour) WHERE second_ref IS NOT NULL;
-- The server notes all other changes itself, because a trigger would slow the games of no app too.
CREATE TRIGGER note_deleting_change AFTER DELETE ON games WHEN old.app IS NOT NULL BEGIN
    INSERT OR REPLACE INTO changes
    SELECT old.id, number, number / 3600000000, old.version + 1, old.app, old.kind, old.first_ref, old.second_ref
    FROM (SELECT max(CAST((julianday('now') - 2440587.5) * 86400e6 AS INTEGER),
                     COALESCE((SELECT max(number) FROM changes WHERE app = old.app), 0) + 1) AS number);
END;

-- People's tokens. In this table and the next two, `player` is a ref.
CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    app TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT,
    issued_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (app, player, issued_at);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

CREATE TABLE ratings (
    app TEXT NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT,
    rating INTEGER NOT NULL, -- in millionths, as are the next two
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    provisional INTEGER NOT NULL, -- 0 or 1
    games INTEGER NOT NULL,
    first_seat_lead INTEGER NOT NULL, -- games in seat 0, less games in seat 1
    rated_at INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL, -- random, so that a cursor can name a row without its ref
    PRIMARY KEY (app, player, kind)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (app, kind, provisional, rating, tiebreak);

CREATE TABLE seeks (
    id BLOB PRIMARY KEY,
    app TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT,
    terms TEXT NOT NULL,
    ready_at INTEGER NOT NULL, -- it is not matched before this
    ai_at INTEGER, -- when an AI steps in
    expires_at INTEGER NOT NULL,
    is_open INTEGER, -- 1 until it is matched or replaced, and then NULL
    game BLOB,
    due_at INTEGER -- when a server is next to try to match it
) WITHOUT ROWID;
CREATE UNIQUE INDEX seeks_by_player ON seeks (app, player, is_open);
CREATE INDEX seeks_by_terms ON seeks (app, terms, id) WHERE is_open = 1;
CREATE INDEX seeks_by_due ON seeks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX seeks_by_expiry ON seeks (expires_at);

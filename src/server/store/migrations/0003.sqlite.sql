-- No game is rewritten.
ALTER TABLE games ADD COLUMN ai_due INTEGER; -- when the server is to play an AI's turn that nobody asked for
ALTER TABLE games ADD COLUMN uncounted INTEGER; -- 1 if its result counts nowhere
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

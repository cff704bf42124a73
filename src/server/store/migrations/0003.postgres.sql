-- No game is rewritten.
ALTER TABLE games ADD COLUMN ai_due bigint; -- when the server is to play an AI's turn that nobody asked for
ALTER TABLE games ADD COLUMN uncounted bigint; -- 1 if its result counts nowhere
CREATE INDEX games_by_ai_due ON games (ai_due) WHERE ai_due IS NOT NULL;

-- One row: when a server last showed that it could store a move, and the sum of all the time in which none could.
-- The last change to a game is the best guess at when the release before this one stopped.
CREATE TABLE heartbeat (beat_at bigint NOT NULL, outage_ms bigint NOT NULL);
INSERT INTO heartbeat SELECT COALESCE(max(updated_at), extract(epoch FROM now()) * 1000), 0 FROM games;

-- One row about the database itself.
CREATE TABLE instance (
    id bigint NOT NULL,
    has_erased bigint NOT NULL, -- 1 once a player has been erased
    has_unwatched_clocks bigint NOT NULL, -- 1 until a server has given the older timed games their deadlines
    transfer_source bigint, -- the id of the database that was copied into this one
    transfer_paused_at bigint -- when that transfer last wrote; NULL once it has finished
);
INSERT INTO instance (id, has_erased, has_unwatched_clocks) VALUES (random() * 1e18, 0, 1);

-- The games and models that were deleted lately, by whatever means.
CREATE TABLE deletions (id bytea PRIMARY KEY, deleted_at bigint NOT NULL);
CREATE INDEX deletions_by_time ON deletions (deleted_at);
CREATE FUNCTION note_deletion() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    INSERT INTO deletions VALUES (old.id, extract(epoch FROM now()) * 1000) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER note_deleted_game AFTER DELETE ON games FOR EACH ROW EXECUTE FUNCTION note_deletion();
CREATE TRIGGER note_deleted_model AFTER DELETE ON models FOR EACH ROW EXECUTE FUNCTION note_deletion();

-- A replica of the release before this one may still be serving. It knows nothing of outages, so it must leave the
-- running clocks to the new replicas. It writes games of format 2, and answers 503 when this refuses one.
CREATE FUNCTION refuse_old_clock() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE EXCEPTION 'the database was upgraded, so timed games need a replica of the new release';
END $$;
CREATE TRIGGER refuse_old_clock BEFORE UPDATE ON games FOR EACH ROW
WHEN (COALESCE(new.deadline, old.deadline) IS NOT NULL AND substring(new.data FOR 1) = '\x02')
EXECUTE FUNCTION refuse_old_clock();

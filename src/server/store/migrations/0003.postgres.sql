-- No game is rewritten.
ALTER TABLE games ADD COLUMN ai_due bigint; -- when the server is to play an AI's turn that nobody asked for
ALTER TABLE games ADD COLUMN uncounted bigint; -- 1 if its result counts nowhere
ALTER TABLE games ADD COLUMN rated bigint; -- 1 if it is rated
ALTER TABLE games ADD COLUMN abandoned_by bigint; -- the seat that left it before it started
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

-- The latest change to each of an app's games, deleted ones too, for 31 days. An app's changes are numbered in the order
-- of their commits. A number is a time in microseconds, so that numbers still grow after a backup is restored.
CREATE TABLE changes (
    game bytea PRIMARY KEY,
    number bigint NOT NULL,
    hour bigint NOT NULL, -- that of the number; indexing people by it spares most moves two index writes
    version bigint NOT NULL,
    app text NOT NULL,
    kind text NOT NULL,
    first_ref text,
    second_ref text
);
CREATE INDEX changes_by_app ON changes (app, number);
CREATE INDEX changes_by_first_ref ON changes (app, first_ref, hour) WHERE first_ref IS NOT NULL;
CREATE INDEX changes_by_second_ref ON changes (app, second_ref, hour) WHERE second_ref IS NOT NULL;

-- This runs as its transaction commits, and holds a lock until the commit is visible. So no reader can see a number
-- before all smaller ones, and a transaction that is left open holds up nobody.
CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    changed games := CASE TG_OP WHEN 'DELETE' THEN old ELSE new END;
    next bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(1129335897, 1);
    SELECT greatest(extract(epoch FROM clock_timestamp()) * 1e6, max(number) + 1) INTO next
    FROM changes WHERE app = changed.app;
    INSERT INTO changes VALUES (changed.id, next, next / 3600000000, changed.version + CAST(TG_OP = 'DELETE' AS integer),
                                changed.app, changed.kind, changed.first_ref, changed.second_ref)
    ON CONFLICT (game) DO UPDATE SET number = excluded.number, hour = excluded.hour, version = excluded.version,
                                     first_ref = excluded.first_ref, second_ref = excluded.second_ref;
    RETURN NULL;
END $$;
-- An old game that a transfer copies is no change.
CREATE CONSTRAINT TRIGGER note_change AFTER INSERT OR UPDATE OF version ON games INITIALLY DEFERRED FOR EACH ROW
WHEN (new.app IS NOT NULL AND new.updated_at > extract(epoch FROM now() - interval '31 days') * 1000)
EXECUTE FUNCTION note_change();
CREATE CONSTRAINT TRIGGER note_deleting_change AFTER DELETE ON games INITIALLY DEFERRED FOR EACH ROW
WHEN (old.app IS NOT NULL) EXECUTE FUNCTION note_change();

-- People's tokens. In this table and the next two, `player` is a ref.
CREATE TABLE tokens (
    hash bytea PRIMARY KEY,
    app text NOT NULL,
    player text NOT NULL,
    name text,
    issued_at bigint NOT NULL,
    expires_at bigint NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (app, player, issued_at);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

CREATE TABLE ratings (
    app text NOT NULL,
    player text NOT NULL,
    kind text NOT NULL,
    name text,
    rating bigint NOT NULL, -- in millionths, as are the next two
    deviation bigint NOT NULL,
    volatility bigint NOT NULL,
    provisional bigint NOT NULL, -- 0 or 1
    games bigint NOT NULL,
    first_seat_lead bigint NOT NULL, -- games in seat 0, less games in seat 1
    rated_at bigint NOT NULL,
    tiebreak bigint NOT NULL, -- random, so that a cursor can name a row without its ref
    PRIMARY KEY (app, player, kind)
);
CREATE INDEX ratings_by_rank ON ratings (app, kind, provisional, rating, tiebreak);

CREATE TABLE seeks (
    id bytea PRIMARY KEY,
    app text NOT NULL,
    player text NOT NULL,
    name text,
    terms text NOT NULL,
    ready_at bigint NOT NULL, -- it is not matched before this
    ai_at bigint, -- when an AI steps in
    expires_at bigint NOT NULL,
    is_open bigint, -- 1 until it is matched or replaced, and then NULL
    game bytea,
    due_at bigint -- when a server is next to try to match it
);
CREATE UNIQUE INDEX seeks_by_player ON seeks (app, player, is_open);
CREATE INDEX seeks_by_terms ON seeks (app, terms, id) WHERE is_open = 1;
CREATE INDEX seeks_by_due ON seeks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX seeks_by_expiry ON seeks (expires_at);

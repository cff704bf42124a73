-- No row is rewritten: in a game that schema 1 stored, the new columns are NULL until its next change.
ALTER TABLE models ADD COLUMN named_at INTEGER; -- when a new game last named it

ALTER TABLE games ADD COLUMN deadline INTEGER; -- when the running clock runs out
ALTER TABLE games ADD COLUMN finished INTEGER; -- 0 or 1
ALTER TABLE games ADD COLUMN winner INTEGER; -- a seat
ALTER TABLE games ADD COLUMN strength INTEGER; -- the AI's, in tenths
ALTER TABLE games ADD COLUMN app TEXT;
ALTER TABLE games ADD COLUMN first_ref TEXT;
ALTER TABLE games ADD COLUMN second_ref TEXT;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_app ON games (app, kind, finished, id) WHERE app IS NOT NULL;
CREATE INDEX games_by_first_ref ON games (app, first_ref, id) WHERE first_ref IS NOT NULL;
CREATE INDEX games_by_second_ref ON games (app, second_ref, id) WHERE second_ref IS NOT NULL;

-- The id that a request's game has, however often the request is repeated.
CREATE TABLE reservations (
    request BLOB PRIMARY KEY,
    fingerprint BLOB NOT NULL,
    game BLOB NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX reservations_by_expiry ON reservations (expires_at);

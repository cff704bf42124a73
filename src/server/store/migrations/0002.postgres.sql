-- No row is rewritten: in a game that schema 1 stored, the new columns are NULL until its next change.
ALTER TABLE models ADD COLUMN named_at bigint; -- when a new game last named it

ALTER TABLE games ADD COLUMN deadline bigint; -- when the running clock runs out
ALTER TABLE games ADD COLUMN finished bigint; -- 0 or 1
ALTER TABLE games ADD COLUMN winner bigint; -- a seat
ALTER TABLE games ADD COLUMN strength bigint; -- the AI's, in tenths
ALTER TABLE games ADD COLUMN app text;
ALTER TABLE games ADD COLUMN first_ref text;
ALTER TABLE games ADD COLUMN second_ref text;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_app ON games (app, kind, finished, id) WHERE app IS NOT NULL;
CREATE INDEX games_by_first_ref ON games (app, first_ref, id) WHERE first_ref IS NOT NULL;
CREATE INDEX games_by_second_ref ON games (app, second_ref, id) WHERE second_ref IS NOT NULL;

-- The id that a request's game has, however often the request is repeated.
CREATE TABLE reservations (
    request bytea PRIMARY KEY,
    fingerprint bytea NOT NULL,
    game bytea NOT NULL,
    expires_at bigint NOT NULL
);
CREATE INDEX reservations_by_expiry ON reservations (expires_at);

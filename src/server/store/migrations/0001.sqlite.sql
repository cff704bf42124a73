-- Times are Unix milliseconds.
CREATE TABLE games (
    id BLOB PRIMARY KEY,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    first_model BLOB,
    second_model BLOB,
    data BLOB NOT NULL
) WITHOUT ROWID;
CREATE INDEX games_by_first_model ON games (first_model) WHERE first_model IS NOT NULL;
CREATE INDEX games_by_second_model ON games (second_model) WHERE second_model IS NOT NULL;

CREATE TABLE models (
    id BLOB NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    lease_until INTEGER,
    deleted_at INTEGER,
    log_chunks INTEGER,
    error TEXT,
    spec BLOB NOT NULL,
    report BLOB NOT NULL,
    artefact BLOB
);
CREATE INDEX models_leased ON models (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX models_deleted ON models (deleted_at) WHERE deleted_at IS NOT NULL;

-- A game log in order, each chunk a zlib stream of its own.
CREATE TABLE log_chunks (
    model BLOB NOT NULL,
    number INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (model, number)
);

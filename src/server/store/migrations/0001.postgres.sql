-- Times are Unix milliseconds.
CREATE TABLE games (
    id bytea PRIMARY KEY,
    kind text NOT NULL,
    version bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    first_model bytea,
    second_model bytea,
    data bytea NOT NULL
) WITH (fillfactor = 70); -- room for a move to stay on its page, which spares the indexes
CREATE INDEX games_by_first_model ON games (first_model) WHERE first_model IS NOT NULL;
CREATE INDEX games_by_second_model ON games (second_model) WHERE second_model IS NOT NULL;

CREATE TABLE models (
    id bytea NOT NULL PRIMARY KEY,
    kind text NOT NULL,
    status text NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    lease_until bigint,
    deleted_at bigint,
    log_chunks bigint,
    error text,
    spec bytea NOT NULL,
    report bytea NOT NULL,
    artefact bytea
);
CREATE INDEX models_leased ON models (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX models_deleted ON models (deleted_at) WHERE deleted_at IS NOT NULL;

-- A game log in order, each chunk a zlib stream of its own.
CREATE TABLE log_chunks (
    model bytea NOT NULL,
    number bigint NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (model, number)
);

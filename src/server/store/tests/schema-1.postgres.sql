-- A database as schema 1 left it. Never edit this file.
CREATE TABLE counterplay_schema (version bigint NOT NULL);
INSERT INTO counterplay_schema VALUES (1);
CREATE TABLE games (id bytea PRIMARY KEY, kind text NOT NULL, version bigint NOT NULL, created_at bigint NOT NULL, updated_at bigint NOT NULL, first_model bytea, second_model bytea, data bytea NOT NULL) WITH (fillfactor = 70);
CREATE INDEX games_by_first_model ON games (first_model) WHERE first_model IS NOT NULL;
CREATE INDEX games_by_second_model ON games (second_model) WHERE second_model IS NOT NULL;
CREATE TABLE models (id bytea NOT NULL PRIMARY KEY, kind text NOT NULL, status text NOT NULL, created_at bigint NOT NULL, updated_at bigint NOT NULL, lease_until bigint, deleted_at bigint, log_chunks bigint, error text, spec bytea NOT NULL, report bytea NOT NULL, artefact bytea);
CREATE INDEX models_leased ON models (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX models_deleted ON models (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE TABLE log_chunks (model bytea NOT NULL, number bigint NOT NULL, data bytea NOT NULL, PRIMARY KEY (model, number));
INSERT INTO games VALUES ('\x000102030405060708090a0b0c0d0e0f10111213', 'nim', 3, 1000, 2003, '\x1415161718191a1b1c1d1e1f2021222324252627', NULL, '\x6d6f766573');
INSERT INTO models VALUES ('\x1415161718191a1b1c1d1e1f2021222324252627', 'nim', 'ready', 500, 600, NULL, NULL, 2, NULL, '\x73706563', '\x7265706f7274', '\x77656967687473');
INSERT INTO log_chunks VALUES ('\x1415161718191a1b1c1d1e1f2021222324252627', 0, '\x789c4bcb2c2a2ed1010008ac0255');
INSERT INTO log_chunks VALUES ('\x1415161718191a1b1c1d1e1f2021222324252627', 1, '\x789c2b4e4dcecf4b010008ca027d');

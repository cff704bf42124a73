-- A database as schema 1 left it. Never edit this file.
PRAGMA application_id = 1129335897;
PRAGMA user_version = 1;
CREATE TABLE games (id BLOB PRIMARY KEY, kind TEXT NOT NULL, version INTEGER NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, first_model BLOB, second_model BLOB, data BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX games_by_first_model ON games (first_model) WHERE first_model IS NOT NULL;
CREATE INDEX games_by_second_model ON games (second_model) WHERE second_model IS NOT NULL;
CREATE TABLE models (id BLOB NOT NULL PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, lease_until INTEGER, deleted_at INTEGER, log_chunks INTEGER, error TEXT, spec BLOB NOT NULL, report BLOB NOT NULL, artefact BLOB);
CREATE INDEX models_leased ON models (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX models_deleted ON models (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE TABLE log_chunks (model BLOB NOT NULL, number INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (model, number));
INSERT INTO games VALUES (x'000102030405060708090a0b0c0d0e0f10111213', 'nim', 3, 1000, 2003, x'1415161718191a1b1c1d1e1f2021222324252627', NULL, x'6d6f766573');
INSERT INTO models VALUES (x'1415161718191a1b1c1d1e1f2021222324252627', 'nim', 'ready', 500, 600, NULL, NULL, 2, NULL, x'73706563', x'7265706f7274', x'77656967687473');
INSERT INTO log_chunks VALUES (x'1415161718191a1b1c1d1e1f2021222324252627', 0, x'789c4bcb2c2a2ed1010008ac0255');
INSERT INTO log_chunks VALUES (x'1415161718191a1b1c1d1e1f2021222324252627', 1, x'789c2b4e4dcecf4b010008ca027d');

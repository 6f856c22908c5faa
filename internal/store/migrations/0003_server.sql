-- +goose Up
CREATE TABLE deliveries (
  id          TEXT PRIMARY KEY,
  received_at BIGINT NOT NULL,
  obeyed      INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX deliveries_received ON deliveries (received_at);

CREATE TABLE issues (
  repo       TEXT NOT NULL,
  number     INTEGER NOT NULL,
  comment_id BIGINT NOT NULL DEFAULT 0,
  text_at    BIGINT NOT NULL DEFAULT 0,
  shelved    INTEGER NOT NULL DEFAULT 0,
  announced  TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (repo, number)
);

CREATE TABLE uploads (
  run_id    BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
  folder    TEXT NOT NULL,
  published TEXT NOT NULL DEFAULT ''
);

CREATE TABLE workers (
  id         TEXT PRIMARY KEY,
  expires_at BIGINT NOT NULL
);

CREATE TABLE locks (
  name TEXT PRIMARY KEY,
  job  BIGINT NOT NULL
);

CREATE TABLE marks (
  name TEXT PRIMARY KEY,
  at   BIGINT NOT NULL
);

CREATE INDEX runs_verdicts ON runs (state, kind, verdict);

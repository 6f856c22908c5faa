-- +goose Up
-- Times are milliseconds since 1970, and 0 for "not yet".
CREATE TABLE reports (
  id          INTEGER PRIMARY KEY,
  repo        TEXT NOT NULL,
  number      INTEGER NOT NULL,
  author      TEXT NOT NULL,
  title       TEXT NOT NULL,
  url         TEXT NOT NULL,
  status      TEXT NOT NULL DEFAULT '',
  standing    TEXT NOT NULL DEFAULT '',
  run_id      BIGINT NOT NULL DEFAULT 0,
  symptom     TEXT NOT NULL DEFAULT '',
  rate_shown  INTEGER NOT NULL DEFAULT 0,
  rate_runs   INTEGER NOT NULL DEFAULT 0,
  fingerprint TEXT NOT NULL DEFAULT '',
  created_at  BIGINT NOT NULL,
  updated_at  BIGINT NOT NULL,
  text        TEXT NOT NULL,
  script      TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX reports_issue ON reports (repo, number) WHERE number > 0;
CREATE INDEX reports_fingerprint ON reports (fingerprint);

CREATE TABLE runs (
  id          INTEGER PRIMARY KEY,
  report_id   BIGINT NOT NULL REFERENCES reports (id) ON DELETE CASCADE,
  kind        TEXT NOT NULL,
  origin      TEXT NOT NULL,
  actor       TEXT NOT NULL,
  url         TEXT NOT NULL,
  state       TEXT NOT NULL,
  verdict     TEXT NOT NULL DEFAULT '',
  reason      TEXT NOT NULL DEFAULT '',
  seconds     DOUBLE PRECISION NOT NULL DEFAULT 0,
  model_calls INTEGER NOT NULL DEFAULT 0,
  created_at  BIGINT NOT NULL,
  started_at  BIGINT NOT NULL DEFAULT 0,
  finished_at BIGINT NOT NULL DEFAULT 0,
  evidence    TEXT NOT NULL DEFAULT '',
  files       TEXT NOT NULL DEFAULT '',
  text        TEXT NOT NULL,
  intent      TEXT NOT NULL,
  script      TEXT NOT NULL,
  result      TEXT NOT NULL DEFAULT ''
);
CREATE INDEX runs_report ON runs (report_id, id);
CREATE INDEX runs_created ON runs (created_at);

CREATE TABLE progress (
  run_id   BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  position INTEGER NOT NULL,
  entry    TEXT NOT NULL,
  PRIMARY KEY (run_id, position)
);

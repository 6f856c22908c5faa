-- +goose Up
-- Of a run's targets that rules could not settle, how many came from memory and how many from a model.
ALTER TABLE runs ADD COLUMN recalled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;

CREATE INDEX reports_status ON reports (status, updated_at, id);
CREATE INDEX reports_group ON reports (fingerprint, repo, updated_at, id) WHERE fingerprint <> '';
CREATE INDEX reports_number ON reports (number);
CREATE INDEX reports_local ON reports (url) WHERE repo = '';
CREATE INDEX runs_imported ON runs (evidence) WHERE origin = 'terminal' AND evidence <> '';

-- A verdict that a person marked wrong. standing and fingerprint are the report's before that, if it changed them.
CREATE TABLE disputes (
  run_id      BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
  note        TEXT NOT NULL,
  standing    TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  created_at  BIGINT NOT NULL
);

-- New locators for a report's script, waiting for a person's yes or no.
CREATE TABLE heals (
  report_id BIGINT PRIMARY KEY REFERENCES reports (id) ON DELETE CASCADE,
  base      TEXT NOT NULL,
  proposal  TEXT NOT NULL
);

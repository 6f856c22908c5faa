-- +goose Up
-- A search walks this index, and never the rows with their long texts and scripts.
CREATE INDEX reports_board ON reports (updated_at, id, status, repo, number, fingerprint, title, symptom);

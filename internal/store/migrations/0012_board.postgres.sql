-- +goose Up
-- A search walks this index. Folding case once, here, is what makes it fast; 600 characters always fit an index's row.
ALTER TABLE reports ADD COLUMN words TEXT GENERATED ALWAYS AS (left(lower(title || ' ' || symptom), 600)) STORED;
CREATE INDEX reports_board ON reports (updated_at, id) INCLUDE (status, repo, number, fingerprint, words);

-- Kept in a table, the counts would make every worker wait for the same rows.
CREATE VIEW report_counts AS SELECT status, COUNT(*) AS n FROM reports GROUP BY status;

-- +goose Up
-- A search walks this index, and never the rows with their long texts and scripts.
CREATE INDEX reports_board ON reports (updated_at, id, status, repo, number, fingerprint, title, symptom);

-- A search with few matches would walk all of it, so it starts from these.
CREATE VIRTUAL TABLE report_words USING fts5 (title, symptom, tokenize = trigram, content = '', contentless_delete = 1);
INSERT INTO report_words (rowid, title, symptom) SELECT id, title, symptom FROM reports;

-- Counting on every request would take longer than the rest of the board.
CREATE TABLE report_counts (status TEXT PRIMARY KEY, n INTEGER NOT NULL);
INSERT INTO report_counts SELECT status, COUNT(*) FROM reports GROUP BY status;

-- +goose StatementBegin
CREATE TRIGGER report_added AFTER INSERT ON reports BEGIN
  INSERT INTO report_counts VALUES (new.status, 1) ON CONFLICT (status) DO UPDATE SET n = n + 1;
  INSERT INTO report_words (rowid, title, symptom) VALUES (new.id, new.title, new.symptom);
END;
CREATE TRIGGER report_moved AFTER UPDATE OF status ON reports BEGIN
  UPDATE report_counts SET n = n - 1 WHERE status = old.status;
  INSERT INTO report_counts VALUES (new.status, 1) ON CONFLICT (status) DO UPDATE SET n = n + 1;
END;
CREATE TRIGGER report_reworded AFTER UPDATE OF title, symptom ON reports WHEN (new.title, new.symptom) <> (old.title, old.symptom) BEGIN
  UPDATE report_words SET title = new.title, symptom = new.symptom WHERE rowid = new.id;
END;
CREATE TRIGGER report_removed AFTER DELETE ON reports BEGIN
  UPDATE report_counts SET n = n - 1 WHERE status = old.status;
  DELETE FROM report_words WHERE rowid = old.id;
END;
-- +goose StatementEnd

-- +goose Up
CREATE INDEX reports_board ON reports (updated_at, id);

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func (s *Store) querier() querier {
	if s.Tx != nil {
		return s.Tx
	}
	return s.Pool
}

// storable turns times into milliseconds, and mends text that PostgreSQL would refuse.
func storable(args []any) []any {
	stored := make([]any, len(args))
	for i, arg := range args {
		switch value := arg.(type) {
		case string:
			arg = strings.ToValidUTF8(strings.ReplaceAll(value, "\x00", "\uFFFD"), "\uFFFD")
		case time.Time:
			arg = int64(0)
			if !value.IsZero() {
				arg = value.UnixMilli()
			}
		}
		stored[i] = arg
	}
	return stored
}

// exec returns how many rows the statement changed.
func (s *Store) exec(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := s.querier().ExecContext(ctx, query, storable(args)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// all reads every row into the places that fields names.
func all[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.querier().QueryContext(ctx, query, storable(args)...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// one is all for a single row. With none it returns ErrNotFound.
func one[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (row T, err error) {
	found, err := all(ctx, s, fields, query, args...)
	if err != nil {
		return row, err
	}
	if len(found) == 0 {
		return row, ErrNotFound
	}
	return found[0], nil
}

// itself is the fields of a row that has one column.
func itself[T any](value *T) []any { return []any{value} }

// millis reads a time column.
type millis struct{ into *time.Time }

func (m millis) Scan(column any) error {
	count, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	if count != 0 {
		*m.into = time.UnixMilli(count).UTC()
	}
	return nil
}

// decoded reads a column that holds JSON, or is empty.
type decoded struct{ into any }

func (d decoded) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil || text.String == "" {
		return err
	}
	return json.Unmarshal([]byte(text.String), d.into)
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // plain data always encodes
	return string(text)
}

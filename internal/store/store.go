// Package store keeps reports and their runs in SQLite or PostgreSQL. The same SQL serves both.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
	_ "modernc.org/sqlite"             // the "sqlite" driver
)

// Dialect is the kind of database.
type Dialect string

// The dialects.
const (
	SQLite   Dialect = "sqlite"
	Postgres Dialect = "postgres"
)

const (
	sqliteSettings      = "_pragma=busy_timeout(30000)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)&_txlock=immediate"
	postgresConnections = 16
)

// ErrNotFound means that there is no such record.
var ErrNotFound = errors.New("not found")

// Store is a database, or one transaction on it.
type Store struct {
	Dialect Dialect
	// Pool has one connection on SQLite, so using it inside Atomically, or with rows open, waits for ever.
	Pool *sql.DB
	// Tx is set on the store that Atomically hands out.
	Tx *sql.Tx

	path string
}

// Open connects to a postgres:// URL, or else to the SQLite file at that path, and brings the schema up to date.
func Open(ctx context.Context, address string) (*Store, error) {
	s, err := connect(address)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if err := s.Exclusively(ctx, func() error { return s.migrate(ctx) }); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), s.Close())
	}
	return s, nil
}

func connect(address string) (*Store, error) {
	switch scheme, _, isURL := strings.Cut(address, "://"); {
	case scheme == "postgres" || scheme == "postgresql":
		pool, err := sql.Open("pgx", address)
		if err != nil {
			return nil, err
		}
		pool.SetMaxOpenConns(postgresConnections)
		pool.SetMaxIdleConns(postgresConnections)
		return &Store{Dialect: Postgres, Pool: pool}, nil
	case isURL:
		return nil, fmt.Errorf("it must be a file's path or a postgres:// URL, not %s://", scheme)
	}
	if err := os.MkdirAll(filepath.Dir(address), 0o700); err != nil {
		return nil, err
	}
	pool, err := sql.Open("sqlite", "file:"+url.PathEscape(address)+"?"+sqliteSettings)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	return &Store{Dialect: SQLite, Pool: pool, path: address}, nil
}

// Close ends the connections.
func (s *Store) Close() error { return s.Pool.Close() }

// Atomically runs work in one transaction, which it commits unless work fails. Within one, it joins it.
func (s *Store) Atomically(ctx context.Context, work func(tx *Store) error) error {
	if s.Tx != nil {
		return work(s)
	}
	tx, err := s.Pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	inner := *s
	inner.Tx = tx
	if err := work(&inner); err != nil {
		return err
	}
	return tx.Commit()
}

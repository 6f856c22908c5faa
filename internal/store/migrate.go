package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

// NNNN_name.sql runs on both databases, and NNNN_name.sqlite.sql or NNNN_name.postgres.sql on one.
//
//go:embed migrations/*.sql
var migrations embed.FS

const (
	// schemaLock is the key of the advisory lock: "repro" in ASCII.
	schemaLock = 0x726570726f
	lockPoll   = 20 * time.Millisecond
)

func (s *Store) migrate(ctx context.Context) error {
	dialect, other := goose.DialectSQLite3, Postgres
	if s.Dialect == Postgres {
		dialect, other = goose.DialectPostgres, SQLite
	}
	files, _ := fs.Sub(migrations, "migrations") // the name and the pattern are valid
	foreign, _ := fs.Glob(files, "*."+string(other)+".sql")
	provider, err := goose.NewProvider(dialect, s.Pool, files, goose.WithExcludeNames(foreign), goose.WithAllowOutofOrder(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		return fmt.Errorf("its schema has version %d, and this repro knows up to %d: upgrade repro", current, known)
	}
	return err
}

// Exclusively runs a change of schema while no other process does.
func (s *Store) Exclusively(ctx context.Context, change func() error) error {
	if s.Dialect == Postgres {
		return s.Atomically(ctx, func(tx *Store) error {
			if _, err := tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(schemaLock)); err != nil {
				return err
			}
			return change()
		})
	}
	lock := flock.New(s.path + ".lock")
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	return change()
}

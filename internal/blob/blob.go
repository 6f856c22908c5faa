// Package blob keeps the files of runs, in local folders or in an S3 bucket.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Store reads and writes locations. A location holds one run's files, and is a folder's absolute path or
// s3://BUCKET/PREFIX. The zero Store reads any folder.
type Store struct {
	// Dir is where Keep puts files, unless there is a Bucket.
	Dir    string
	Bucket *Bucket
}

// List returns the names of the evidence files in a folder.
func List(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Keep takes a folder's files, replacing what was kept under that key. The folder must be on the same
// file system as Dir, and may be gone afterwards.
func (s Store) Keep(ctx context.Context, key, folder string) (location string, names []string, err error) {
	if names, err = List(folder); err != nil {
		return "", nil, err
	}
	if s.Bucket != nil {
		location, err = s.Bucket.keep(ctx, key, folder, names)
		return location, names, err
	}
	location = filepath.Join(s.Dir, key)
	if err := errors.Join(os.RemoveAll(location), os.MkdirAll(s.Dir, 0o700)); err != nil {
		return "", nil, err
	}
	return location, names, os.Rename(folder, location)
}

// Open reads one file of a location. When there is none, the error is fs.ErrNotExist.
func (s Store) Open(ctx context.Context, location, name string) (io.ReadSeekCloser, error) {
	switch {
	case location == "" || name != filepath.Base(name) || strings.HasPrefix(name, "."):
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case strings.HasPrefix(location, scheme):
		return s.Bucket.open(ctx, location, name)
	}
	file, err := os.OpenInRoot(location, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Read returns all of one file.
func (s Store) Read(ctx context.Context, location, name string) ([]byte, error) {
	file, err := s.Open(ctx, location, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

// Remove deletes a location that Keep made. It leaves any other folder, such as a terminal run's, alone.
func (s Store) Remove(ctx context.Context, location string) error {
	switch {
	case strings.HasPrefix(location, scheme):
		return s.Bucket.remove(ctx, location)
	case filepath.Dir(location) == s.Dir:
		return os.RemoveAll(location)
	default:
		return nil
	}
}

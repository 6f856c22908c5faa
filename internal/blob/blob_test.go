package blob_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/blob/blobtest"
	"github.com/repro-project/repro/internal/must"
)

func folderWith(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		must.Get(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return folder
}

func keepReadAndRemove(t *testing.T, s blob.Store) {
	ctx := t.Context()
	keep := func(key, video string) string {
		location, names, err := s.Keep(ctx, key, folderWith(t, map[string]string{"video.mp4": video, "console.log": "", ".manifest": "x"}))
		if err != nil || !slices.Equal(names, []string{"console.log", "video.mp4"}) {
			t.Fatalf("kept %q: %v", names, err)
		}
		return location
	}
	keep("1", "from a worker that died")
	location, neighbour := keep("1", "0123456789"), keep("10", "other")

	video := must.Get(s.Open(ctx, location, "video.mp4"))
	must.Get(video.Seek(7, io.SeekStart))
	if rest := string(must.Get(io.ReadAll(video))); rest != "789" || video.Close() != nil {
		t.Errorf("after a seek: %q", rest)
	}
	if log := must.Get(s.Read(ctx, location, "console.log")); len(log) > 0 {
		t.Errorf("an empty file holds %q", log)
	}
	for _, name := range []string{"absent", ".manifest", "../10/video.mp4"} {
		if _, err := s.Read(ctx, location, name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", name, err)
		}
	}

	users := folderWith(t, map[string]string{"video.mp4": "other"})
	must.Get(0, errors.Join(s.Remove(ctx, location), s.Remove(ctx, users), s.Remove(ctx, "")))
	if _, err := s.Read(ctx, location, "video.mp4"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after Remove: %v", err)
	}
	for _, spared := range []string{neighbour, users} {
		if content, err := s.Read(ctx, spared, "video.mp4"); string(content) != "other" {
			t.Errorf("%s: %q, %v", spared, content, err)
		}
	}
}

func TestFolders(t *testing.T) {
	keepReadAndRemove(t, blob.Store{Dir: filepath.Join(t.TempDir(), "runs")})
}

func TestBucket(t *testing.T) {
	settings, _ := blobtest.Bucket(t)
	keepReadAndRemove(t, blob.Store{Bucket: must.Get(blob.Connect(t.Context(), settings))})

	absent, locked := settings, settings
	absent.Bucket, locked.SecretKey = "absent", "wrong"
	for want, bad := range map[string]blob.S3{"has no bucket absent": absent, "open the S3 bucket": locked} {
		if _, err := blob.Connect(t.Context(), bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

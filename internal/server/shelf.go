package server

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/webhook"
)

// publicFolder is the one part of the bucket that its owner opens to everyone.
const publicFolder = "public"

// shelf returns where a repository's evidence is published, or nil.
func (s *Server) shelf(ctx context.Context, settings *config.Repository) (webhook.Shelf, error) {
	switch e := settings.Evidence; e.To {
	case config.ToNowhere:
		return nil, nil
	case config.ToS3:
		return bucketShelf{s.Blobs.Bucket, strings.TrimSuffix(s.Config.S3.PublicURL, "/")}, nil
	default:
		repo, err := s.GitHub.Repo(ctx, e.Repository)
		if err != nil {
			return nil, err
		}
		return repo.Branch(e.Branch), nil
	}
}

type bucketShelf struct {
	bucket *blob.Bucket
	url    string
}

// mediaTypes leave everything else as plain text, so that no browser runs it.
var mediaTypes = map[string]string{".gif": "image/gif", ".mp4": "video/mp4"}

func (bucketShelf) Public(context.Context) (bool, error) { return true, nil }

func (b bucketShelf) Put(ctx context.Context, folder string, files map[string][]byte) (map[string]string, error) {
	links := map[string]string{}
	for name, content := range files {
		mediaType := cmp.Or(mediaTypes[path.Ext(name)], "text/plain; charset=utf-8")
		if err := b.bucket.Put(ctx, path.Join(publicFolder, folder, name), mediaType, bytes.NewReader(content), int64(len(content))); err != nil {
			return nil, err
		}
		links[name] = b.url + "/" + path.Join(folder, name)
	}
	return links, nil
}

func (b bucketShelf) Remove(ctx context.Context, folders []string) error {
	for _, folder := range folders {
		if err := b.bucket.RemoveUnder(ctx, path.Join(publicFolder, folder)); err != nil {
			return err
		}
	}
	return nil
}

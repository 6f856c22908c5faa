package blob

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const scheme = "s3://"

// S3 says which bucket to use.
type S3 struct {
	// Endpoint is the server's http or https URL.
	Endpoint, Region, Bucket string
	AccessKey, SecretKey     string
}

// Bucket is a bucket on an S3 server.
type Bucket struct {
	client *minio.Client
	name   string
}

// Connect checks that the bucket is there and that the keys open it.
func Connect(ctx context.Context, settings S3) (*Bucket, error) {
	endpoint, err := url.Parse(settings.Endpoint)
	if err != nil {
		return nil, fmt.Errorf("the S3 endpoint: %w", err)
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds: credentials.NewStaticV4(settings.AccessKey, settings.SecretKey, ""), Secure: endpoint.Scheme == "https", Region: settings.Region,
	})
	if err != nil {
		return nil, fmt.Errorf("the S3 endpoint: %w", err)
	}
	exists, err := client.BucketExists(ctx, settings.Bucket)
	if err != nil {
		return nil, fmt.Errorf("open the S3 bucket %s: %w", settings.Bucket, err)
	}
	if !exists {
		return nil, fmt.Errorf("%s has no bucket %s: create it first", endpoint.Host, settings.Bucket)
	}
	return &Bucket{client: client, name: settings.Bucket}, nil
}

// Put stores one object.
func (b *Bucket) Put(ctx context.Context, key, contentType string, content io.Reader, size int64) error {
	_, err := b.client.PutObject(ctx, b.name, key, content, size, minio.PutObjectOptions{ContentType: contentType})
	return err
}

// RemoveUnder deletes the objects whose keys start with the prefix and a slash.
func (b *Bucket) RemoveUnder(ctx context.Context, prefix string) error {
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: prefix + "/", Recursive: true}) {
		if object.Err != nil {
			return object.Err
		}
		if err := b.client.RemoveObject(ctx, b.name, object.Key, minio.RemoveObjectOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bucket) keep(ctx context.Context, key, folder string, names []string) (string, error) {
	prefix := path.Join("runs", key)
	for _, name := range names {
		if _, err := b.client.FPutObject(ctx, b.name, path.Join(prefix, name), filepath.Join(folder, name), minio.PutObjectOptions{}); err != nil {
			return "", fmt.Errorf("store %s in S3: %w", name, err)
		}
	}
	return scheme + path.Join(b.name, prefix), nil
}

// prefix returns the keys' start for a location in this bucket. b may be nil.
func (b *Bucket) prefix(location string) (string, error) {
	name, prefix, _ := strings.Cut(strings.TrimPrefix(location, scheme), "/")
	if b == nil || name != b.name {
		return "", fmt.Errorf("the bucket %s is not configured: %w", name, fs.ErrNotExist)
	}
	return prefix, nil
}

func (b *Bucket) open(ctx context.Context, location, name string) (io.ReadSeekCloser, error) {
	prefix, err := b.prefix(location)
	if err != nil {
		return nil, err
	}
	object, err := b.client.GetObject(ctx, b.name, path.Join(prefix, name), minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	if _, err = object.Stat(); err == nil {
		return object, nil
	}
	_ = object.Close()
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = fs.ErrNotExist
	}
	return nil, fmt.Errorf("%s: %w", name, err)
}

func (b *Bucket) remove(ctx context.Context, location string) error {
	prefix, err := b.prefix(location)
	if err != nil {
		return err
	}
	return b.RemoveUnder(ctx, prefix)
}

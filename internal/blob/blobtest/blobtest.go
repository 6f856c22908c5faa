// Package blobtest gives tests an empty bucket on a real S3 server.
package blobtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/repro-project/repro/internal/blob"
)

// Bucket makes one, for as long as the test lasts, on the server that REPRO_TEST_S3 names as http://KEY:SECRET@HOST.
// Without that variable the test is skipped. The client is for looking into it.
func Bucket(t testing.TB) (blob.S3, *minio.Client) {
	t.Helper()
	server, err := url.Parse(os.Getenv("REPRO_TEST_S3"))
	if err != nil {
		t.Fatal(err)
	}
	if server.Host == "" {
		t.Skip("REPRO_TEST_S3 is not set")
	}
	s := blob.S3{Endpoint: server.Scheme + "://" + server.Host, Bucket: "test-" + strings.ToLower(rand.Text()), AccessKey: server.User.Username()}
	s.SecretKey, _ = server.User.Password()
	client, err := minio.New(server.Host, &minio.Options{Creds: credentials.NewStaticV4(s.AccessKey, s.SecretKey, ""), Secure: server.Scheme == "https"})
	if err == nil {
		err = client.MakeBucket(t.Context(), s.Bucket, minio.MakeBucketOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = client.RemoveBucketWithOptions(context.Background(), s.Bucket, minio.RemoveBucketOptions{ForceDelete: true})
	})
	return s, client
}

package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"

	"github.com/repro-project/repro/internal/evidence"
)

const (
	// maxFile is the size of the largest file that is published, and GitHub's limit for an attached video.
	maxFile = 10 << 20
	// maxLink leaves room in a comment for all the links.
	maxLink = 1000
)

// Evidence is what a comment shows of a run's files.
type Evidence struct {
	// Withheld says that the run may have seen what the repository's readers must not.
	Withheld      bool
	Test, Console string
	Published
}

// Published says where a run's files went.
type Published struct {
	// Links maps a file's name to its URL.
	Links map[string]string `json:"links,omitempty"`
	// Player is the URL that GitHub turns into a video player.
	Player string `json:"player,omitempty"`
	// Missing says why there are no links.
	Missing string `json:"missing,omitempty"`
}

// Shelf is a place for files that a comment links to.
type Shelf interface {
	// Public reports whether anyone with a link can read what is there.
	Public(ctx context.Context) (bool, error)
	// Put stores files in a folder, and returns the URL of each.
	Put(ctx context.Context, folder string, files map[string][]byte) (links map[string]string, err error)
	// Remove deletes folders for good.
	Remove(ctx context.Context, folders []string) error
}

// Folder names a run's folder on a shelf. key is made of letters and digits.
func Folder(number int, key string) string { return fmt.Sprintf("issue-%d-%s", number, key) }

var folderName = regexp.MustCompile(`^issue-\d+-\w+$`)

// Files are those of one run, and what may be done with them.
type Files struct {
	// Read returns a file by its name, or fs.ErrNotExist.
	Read func(name string) ([]byte, error)
	// Sensitive marks a run that was signed in or on a private address.
	Sensitive bool
	// HAR allows the network log to be published.
	HAR bool
	// Shelf is nil when nothing is to be uploaded.
	Shelf  Shelf
	Folder string
	// Earlier is what a former call published, if any. Nothing is uploaded again.
	Earlier *Published
}

// Gather reads what the comment shows, and publishes what it links to, as far as the repository's readers may see it.
func (r *Repo) Gather(ctx context.Context, f Files) (Evidence, error) {
	about, err := r.About(ctx)
	if err != nil {
		return Evidence{}, err
	}
	e := Evidence{Withheld: f.Sensitive && !about.Private}
	names := []string{evidence.TestFile}
	if !e.Withheld {
		names = append(names, evidence.ConsoleFile)
	}
	upload := !e.Withheld && f.Shelf != nil && f.Earlier == nil
	if upload {
		names = append(names, evidence.PreviewFile, evidence.VideoFile, evidence.ScriptFile)
	}
	if upload && f.HAR {
		names = append(names, evidence.NetworkFile)
	}
	files := map[string][]byte{}
	for _, name := range names {
		content, err := f.Read(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return e, err
		}
		if len(content) > 0 && len(content) <= maxFile {
			files[name] = content
		}
	}
	e.Test, e.Console = string(files[evidence.TestFile]), string(files[evidence.ConsoleFile])
	if f.Earlier != nil && !e.Withheld {
		e.Published = *f.Earlier
	}
	if upload && len(files) > 0 {
		e.Published, err = r.publish(ctx, about, f, files)
	}
	return e, err
}

// uploadError is a failure to publish the files. The Evidence that comes with it is fit to post.
type uploadError struct{ error }

func (e uploadError) Unwrap() error { return e.error }

// MayGoWithoutFiles reports whether Gather failed only to publish, and waiting longer is of no use:
// the upload was refused, or this was the last attempt.
func MayGoWithoutFiles(err error, lastAttempt bool) bool {
	_, failed := errors.AsType[uploadError](err)
	_, limited := RateLimited(err)
	return failed && !limited && (lastAttempt || Refused(err))
}

func (r *Repo) publish(ctx context.Context, about About, f Files, files map[string][]byte) (p Published, err error) {
	public, err := f.Shelf.Public(ctx)
	if err == nil && public && f.Sensitive {
		return Published{Missing: "The files were not uploaded: the run was signed in or on a private address, and their place is public."}, nil
	}
	if err == nil {
		p.Links, err = f.Shelf.Put(ctx, f.Folder, files)
	}
	if err != nil {
		return Published{Missing: "The video and the files could not be uploaded."}, uploadError{fmt.Errorf("upload the evidence: %w", err)}
	}
	if video := files[evidence.VideoFile]; video != nil && r.attachments != "" {
		p.Player = r.attach(ctx, about, video)
	}
	return p, nil
}

// attach uploads a video as GitHub's own editor does, and returns its URL. The route is undocumented,
// so on any failure the comment does with the link.
func (r *Repo) attach(ctx context.Context, about About, video []byte) string {
	query := url.Values{"name": {evidence.VideoFile}, "content_type": {"video/mp4"}, "repository_id": {fmt.Sprint(about.ID)}}
	request, err := r.api.NewUploadRequest(r.attachments+"?"+query.Encode(), bytes.NewReader(video), int64(len(video)), "application/octet-stream")
	if err != nil {
		return ""
	}
	var asset struct{ URL string }
	if _, err := r.api.Do(ctx, request, &asset); err != nil || len(asset.URL) > maxLink {
		return ""
	}
	return asset.URL
}

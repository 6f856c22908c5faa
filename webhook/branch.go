package webhook

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/google/go-github/v60/github"
)

const (
	readmeFile = "README.md"
	readme     = "repro keeps the evidence for its comments here. It rewrites this branch when it removes old evidence.\n"
	// pushes is how often a commit is rebuilt on a branch that others keep moving.
	pushes = 8
)

// errMoved means that someone else moved the branch first.
var errMoved = errors.New("the evidence branch moved meanwhile")

// Branch returns the shelf that is an orphan branch of the repository. An empty name means "repro-evidence".
func (r *Repo) Branch(name string) Shelf { return branch{r, cmp.Or(name, "repro-evidence")} }

type branch struct {
	*Repo
	branch string
}

func (b branch) Public(ctx context.Context) (bool, error) {
	about, err := b.About(ctx)
	return !about.Private, err
}

func (b branch) Put(ctx context.Context, folder string, files map[string][]byte) (map[string]string, error) {
	about, err := b.About(ctx)
	if err != nil {
		return nil, err
	}
	if about.DefaultBranch == b.branch {
		return nil, refusal(b.branch + " is the default branch: name another for the evidence")
	}
	links, entries := map[string]string{}, []*github.TreeEntry{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := base64.StdEncoding.EncodeToString(files[name])
		blob, _, err := b.api.Git.CreateBlob(ctx, b.owner, b.name, &github.Blob{Content: &content, Encoding: new("base64")})
		if err != nil {
			return nil, err
		}
		entries = append(entries, &github.TreeEntry{Path: new(folder + "/" + name), Mode: new("100644"), Type: new("blob"), SHA: blob.SHA})
		links[name] = about.Page + (&url.URL{Path: "/blob/" + b.branch + "/" + folder + "/" + name, RawQuery: "raw=true"}).String()
	}
	for range pushes {
		if err = b.add(ctx, "Add "+folder, entries); !errors.Is(err, errMoved) {
			break
		}
	}
	return links, err
}

// head returns the branch's last commit, or nil when there is no branch yet.
func (b branch) head(ctx context.Context) (*github.Commit, error) {
	ref, _, err := b.api.Git.GetRef(ctx, b.owner, b.name, "heads/"+b.branch)
	if refusedWith(err, http.StatusNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	commit, _, err := b.api.Git.GetCommit(ctx, b.owner, b.name, ref.GetObject().GetSHA())
	return commit, err
}

// commit makes one that holds the entries, on top of the parent if there is one, and returns the branch's new place.
func (b branch) commit(ctx context.Context, message string, parent *github.Commit, entries []*github.TreeEntry) (*github.Reference, error) {
	tree, _, err := b.api.Git.CreateTree(ctx, b.owner, b.name, parent.GetTree().GetSHA(), entries)
	if err != nil {
		return nil, err
	}
	wanted := &github.Commit{Message: new(message + " [skip ci]"), Tree: tree}
	if parent != nil {
		wanted.Parents = []*github.Commit{parent}
	}
	made, _, err := b.api.Git.CreateCommit(ctx, b.owner, b.name, wanted, nil)
	return &github.Reference{Ref: new("refs/heads/" + b.branch), Object: &github.GitObject{SHA: new(made.GetSHA())}}, err
}

func (b branch) add(ctx context.Context, message string, entries []*github.TreeEntry) error {
	head, err := b.head(ctx)
	if err != nil {
		return err
	}
	if head == nil {
		entries = append(slices.Clip(entries), &github.TreeEntry{Path: new(readmeFile), Mode: new("100644"), Type: new("blob"), Content: new(readme)})
	}
	ref, err := b.commit(ctx, message, head, entries)
	if err != nil {
		return err
	}
	if head == nil {
		_, _, err = b.api.Git.CreateRef(ctx, b.owner, b.name, ref)
	} else {
		_, _, err = b.api.Git.UpdateRef(ctx, b.owner, b.name, ref, false)
	}
	if refusedWith(err, http.StatusUnprocessableEntity, http.StatusConflict) {
		return fmt.Errorf("%w: %s", errMoved, err.Error())
	}
	return err
}

// Remove replaces the branch with one commit that lacks the folders, since history would keep them.
// It must not run at the same time as Put.
func (b branch) Remove(ctx context.Context, folders []string) error {
	head, err := b.head(ctx)
	if head == nil {
		return err
	}
	tree, _, err := b.api.Git.GetTree(ctx, b.owner, b.name, head.GetTree().GetSHA(), false)
	if err != nil {
		return err
	}
	var kept []*github.TreeEntry
	for _, entry := range tree.Entries {
		if path := entry.GetPath(); tree.GetTruncated() || path != readmeFile && !folderName.MatchString(path) {
			return refusal(fmt.Sprintf("the branch %s holds more than evidence, so its history is not rewritten", b.branch))
		} else if !slices.Contains(folders, path) {
			kept = append(kept, &github.TreeEntry{Path: entry.Path, Mode: entry.Mode, Type: entry.Type, SHA: entry.SHA})
		}
	}
	if len(kept) == len(tree.Entries) {
		return nil
	}
	ref, err := b.commit(ctx, "Remove old evidence", nil, kept)
	if err == nil {
		_, _, err = b.api.Git.UpdateRef(ctx, b.owner, b.name, ref, true)
	}
	return err
}

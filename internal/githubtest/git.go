package githubtest

import (
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/repro-project/repro/internal/must"
)

type commit struct {
	Tree    string
	Parents []string
}

// gitData is the objects of all repositories. A tree maps whole paths to blobs, and a ref's key starts with its repository.
type gitData struct {
	blobs   map[string][]byte
	trees   map[string]map[string]string
	commits map[string]commit
	refs    map[string]string
}

func newGitData() gitData {
	return gitData{map[string][]byte{}, map[string]map[string]string{}, map[string]commit{}, map[string]string{}}
}

func keep[T any](objects map[string]T, value T) string {
	sha := fmt.Sprintf("%x", sha1.Sum(encode(value)))
	objects[sha] = value
	return sha
}

// Branch returns the files on a branch, and the length of its history.
func (s *Server) Branch(repo, name string) (files map[string][]byte, commits int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	head, files := s.git.refs[strings.ToLower(repo)+" heads/"+name], map[string][]byte{}
	for path, blob := range s.git.trees[s.git.commits[head].Tree] {
		files[path] = s.git.blobs[blob]
	}
	for ; head != ""; commits++ {
		head = strings.Join(s.git.commits[head].Parents, "")
	}
	return files, commits
}

// Follow returns the file that a link into a branch leads to, or nil.
func (s *Server) Follow(link string) []byte {
	repo, rest, _ := strings.Cut(strings.TrimPrefix(link, site), "/blob/")
	branch, path, _ := strings.Cut(strings.TrimSuffix(rest, "?raw=true"), "/")
	files, _ := s.Branch(repo, branch)
	return files[path]
}

func (g gitData) routes() routes {
	return routes{
		CreateBlob: func(r request) (int, any) {
			blob := decode[struct{ Content, Encoding string }](r)
			content := []byte(blob.Content)
			if blob.Encoding == "base64" {
				content = must.Get(base64.StdEncoding.DecodeString(blob.Content))
			}
			return http.StatusCreated, object{"sha": keep(g.blobs, content)}
		},
		"POST /repos/{owner}/{repo}/git/trees":           g.createTree,
		"GET /repos/{owner}/{repo}/git/trees/{tree_sha}": g.listTree,
		"POST /repos/{owner}/{repo}/git/commits": func(r request) (int, any) {
			return http.StatusCreated, object{"sha": keep(g.commits, decode[commit](r))}
		},
		"GET /repos/{owner}/{repo}/git/commits/{commit_sha}": func(r request) (int, any) {
			sha := r.PathValue("commit_sha")
			return http.StatusOK, object{"sha": sha, "tree": object{"sha": g.commits[sha].Tree}}
		},
		"GET /repos/{owner}/{repo}/git/ref/{ref}": func(r request) (int, any) {
			if sha := g.refs[r.repo()+" "+r.PathValue("ref")]; sha != "" {
				return http.StatusOK, object{"object": object{"sha": sha}}
			}
			return http.StatusNotFound, notFound
		},
		"POST /repos/{owner}/{repo}/git/refs": func(r request) (int, any) {
			wanted := decode[struct{ Ref, SHA string }](r)
			key := r.repo() + " " + strings.TrimPrefix(wanted.Ref, "refs/")
			if g.refs[key] != "" {
				return http.StatusUnprocessableEntity, object{"message": "Reference already exists"}
			}
			g.refs[key] = wanted.SHA
			return http.StatusCreated, object{}
		},
		"PATCH /repos/{owner}/{repo}/git/refs/{ref}": func(r request) (int, any) {
			key := r.repo() + " " + r.PathValue("ref")
			wanted := decode[struct {
				SHA   string
				Force bool
			}](r)
			if !wanted.Force && !slices.Contains(g.commits[wanted.SHA].Parents, g.refs[key]) {
				return http.StatusUnprocessableEntity, object{"message": "Update is not a fast forward"}
			}
			g.refs[key] = wanted.SHA
			return http.StatusOK, object{}
		},
	}
}

func (g gitData) createTree(r request) (int, any) {
	wanted := decode[struct {
		Base string `json:"base_tree"`
		Tree []struct{ Path, Type, SHA, Content string }
	}](r)
	tree := map[string]string{}
	maps.Copy(tree, g.trees[wanted.Base])
	for _, entry := range wanted.Tree {
		switch {
		case entry.Type == "tree":
			for path, blob := range g.trees[entry.SHA] {
				tree[entry.Path+"/"+path] = blob
			}
		case entry.SHA == "":
			tree[entry.Path] = keep(g.blobs, []byte(entry.Content))
		default:
			tree[entry.Path] = entry.SHA
		}
	}
	return http.StatusCreated, object{"sha": keep(g.trees, tree)}
}

func (g gitData) listTree(r request) (int, any) {
	entries, folders := []object{}, map[string]map[string]string{}
	for path, blob := range g.trees[r.PathValue("tree_sha")] {
		folder, rest, nested := strings.Cut(path, "/")
		switch {
		case !nested:
			entries = append(entries, object{"path": path, "mode": "100644", "type": "blob", "sha": blob})
		case folders[folder] == nil:
			folders[folder] = map[string]string{rest: blob}
		default:
			folders[folder][rest] = blob
		}
	}
	for folder, tree := range folders {
		entries = append(entries, object{"path": folder, "mode": "040000", "type": "tree", "sha": keep(g.trees, tree)})
	}
	return http.StatusOK, object{"tree": entries, "truncated": false}
}

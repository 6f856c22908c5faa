package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"
)

// The routes that tests count or break.
const (
	ListComments  = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments"
	CreateComment = "POST /repos/{owner}/{repo}/issues/{issue_number}/comments"
	EditComment   = "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}"
	CreateBlob    = "POST /repos/{owner}/{repo}/git/blobs"
)

const maxComment = 65536

type issue struct {
	number                   int
	title, body, user, state string
	reason                   any
	labels                   []string
	comments                 []*comment
	created, updated         time.Time
}

type comment struct {
	id         int64
	user, body string
	updated    time.Time
	// byAPI tells repro's comments from those that a test wrote.
	byAPI bool
}

func labelled(names []string) []object {
	labels := []object{}
	for _, name := range names {
		labels = append(labels, object{"name": name})
	}
	return labels
}

func (i *issue) json() object {
	return object{
		"number": i.number, "title": i.title, "body": i.body, "user": account(i.user), "labels": labelled(i.labels),
		"state": i.state, "state_reason": i.reason, "created_at": i.created, "updated_at": i.updated,
	}
}

func (c *comment) json() object {
	page := fmt.Sprintf("%s%s/issues#issuecomment-%d", site, Repo, c.id)
	return object{"id": c.id, "body": c.body, "user": account(c.user), "updated_at": c.updated, "html_url": page}
}

func (s *Server) addComment(i *issue, user, body string) *comment {
	c := &comment{id: s.tick(), user: user, body: body}
	c.updated, i.updated, i.comments = s.clock, s.clock, append(i.comments, c)
	return c
}

// Posted returns the bodies of the comments on an issue that were made through the API.
func (s *Server) Posted(number int) (bodies []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.issues[number].comments {
		if c.byAPI {
			bodies = append(bodies, c.body)
		}
	}
	return bodies
}

// Labels returns an issue's.
func (s *Server) Labels(number int) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.issues[number].labels)
}

func (s *Server) onIssue(handle func(request, *issue) (int, any)) func(request) (int, any) {
	return func(r request) (int, any) {
		number, _ := strconv.Atoi(r.PathValue("issue_number"))
		if s.issues[number] == nil {
			return http.StatusNotFound, notFound
		}
		return handle(r, s.issues[number])
	}
}

func (s *Server) onComment(handle func(request, *issue, int) (int, any)) func(request) (int, any) {
	return func(r request) (int, any) {
		for _, i := range s.issues {
			if at := slices.IndexFunc(i.comments, func(c *comment) bool { return fmt.Sprint(c.id) == r.PathValue("comment_id") }); at >= 0 {
				return handle(r, i, at)
			}
		}
		return http.StatusNotFound, notFound
	}
}

func (s *Server) commentBody(r request) string {
	body := decode[struct{ Body string }](r).Body
	if utf8.RuneCountInString(body) > maxComment {
		s.t.Errorf("a comment has more than %d characters", maxComment)
	}
	return body
}

func (s *Server) issueRoutes() routes {
	return routes{
		"GET /repos/{owner}/{repo}/issues/{issue_number}": s.onIssue(func(_ request, i *issue) (int, any) { return http.StatusOK, i.json() }),
		ListComments: s.onIssue(listComments),
		CreateComment: s.onIssue(func(r request, i *issue) (int, any) {
			c := s.addComment(i, r.user, s.commentBody(r))
			c.byAPI = true
			return http.StatusCreated, c.json()
		}),
		EditComment: s.onComment(func(r request, i *issue, at int) (int, any) {
			i.comments[at].body = s.commentBody(r)
			return http.StatusOK, i.comments[at].json()
		}),
		"DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}": s.onComment(func(_ request, i *issue, at int) (int, any) {
			i.comments = slices.Delete(i.comments, at, at+1)
			return http.StatusNoContent, nil
		}),
		"POST /repos/{owner}/{repo}/issues/{issue_number}/labels": s.onIssue(func(r request, i *issue) (int, any) {
			i.labels = slices.Compact(slices.Sorted(slices.Values(append(i.labels, decode[struct{ Labels []string }](r).Labels...))))
			return http.StatusOK, labelled(i.labels)
		}),
		"DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}": s.onIssue(func(r request, i *issue) (int, any) {
			i.labels = slices.DeleteFunc(i.labels, func(name string) bool { return name == r.PathValue("name") })
			return http.StatusOK, labelled(i.labels)
		}),
	}
}

func listComments(r request, i *issue) (int, any) {
	size, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("per_page"), "30"))
	page, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	listed := []object{}
	for _, c := range i.comments[min((page-1)*size, len(i.comments)):min(page*size, len(i.comments))] {
		listed = append(listed, c.json())
	}
	if page*size < len(i.comments) {
		r.header.Set("Link", fmt.Sprintf(`<%s?page=%d>; rel="next"`, r.URL.Path, page+1))
	}
	return http.StatusOK, listed
}

// Package githubtest is a stand-in for GitHub on loopback. It holds issues and git data in memory, makes the
// deliveries that go with each change, and fails the test on a request that GitHub's API description does not allow.
package githubtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// What the stand-in knows from the start. Any user who is not named here is a stranger.
const (
	Repo   = "Acme/shop"
	Secret = "the webhook's secret"
	// Token is Self's personal token, and WorkflowToken is github-actions[bot]'s.
	Token         = "ghp_personal"
	WorkflowToken = "ghs_workflow"

	Self       = "repro-user"
	Maintainer = "maintainer"
	Triager    = "triager"
	Reader     = "reader"
)

type object = map[string]any

// Server is one GitHub, with the issues of Repo. It is safe for concurrent use.
type Server struct {
	// URL is the base of the API, under /api/v3 as on GitHub Enterprise Server.
	URL string
	// Lag, if set before the first request, is called between a request's effect and its answer.
	Lag func(*http.Request)

	t        testing.TB
	mu       sync.Mutex
	clock    time.Time
	serial   int64
	public   map[string]bool
	issues   map[int]*issue
	git      gitData
	app      app
	faults   []*Fault
	requests map[string]int
}

// request is one that has passed the checks.
type request struct {
	*http.Request
	user string
	body []byte
	// header is the answer's.
	header http.Header
}

func (r request) repo() string {
	return strings.ToLower(r.PathValue("owner") + "/" + r.PathValue("repo"))
}

func decode[T any](r request) (body T) {
	_ = json.Unmarshal(r.body, &body) // the contract has seen to its form
	return body
}

// routes are keyed by their method and their path in the API description. Each is called with the server locked.
type routes map[string]func(request) (status int, answer any)

var notFound = object{"message": "Not Found"}

// New starts a server that lasts as long as the test. Its repositories are private.
func New(t testing.TB) *Server {
	s := &Server{
		t: t, clock: time.Now().UTC().Truncate(time.Second), public: map[string]bool{}, issues: map[int]*issue{},
		git: newGitData(), requests: map[string]int{},
	}
	mux := http.NewServeMux()
	for _, group := range []routes{s.accountRoutes(), s.issueRoutes(), s.git.routes(), s.appRoutes()} {
		for route, handle := range group {
			mux.HandleFunc(strings.Replace(route, "{ref}", "{ref...}", 1), func(w http.ResponseWriter, r *http.Request) {
				s.serve(w, r, route, handle)
			})
		}
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the stand-in has no route for %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	})
	server := httptest.NewServer(http.StripPrefix("/api/v3", mux))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/api/v3"
	return s
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route string, handle func(request) (int, any)) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	if err := checkRequest(route, r.URL.Query(), body); err != nil {
		s.t.Errorf("%s: %v", route, err)
	}
	status, answer := s.answer(route, request{Request: r, body: body, header: w.Header()}, handle)
	if s.Lag != nil {
		s.Lag(r)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.Copy(w, bytes.NewReader(answer))
}

func (s *Server) answer(route string, r request, handle func(request) (int, any)) (int, []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[route]++
	if r.user = s.authenticate(route, r.Request); r.user == "" && (r.Method != http.MethodGet || !s.public[r.repo()]) {
		return http.StatusUnauthorized, encode(object{"message": "Bad credentials"})
	}
	at := slices.IndexFunc(s.faults, func(f *Fault) bool { return f.Route == route && f.Times > 0 })
	if at < 0 {
		status, answer := handle(r)
		return status, encode(answer)
	}
	fault := s.faults[at]
	if fault.Times--; fault.AfterEffect {
		handle(r)
	}
	maps.Copy(r.header, fault.Header)
	return fault.Status, encode(object{"message": cmp.Or(fault.Message, http.StatusText(fault.Status))})
}

func encode(value any) []byte {
	encoded, _ := json.Marshal(value) // plain data always encodes
	return encoded
}

// Fault is a wrong answer to the next requests on a route.
type Fault struct {
	Route         string
	Times, Status int
	Header        http.Header
	Message       string
	// AfterEffect lets the request do its work first, as when a gateway gives up on a slow server.
	AfterEffect bool
}

// Fail adds a fault. Those on one route come in the order of their adding.
func (s *Server) Fail(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &f)
}

// Requests counts those on a route so far.
func (s *Server) Requests(route string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[route]
}

// Publish makes a repository public.
func (s *Server) Publish(repo string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.public[strings.ToLower(repo)] = true
}

// Environment is what points repro at this server, with a personal token.
func (s *Server) Environment() []string {
	return []string{"GITHUB_API_URL=" + s.URL, "GITHUB_TOKEN=" + Token, "REPRO_WEBHOOK_SECRET=" + Secret, "REPRO_APP_ID=", "REPRO_APP_KEY_FILE="}
}

// tick moves the clock, which counts in seconds as GitHub's does, and returns a new ID.
func (s *Server) tick() int64 {
	s.clock = s.clock.Add(time.Second)
	s.serial++
	return s.serial
}

func account(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

// rights are a user's permission and role. GitHub gives triage the permission "read".
var rights = map[string][2]string{Maintainer: {"admin", "admin"}, Self: {"write", "write"}, Triager: {"read", "triage"}, Reader: {"read", "read"}}

const site = "https://github.example/"

func (s *Server) accountRoutes() routes {
	return routes{
		"GET /user": func(r request) (int, any) {
			if r.user != Self {
				return http.StatusForbidden, object{"message": "Resource not accessible by integration"}
			}
			return http.StatusOK, account(r.user)
		},
		"GET /repos/{owner}/{repo}": func(r request) (int, any) {
			return http.StatusOK, object{"id": 1, "private": !s.public[r.repo()], "html_url": site + r.repo(), "default_branch": "main"}
		},
		"GET /repos/{owner}/{repo}/collaborators/{username}/permission": func(r request) (int, any) {
			granted := rights[r.PathValue("username")]
			return http.StatusOK, object{"permission": cmp.Or(granted[0], "none"), "role_name": granted[1]}
		},
	}
}

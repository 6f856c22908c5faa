package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v60/github"
	tokens "github.com/google/go-github/v88/github" // the major version whose types ghinstallation takes
)

const (
	publicAPI         = "https://api.github.com"
	publicAttachments = "https://uploads.github.com/user-attachments/assets"
	requestLimit      = time.Minute
	pageSize          = 100
)

// Credentials are a token, or a GitHub App's ID and private key. With neither, public issues can still be read.
type Credentials struct {
	// API is the base of the REST API: https://HOST/api/v3 for GitHub Enterprise Server. Empty means github.com.
	API    string
	Token  string
	AppID  int64
	AppKey []byte
	// Attachments is where a personal token uploads videos. Empty means github.com's, and none on another server.
	Attachments string
}

// GitHub is a server, as one account sees it. It is safe for concurrent use.
type GitHub struct {
	base        *url.URL
	attachments string
	// client speaks as the token's owner, or as the App itself.
	client *github.Client
	app    *ghinstallation.AppsTransport

	// installations maps a repository to the App's client for it.
	installations sync.Map
	identity      struct {
		sync.Mutex
		login string
		known bool
	}
}

// Connect checks the form of the credentials. It sends nothing.
func Connect(c Credentials) (*GitHub, error) {
	api := strings.TrimRight(cmp.Or(c.API, publicAPI), "/")
	base, err := url.Parse(api + "/")
	if err != nil || base.Host == "" || (base.Scheme != "https" && base.Scheme != "http") {
		return nil, errors.New("GitHub's API must be a URL such as https://github.example.com/api/v3")
	}
	g := &GitHub{base: base}
	if c.AppID != 0 {
		if g.app, err = ghinstallation.NewAppsTransport(http.DefaultTransport, c.AppID, c.AppKey); err != nil {
			return nil, fmt.Errorf("the App's private key: %w", err)
		}
		g.app.BaseURL = api
		g.client = g.newClient(g.app)
		return g, nil
	}
	if c.Token == "" {
		g.client, g.identity.known = g.newClient(nil), true
		return g, nil
	}
	g.client, g.attachments = g.newClient(nil).WithAuthToken(c.Token), c.Attachments
	if installation := strings.HasPrefix(c.Token, "ghs_"); api == publicAPI && !installation {
		g.attachments = cmp.Or(c.Attachments, publicAttachments)
	}
	return g, nil
}

func (g *GitHub) newClient(transport http.RoundTripper) *github.Client {
	client := github.NewClient(&http.Client{Transport: transport, Timeout: requestLimit, CheckRedirect: g.mayFollow})
	client.BaseURL, client.UserAgent = g.base, "repro"
	return client
}

// mayFollow keeps a redirect, which carries the credentials, on the API's own server.
func (g *GitHub) mayFollow(next *http.Request, earlier []*http.Request) error {
	if next.URL.Scheme != g.base.Scheme || next.URL.Host != g.base.Host || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

// IsApp reports whether the credentials are an App's.
func (g *GitHub) IsApp() bool { return g.app != nil }

// login is the name on our comments. It is empty for an installation's token, such as a workflow's, which cannot ask.
func (g *GitHub) login(ctx context.Context) (string, error) {
	self := &g.identity
	self.Lock()
	defer self.Unlock()
	switch {
	case self.known:
	case g.IsApp():
		app, _, err := g.client.Apps.Get(ctx, "")
		if err != nil {
			return "", err
		}
		self.login = app.GetSlug() + "[bot]"
	default:
		user, _, err := g.client.Users.Get(ctx, "")
		if err != nil && !refusedWith(err, http.StatusForbidden, http.StatusNotFound) {
			return "", err
		}
		self.login = user.GetLogin()
	}
	self.known = true
	return self.login, nil
}

// Repo is one repository.
type Repo struct {
	*GitHub
	api         *github.Client
	owner, name string
}

// Repo returns the repository "owner/name". For an App it finds the installation.
func (g *GitHub) Repo(ctx context.Context, fullName string) (*Repo, error) {
	r := &Repo{GitHub: g, api: g.client}
	r.owner, r.name, _ = strings.Cut(fullName, "/")
	if !g.IsApp() {
		return r, nil
	}
	if known, ok := g.installations.Load(fullName); ok {
		r.api = known.(*github.Client)
		return r, nil
	}
	installation, _, err := g.client.Apps.FindRepositoryInstallation(ctx, r.owner, r.name)
	if err != nil {
		return nil, fmt.Errorf("find the App's installation on %s: %w", fullName, err)
	}
	app := *g.app // each installation's transport writes to its own
	transport := ghinstallation.NewFromAppsTransport(&app, installation.GetID())
	transport.InstallationTokenOptions = &tokens.InstallationTokenOptions{Repositories: []string{r.name}}
	r.api = g.newClient(transport)
	g.installations.Store(fullName, r.api)
	// An App that is installed anew has another installation.
	time.AfterFunc(time.Hour, func() { g.installations.Delete(fullName) })
	return r, nil
}

// get reads a path under the repository into a type of our own.
func (r *Repo) get(ctx context.Context, into any, format string, args ...any) (*github.Response, error) {
	return r.call(ctx, http.MethodGet, fmt.Sprintf(format, args...), nil, into)
}

func (r *Repo) call(ctx context.Context, method, path string, body, into any) (*github.Response, error) {
	request, err := r.api.NewRequest(method, "repos/"+r.owner+"/"+r.name+path, body)
	if err != nil {
		return nil, err
	}
	return r.api.Do(ctx, request, into)
}

// About is what GitHub says of a repository.
type About struct {
	ID            int64  `json:"id"`
	Private       bool   `json:"private"`
	Page          string `json:"html_url"`
	DefaultBranch string `json:"default_branch"`
}

// About reads the repository as it is now.
func (r *Repo) About(ctx context.Context) (about About, err error) {
	_, err = r.get(ctx, &about, "")
	return about, err
}

// mayTriage reports whether a user has triage rights or more. author_association cannot tell: it hides private members.
func (r *Repo) mayTriage(ctx context.Context, user User) (bool, error) {
	var rights struct {
		Permission string `json:"permission"`
		Role       string `json:"role_name"`
		User       struct {
			Permissions struct{ Triage bool }
		}
	}
	_, err := r.get(ctx, &rights, "/collaborators/%s/permission", url.PathEscape(user.Login))
	if refusedWith(err, http.StatusNotFound) {
		return false, nil
	}
	return rights.Permission == "admin" || rights.Permission == "write" || rights.Role == "triage" || rights.User.Permissions.Triage, err
}

package config

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/net/http/httpguts"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/notify"
	"github.com/repro-project/repro/webhook"
)

// maxPrefix leaves room for the longest status in GitHub's 50 characters.
const maxPrefix = 36

var (
	// RepositoryName matches "owner/name".
	RepositoryName = regexp.MustCompile(`^[\w-]+/[\w.-]*[\w-][\w.-]*$`)
	forShell       = regexp.MustCompile(`^~|\$[{A-Z]`)
	notAPath       = regexp.MustCompile(`^[~$]|^postgres(?:ql)?:|\b(?:host|dbname|user)=`)
	branchName     = regexp.MustCompile(`^(?:[\w-]+(?:[./][\w-]+)*)?$`)
)

// checker finds the mistakes that YAML allows, and tidies what it passes.
type checker struct {
	path     string
	tree     *yaml.Node
	mistakes []error
}

// at is a way down the tree, by keys and indexes.
type at []string

func (a at) in(keys ...string) at { return slices.Concat(a, keys) }

// require notes a mistake at that key or, if it is missing, at the one that should hold it.
func (k *checker) require(holds bool, where at, format string, args ...any) {
	if holds {
		return
	}
	line, node := 1, k.tree
	if len(node.Content) > 0 {
		node = node.Content[0]
	}
	for _, key := range where {
		name, value := child(node, key)
		if value == nil {
			break
		}
		line, node = name.Line, value
	}
	k.mistakes = append(k.mistakes, fmt.Errorf("%s:%d: %s", k.path, line, fmt.Sprintf(format, args...)))
}

func child(node *yaml.Node, key string) (name, value *yaml.Node) {
	for i, item := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && key == strconv.Itoa(i):
			return item, item
		case node.Kind == yaml.MappingNode && i%2 == 0 && item.Value == key:
			return item, node.Content[i+1]
		}
	}
	return nil, nil
}

func isURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func positive(count *int) bool { return count == nil || *count > 0 }

func (k *checker) config(c *Config) {
	// A slip in either would make a new, empty database under an odd name.
	k.require(!forShell.MatchString(c.Data), at{"data"}, "data is a plain path: neither ~ nor a variable is replaced in it")
	c.Data = beside(k.path, c.Data)
	if !strings.Contains(string(c.Database), "://") {
		k.require(!notAPath.MatchString(string(c.Database)), at{"database"}, "database must be a postgres:// URL or a plain path")
		c.Database = Secret(beside(k.path, string(c.Database)))
	}
	k.require(positive(c.KeepDays), at{"keep_days"}, "keep_days must be at least 1")
	if s := c.S3; s != nil {
		k.require(isURL(s.Endpoint) && strings.Count(strings.TrimSuffix(s.Endpoint, "/"), "/") == 2, at{"s3", "endpoint"},
			"s3 needs an endpoint with no path, such as https://s3.eu-west-1.amazonaws.com")
		k.require(s.Bucket != "" && s.AccessKey != "" && s.SecretKey != "", at{"s3"}, "s3 needs a bucket, an access_key and a secret_key")
		k.require(s.PublicURL == "" || isURL(s.PublicURL), at{"s3", "public_url"}, "public_url must start with https:// or http://")
	}
	for i, channel := range c.Notify {
		here := at{"notify", strconv.Itoa(i)}
		k.require(slices.Contains(notify.Kinds(), channel.Kind), here.in("kind"), "kind must be one of %s", strings.Join(notify.Kinds(), ", "))
		k.require(isURL(string(channel.URL)), here.in("url"), "a chat needs the url of its incoming webhook")
		for _, status := range channel.On {
			k.require(webhook.Heading(status) != "", here.in("on"), "%q is not a status such as reproduced, fixed or came_back", status)
		}
	}

	k.require(len(c.Repositories) > 0, at{"repositories"}, "no repositories: list at least one, with its url")
	lowered := map[string]*Repository{}
	for _, name := range slices.Sorted(maps.Keys(c.Repositories)) {
		here, r := at{"repositories", name}, c.Repositories[name]
		k.require(RepositoryName.MatchString(name), here, "%q is not a repository's owner/name", name)
		k.require(lowered[strings.ToLower(name)] == nil, here, "%s is listed twice", name)
		if lowered[strings.ToLower(name)] = r; r == nil || r.URL == "" {
			k.require(false, here, "%s needs the url where its app runs", name)
			continue
		}
		k.target(here, r)
		k.conduct(here, r)
		k.require(r.Evidence.To != ToS3 || c.S3 != nil && c.S3.PublicURL != "", here.in("evidence", "to"), "evidence in S3 needs s3, with a public_url")
	}
	c.Repositories = lowered
}

// target checks where and as whom a repository's issues are run.
func (k *checker) target(here at, r *Repository) {
	target, err := repro.ParseURL(r.URL)
	if err == nil {
		r.URL = target.String()
		_, err = egress.NewPolicy(r.URL, nil)
	}
	k.require(err == nil, here.in("url"), "%v", err)
	for i, host := range r.Allow {
		_, err := egress.NewPolicy("http://localhost", []string{host})
		k.require(err == nil, here.in("allow", strconv.Itoa(i)), "%q is not HOST or HOST:PORT", host)
	}
	for i, pattern := range r.Previews.URLs {
		k.require(previewPattern.MatchString(pattern), here.in("previews", "urls", strconv.Itoa(i)),
			"%q is not an origin such as https://pr-*.preview.example.com", pattern)
	}
	k.require(r.Username == "" || r.Password != "", here.in("username"), "a username needs a password")
	for name, value := range r.Headers {
		k.require(httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(string(value)), here.in("headers", name), "%q is not a valid header", name)
	}
	if r.StorageState = beside(k.path, r.StorageState); r.StorageState != "" {
		_, err := os.Stat(r.StorageState)
		k.require(err == nil, here.in("storage_state"), "%v", err)
	}
}

// conduct checks how the bot behaves in a repository.
func (k *checker) conduct(here at, r *Repository) {
	e := &r.Evidence
	e.Repository = strings.ToLower(e.Repository)
	k.require(r.Trigger == "" || slices.Contains(webhook.Triggers, r.Trigger), here.in("trigger"), "trigger must be maintainers, anyone or manual")
	k.require(len([]rune(r.Labels.Prefix)) <= maxPrefix, here.in("labels", "prefix"), "the prefix may have up to %d characters", maxPrefix)
	k.require(positive(r.Quota.Repository), here.in("quota", "repository"), "a quota must be at least 1")
	k.require(positive(r.Quota.Author), here.in("quota", "author"), "a quota must be at least 1")
	k.require(positive(r.Recheck.Limit), here.in("recheck", "limit"), "the limit must be at least 1")
	k.require(slices.Contains([]string{"", ToBranch, ToS3, ToNowhere}, e.To), here.in("evidence", "to"), "evidence goes to branch, s3 or none")
	k.require(e.Repository == "" || RepositoryName.MatchString(e.Repository), here.in("evidence", "repository"), "%q is not a repository's owner/name", e.Repository)
	k.require(branchName.MatchString(e.Branch), here.in("evidence", "branch"), "%q is not a plain name for a branch", e.Branch)
}

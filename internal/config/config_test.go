package config

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/yamlfile"
)

const minimal = "repositories:\n  Owner/Name:\n    url: https://staging.example.com\n"

func load(t *testing.T, text string) (*Config, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("repro.yaml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("repro.yaml")
}

func mustLoad(t *testing.T, text string) *Config {
	t.Helper()
	c, err := load(t, text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return c
}

func TestThreeLinesAreAWholeConfiguration(t *testing.T) {
	home := t.TempDir()
	t.Setenv("REPRO_HOME", home)
	c := mustLoad(t, minimal)
	r := c.Repositories["owner/name"]
	if string(c.Database) != filepath.Join(home, "server", "repro.db") || *c.KeepDays != 90 || r.URL != "https://staging.example.com" ||
		r.Evidence.Repository != "owner/name" || *r.Quota.Author != 10 {
		t.Errorf("%+v, with %+v", c, r)
	}

	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(minimal)
	for _, saved := range []string{
		"\ufeff" + minimal, utf16, strings.ReplaceAll(minimal, "\n", " \r\n"), "# repro\n---\n" + minimal + "---\n", strings.TrimSpace(minimal),
		`{"repositories": {"Owner/Name": {"url": "https://staging.example.com"}}}`,
	} {
		if got := mustLoad(t, saved); !reflect.DeepEqual(got, c) {
			t.Errorf("%q is read as %+v", saved, got)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                   "repro.yaml:1: no repositories",
		"repositories:\n  o/r:\n":                            "repro.yaml:2: o/r needs the url",
		"repositories:\n  shop:\n    url: a.b\n":             `repro.yaml:2: "shop" is not a repository's owner/name`,
		"repositories:\n  o/r: https://a.b\n":                "repro.yaml:2: expected keys and values",
		"repositories:\n\to/r:\n":                            "repro.yaml:2: YAML is indented with spaces",
		"repositories:\n  o/r:\n    url: ftp://a\n":          "repro.yaml:3: the URL must start with http",
		minimal + "    rest: make seed\n":                    `repro.yaml:4: unknown key "rest"`,
		minimal + "    url: https://other.example.com\n":     `repro.yaml:4: mapping key "url" already defined`,
		minimal + "  owner/name:\n    url: a.b\n":            "repro.yaml:4: owner/name is listed twice",
		minimal + "    trigger: everyone\n":                  "repro.yaml:4: trigger must be",
		minimal + "    allow: api.internal\n":                "repro.yaml:4: expected a list",
		minimal + "    allow:\n      - a.b\n      - a b\n":   `repro.yaml:6: "a b" is not HOST`,
		minimal + "    disposable: sometimes\n":              "repro.yaml:4: expected true or false",
		minimal + "    password: ${REPRO_TEST_UNSET}\n":      "repro.yaml:4: the environment variable REPRO_TEST_UNSET is not set",
		minimal + "    quota:\n      author: 0\n":            "repro.yaml:5: a quota must be at least 1",
		minimal + "    recheck:\n      every: daily\n":       "repro.yaml:5: expected a time",
		minimal + "    previews:\n      urls: [https://*]\n": `repro.yaml:5: "https://*" is not an origin`,
		minimal + "    evidence:\n      to: s3\n":            "repro.yaml:5: evidence in S3 needs s3",
		minimal + "    storage_state: absent.json\n":         "repro.yaml:4: stat absent.json",
		minimal + "notify:\n  - kind: irc\n":                 "repro.yaml:5: kind must be one of",
		minimal + "data: ${HOME}/repro\n":                    "repro.yaml:4: data is a plain path",
		minimal + "database: host=db user=repro\n":           "repro.yaml:4: database must be a postgres:// URL",
		minimal + "s3:\n  endpoint: https://a.b/bucket\n":    "repro.yaml:5: s3 needs an endpoint with no path",
		minimal + "---\n---\nkeep_days: 1\n":                 "repro.yaml:5: a second document",
		minimal + "---\nkeep_days: 1\n":                      "repro.yaml:4: a second document",
		minimal + "---\nkeep_days: [\n":                      "repro.yaml:5: ",
		minimal + strings.Repeat("#", yamlfile.MaxSize):      "too large",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %v, want %q", text, err, want)
		}
	}
}

// manualExample is the file in the manual that has every key.
func manualExample(t *testing.T) string {
	manual, err := os.ReadFile("../../docs/github.md")
	if err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile("(?s)```yaml\n(data:.*?)```").FindStringSubmatch(strings.ReplaceAll(string(manual), "\r", ""))[1]
	for _, reference := range variable.FindAllString(text, -1) {
		t.Setenv(strings.Trim(reference, "${}"), "https://planted.example.com")
	}
	return regexp.MustCompile(`storage_state: \S+`).ReplaceAllString(text, "storage_state: repro.yaml")
}

func TestTheManualsExample(t *testing.T) {
	r := mustLoad(t, manualExample(t)).Repositories["acme/shop"]
	options, err := r.Options(repro.Options{}, "")
	if err != nil || options.Account.Password != "https://planted.example.com" || time.Duration(r.Recheck.Every) != 24*time.Hour || options.Reset == "" {
		t.Errorf("%+v: %v", r, err)
	}
}

func TestADamagedFileGivesAnErrorThatNamesIt(t *testing.T) {
	lines := strings.SplitAfter(manualExample(t), "\n")
	random := rand.New(rand.NewPCG(6, 6))
	for range 300 {
		at := random.IntN(len(lines))
		cut := random.IntN(len(lines[at]) + 1)
		damage := []string{"", "\n", ": ", " [", "~\n", "*a\n", "-1\n", "{}\n", "\x00"}[random.IntN(9)]
		text := strings.Join(lines[:at], "") + lines[at][:cut] + damage + strings.Join(lines[at+1:], "")
		if _, err := load(t, text); err != nil && (!strings.HasPrefix(err.Error(), "repro.yaml:") || strings.Contains(err.Error(), "config.")) {
			t.Fatalf("%v\n%s", err, text)
		}
	}
}

func TestOnlyTheTargetAndItsPreviewsMayBeRunOn(t *testing.T) {
	r := mustLoad(t, minimal+"    reset: make seed\n    previews:\n      urls: [https://pr-*.shop.example.com]\n").Repositories["owner/name"]
	for address, want := range map[string]string{
		"":                                   "reset",
		"https://staging.example.com/orders": "reset",
		"https://PR-7.shop.example.com/a":    "no reset",

		"http://pr-7.shop.example.com":               "refused",
		"https://pr-7.shop.example.com:8443":         "refused",
		"https://pr-7.other.shop.example.com":        "refused",
		"https://pr-7.shop.example.com.example.org":  "refused",
		"https://pr-7.shop.example.com@example.org":  "refused",
		"https://example.org/pr-7.shop.example.com":  "refused",
		"https://example.org#.pr-7.shop.example.com": "refused",
	} {
		options, err := r.Options(repro.Options{}, address)
		got := map[bool]string{true: "reset", false: "no reset"}[options.Reset != ""]
		if errors.Is(err, ErrNotAllowed) {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q: %s, want %s", address, got, want)
		}
	}
}

package githubtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/repro-project/repro/internal/must"
)

// readPackage returns a file of one of Octokit's npm packages, or nil when they are not installed.
func readPackage(name string) []byte {
	// A test runs in its package's folder.
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		content, err := os.ReadFile(filepath.Join(dir, "internal", "githubtest", "node_modules", "@octokit", name))
		if !errors.Is(err, fs.ErrNotExist) {
			return must.Get(content, err)
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return nil
}

// NeedPackages skips the test unless Octokit's packages are installed. Other tests run without them:
// requests then go unchecked, and payloads hold only the fields that the stand-in sets.
func NeedPackages(t testing.TB) {
	t.Helper()
	if examples() == nil {
		t.Skip(`Octokit's packages are not installed: run "npm ci --prefix internal/githubtest"`)
	}
}

type parameter struct {
	Ref      string `json:"$ref"`
	Name, In string
}

type operation struct {
	Parameters  []parameter
	RequestBody *struct {
		Required bool
		Content  map[string]struct{ Schema json.RawMessage }
	}
}

// description is the part of GitHub's OpenAPI description that requests are checked against.
type description struct {
	Paths      map[string]map[string]json.RawMessage
	Components struct {
		Parameters map[string]parameter
		Schemas    json.RawMessage
	}
}

var official = sync.OnceValue(func() (d *description) {
	if content := readPackage("openapi/generated/api.github.com.json"); content != nil {
		must.Get(0, json.Unmarshal(content, &d))
	}
	return d
})

// checkRequest requires that the description has the route, the query's parameters and a schema that fits the body.
func checkRequest(route string, query url.Values, body []byte) error {
	d := official()
	if d == nil {
		return nil
	}
	method, path, _ := strings.Cut(route, " ")
	var op operation
	if json.Unmarshal(d.Paths[path][strings.ToLower(method)], &op) != nil {
		return errors.New("GitHub has no such operation")
	}
	for name := range query {
		if !slices.ContainsFunc(op.Parameters, func(p parameter) bool {
			if p.Ref != "" {
				p = d.Components.Parameters[strings.TrimPrefix(p.Ref, "#/components/parameters/")]
			}
			return p.Name == name && p.In == "query"
		}) {
			return fmt.Errorf("it has no parameter %q", name)
		}
	}
	switch empty := len(bytes.TrimSpace(body)) == 0; {
	case empty && op.RequestBody != nil && op.RequestBody.Required:
		return errors.New("it needs a body")
	case empty:
		return nil
	case op.RequestBody == nil:
		return errors.New("it takes no body")
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return d.compile(op.RequestBody.Content["application/json"].Schema).Validate(value)
}

// compile reads a body's schema as the draft that OpenAPI 3.0 is closest to. It adds a rule: no unknown field.
func (d *description) compile(source []byte) *jsonschema.Schema {
	schema := must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(source))).(object)
	if schema["properties"] != nil {
		schema["additionalProperties"] = false
	}
	if bytes.Contains(source, []byte(`"$ref"`)) {
		schema["components"] = object{"schemas": must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(d.Components.Schemas)))}
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft4)
	must.Get(0, compiler.AddResource("body.json", schema))
	return compiler.MustCompile("body.json")
}

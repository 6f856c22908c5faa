package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxSize is the size in bytes of the largest suite file.
const MaxSize = 1 << 20

// shared is what a suite and a test may both have.
type shared struct {
	Name      string            `yaml:"name"`
	URL       string            `yaml:"url"`
	Tags      lines             `yaml:"tags"`
	Variables map[string]string `yaml:"variables"`
}

type file struct {
	shared `yaml:",inline"`
	Setup  lines   `yaml:"setup"`
	Tests  []entry `yaml:"tests"`
}

type entry struct {
	shared   `yaml:",inline"`
	Goal     lines  `yaml:"goal"`
	Steps    lines  `yaml:"steps"`
	Expect   lines  `yaml:"expect"`
	Script   string `yaml:"script"`
	Blocking *bool  `yaml:"blocking"`
}

// lines is a list of texts, or one text alone.
type lines []string

var lineEnd = regexp.MustCompile(`\s*\n`)

func (l *lines) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		var text string
		if item.Decode(&text) != nil {
			return fmt.Errorf(`line %d: this must be text; if it has ": " in it, put it all in single quotes`, item.Line)
		}
		if item.LineComment != "" && item.Style == 0 && !strings.HasPrefix(item.LineComment, "# ") {
			return fmt.Errorf("line %d: YAML takes %s for a comment; put the whole text in single quotes, or a space after the #", item.Line, item.LineComment)
		}
		if text = strings.TrimSpace(lineEnd.ReplaceAllString(text, "\n")); text != "" {
			*l = append(*l, text)
		}
	}
	return nil
}

func parse(data []byte) (*file, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the suite is larger than the limit of %d MB", MaxSize>>20)
	}
	data, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), norm.NFC), data)
	if err != nil {
		return nil, fmt.Errorf("the suite is not text: %w", err)
	}
	// Text that was copied from a web page has these for its spaces.
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	var f file
	if err := decoder.Decode(&f); err != nil && !errors.Is(err, io.EOF) {
		return nil, explain(data, err)
	}
	for {
		var more any
		if err := decoder.Decode(&more); errors.Is(err, io.EOF) {
			break
		} else if more != nil || err != nil {
			return nil, errors.New(`a file holds one suite: move what follows "---" to another`)
		}
	}
	if len(f.Tests) == 0 {
		return nil, errors.New(`the suite has no "tests"`)
	}
	return &f, nil
}

// goTerms restate the decoder's errors without Go's type names.
var goTerms = []struct {
	said *regexp.Regexp
	says string
}{
	{regexp.MustCompile(`yaml: (unmarshal errors:\s+)?`), ""},
	{regexp.MustCompile(`field (.+) not found in type suite\.file`), `unknown field "$1": a suite has name, url, tags, variables, setup and tests`},
	{regexp.MustCompile(`field (.+) not found in type suite\.entry`), `unknown field "$1": a test has name, url, tags, variables, goal, steps, expect, script and blocking`},
	{regexp.MustCompile(`field (\S+) already set in type \S+`), `"$1" is given twice`},
	{regexp.MustCompile(`cannot unmarshal .* into (suite\.\w+|map\S+)`), `this must be lines of "name: value"`},
	{regexp.MustCompile(`cannot unmarshal .* into \[\]\S+`), `this must be a list, with "- " before each item`},
	{regexp.MustCompile(`cannot unmarshal .* into bool`), "this must be true or false"},
	{regexp.MustCompile(`cannot unmarshal .* into string`), "this must be text"},
	{regexp.MustCompile(`.*invalid .*UTF-8.*|.*control characters are not allowed`), "the suite is not UTF-8 text: save it as UTF-8"},
}

// slips are the ways of typing that YAML refuses, often while pointing at another line.
var slips = []struct {
	line *regexp.Regexp
	fix  string
}{
	{regexp.MustCompile("^```"), "remove Markdown's code fence"},
	{regexp.MustCompile(`^ *\t\s*[^\s#]`), "YAML is indented with spaces, not tabs"},
	{regexp.MustCompile(`^\s*(?:- |\w+: )+"[^"\\]*" *[^\s#:]`), "a text that starts with a quotation goes in single quotes, all of it"},
}

func explain(data []byte, err error) error {
	if _, ok := errors.AsType[*yaml.TypeError](err); !ok && strings.HasPrefix(err.Error(), "yaml: ") {
		for i, line := range strings.Split(string(data), "\n") {
			for _, slip := range slips {
				if slip.line.MatchString(line) {
					return errors.New("line " + strconv.Itoa(i+1) + ": " + slip.fix)
				}
			}
		}
	}
	text := err.Error()
	for _, term := range goTerms {
		text = term.said.ReplaceAllString(text, term.says)
	}
	return errors.New(text)
}

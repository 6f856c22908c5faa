package suite

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/repro-project/repro/internal/yamlfile"
)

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
			return yamlfile.MistakeAt(item, `this must be text; if it has ": " in it, put it all in single quotes`)
		}
		if text = strings.TrimSpace(lineEnd.ReplaceAllString(text, "\n")); text != "" {
			*l = append(*l, text)
		}
	}
	return nil
}

var keyHints = map[string]string{
	"suite.file":  "a suite has name, url, tags, variables, setup and tests",
	"suite.entry": "a test has name, url, tags, variables, goal, steps, expect, script and blocking",
}

// parse reads a suite. Its errors name the file.
func parse(path string) (*file, error) {
	data, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), norm.NFC), data); err != nil {
		return nil, fmt.Errorf("%s is not text: %w", path, err)
	}
	// Text that was copied from a web page has these for its spaces.
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))
	var f file
	tree, err := yamlfile.Decode(path, data, &f, keyHints)
	if err != nil {
		return nil, err
	}
	if node := cutShort(tree); node != nil {
		return nil, fmt.Errorf("%s:%d: YAML takes %s for a comment; put the whole text in single quotes, or a space after the #", path, node.Line, node.LineComment)
	}
	if len(f.Tests) == 0 {
		return nil, fmt.Errorf(`%s: the suite has no "tests"`, path)
	}
	return &f, nil
}

// cutShort finds a text that may have lost its end to a comment, as "Order #12" and "#fff" do.
func cutShort(node *yaml.Node) *yaml.Node {
	for i, child := range node.Content {
		// The comment in place of a value is kept with its key.
		opensBlock := node.Kind == yaml.MappingNode && i%2 == 0 && node.Content[i+1].Tag != "!!null"
		if child.Kind == yaml.ScalarNode && child.Style == 0 && !opensBlock && tightComment.MatchString(child.LineComment) {
			return child
		} else if found := cutShort(child); found != nil {
			return found
		}
	}
	return nil
}

var tightComment = regexp.MustCompile(`^#[^\s#]`)

// Package yamlfile reads the YAML files that people write, and says what is wrong with one in their terms.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MaxSize is the size in bytes of the largest file.
const MaxSize = 1 << 20

// Read returns a file's content, unless it is too large.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is too large: the limit is %d MB", path, MaxSize>>20)
	}
	return data, err
}

// Decode reads the one document of a file's content, which may have only known keys, and returns its tree.
// Each mistake is reported as PATH:LINE: what is wrong. hints say, by the name of a Go type, which keys it has.
func Decode(path string, data []byte, into any, hints map[string]string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	for err == nil {
		var more yaml.Node
		if err = decoder.Decode(&more); err == nil && more.Content[0].Tag != "!!null" {
			return nil, fmt.Errorf("%s:%d: a second document would be ignored: remove the ---, or move what follows to another file", path, more.Line)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, explain(path, data, err, hints)
	}
	var tree yaml.Node
	return &tree, yaml.Unmarshal(data, &tree)
}

// MistakeAt is the error for an UnmarshalYAML method. It lets the decoder go on, so that one run reports every mistake.
func MistakeAt(node *yaml.Node, format string, args ...any) error {
	return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: ", node.Line) + fmt.Sprintf(format, args...)}}
}

type wording struct {
	pattern *regexp.Regexp
	says    string
}

// rewordings turn the YAML library's messages, which name Go's types and can quote a secret, into the user's terms.
var rewordings = []wording{
	{regexp.MustCompile(`field (\S+) already set in type .*`), `"$1" is given twice`},
	{regexp.MustCompile(`cannot unmarshal .* into \[\].*`), `expected a list, with "- " before each item`},
	{regexp.MustCompile(`cannot unmarshal .* into bool$`), `expected true or false`},
	{regexp.MustCompile(`cannot unmarshal .* into int$`), `expected a whole number`},
	{regexp.MustCompile(`cannot unmarshal .* into (?:string|webhook\.Trigger)$`), `expected text: put it in quotes`},
	{regexp.MustCompile(`cannot unmarshal .*`), `expected keys and values on the lines below`},
	{regexp.MustCompile(`mapping values are not allowed in this context`),
		`$0: check the indentation and that a plain space follows each colon, and put a text with ": " in it in single quotes`},
	{regexp.MustCompile(`.*(?:invalid|incomplete) .*UTF-8.*|.*control characters are not allowed`), "this is not UTF-8 text: save it as UTF-8"},
}

// slips are the ways of typing that YAML refuses, often while pointing at another line.
var slips = []wording{
	{regexp.MustCompile("^```"), "remove Markdown's code fence"},
	{regexp.MustCompile(`^ *\t\s*[^\s#]`), "YAML is indented with spaces, not tabs"},
	{regexp.MustCompile(`^\s*(?:- |\w+: )+"[^"\\]*" *[^\s#:]`), "a text that starts with a quotation goes in single quotes, all of it"},
}

var (
	linePrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	unknownKey = regexp.MustCompile(`^field (.*?) not found in type (.*)`)
)

func explain(path string, data []byte, err error, hints map[string]string) error {
	messages := []string{err.Error()}
	if many, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = many.Errors
	} else {
		for i, line := range strings.Split(string(data), "\n") {
			for _, slip := range slips {
				if slip.pattern.MatchString(line) {
					return fmt.Errorf("%s:%d: %s", path, i+1, slip.says)
				}
			}
		}
	}
	for i, message := range messages {
		place, prefix := path, linePrefix.FindStringSubmatch(message)
		if prefix[1] != "" {
			place += ":" + prefix[1]
		}
		message = strings.ReplaceAll(message[len(prefix[0]):], "\n", " ")
		if key := unknownKey.FindStringSubmatch(message); key != nil {
			message = strings.TrimSuffix(fmt.Sprintf("unknown key %q: %s", key[1], hints[key[2]]), ": ")
		}
		for _, r := range rewordings {
			message = r.pattern.ReplaceAllString(message, r.says)
		}
		messages[i] = place + ": " + message
	}
	return errors.New(strings.Join(messages, "\n"))
}

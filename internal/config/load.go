package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const maxFile = 1 << 20

// Load reads and checks a file. Each mistake is reported as FILE:LINE: what is wrong. Paths in it are relative to it.
func Load(path string) (*Config, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	var c Config
	var tree yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c); err != nil && !errors.Is(err, io.EOF) {
		return nil, reworded(path, err)
	}
	switch err := decoder.Decode(&tree); {
	case errors.Is(err, io.EOF):
	case err != nil:
		return nil, reworded(path, err)
	case tree.Content[0].Tag != "!!null":
		return nil, fmt.Errorf("%s:%d: a second document would be ignored: remove the ---", path, tree.Line)
	}
	_ = yaml.Unmarshal(data, &tree) // it has just been parsed
	k := checker{path: path, tree: &tree}
	k.config(&c)
	if len(k.mistakes) > 0 {
		return nil, errors.Join(k.mistakes...)
	}
	return &c, c.complete()
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if len(data) > maxFile {
		return nil, fmt.Errorf("%s is over %d MB, too large for a configuration", path, maxFile>>20)
	}
	return data, err
}

// rewordings turn the YAML library's messages, which name Go's types and can quote a secret, into the user's terms.
var rewordings = []struct {
	pattern *regexp.Regexp
	says    string
}{
	{regexp.MustCompile(`field (.*?) not found in type .*`), `unknown key "$1"`},
	{regexp.MustCompile(`cannot unmarshal .* into \[\].*`), `expected a list, as in [one, two]`},
	{regexp.MustCompile(`cannot unmarshal .* into bool$`), `expected true or false`},
	{regexp.MustCompile(`cannot unmarshal .* into int$`), `expected a whole number`},
	{regexp.MustCompile(`cannot unmarshal .* into (?:string|webhook\.Trigger)$`), `expected text: put it in quotes`},
	{regexp.MustCompile(`cannot unmarshal .*`), `expected keys and values on the lines below`},
	{regexp.MustCompile(`found character that cannot start any token`), "$0: indent with spaces, not tabs, and leave out any ``` lines"},
	{regexp.MustCompile(`mapping values are not allowed in this context`), `$0: check the indentation, and that a plain space follows each colon`},
}

var linePrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

func reworded(path string, err error) error {
	messages := []string{err.Error()}
	if many, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = many.Errors
	}
	for i, message := range messages {
		place, prefix := path, linePrefix.FindStringSubmatch(message)
		if prefix[1] != "" {
			place += ":" + prefix[1]
		}
		message = strings.ReplaceAll(message[len(prefix[0]):], "\n", " ")
		for _, r := range rewordings {
			message = r.pattern.ReplaceAllString(message, r.says)
		}
		messages[i] = place + ": " + message
	}
	return errors.New(strings.Join(messages, "\n"))
}

// mistakeAt lets the decoder go on, so that one run reports every mistake.
func mistakeAt(node *yaml.Node, format string, args ...any) error {
	return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: ", node.Line) + fmt.Sprintf(format, args...)}}
}

// Secret is text in which ${NAME} stands for an environment variable.
type Secret string

var variable = regexp.MustCompile(`\$\{\w+\}`)

// UnmarshalYAML expands the variables, which must be set.
func (s *Secret) UnmarshalYAML(node *yaml.Node) error {
	var text string
	err := node.Decode(&text)
	*s = Secret(variable.ReplaceAllStringFunc(text, func(reference string) string {
		name := strings.Trim(reference, "${}")
		value := os.Getenv(name)
		if value == "" {
			err = mistakeAt(node, "the environment variable %s is not set", name)
		}
		return value
	}))
	return err
}

// Interval is a time such as 30m, 12h or 7d.
type Interval time.Duration

// UnmarshalYAML adds days to what Go reads.
func (i *Interval) UnmarshalYAML(node *yaml.Node) error {
	length, err := time.ParseDuration(node.Value)
	if count, ok := strings.CutSuffix(node.Value, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(count, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length < time.Minute {
		return mistakeAt(node, "expected a time of a minute or more, such as 30m, 12h or 7d")
	}
	*i = Interval(length)
	return nil
}

// beside resolves a path that the file gives.
func beside(file, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

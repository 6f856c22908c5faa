package config

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/repro-project/repro/internal/yamlfile"
)

// Load reads and checks a file. Each mistake is reported as FILE:LINE: what is wrong. Paths in it are relative to it.
func Load(path string) (*Config, error) {
	data, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	var c Config
	tree, err := yamlfile.Decode(path, data, &c, nil)
	if err != nil {
		return nil, err
	}
	k := checker{path: path, tree: tree}
	k.config(&c)
	if len(k.mistakes) > 0 {
		return nil, errors.Join(k.mistakes...)
	}
	return &c, c.complete()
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
			err = yamlfile.MistakeAt(node, "the environment variable %s is not set", name)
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
		return yamlfile.MistakeAt(node, "expected a time of a minute or more, such as 30m, 12h or 7d")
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

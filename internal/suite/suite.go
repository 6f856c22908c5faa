// Package suite loads plain-language tests from YAML files, runs them, and reports on them.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/script"
)

// Test is one test, ready to run.
type Test struct {
	repro.Case
	Suite, URL  string
	Tags        []string
	NonBlocking bool
	// File is where the script is stored, or will be once the test passes. It is empty for a test that has no suite.
	File string
}

// Settings are what the command line lays over every suite.
type Settings struct {
	URL       string
	Variables map[string]string
}

// Load reads suite files, stored scripts, and the suites in folders.
func Load(paths []string, settings Settings) ([]Test, error) {
	var tests []Test
	seen := map[string]bool{}
	for _, path := range paths {
		files, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, name := range files {
			if seen[filepath.Clean(name)] {
				continue
			}
			seen[filepath.Clean(name)] = true
			more, err := loadFile(name, settings)
			if err != nil {
				return nil, err
			}
			tests = append(tests, more...)
		}
	}
	return tests, nil
}

// Goal makes a test of words that are in no suite.
func Goal(words string, settings Settings) (Test, error) {
	v := &variables{values: settings.Variables}
	test := Test{Name: "Goal", Steps: []string{v.fill(words)}, Suite: "repro test", URL: settings.URL}
	_, err := repro.ParseURL(test.URL)
	return test, cmp.Or(err, v.err)
}

// IsFile reports whether a name is that of a suite or a script.
func IsFile(name string) bool { return isSuite(name) || strings.EqualFold(filepath.Ext(name), ".json") }

func isSuite(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

func filesAt(root string) (files []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || filepath.Clean(path) == filepath.Clean(root):
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && isSuite(path) && !strings.HasPrefix(entry.Name(), "."):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .yaml or .yml file", root)
	}
	return files, err
}

// ReadScript reads a stored script. Its errors name the file.
func ReadScript(path string) (*script.Script, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	// One byte more than the limit lets Parse refuse a larger file.
	data, err := io.ReadAll(io.LimitReader(file, script.MaxSize+1))
	if err != nil {
		return nil, err
	}
	stored, err := script.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return stored, nil
}

// Within reports whether a URL is on the origin of an app's.
func Within(app, url string) bool {
	a, badApp := repro.ParseURL(app)
	u, badURL := repro.ParseURL(url)
	return badApp == nil && badURL == nil && a.Scheme == u.Scheme && strings.EqualFold(a.Host, u.Host)
}

func loadFile(path string, settings Settings) ([]Test, error) {
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	if IsFile(path) && !isSuite(path) {
		stored, err := ReadScript(path)
		if err != nil {
			return nil, err
		}
		return []Test{{Name: cmp.Or(stored.Title, path), Script: stored, Suite: filepath.Base(stem), URL: cmp.Or(settings.URL, stored.URL), File: path}}, nil
	}
	f, err := parse(path)
	if err != nil {
		return nil, err
	}
	f.Name = cmp.Or(f.Name, filepath.Base(stem))
	var tests []Test
	named := map[string]int{}
	for i, e := range f.Tests {
		test, err := f.resolve(e, settings, stem)
		if earlier := named[slug(test.Name)]; err == nil && earlier > 0 {
			err = fmt.Errorf("its name is too like that of test %d to have a file of its own", earlier)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: test %d (%s): %w", path, i+1, cmp.Or(e.Name, "unnamed"), err)
		}
		named[slug(test.Name)] = i + 1
		tests = append(tests, test)
	}
	return tests, nil
}

// resolve makes a test of an entry. stem is the suite's path without its extension.
func (f *file) resolve(e entry, settings Settings, stem string) (test Test, err error) {
	test = Test{Suite: f.Name, Tags: slices.Concat(f.Tags, e.Tags), NonBlocking: e.Blocking != nil && !*e.Blocking}
	switch test.Name = strings.TrimSpace(e.Name); {
	case slug(test.Name) == "":
		return test, errors.New(`it needs a "name"`)
	case e.Script != "" && len(e.Goal)+len(e.Steps)+len(e.Expect) > 0:
		return test, errors.New(`a "script" has its own steps and check, so it takes no "goal", "steps" or "expect"`)
	case len(e.Goal) > 0 && len(e.Steps) > 0:
		return test, errors.New(`give a "goal" or "steps", not both`)
	case e.Script == "" && len(e.Goal)+len(e.Steps)+len(e.Expect) == 0:
		return test, errors.New(`it needs a "goal", "steps", "expect" or a "script"`)
	}
	v := &variables{values: map[string]string{}}
	for _, layer := range []map[string]string{f.Variables, e.Variables, settings.Variables} {
		maps.Copy(v.values, layer)
	}
	base, own := cmp.Or(settings.URL, v.fill(f.URL)), v.fill(e.URL)
	if e.Script == "" {
		test.Steps, test.Expectations = v.fillAll(slices.Concat(f.Setup, e.Goal, e.Steps)), v.fillAll(e.Expect)
		test.File = filepath.Join(stem+".scripts", slug(test.Name)+".json")
	} else if test.File = filepath.FromSlash(e.Script); !filepath.IsAbs(test.File) {
		test.File = filepath.Join(filepath.Dir(stem), test.File)
	}
	if v.err != nil {
		return test, v.err
	}
	stored, err := ReadScript(test.File)
	switch {
	case err != nil && (e.Script != "" || !errors.Is(err, fs.ErrNotExist)):
		return test, err
	case e.Script != "":
		// A script that was made on one of the app's pages starts there.
		if own == "" && Within(v.fill(f.URL), stored.URL) {
			own = stored.URL
		}
		test.Script, base = stored, cmp.Or(base, stored.URL)
	case err == nil && stored.Passed == test.Digest():
		test.Script = stored
	}
	test.URL, err = address(base, own, settings.URL != "")
	return test, err
}

// address gives a test's URL. Its own may be relative to the suite's. A forced base replaces the host of either.
func address(base, own string, forced bool) (string, error) {
	if own != "" && !strings.ContainsAny(own[:1], "/#?.") {
		absolute, err := repro.ParseURL(own)
		if err != nil {
			return "", err
		} else if !forced {
			return absolute.String(), nil
		}
		absolute.Scheme, absolute.Host = "", ""
		own = absolute.String()
	}
	target, err := repro.ParseURL(base)
	if err != nil {
		return "", err
	} else if own == "" {
		return target.String(), nil
	}
	return script.Resolve(target.String(), own)
}

// variables fill in ${name}. err is the first name that has no value.
type variables struct {
	values map[string]string
	err    error
}

var reference = regexp.MustCompile(`\\?\$\{[^{}]*\}`)

func (v *variables) fill(text string) string {
	return reference.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasPrefix(found, `\`) {
			return found[1:]
		}
		name := strings.Trim(found, "${ }")
		value, ok := v.values[name]
		if !ok && v.err == nil {
			v.err = fmt.Errorf(`%s has no value: give --var %s=VALUE, or add it to a suite's "variables"`, found, name)
		}
		return value
	})
}

func (v *variables) fillAll(texts []string) (filled []string) {
	for _, text := range texts {
		filled = append(filled, v.fill(text))
	}
	return filled
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// slug makes a file's name of a test's.
func slug(name string) string {
	const longest = 60
	runes := []rune(strings.Trim(notInName.ReplaceAllString(strings.ToLower(name), "-"), "-"))
	return strings.TrimRight(string(runes[:min(len(runes), longest)]), "-")
}

// Select keeps the tests whose name has one of the names in it, in any case, and that have one of the tags.
// An empty list keeps all.
func Select(tests []Test, names, tags []string) []Test {
	return slices.DeleteFunc(slices.Clone(tests), func(t Test) bool {
		named := slices.ContainsFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(t.Name), strings.ToLower(name)) })
		tagged := slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(t.Tags, tag) })
		return len(names) > 0 && !named || len(tags) > 0 && !tagged
	})
}

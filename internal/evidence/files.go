package evidence

import (
	"errors"
	"maps"
	"slices"
)

// Theme is the style that repro's pages share.
func Theme() string { return themeStyle }

// WriteFiles stores files by name in place of those that repro stored here before. As with Write,
// a file that a person edited is kept. Path then gives the name that each took.
func (f *Folder) WriteFiles(files map[string][]byte) error {
	var err error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err = errors.Join(err, f.store(f.reserve(name, files[name]), files[name]))
	}
	return errors.Join(err, f.finish())
}

package evidence

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	defaultParent = "repro-out"
	// manifestName lists the files that repro wrote, with their hashes. Only those are ever replaced or removed.
	manifestName = ".repro-files.json"
)

// Folder is where one run's evidence goes.
type Folder struct {
	// Dir is the folder's path.
	Dir string

	created bool
	spared  fs.FileInfo
	// earlier and written map a file's name to its hash: what the manifest held, and what this run has stored.
	earlier, written map[string]string
	// renamed maps a file's usual name to the one that it had to take.
	renamed map[string]string
}

// Prepare creates the folder and proves that it can be written to, so that a run does not fail at its end.
// With an empty dir it makes a new folder under ./repro-out.
func Prepare(dir string) (*Folder, error) {
	f := &Folder{Dir: dir}
	if err := f.prepare(); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("cannot write evidence to %s: %w (choose another folder with --out)", f.Dir, err)
	}
	return f, nil
}

// NewName returns the path for a run's own folder under parent, or with "" under ./repro-out.
func NewName(parent string) string {
	return filepath.Join(cmp.Or(parent, defaultParent), time.Now().Format("20060102-150405-")+strings.ToLower(rand.Text()[:4]))
}

func (f *Folder) prepare() error {
	if f.Dir == "" {
		f.Dir = NewName("")
	}
	_, err := os.Stat(f.Dir)
	f.created = errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(f.Dir, ".repro-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()), f.readManifest())
}

// Spare keeps the file at path from being replaced or removed, even if repro wrote it: the script being replayed.
func (f *Folder) Spare(path string) {
	f.spared, _ = os.Stat(path) // a file that is not there needs no sparing
}

// Discard removes the folder if Prepare created it and it is still empty.
func (f *Folder) Discard() {
	if f.created {
		_ = os.Remove(f.Dir) // fails, as it should, on a folder that holds anything
	}
}

// Path returns where Write put the file that usually has this name, or "" if it wrote none.
func (f *Folder) Path(name string) string {
	if other, ok := f.renamed[name]; ok {
		name = other
	}
	if f.written[name] == "" {
		return ""
	}
	return filepath.Join(f.Dir, name)
}

func (f *Folder) readManifest() error {
	f.earlier, f.written, f.renamed = map[string]string{}, map[string]string{}, map[string]string{}
	data, err := os.ReadFile(filepath.Join(f.Dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && json.Unmarshal(data, &f.earlier) != nil {
		return fmt.Errorf("its %s is damaged and must be removed", manifestName)
	}
	return err
}

// ReadWritten returns a file of the folder if it is as repro wrote it. A person's own under that name is fs.ErrNotExist.
func ReadWritten(dir, name string) ([]byte, error) {
	f := &Folder{Dir: dir}
	if err := f.readManifest(); err != nil {
		return nil, err
	}
	if !f.holds(name, f.earlier[name]) {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(filepath.Join(dir, name))
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// holds reports whether name is a plain file of the folder itself, with that hash.
func (f *Folder) holds(name, sum string) bool {
	path := filepath.Join(f.Dir, name)
	if info, err := os.Lstat(path); sum == "" || name != filepath.Base(name) || err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && hash(data) == sum
}

// free reports whether nothing would be lost by writing to name.
func (f *Folder) free(name string) bool {
	info, err := os.Lstat(filepath.Join(f.Dir, name))
	return err != nil || f.holds(name, f.earlier[name]) && !os.SameFile(info, f.spared)
}

// reserve picks the name under which a file will be stored: its usual one, else "repro-2.json" and so on.
// A file that already has this content keeps its name.
func (f *Folder) reserve(usual string, content []byte) string {
	stem, extension, _ := strings.Cut(usual, ".")
	name := usual
	for n := 2; !f.free(name) && (content == nil || !f.holds(name, hash(content))); n++ {
		name = fmt.Sprintf("%s-%d.%s", stem, n, extension)
	}
	if name != usual {
		f.renamed[usual] = name
	}
	return name
}

func (f *Folder) store(name string, content []byte) error {
	if err := f.replace(name, content); err != nil {
		return err
	}
	f.written[name] = hash(content)
	return nil
}

// replace writes a file so that a reader, or a crash, finds either the old content or all of the new.
func (f *Folder) replace(name string, content []byte) error {
	temporary := filepath.Join(f.Dir, ".repro-"+rand.Text())
	err := os.WriteFile(temporary, content, 0o666)
	if err == nil {
		err = os.Rename(temporary, filepath.Join(f.Dir, name))
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return nil
}

// finish removes what an earlier run wrote and this one did not, and records what is repro's now.
func (f *Folder) finish() error {
	manifest := map[string]string{}
	for name, sum := range f.earlier {
		if f.written[name] == "" && f.holds(name, sum) && (!f.free(name) || os.Remove(filepath.Join(f.Dir, name)) != nil) {
			manifest[name] = sum
		}
	}
	maps.Copy(manifest, f.written)
	return f.replace(manifestName, indented(manifest))
}

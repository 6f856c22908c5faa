package suite

import (
	"os"
	"path/filepath"
	"testing"
)

// FuzzLoad holds for any bytes: an error that says something, or tests whose scripts stay in the suite's own folder.
func FuzzLoad(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("url: localhost:3000\ntests:\n  - &a {name: ../x, steps: [a], expect: b}\n  - {<<: *a, name: y}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		stem := filepath.Join(t.TempDir(), "shop")
		if err := os.WriteFile(stem+".yaml", data, 0o600); err != nil {
			t.Fatal(err)
		}
		parsed, err := parse(stem + ".yaml")
		if err != nil {
			if err.Error() == "" {
				t.Fatal("an empty error")
			}
			return
		}
		for _, e := range parsed.Tests {
			if e.Script != "" {
				continue // it names a file to read
			}
			if test, err := parsed.resolve(e, Settings{}, stem); err == nil {
				if inside, _ := filepath.Rel(filepath.Dir(stem), test.File); !filepath.IsLocal(inside) {
					t.Fatalf("the test %q would be stored at %s", test.Name, test.File)
				}
			}
		}
	})
}

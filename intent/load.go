package intent

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxReport is the size of the largest report, in bytes of UTF-8.
const MaxReport = 256 << 10

// The reasons for which a report is refused.
var (
	ErrEmpty    = errors.New("the report is empty: say what you did and what went wrong")
	ErrTooLarge = fmt.Errorf("the report is over %d KB: leave out long logs and attachments", MaxReport>>10)
	ErrNotText  = errors.New("the report is not text: it holds NUL bytes")
)

// Load reads a report as UTF-8, or as its byte order mark says. It stops reading at the limit.
func Load(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(decoded(r), MaxReport+1))
	if err != nil {
		return "", fmt.Errorf("reading the report: %w", err)
	}
	if err := Validate(string(data)); err != nil {
		return "", err
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// Validate returns ErrEmpty, ErrTooLarge or ErrNotText for a report that cannot be read.
func Validate(report string) error {
	switch {
	case len(report) > MaxReport:
		return ErrTooLarge
	case strings.TrimSpace(report) == "":
		return ErrEmpty
	case strings.ContainsRune(report, 0):
		return ErrNotText
	default:
		return nil
	}
}

func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

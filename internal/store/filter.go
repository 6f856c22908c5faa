package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Filter chooses reports for the board. A zero field chooses all.
type Filter struct {
	Status Status
	Repo   string
	// Search is words that must each be in the title or the symptom. "#12" is an issue's number.
	Search string
	// Like is the ID of a report. It keeps those that showed the same failure.
	Like int64
	// Grouped keeps only the latest of the reports that showed one failure.
	Grouped bool
	// After is the last report of the page before.
	After Place
	Limit int
}

// Place is a report's position on the board, which has the latest change first.
type Place struct {
	Updated time.Time
	ID      int64
}

// arguments collects a query's values as its text is built.
type arguments []any

// add returns the value's placeholder.
func (a *arguments) add(value any) string {
	*a = append(*a, value)
	return "$" + strconv.Itoa(len(*a))
}

// terms splits the search into words and issues' numbers.
func (f Filter) terms() (words []string, numbers []int64) {
	for word := range strings.FieldsSeq(f.Search) {
		digits, marked := strings.CutPrefix(word, "#")
		if number, err := strconv.ParseInt(digits, 10, 32); marked && err == nil {
			numbers = append(numbers, number)
		} else {
			words = append(words, word)
		}
	}
	return words, numbers
}

var literally = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// conditions returns the filter as SQL on the reports that have that alias.
func (f Filter) conditions(alias string, dialect Dialect, args *arguments) string {
	parts := []string{"TRUE"}
	require := func(format string, value any) {
		parts = append(parts, fmt.Sprintf(format, alias, args.add(value)))
	}
	words, numbers := f.terms()
	if f.Status != "" && f.Search != "" {
		require(`%[1]s.status || '' = %[2]s`, f.Status) // keeps the planner off the index by status, which lacks the words
	} else if f.Status != "" {
		require(`%[1]s.status = %[2]s`, f.Status)
	}
	if f.Repo != "" {
		require(`%[1]s.repo = %[2]s`, f.Repo)
	}
	if f.Like != 0 {
		require(`%[1]s.fingerprint <> '' AND (%[1]s.fingerprint, %[1]s.repo) = (SELECT fingerprint, repo FROM reports WHERE id = %[2]s)`, f.Like)
	}
	for _, number := range numbers {
		require(`%[1]s.number = %[2]s`, number)
	}
	for _, word := range words {
		if dialect == Postgres {
			require(`strpos(%[1]s.words, (SELECT lower(%[2]s))) > 0`, word)
		} else {
			require(`(%[1]s.title LIKE %[2]s ESCAPE '\' OR %[1]s.symptom LIKE %[2]s ESCAPE '\')`, "%"+literally.Replace(word)+"%")
		}
	}
	return strings.Join(parts, " AND ")
}

const (
	// longestShortlist is where walking the board in order fills a page sooner than looking up every match.
	longestShortlist = 1000
	trigram          = 3
)

// shortlist returns the only reports that can match the search, if SQLite's index of words shows that they are few.
func (s *Store) shortlist(ctx context.Context, f Filter) (ids []int64, few bool, err error) {
	var phrases []string
	words, _ := f.terms()
	for _, word := range words {
		if utf8.RuneCountInString(word) >= trigram {
			phrases = append(phrases, `"`+strings.ReplaceAll(word, `"`, `""`)+`"`)
		}
	}
	if s.Dialect != SQLite || len(phrases) == 0 {
		return nil, false, nil
	}
	ids, err = all(ctx, s, itself[int64], `SELECT rowid FROM report_words WHERE report_words MATCH $1 LIMIT $2`, strings.Join(phrases, " "), longestShortlist+1)
	return ids, len(ids) <= longestShortlist, err
}

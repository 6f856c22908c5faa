package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// moment is a date, a time of day, or both.
type moment struct {
	time.Time
	hasDate, hasClock bool
}

var (
	digitRun   = regexp.MustCompile(`\d+`)
	rangeJoint = regexp.MustCompile(`\s+(?:-|to)\s+|\s*[~–至到]\s*`)
	ordinal    = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	// The empty layouts stand for a part that is not there. A date that reads both ways has its month first.
	dateLayouts  = []string{"", "2006-01-02", "2006/01/02", "01/02/2006", "02/01/2006", "02.01.2006", "2006-1-2", "2006/1/2", "1/2/2006", "2/1/2006", "2006年1月2日", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "2 January 2006", "2 Jan 2006"}
	clockLayouts = []string{"", "15:04:05", "15:04", "03:04 PM", "3:04 PM", "3:04PM", "3 PM", "3PM"}
	// formatTokens turn a placeholder such as "MM/DD/YYYY hh:mm aa" into a layout.
	formatTokens = strings.NewReplacer("YYYY", "2006", "yyyy", "2006", "MM", "01", "DD", "02", "dd", "02", "HH", "15", "hh", "03", "mm", "04", "ss", "05", "aa", "PM")
	formatShape  = regexp.MustCompile(`^((YYYY|yyyy|MM|DD|dd|HH|hh|mm|ss|aa)[-/.: ]*){2,}$`)
)

// parseMoment reads a date or time, and gives the layout that it has. That is empty if the text is neither.
func parseMoment(text string) (moment, string) {
	text = ordinal.ReplaceAllString(strings.ToUpper(strings.TrimSpace(text)), "$1")
	for _, date := range dateLayouts {
		for _, clock := range clockLayouts {
			layout := strings.TrimSpace(date + " " + clock)
			if t, err := time.Parse(layout, text); err == nil {
				return moment{t, date != "", clock != ""}, layout
			}
		}
	}
	return moment{}, ""
}

// parseMoments reads one moment, or the two ends of a range. It gives nil for any other text.
func parseMoments(text string) (moments []moment) {
	for _, part := range rangeJoint.Split(strings.Trim(text, `"`), 2) {
		m, layout := parseMoment(part)
		if layout == "" {
			return nil
		}
		moments = append(moments, m)
	}
	return moments
}

// layoutShown gives the layout that a field's placeholder or value shows, if either does.
func layoutShown(placeholder, value string) string {
	for _, text := range []string{placeholder, value} {
		if formatShape.MatchString(text) {
			if !strings.Contains(text, ":") {
				text = strings.ReplaceAll(text, "mm", "MM")
			}
			return formatTokens.Replace(text)
		}
	}
	_, layout := parseMoment(value)
	return layout
}

// plainLayout is what pickers take by default.
func (m moment) plainLayout() string {
	switch {
	case !m.hasClock:
		return time.DateOnly
	case !m.hasDate:
		return time.TimeOnly
	}
	return time.DateTime
}

// shownIn reports whether text has the moment's parts, in whatever order and format.
func (m moment) shownIn(text string) bool {
	var want []int
	if m.hasDate {
		if want = append(want, m.Day()); !strings.Contains(text, m.Format("Jan")) {
			want = append(want, int(m.Month()))
		}
		if fullYear.MatchString(text) {
			want = append(want, m.Year())
		}
	}
	if m.hasClock {
		hour := m.Hour()
		if strings.Contains(strings.ToUpper(text), m.Format("PM")) {
			hour = (hour+11)%12 + 1
		}
		want = append(want, hour, m.Minute())
	}
	return containsAll(numbersIn(text), want)
}

func numbersIn(text string) (numbers []int) {
	for _, digits := range digitRun.FindAllString(text, -1) {
		if n, err := strconv.Atoi(digits); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// containsAll reports whether have holds each wanted number, as often as it is wanted.
func containsAll(have, want []int) bool {
	have = slices.Clone(have)
	for _, n := range want {
		i := slices.Index(have, n)
		if i < 0 {
			return false
		}
		have = slices.Delete(have, i, i+1)
	}
	return true
}

var (
	fullYear      = regexp.MustCompile(`\b\d{4}\b`)
	numberedMonth = regexp.MustCompile(`(\d{1,2}) ?月`)
)

func monthNumber(year int, month time.Month) int { return year*12 + int(month) - 1 }

// monthTitled reads a calendar's heading as a monthNumber. It gives zero for any other text.
func monthTitled(text string) int {
	const longestTitle = 24
	year := numbersIn(fullYear.FindString(text))
	if len(year) == 0 || len(text) > longestTitle {
		return 0
	}
	if month := numbersIn(numberedMonth.FindString(text)); len(month) > 0 {
		return monthNumber(year[0], time.Month(month[0]))
	}
	for month := time.January; month <= time.December; month++ {
		if strings.Contains(strings.ToLower(text), strings.ToLower(month.String()[:3])) {
			return monthNumber(year[0], month)
		}
	}
	return 0
}

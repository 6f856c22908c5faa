package suite

import (
	"encoding/xml"
	"slices"

	"github.com/repro-project/repro"
)

type junitTotals struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitRun struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitTotals
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name       string        `xml:"name,attr"`
	Class      string        `xml:"classname,attr"`
	Time       float64       `xml:"time,attr"`
	Properties []pair        `xml:"properties>property"`
	Failure    *junitProblem `xml:"failure"`
	Error      *junitProblem `xml:"error"`
	Skipped    *junitProblem `xml:"skipped"`
	Output     string        `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// junit gives a test that could not tell as an error. A non-blocking one that did not pass is skipped,
// since a reader of the file would otherwise fail the build.
func (r *Report) junit() []byte {
	run := junitRun{Tests: len(r.Tests), Time: r.Seconds}
	for _, o := range r.Tests {
		i := slices.IndexFunc(run.Suites, func(s *junitSuite) bool { return s.Name == o.Suite })
		if i < 0 {
			i, run.Suites = len(run.Suites), append(run.Suites, &junitSuite{Name: o.Suite, Timestamp: o.Started.UTC().Format("2006-01-02T15:04:05")})
		}
		suite := run.Suites[i]
		c := junitCase{Name: o.Name, Class: o.Suite, Time: o.Seconds, Properties: o.measures(), Output: o.Cost() + "\n" + o.log()}
		switch problem := (&junitProblem{o.Summary, o.log()}); {
		case o.excused():
			c.Skipped = &junitProblem{Message: "Non-blocking. " + o.Summary}
			suite.Skipped++
		case o.Status == repro.TestFailed:
			c.Failure = problem
			suite.Failures++
			run.Failures++
		case o.Status == repro.TestUndecided:
			c.Error = problem
			suite.Errors++
			run.Errors++
		}
		suite.Tests, suite.Time, suite.Cases = suite.Tests+1, hundredths(suite.Time+o.Seconds), append(suite.Cases, c)
	}
	text, _ := xml.MarshalIndent(run, "", "  ") // text and numbers always encode
	return slices.Concat([]byte(xml.Header), text, []byte("\n"))
}

package webhook

import (
	"bytes"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/repro-project/repro/script"
)

// saying returns a view that has the text wherever a reporter's or a page's words can be.
func saying(text string, steps int) View {
	result := &script.Result{
		Verdict: script.Inconclusive, Reason: script.Flaky, Summary: text, Question: text, Rate: script.Rate{Shown: 1, Runs: 5}, Browser: "Chromium 1",
		Finding:    &script.Finding{Sentence: text, Subject: text, Expected: text, Observed: text},
		Conditions: slices.Repeat([]string{text}, steps), Notes: slices.Repeat([]string{text}, steps),
	}
	for i := range steps {
		result.Steps = append(result.Steps, script.StepResult{Number: i + 1, Caption: text, Assumed: true, Outcome: script.Done})
	}
	return View{Status: "inconclusive", Result: result, Notice: text, Later: &Later{Result: result, URL: text}, Test: text, Console: text}
}

func rendered(t *testing.T, v View) string {
	var page bytes.Buffer
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := markdown.Convert([]byte(v.render(false)), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestTextStaysText(t *testing.T) {
	pieces := []string{
		"`", "```", "~~~", "*", "__", "[a](b)", "![a](b)", "<b>", "</details>", "<!--", "|", `\`, "&amp;", "\n", "\n\n", "\r", " ", "    ", "# ", "- ", "+ ", "1. ",
		"1) ", "> ", "---", "===", "@team", "#12", "GH-3", ":smile:", "https://example.com", "www.example.com", "a@example.com", "$", "\u202e", "\x1b", "\xff", "字", "a",
	}
	tags, codes := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`(?s)<code.*?</code>`)
	notifies := regexp.MustCompile(`(?i)@\w|#\d|gh-\d|(?:^|\s):smile:`)
	plain := tags.FindAllString(rendered(t, saying("a", 2)), -1)
	random := rand.New(rand.NewPCG(6, 6))
	for range 400 {
		var text string
		for range 1 + random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		if oneLine(text, 1) == "" {
			continue
		}
		page := rendered(t, saying(text, 2))
		words := html.UnescapeString(tags.ReplaceAllString(codes.ReplaceAllString(page, ""), ""))
		if !slices.Equal(tags.FindAllString(page, -1), plain) || notifies.MatchString(words) {
			t.Fatalf("%q changes the comment's form, or notifies someone:\n%s", text, page)
		}
		if want := "Question: " + oneLine(text, 600); !strings.Contains(strings.ReplaceAll(words, gap, ""), want) {
			t.Fatalf("%q does not show as it is:\n%s", text, page)
		}
	}
}

func TestTheCommentFitsWhateverItIsGiven(t *testing.T) {
	for _, piece := range []string{"a", "`", "@", "😀", `\|`} {
		for _, size := range []int{100, 30_000} {
			body := saying(strings.Repeat(piece, size), 120).render(true)
			if len(body) > maxComment || !strings.Contains(body, "### Inconclusive") || !strings.Contains(body, "There are 120 steps in all.") {
				t.Errorf("%d times %q gave %d bytes:\n%.500s", size, piece, len(body), body)
			}
		}
	}
}

func TestWhatMustNotBeShown(t *testing.T) {
	withheld := saying("from the page", 1)
	withheld.Withheld, withheld.Notice, withheld.Later, withheld.Test, withheld.Console = true, "", nil, "the test", ""
	withheld.Result.Finding.Sentence, withheld.Result.Steps[0].Caption, withheld.Result.Model.Calls = "the reporter's words", "the step", 1
	body := withheld.render(false)
	for text, want := range map[string]bool{"from the page": false, "the step *(a guess)*": true, "the test": true, "are withheld": true} {
		if strings.Contains(body, text) != want {
			t.Errorf("%q should be there: %v\n%s", text, want, body)
		}
	}

	failed := View{Status: "inconclusive", Result: &script.Result{Verdict: script.Inconclusive, Reason: "error", Summary: "reset: password is hunter2"}}
	if body := failed.render(false); strings.Contains(body, "hunter2") || !strings.Contains(body, failedReason) {
		t.Errorf("an error's own words are shown:\n%s", body)
	}
}

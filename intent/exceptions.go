package intent

import (
	"strings"

	"github.com/repro-project/repro/script"
)

const errorClass = `(?-i:(?:Type|Reference|Range|Syntax|URI|Eval|Aggregate|Security|NotFound|InvalidState|IndexSize|Invariant)Error|DOMException)`

// fingerprints find the piece of an error's message that is the same in every browser and build.
// A row with no group f knows the message to be an error's, and leaves the name to its class.
var fingerprints = []choice[string]{
	// Without its quotes, a short name is found within other words.
	{rx(`(?:reading|setting|(?:read|set|destructure|access|get) property) ['"‘](?<f>[\w$]{1,4})['"’]`), "'$f'"},
	{rx(`(?:reading|setting) ['"‘](?<f>[\w$]+)['"’]\)|(?:read|set|destructure|access|get) property ['"‘](?<f>[\w$]+)['"’]`), "$f"},
	{rx(`is not an object \(evaluating '[^']*\.(?<f>[\w$]{3,})`), "$f"},
	{rx(`(?<f>[\w$]{4,}) (?<t>is not (?:a function|a constructor|iterable))`), "$f $t"},
	{rx(`(?<t>is not (?:a function|a constructor|iterable))`), "$t"},
	{rx(`ReferenceError: (?:can't find variable: (?<f>[\w$]+)|(?<f>[\w$]+) is not defined)`), "$f is not defined"},
	{rx(`maximum call stack|too much recursion`), "Maximum call stack"},
	{rx(`(?<f>maximum update depth|invalid time value|invalid array length|ResizeObserver loop|too many re-renders|Minified React error|Failed to execute '\w+')`), "$f"},
	{rx(`(?<c>` + errorClass + `)\b`), "$c"},
	{rx(`uncaught (?:\(in promise\) )?(?:error: )(?<f>[a-z]+(?: [a-z]+){1,4})`), "$f"},
	{rx(`cannot read propert|uncaught (?:error|exception|\(in promise)|unhandled (?:promise )?rejection`), ""},
}

var (
	// errorHint is cheap enough to try on every line of a large report.
	errorHints = []string{"rror", "xception", "is not", "annot read", "aximum", "recursion", "ncaught", "nhandled", "nvalid", "ResizeObserver"}
	exception  = rx(`\b(?:errors?|exceptions?)\b.*\bconsole\b|\bconsole\b.*\b(?:errors?|exceptions?)\b|\b(?:js|javascript|script|runtime|uncaught|unhandled) (?:errors?|exceptions?)|` +
		`\b(?:throws?|thrown|threw|raises?|raised)\b.*\b(?:error|exception)|\b(?:error|exception)s? (?:is|are|was|gets?) (?:being )?(?:thrown|raised)|\ban exception\b|` +
		`控制台.{0,8}(?:报错|错误|异常|error)|抛出?.{0,4}(?:异常|错误)|js ?(?:报错|错误|异常)`)
	noException = rx(`\b(?:no|without|not|never|nor|any)\b(?: \w+){0,3} (?:errors?|exceptions?)|n't\b.*\b(?:errors?|exceptions?)|\bvalidation\b|(?:没有?|无|不|未).{0,4}(?:报错|错误|异常)|校验`)
)

// maxErrorLines limits the lines that are searched for a fingerprint.
const maxErrorLines = 200

// exceptionOf finds the error that a report pastes or tells of.
func exceptionOf(doc document, passages []passage) (finding, bool) {
	symptom := Symptom{Property: script.Errors, Bad: IsNot}
	best, tried := len(fingerprints), 0
	for line := range strings.Lines(doc.text) {
		if tried >= maxErrorLines || !containsAny(line, errorHints) {
			continue
		}
		tried++
		line = shorten(line, maxLineRunes)
		for i, row := range fingerprints[:best] {
			if g := row.when.match(line); g != nil && !errorInCode.in(line) {
				best, symptom.Name, symptom.Source = i, g.fill(row.then), shorten(squeeze(strings.TrimLeft(line, "#>- ")), maxSentenceRunes)
				break
			}
		}
	}
	if best < len(fingerprints) {
		return finding{Symptom: symptom, rank: pasted}, true
	}
	for _, p := range passages {
		if p.section != expected && !p.works && exception.in(p.text) && !noException.in(p.text) {
			symptom.Source = p.plain()
			return finding{Symptom: symptom, rank: anchored}, true
		}
	}
	return finding{}, false
}

var errorInCode = rx(`\bnew \w*Error\(|instanceof \w*Error|\b(?:no|without(?: a| any)?) \w+Error\b`)

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

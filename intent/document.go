package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// section is the part of a report that a sentence is in.
type section int

const (
	story section = iota // a description, or text under no heading
	title
	steps
	actual
	expected
	setting // versions and the reporter's machine
	aside   // causes, fixes, workarounds and further remarks
)

// Limits that keep the time for a report linear, and small. Pasted errors are looked for in all of it.
const (
	maxLineRunes        = 2000
	maxSentenceRunes    = 500
	maxSentences        = 80 // in one section
	maxHeadingRunes     = 90
	maxBareHeadingWords = 5
	minWrappedBytes     = 60
	maxTitleRunes       = 160
)

var headings = []choice[section]{
	{rx(`^(?:the )?(?:expected|current|actual).* (?:and|vs\.?|/) (?:expected|current|actual)`), story},
	{rx(`^(?:minimal |online )?repro\w* (?:link|url|repo\w*|demo)|^link to .*(?:repro|example|demo)|^(?:最小)?(?:重现|复现)(?:链接|地址)`), setting},
	{rx(`^(?:(?:what are )?the |detailed |exact |minimal |test )?(?:steps?|str)(?:$| to | for |\W)|^(?:how )?(?:\w+ ){0,3}to (?:re-?produce|replicate|recreate|repro)\b|` +
		`^how (?:can|do) (?:we|i|you) re|^how to (?:see|get|trigger|test)|^(?:repro|replicat)\w*(?: steps| instructions)?$|^what (?:did you do|i did)|provide.* steps|^(?:\w+ ){1,2}steps$|^minimal repro\w* of the problem|` +
		`^(?:如何|问题|bug ?)?(?:重现|复现|再现|操作)(?:步骤|方法|方式|流程|路径|过程)?$|^步骤|^[重复]现\p{Han}{0,3}步骤`), steps},
	{rx(`^(?:describe |what is |what's )?(?:the )?(?:expect(?:ed|ations?)|desired|correct|intended)(?: or \w+)?(?: behaviou?rs?| results?| outcome| output)?(?:$| ?[(🤔])|` +
		`^what (?:\w+ ){0,3}expect|^what should|^er$|^describe the solution|^(?:你?期望|预期|期待)`), expected},
	{rx(`^(?:describe |what is |what's )?(?:the )?(?:actual|current|observed)(?: behaviou?rs?| results?| outcome| output)?(?:$| ?\()|` +
		`^what(?:'s| is| does)? (?:actually |really )?(?:happen|went wrong)|^what (?:do|did) you (?:see|get)|^(?:outcome|results?|effect|instead|really|ar|got)$|^(?:实际|当前(?:行为|表现)|现象|结果$)`), actual},
	{rx(`^(?:(?:bug|issue|problem) )?(?:description|summary|report|details|overview)$|^describe the|^(?:the )?(?:problem|issue|bug)$|^is your feature|^content\b|` +
		`^(?:问题|bug|错误|缺陷) ?(?:描述|说明|详情)?$|^描述`), story},
	{rx(`^(?:\S+ ){0,5}(?:environment|versions?|configuration|system info\w*|platforms?|browsers?)(?:$| ?\(| and )|^(?:desktop|smartphone|os|q&a|prerequisites|checklist|` +
		`validations|basic info|related component|device)(?:$| ?\()|^\S{0,20} ?(?:环境|版本)(?:信息|号)?$|^(?:基本|系统)信息|^(?:设备|浏览器)`), setting},
	{rx(`^(?:additional|other|further|more|extra|related) (?:\w+ )?(?:context|info\w*|comments?|notes?|code|details)|^(?:possible|suggested|proposed) (?:fix|solution)|` +
		`^(?:why|cause|root cause|analysis|workarounds?|screenshots?|videos?|logs?|context|motivation|anything else)$|^describe alternatives|^what is the (?:motivation|use case)|^example \w+$|` +
		`^(?:补充|其他|备注|截图|原因|解决)\p{Han}{0,4}$`), aside},
}

// sentence is one sentence of a report, masked.
type sentence struct {
	quotes
	text    string
	section section
	listed  bool
}

func (s sentence) plain() string { return s.words(s.text) }

// document is a report with its structure read.
type document struct {
	quotes
	// text is the whole report.
	text      string
	title     string
	sentences []sentence
	counts    map[section]int
	current   section
}

var (
	comment     = rx(`(?s)<!--.*?-->`)
	deepNesting = rx(`(?m)^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){6,}|^[ \t]{24,}`)
	titleTag    = rx(`^(?:\s*(?:\[[^\]]{0,30}\]|【[^】]{0,30}】|(?:bug|issue|fix|bug report)\s*[:：]|[^\pL\pN\s"“'<` + "`" + `]))+\s*[:：]?\s*`)
	chatter     = rx(`^\[[ x]\]|^\||^_?\(?(?:no response|empty|n/?a|none)\)?_?\.?$|^(?:thanks?|thank you|hi|hello|谢谢|多谢)\b.{0,30}$|` +
		`^(?:sorry|apologies)\b[^.!]*[.!]?$|^(?:(?:kind|best|warm) )?(?:regards|wishes|cheers)\b`)
	// A form's own words, which are in bold and ask for something.
	formPrompt = rx(`^(?:\*\*|__).*(?:\?|\bplease\b.*)(?:\*\*|__)$`)
	// pointsToData ends a step whose text to enter comes next.
	pointsToData = rx(`^(?<o>.*?(?:\b(?:type|enter|paste|input|insert|write)\w*|输入|粘贴)) ?(?:in )?(?:(?:the following|this|these)(?: \w+){0,2}?|(?:下面|以下|如下|这)\p{Han}{0,6}?)?(?<t> in(?:to)? [^:]+)? ?[:：]\s*(?<v>.*)$`)
	boldLine     = rx(`^(?:\*\*|__)(?<h>[^*_]+)(?:\*\*|__)[:：]?\s*(?<r>.*)$`)
	colonLine    = rx(`^(?<h>[^:：]+)(?:[:：]\s*(?<r>.*))?$`)
	headingTrim  = rx(`^[^\pL]+|[^\pL)]+$|[*_]`)
	// The last characters of an abbreviation or an ellipsis end no sentence.
	abbreviation = rx(`\b(?:e\.g|i\.e|eg|ex|etc|vs|approx)\.[:,]?|\.{2,}|…+`)
	sentenceEnd  = rx(`([.!?])\s+|[。！？；]+|[①-⑩]|^\d{1,2}(?:[、）]|[.)]\s+|[.)](\D))`)
	// Within a line, a number is a step's only if there is a 1 and then a 2.
	inlineList = rx(`(?:^|[，：:]\s*)\(?1[.、)）]\D.*[\s，,;；。]\(?2[.、)）]\D`)
	stepNumber = rx(`(?:^|[\s，,;；：:。])\(?\d{1,2}[.、)）](\D)`)
	letter     = rx(`[\pL\d]|<q>|<chord>|<url>`)
	// A line that ends in one of these words was wrapped, and goes on in the next.
	wrapped     = rx(`(?:,|，|\b(?:the|a|an|and|or|to|of|in|on|is|that|with|when|if|for|then|but|into|my|i))$`)
	lineEnd     = rx(`[.!?:;。！？：；|][)"”*_]*$`)
	lineStart   = rx(`^(?:\d{1,2}[.)、]|[^:：]{1,25}(?:: |:$|：)|[|*#>!<-])`)
	midSentence = rx(`^(?-i:[a-z])`)
	conjunction = rx(`^(?-i:and|or|but|into|instead of) `)
	fullStop    = rx(`[.!?](?: |$)|[。！？]`)
)

// continues reports whether a line break is only a hard wrap. Some reporters put each step on a line, with no full stop.
func continues(line, next string) bool {
	switch {
	case wrapped.in(line):
		return true
	case lineEnd.in(line) || lineStart.in(next):
		return false
	case conjunction.in(next):
		return true
	case len(line) < minWrappedBytes:
		return false
	default:
		return fullStop.in(next) && fullStop.in(line) || (midSentence.in(next) || fullStop.in(next) && !agent.in(next) && !determined.in(next)) && !opensStep(next)
	}
}

var determined = rx(`^(?:<det>|it|nothing|there)\b`)

// opensStep reports whether a line starts with an order, and not with a button's name such as "Save."
func opensStep(line string) bool {
	first, _ := fullStop.cut(line)
	return startsWithVerb(first) && strings.Contains(first, " ") && !strings.Contains(first, " and ") || chineseVerbAt(chineseLead.without(first)) == 0
}

// blocks parses Markdown's block structure. Inline marks are left to quotes.mask, which has to know them as written.
var blocks = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))

func readDocument(report string) document {
	doc := document{quotes: quotes{}, counts: map[section]int{}}
	doc.text = comment.replace(printable(strings.ToValidUTF8(shorten(report, MaxReport), "")), "")
	source := []byte(deepNesting.replace(doc.text, ""))
	_ = ast.Walk(blocks.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Type() == ast.TypeBlock {
			doc.addBlock(node, source)
		}
		return ast.WalkContinue, nil
	})
	if doc.title == "" && len(doc.sentences) > 0 {
		doc.title = doc.sentences[0].plain()
	}
	doc.title = shorten(doc.title, maxTitleRunes)
	return doc
}

func (d *document) addBlock(node ast.Node, source []byte) {
	var lines []string
	for i := range min(node.Lines().Len(), 4*maxSentences) {
		segment := node.Lines().At(i)
		line := shorten(strings.TrimSpace(string(segment.Value(source))), maxLineRunes)
		if last := len(lines) - 1; last >= 0 && len(lines[last]) < maxLineRunes && continues(lines[last], line) {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	switch node.Kind() {
	case ast.KindHeading:
		// Text above a rule parses as a heading too.
		if len(lines) == 1 && !chatter.in(lines[0]) {
			d.addHeading(lines[0])
			return
		}
	case ast.KindThematicBreak:
		d.current = story
	case ast.KindFencedCodeBlock, ast.KindCodeBlock:
		// Some forms put their answers in a code block, and some reporters indent their steps.
		if len(lines) == 0 || !numbered.in(lines[0]) {
			d.giveData(strings.TrimSpace(string(node.Lines().Value(source))))
			return
		}
	}
	for _, line := range lines {
		d.addLine(line, node.Parent() != nil && node.Parent().Kind() == ast.KindListItem)
	}
}

// giveData makes a block of text the value of the step that has just announced one.
func (d *document) giveData(data string) {
	if n := len(d.sentences); n > 0 && data == shorten(data, maxLineRunes) {
		if g := pointsToData.match(d.sentences[n-1].text); g != nil && g["v"] == "" {
			d.sentences[n-1].text = joinWords(" ", g["o"], d.add(codeMasks, data), g["t"])
		}
	}
}

// withData quotes the text that follows "type the following:" on its line. In Chinese, a remark may follow after a space.
func (d *document) withData(line string) string {
	g := pointsToData.match(line)
	if g["v"] == "" || len(d.labels(g["v"])) > 0 || hasPredicate(g["v"]) {
		return line
	}
	data, remark := chineseRemark.cut(g["v"])
	return joinWords(" ", g["o"], d.add(codeMasks, d.bare(data)), g["t"]) + strings.TrimSuffix("，"+remark, "，")
}

var chineseRemark = rx(`\s\p{Han}+$`)

var translation = rx(`[(（/ ](?<h>\p{Han}+)[)）]?$|^(?<h>\p{Han}+)[ /(（]+[a-z ]+[)）]?$`)

var tightBullet = rx(`^(?:-|[•·] ?|\d{1,2} ?- |#\d{1,2}: )(?<r>\pL.*)`)

var numbered = rx(`^\d{1,2}[.)、]\s*\D`)

func sectionOf(heading string) (section, bool) {
	if shorten(heading, maxHeadingRunes) != heading {
		return story, false
	}
	// A form in two languages names its sections twice.
	found, g := choose(headings, headingTrim.replace(heading, ""))
	if twin := translation.match(heading); g == nil && twin != nil {
		found, g = choose(headings, twin["h"])
	}
	return found, g != nil
}

func (d *document) addHeading(line string) {
	found, known := sectionOf(line)
	isFirst := d.title == "" && len(d.sentences) == 0
	switch {
	case isFirst && (!known || found == setting && len(strings.Fields(line)) > 3):
		d.title = squeeze(line)
		d.addSentences(titleTag.replace(line, ""), title, false)
	case known:
		d.current = found
	case d.current != setting:
		d.current = story
	}
}

func (d *document) addLine(line string, listed bool) {
	if g := tightBullet.match(line); g != nil {
		line, listed = g["r"], true
	}
	if chatter.in(line) {
		if strings.HasPrefix(line, "|") {
			d.current = setting
		}
		return
	}
	g := boldLine.match(line)
	if g == nil {
		g = colonLine.match(line)
	}
	if _, known := sectionOf(g["h"]); !known && formPrompt.in(line) {
		d.current = story
		return
	}
	// A bare line is a heading only if it is short, and no item of a list.
	isMarked := g["h"] != line || !listed && len(strings.Fields(line)) <= maxBareHeadingWords && !strings.ContainsAny(line, ",0123456789")
	if found, known := sectionOf(g["h"]); known && isMarked {
		if g["r"] != "" && (listed || found == setting || found == aside || d.current == steps && found == actual) {
			// A remark on one line leaves the section as it is.
			d.addSentences(g["r"], found, listed)
			return
		}
		d.current, line = found, g["r"]
	}
	d.addSentences(line, d.current, listed || numbered.in(line))
}

func (d *document) addSentences(line string, in section, listed bool) {
	if d.counts[in] >= maxSentences {
		return
	}
	line = abbreviation.compiled().ReplaceAllStringFunc(d.withData(d.mask(line)), func(found string) string {
		return cmp.Or(strings.Trim(strings.ReplaceAll(found, ".", ""), ":,…"), " ")
	})
	if inlineList.in(line) || listed && inlineList.in("1. "+line) {
		line, listed = stepNumber.replace(line, "\n$1"), true
	}
	for part := range strings.SplitSeq(sentenceEnd.replace(line, "$1\n$2"), "\n") {
		part = strings.TrimRight(squeeze(shorten(part, maxSentenceRunes)), ".!;，, ")
		// "Expected: ..." may start a sentence in the middle of a line.
		in := in
		if g := colonLine.match(part); g["r"] != "" && in != title {
			if named, known := sectionOf(g["h"]); known && (named == expected || named == actual) {
				in, part = named, g["r"]
			}
		}
		if letter.in(part) && d.counts[in] < maxSentences {
			d.counts[in]++
			d.sentences = append(d.sentences, sentence{d.quotes, part, in, listed})
		}
	}
}

// within returns the sentences of the sections, in the report's order.
func (d *document) within(sections ...section) []sentence {
	return slices.DeleteFunc(slices.Clone(d.sentences), func(s sentence) bool { return !slices.Contains(sections, s.section) })
}

// complaints are the sentences that may say what is wrong.
func (d *document) complaints() []sentence { return d.within(title, actual, story) }

var (
	unhelpful = rx(`(?m)^\s*[-*] \[[ x]\].*\n?|^\s+at .*:\d+.*\n?|^\s*\n`)
	longBlock = rx("(?m)(^```.*\n(?:[^`\n].*\n){12})(?:[^`\n].*\n)+")
)

// brief is the report for a model: without checklists, pictures, stack frames and the tails of long code blocks.
func (d *document) brief(runes int) string {
	return shorten(longBlock.replace(unhelpful.replace(decoration.replace(d.text, ""), ""), "$1"), runes)
}

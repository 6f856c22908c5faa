package intent

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A zone's name is checked the same way on every machine.

	"github.com/repro-project/repro/script"
)

// The window widths that a report may ask for.
const minWindow, maxWindow = 240, 4000

// circumstances are the conditions that a report's prose may set. Earlier rows win.
var circumstances = []choice[script.Environment]{
	{rx(`\b(?:on|in|using|with|from|for) (?:an? |the |my |your )?(?:mobile|(?:smart)?phones?|iphone|android|ios|touch ?(?:screens?|devices?))\b(?: (?:devices?|view|browsers?|mode))?(?:$|[^ ]| (?:[^nf]|n[^u]|f[^i]))|` +
		`^mobile\b|\bmobile (?:view|page|layout|mode|devices?|browsers?|version|screens?|emulat\w+|menu|site)|\bdevice (?:mode|toolbar)|移动端|手机(?:上|端|浏览器|模式)|触屏`), script.Environment{Mobile: true}},
	{rx(`\b(?:ipad|tablets?)\b|平板`), script.Environment{Mobile: true, Width: 820, Height: 1180}},
	{rx(`\b(?:narrow|small(?:er)?|tiny) (?:browser )?(?:screens?|windows?|viewports?|displays?)|\b(?:window|screen|viewport) is (?:\w+ )?(?:narrow|small)|窄屏|小屏|窗口[较很变]?[窄小]`), script.Environment{Width: 480}},
	{rx(`\b(?:in|with|using|under) (?:the )?(?:system |os )?dark (?:mode|colou?r scheme)|prefers-color-scheme: ?dark|(?:深色|暗黑|暗色|夜间)模式下`), script.Environment{Dark: true}},
	{rx(`\bslow (?:network|connection|internet|3g)|\bthrottl\w+ (?:the )?(?:network|connection)|network throttling|弱网|网络[较很]?慢|网速[较很]?慢`), script.Environment{LatencyMS: 1000}},
	{rx(`\b(?:while|when|go|going|am|are|goes) offline\b|disconnect (?:from )?the (?:network|internet)|断网|离线(?:时|状态)`), script.Environment{Offline: true}},
	{rx(`\b(?:retina|hi-?dpi|high[- ]dpi)\b|高分屏`), script.Environment{PixelRatio: 2}},
	{rx(`\bcpu throttl|\bthrottle the cpu`), script.Environment{CPUSlowdown: 4}},
}

// zones stand in when a report describes a time zone and names none.
var zones = []choice[string]{
	{rx(`\b(?-i:P[SD]T)\b|pacific time`), "America/Los_Angeles"},
	{rx(`\b(?-i:CES?T)\b|central european|(?:europe|germany|france).*(?:daylight|summer time|\bdst\b)`), "Europe/Berlin"},
	{rx(`\b(?-i:JST)\b`), "Asia/Tokyo"},
	{rx(`北京时间|东八区`), "Asia/Shanghai"},
	{rx(`\b(?-i:E[SD]T|DST)\b|eastern time|daylight[- ]saving|夏令时|negative (?:utc )?(?:time ?zone|offset)|(?:west of|behind) (?:utc|gmt|greenwich)`), "America/New_York"},
	{rx(`positive (?:utc )?(?:time ?zone|offset)|(?:east|ahead) of (?:utc|gmt|greenwich)`), "Asia/Tokyo"},
}

var (
	zoneName   = rx(`\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[a-z_]+(?:/[a-z_]+)?`)
	zoneOffset = rx(`\b(?:utc|gmt) ?(?<s>[-+])0?(?<h>1[0-2]|[1-9])(?::?00)?(?:$|[^\d:])`)
	windowSize = rx(`(?:window|viewport|screen|resolution|browser|窗口|分辨率|屏幕)[^\n\d]{0,30}(?<w>\d{3,4}) ?[x×*] ?(?<h>\d{3,4})|(?<w>\d{3,4}) ?[x×] ?(?<h>\d{3,4}) (?:window|viewport|screen)`)
	widthLimit = rx(`(?:window|viewport|screen|browser|窗口|屏幕)[^\n\d]{0,30}?(?<l>below|under|less than|narrower than|smaller than|<|小于)?\s*(?<w>\d{3,4}) ?(?:px|pixels|像素)`)
	localeTag  = rx(`(?:locale|browser language|浏览器语言)[^\n]{0,20}?\b(?<l>(?-i:[a-z]{2}[-_][A-Z]{2}))\b`)
	engineOnly = rx(`\bonly (?:\w+ ){0,3}?(?:in|on|with) (?:ios |mobile )?(?<e>firefox|safari)\b|\b(?<e>firefox|safari)[- ](?:only|specific)\b|(?:只|仅)(?:有|在)? ?(?<e>firefox|safari|火狐)`)
	// A report that names one of them and clears Chrome says the same.
	engineNamed = rx(`\b(?<e>firefox|safari)\b|(?<e>火狐)`)
	fineHere    = rx(`\b(?:works?|working|fine|ok(?:ay)?)(?: \w+){0,2} (?:in|on|with) (?:google )?chrom(?:e|ium)\b|\bchrom(?:e|ium) (?:is|works|seems) (?:fine|ok|unaffected|not affected)|(?:n't|\bnot) (?:(?:happen|occur|reproduc)\w* (?:it )?)(?:in|on|with) chrom|\bbut not (?:in |on )?chrom|(?:chrome|谷歌)\p{Han}{0,4} ?(?:是?正常|没有?问题)`)
	brokenHere  = rx(`(?:n't|\bnot|never) (?:\w+ )?(?:works?|working|fine|ok)(?: \w+){0,2} (?:in|on|with) (?:google )?chrom|不正常`)
	alsoHere    = rx(`\bnot only\b|\bonly (?:tested|tried|checked)\b|(?:firefox|safari),? (?:and|or) (?:chrom|edge)`)
	// What happens on a phone too does not need one.
	elsewhereToo = rx(`\b(?:phone|mobile|iphone|ipad|android|tablet) (?:too|as well)\b|\balso (?:\w+ ){0,3}on (?:\w+ )?(?:phone|mobile|iphone|ipad|android|tablet)`)
	machineRow   = rx(`^[\w /.-]{2,30}[:：] ?\S+(?: \S+){0,3}$`)
)

// circumstantial is the prose that may set conditions. The list of the reporter's machine does not, nor what is said to work.
func circumstantial(passages []passage) string {
	var lines []string
	for _, p := range passages {
		if (!p.works || partlyRight.in(p.text)) && !elsewhereToo.in(p.text) && (p.section == title || !machineRow.in(p.text) || zoneName.in(p.text)) {
			lines = append(lines, p.bare(p.text))
		}
	}
	return strings.Join(lines, "\n")
}

func environmentOf(prose string) script.Environment {
	var env script.Environment
	for _, row := range slices.Backward(circumstances) {
		if row.when.in(prose) {
			env = env.Override(row.then)
		}
	}
	g := windowSize.match(prose)
	if g == nil {
		g = widthLimit.match(prose)
	}
	if width, _ := strconv.Atoi(g["w"]); width >= minWindow && width <= maxWindow {
		height, _ := strconv.Atoi(g["h"])
		if g["l"] != "" {
			width = width * 9 / 10
		}
		env.Width, env.Height = width, min(height, maxWindow)
	}
	env.Locale = strings.ReplaceAll(localeTag.match(prose)["l"], "_", "-")
	described, _ := choose(zones, prose)
	env.TimeZone = cmp.Or(zoneNamed(zoneName.find(prose)), zoneAt(zoneOffset.match(prose)), described)
	return env
}

// zoneNamed returns the name if it is an IANA time zone's.
func zoneNamed(name string) string {
	if _, err := time.LoadLocation(name); err != nil || !strings.Contains(name, "/") {
		return ""
	}
	return name
}

// zoneAt names the zone of an offset. The Etc zones have the opposite sign.
func zoneAt(offset groups) string {
	if offset == nil {
		return ""
	}
	return "Etc/GMT" + map[string]string{"+": "-", "-": "+"}[offset["s"]] + offset["h"]
}

// engineOf reads the other browser that the bug needs. whole is the report with the parts that say what works.
func engineOf(prose, whole string) string {
	if alsoHere.in(prose) {
		return ""
	}
	engine := engineOnly.match(prose)["e"]
	if engine == "" && fineHere.in(whole) && !brokenHere.in(whole) {
		engine = engineNamed.match(whole)["e"]
	}
	return strings.Replace(strings.ToLower(engine), "火狐", "firefox", 1)
}

const credential = "[\"'`“]?(?<%s>[\\w@.+!#$%%&*-]*[\\w!#$%%&*])[\"'`”]?"

var (
	user, password = strings.NewReplacer("%s", "u", "%%", "%").Replace(credential), strings.NewReplacer("%s", "p", "%%", "%").Replace(credential)
	accounts       = []pattern{
		rx(`(?:\buser(?: ?name)?|\blog ?in(?: as| with)?|\bsign in as|\be-?mail|\baccount|用户名?|账[号户]|帐号)(?: is|是|为)?[:：= ]*` + user +
			`[\s,，;；/*-]*(?:and |with )?(?:the )?(?:password|passwd|pass|pwd?|密码)(?: is|是|为)?[:：= ]*` + password),
		rx(`(?:\blog(?:ged)?[ -]?in|\bsign(?:ed)?[ -]?in|\baccount|\bcredentials?|账号|帐号|登录)(?:密码| is| are| with| as| using|是|为|[:：( ])+` + user + ` ?/ ?` + password),
		rx(`[(（]` + user + ` / ` + password + `[)）]`),
	}
	notAName = rx(`^(?:and|or|the|with|your|my|a|an|in|out|up|field|is|name|password|logout|sign\w*|register|log)$`)
	// A bare pair in brackets is a log-in only if it looks like one.
	usualName = rx(`demo|admin|test|guest|user|root|@`)
)

func accountOf(text string) *Account {
	for i, form := range accounts {
		g := form.match(text)
		if g != nil && !notAName.in(g["u"]) && (!notAName.in(g["p"]) || g["p"] == "password") && (i < len(accounts)-1 || g["u"] == g["p"] || usualName.in(g["u"])) {
			return &Account{Username: g["u"], Password: g["p"]}
		}
	}
	return nil
}

var (
	sandbox = rx(`codesandbox|codepen|jsfiddle|stackblitz|jsbin|github|gitlab|play|csb\.app`)
)

// pathOf returns the part of an address that may hold on another deployment: its route, and never its host.
func pathOf(address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil || sandbox.in(u.Hostname()):
		return ""
	case strings.HasPrefix(u.Fragment, "/") && len(u.Fragment) > 1:
		return "#" + u.EscapedFragment()
	case len(u.Path) > 1:
		return (&url.URL{Path: "/" + strings.TrimLeft(u.Path, "/"), RawQuery: u.RawQuery, Fragment: u.Fragment}).String()
	default:
		return ""
	}
}

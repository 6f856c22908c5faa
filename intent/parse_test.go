package intent

import (
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

func said[T interface{ String() string }](items []T) string {
	var lines []string
	for _, item := range items {
		lines = append(lines, item.String())
	}
	return strings.Join(lines, "; ")
}

func TestUnits(t *testing.T) {
	for report, want := range map[string]string{
		`Go to /profile, clear the name field and press Save.`:         `go "/profile"; clear the name field; click Save`,
		`After deleting a note and reloading the page, it comes back.`: `click remove a note; reload`,
		`I selected "Peru" from the Country dropdown and pressed Tab.`: `choose "Peru" in the Country dropdown; key "Tab"`,
		`Click Pay after entering 12 in the Tip field.`:                `fill the Tip field with "12"; click Pay`,
		`Open Settings > Team > Invite.`:                               `open Settings; click Team; click Invite`,
		`Press <kbd>Cmd</kbd>+<kbd>Shift</kbd>+<kbd>Z</kbd>.`:          `key "Control+Shift+z"`,
		`Hold Shift and click the fourth row.`:                         `click the fourth row holding Shift`,
		`Set the count to 0. Then click Go.`:                           `fill the count with "0"; click Go`,
		`Do this: 1) click A 2) click B`:                               `click A; click B`,
		`Ctrl-click the logo.`:                                         `click the logo holding Control`,
		`Tap "Like" 4-6 times very quickly.`:                           `click "Like" 6 times (quick)`,
		`Click Send, then click Stop before the request finishes.`:     `click Send; click Stop (while busy)`,
		`Search for a city (e.g. Lima).`:                               `type "Lima" in search`,
		`Type a very long word into the subject box.`:                  `type "{long}" in the subject box`,
		`Add three rows, then delete them one by one.`:                 `click add rows 3 times; click remove 3 times`,
		`Tick "Red" and "Blue".`:                                       `check "Red"; check "Blue"`,
		`Drag the first card from Todo onto the Done column.`:          `drag the first card → the Done column in Todo`,
		`Hover over the help icon and move the mouse away.`:            `hover the help icon; leave`,
		`Pressing Enter in the note box sends the form twice.`:         `key "Enter" in the note box`,
		`Type "a, then b" and don't press Enter.`:                      `type "a, then b"`,
		`The modal doesn't close when I press Esc.`:                    `open The modal (assumed); key "Escape"`,
		`I can't uncheck the Newsletter box.`:                          `uncheck the Newsletter box (assumed)`,
		`Open http://elsewhere.test:81/a/b?c=1 and wait 2 seconds.`:    `go "/a/b?c=1" (setup, assumed); wait "2s"`,
		`Clicking Print works fine. Press Ctrl+P and nothing happens.`: `click Print (control); key "Control+p"`,
		`Save button is hard to see.`:                                  ``,
		`点击“新增”按钮，在名称输入框中输入“测试”，点击保存后弹窗没有关闭。`:                          `click "新增"按钮; type "测试" in 名称输入框; click 保存`,
		`1.把滑块向右拖动；2.按回车；3.快速点击两次提交按钮`:                                 `drag 滑块 → right; key "Enter"; click 提交按钮 2 times (quick)`,
		`勾选全部，取消勾选第一行，再刷新页面`:                                           `check 全部; uncheck 第一行; reload`,
		"Steps:\n1. Click Add\n2. Type \"x\"\n3. Repeat steps 1-2":     `click Add; type "x"; click Add; type "x"`,
		"# Bug\n**To Reproduce**\n1. Install the plugin\n2. Set `lazy: true`\n3. Open the site\n4. Click Go\n5. A list opens\n```\nclick here\n```": `click Go`,
		"# Crash when I click Export\n### Steps to reproduce\n_No response_\n### Checklist\n- [x] I searched for duplicates":                        `click Export`,
	} {
		in := Parse(report)
		if got := said(in.Units); got != want || len(in.Unread) > 0 {
			t.Errorf("%s\n got %s (unread %q)\nwant %s", report, got, in.Unread, want)
		}
	}
}

func TestFirstSymptom(t *testing.T) {
	for complaint, want := range map[string]string{
		"TypeError: Cannot read properties of null (reading 'price')": `errors "price" is not empty`,
		"```\nTypeError: t.rows.flatMap is not a function\n```":       `errors "flatMap is not a function" is not empty`,
		`An error is logged in the console.`:                          `errors is not empty`,
		`Nothing happens, and there is no error in the console.`:      `content unchanged (still)`,
		`The total shows NaN.`:                                        `The total "NaN": text contains "NaN"`,
		`The badge says 3 but should be 2.`:                           `The badge: text contains "3" (expected "2")`,
		`The heading reads "Cart" instead of "Cart (1)".`:             `The heading "Cart": text is "Cart" (expected "Cart (1)")`,
		`The "Sent" message is not shown.`:                            `"Sent": visible is "false" (still)`,
		`The spinner never goes away.`:                                `The spinner: visible is "true" (still)`,
		`The dialog opens, but the Next button stays disabled.`:       `the Next button: disabled is "true" (still)`,
		`The drawer should not close.`:                                `The drawer: visible is "false"`,
		`The drawer should close.`:                                    `The drawer: visible is "true" (still)`,
		`The city field is cleared.`:                                  `The city field: value changed`,
		`The comment is added twice.`:                                 `The comment: count repeated`,
		`It sends two requests.`:                                      `requests repeated`,
		`The banner reappears.`:                                       `The banner: visible returned`,
		`The list jumps back to the top.`:                             `The list: scroll top decreased`,
		`The footer covers the Pay button.`:                           `the Pay button: covered is "true"`,
		`The label spills out of the card.`:                           `The label: overflows is "true"`,
		`The overlay is left behind.`:                                 `The overlay: visible is "true" (still)`,
		`The badge goes to 4 instead of 3.`:                           `The badge: text contains "4" (expected "3")`,
		`The whole page freezes.`:                                     `stall ms more than "2000"`,
		`菜单没有收起`:                                                      `菜单: visible is "true" (still)`,
		`一直显示“加载中”`:                                                   `"加载中": visible is "true" (still)`,
		`会发送两次请求`:                                                     `requests repeated`,

		// None of these says how the page looks while the bug is there.
		`Both pills are selected.`:             ``,
		`See error.`:                           ``,
		`The dialog opens.`:                    ``,
		`The chart is not shown correctly.`:    ``,
		`The list does not jump to the top.`:   ``,
		`The menu closes, as expected.`:        ``,
		`Maybe the row is hidden?`:             ``,
		`Only 2 rows are removed.`:             ``,
		`An item that I delete should be gone`: ``,
	} {
		symptoms := Parse("Steps to reproduce:\n\n1. Click Go\n\nActual result:\n\n" + complaint).Symptoms
		if got := said(symptoms[:min(1, len(symptoms))]); got != want {
			t.Errorf("%s\n got %s\nwant %s", complaint, got, want)
		}
	}
}

func TestAFieldThatTheTriggerEditsIsCheckedForWhatItLoses(t *testing.T) {
	got := said(Parse(`Choose "Oak" in the Wood select, then choose "Ash". The earlier choice is cleared.`).Symptoms)
	if want := `the Wood select: value lacks "Oak"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnread(t *testing.T) {
	in := Parse("Steps:\n1. Click Add\n2. Jiggle the handle\n3. The door is ajar")
	if want := []string{"Jiggle the handle"}; !slices.Equal(in.Unread, want) {
		t.Errorf("got %q, want %q", in.Unread, want)
	}
}

func TestEnvironment(t *testing.T) {
	for report, want := range map[string]script.Environment{
		"On a phone the menu is cut off.":                    {Mobile: true},
		"Type in the phone number field.":                    {},
		"It works fine on mobile.":                           {},
		"With a window of 700x500 it breaks.":                {Width: 700, Height: 500},
		"It breaks when the viewport is below 600px.":        {Width: 540},
		"My time zone is Asia/Kolkata.":                      {TimeZone: "Asia/Kolkata"},
		"The date is off in UTC-5.":                          {TimeZone: "Etc/GMT+5"},
		"In dark mode, on a slow network, it flashes.":       {Dark: true, LatencyMS: 1000},
		"It breaks.\n### Environment\n- Tested on an iPhone": {},
	} {
		if got := Parse(report).Environment; got != want {
			t.Errorf("%s: got %+v, want %+v", report, got, want)
		}
	}
}

func TestEngine(t *testing.T) {
	for report, want := range map[string]string{
		"This only happens in Safari.": "safari", "Browser: Firefox 120": "", "I only tested in Firefox.": "", "只有火狐会这样": "firefox",
		"In Safari the menu stays open. It works fine in Chrome.": "safari", "It fails in Firefox, and does not work in Chrome either.": "",
	} {
		if got := Parse(report).Engine; got != want {
			t.Errorf("%s: got %q, want %q", report, got, want)
		}
	}
}

func TestAccount(t *testing.T) {
	for report, want := range map[string]Account{
		"Log in as ann / s3cret.":                   {"ann", "s3cret"},
		"username: `a@b.test`, password: `pa55!`":   {"a@b.test", "pa55!"},
		"Open the shop (guest / guest).":            {"guest", "guest"},
		"账号：admin 密码：123456":                        {"admin", "123456"},
		"Enter your username and password and wait": {},
		"Seen in both (Chrome / Safari).":           {},
	} {
		var got Account
		if account := Parse(report).Account; account != nil {
			got = *account
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", report, got, want)
		}
	}
}

func TestNotUI(t *testing.T) {
	for report, want := range map[string]bool{
		"How do I change the logo?":                            true,
		"The database migration fails in Docker.":              true,
		"How do I close it? I press Esc and the dialog stays.": false,
		"The logo is ugly.":                                    false,
	} {
		if got := Parse(report).NotUI; got != want {
			t.Errorf("%s: got %v", report, got)
		}
	}
}

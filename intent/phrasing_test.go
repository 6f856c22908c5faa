package intent

import "testing"

func TestStepsInLooseProse(t *testing.T) {
	for report, want := range map[string]string{
		"Hover the avatar so the card shows up and click Follow.":     `hover the avatar; click Follow`,
		"Open the help panel and dismiss it with Escape.":             `open the help panel; key "Escape"`,
		"Click Show. Click on the Esc button.":                        `click Show; key "Escape"`,
		"Open the drawer. Esc won't close the drawer.":                `open the drawer; key "Escape" (assumed)`,
		"Go to page 3 and come back.":                                 `click page 3; click page 1`,
		"Open Billing and come back.":                                 `open Billing; back`,
		"Click Sync. The rows disappear and come back.":               `click Sync`,
		"Open the list by clicking the chevron.":                      `click the chevron`,
		"Put the caret at the end of the Mobile field and press Tab.": `caret "end" in the Mobile field; key "Tab"`,
		"Steps to reproduce:\nAdd a file, a .doc for example. Attach another file, a good one, and take the bad one out.": `upload "sample.doc"; upload "another file"; click remove in "sample.doc"`,
		"Toggle the visibility of Price.": `click Price checkbox`,
		"点击取消，抽屉没关闭":                      `click 取消`,
	} {
		if got := said(Parse(report).Units); got != want {
			t.Errorf("%s\n got %s\nwant %s", report, got, want)
		}
	}
}

func TestASymptomNamesWhatDiffersOnAWorkingPage(t *testing.T) {
	for report, want := range map[string]string{
		"Click Details. Details does not open.":                                       `content unchanged (still)`,
		"Click Details. The dialog does not open.":                                    `The dialog: visible is "false" (still)`,
		"Press Escape. Focus does not go back to the Share link.":                     `the Share link: focused is "false" (still)`,
		"# Backspace deletes too many\n\nPress Backspace. All is gone, even \"Ann\".": `"Ann": visible is "false"`,
		"# Reset icon won't reset\n\nClick Reset. The value is still in the box.":     `the box: value unchanged (still)`,
		"# 刷新后数据丢失\n\n在昵称里输入小王，点击刷新，昵称被清空了":                                           `昵称: value changed`,
		"# Toasts steal focus on save\n\nClick Save.":                                 ``,
		"Click Join. It's shown two times.":                                           `count repeated`,
		"Cannot read properties of null (reading 'x')":                                `errors "'x'" is not empty`,
	} {
		if got := said(Parse(report).Symptoms); got != want {
			t.Errorf("%s\n got %s\nwant %s", report, got, want)
		}
	}
}

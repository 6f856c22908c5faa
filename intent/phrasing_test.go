package intent

import "testing"

func TestStepsInLooseProse(t *testing.T) {
	for report, want := range map[string]string{
		"Hover the avatar so the card shows up and click Follow.":                                                    `hover the avatar; click Follow`,
		"Open the help panel and dismiss it with Escape.":                                                            `open the help panel; key "Escape"`,
		"Click Show. Click on the Esc button.":                                                                       `click Show; key "Escape"`,
		"Open the drawer. Esc won't close the drawer.":                                                               `open the drawer; key "Escape" (assumed)`,
		"Go to page 3 and come back.":                                                                                `click page 3; click page 1`,
		"Open Billing and come back.":                                                                                `open Billing; back`,
		"Click Sync. The rows disappear and come back.":                                                              `click Sync`,
		"Open the list by clicking the chevron.":                                                                     `click the chevron`,
		"Put the caret at the end of the Mobile field and press Tab.":                                                `caret "end" in the Mobile field; key "Tab"`,
		"Add a file that is too old, a .doc for example. Attach another file, a good one, and take the bad one out.": `upload "sample.doc"; upload "another file"; click remove in "sample.doc"`,
		"Toggle the visibility of Price.":                                                                            `click Price checkbox`,
		"Open and close the dialog.":                                                                                 `open the dialog; close the dialog`,
		"Choose Red for Colour and Large for Size.":                                                                  `choose "Red" in Colour; choose "Large" in Size`,
		"Toggle the Dark switch on and off.":                                                                         `check the Dark switch; uncheck the Dark switch`,
		"Without selecting anything click Apply.":                                                                    `click Apply`,
		"Enter an email such as foo@ and click out of the field.":                                                    `fill email with "foo@"; click blank`,
		"Click Save and check the Status column.":                                                                    `click Save`,
		"1- Have one row selected\n2- Press Escape":                                                                  `check row (setup, assumed); key "Escape"`,
		"When I tap Enter on the keyboard nothing happens.":                                                          `key "Enter"`,
		"Steps:\n\n1. Click Edit\n2. \"Select all\" checkbox":                                                        `click Edit; click "Select all" checkbox`,
		"点击取消，抽屉没关闭":                                                                                                 `click 取消`,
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
		"Click Reset. All fields are cleared except Notes.":                           `Notes: value unchanged (still)`,
		"Click Go. It looks like the row is still selected.":                          `the row: selected is "true" (still)`,
		"By default no banner is shown. Click Go. The menu stays open.":               `The menu: visible is "true" (still)`,
		"Click Dark.\n\nExpected: the switch is on.\nActual: the switch is on.":       ``,
		"# Reordering doesn't stick\n\nDrag Milk below Eggs and reload.":              ``,
		"# Read-only select reacts to keys\n\nPress Enter.":                           ``,
		"The toolbar disappears.\n\nSteps:\n\n1. Click Bold":                          `The toolbar: visible is "false"`,
		"Tick Dark and click Guide. The switch has gone back to off.":                 `Dark: checked is "false"`,
		"Click Join. It's shown two times.":                                           `count repeated`,
		"Cannot read properties of null (reading 'x')":                                `errors "'x'" is not empty`,
	} {
		if got := said(Parse(report).Symptoms); got != want {
			t.Errorf("%s\n got %s\nwant %s", report, got, want)
		}
	}
}

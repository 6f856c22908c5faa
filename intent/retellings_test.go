package intent

import "testing"

// Each report is read into its steps and its first symptom.
func TestRetellings(t *testing.T) {
	for _, c := range []struct{ report, steps, symptom string }{
		// Values.
		{`Whenever I choose a day in the Due picker it is off. For example I choose 15 and the input has 2024-03-14 in it.`,
			`choose "15" in the Due picker`, `the Due picker: value contains "2024-03-14"`},
		{`With German locale I enter 1,5 in Weight and leave the field. It's reformatted to 15.`,
			`fill Weight with "1,5"; click blank`, `{field}: value contains "15"`},
		{`Type "thanks" and click Smile. Expected "thanks:)", got ":)thanks".`,
			`type "thanks"; click Smile`, `":)thanks": text contains ":)thanks" (expected "thanks:)")`},
		{`Set Done to 1 and Total to 3. The label displays 33.3333%.`,
			`fill Done with "1"; fill Total with "3"`, `The label "33.3333%": text contains "33.3333%"`},
		{`Type 12:30 AM in the Opens at field and blur. It becomes 12:30 PM.`,
			`type "12:30 AM" in the Opens at field; click blank`, `{field}: value contains "12:30 PM"`},
		{`Searching for "router " (note the space) yields "No results".`,
			`type "router " in search`, `"No results": visible is "true"`},

		// States.
		{`Click "Setup", then "Configuration", then use the browser's back button. "Configuration" is the one that is highlighted.`,
			`click "Setup"; click "Configuration"; back`, `"Configuration": selected is "true"`},
		{`I switch on Autosave, and after a refresh the switch is off again.`,
			`check Autosave; reload`, `Autosave: checked is "false"`},
		{`Type only spaces into the message box, and Send becomes clickable.`,
			`type "   " in the message box`, `Send: disabled is "false"`},
		{`Tick Ham, Olives and Onions. The checkbox of the "Corn" row, which is disabled, gets checked too.`,
			`check Ham; check Olives; check Onions`, `The checkbox of the "Corn" row: checked is "true"`},
		{`Click the Age header. The rows are ascending but aria-sort is "descending".`,
			`click the Age header`, `attribute "aria-sort" is "descending"`},

		// The focus.
		{`Click in Description and press Shift+Tab. The focus doesn't leave the editor.`,
			`click Description; key "Shift+Tab"`, `the editor: focused is "true" (still)`},
		{`Ctrl+F in the editor, then Esc. The find bar closes, but the editor doesn't get the focus back.`,
			`key "Control+f"; key "Escape"`, `the editor: focused is "false" (still)`},

		// What is missing, or still there.
		{`Sort the table by Name, edit any row and save. The header no longer has its sort arrow.`,
			`click Name header; click edit any row; click save`, `its sort arrow: visible is "false" (still)`},
		{`Press the bin icon on the "Q3" row and answer Cancel. The row is deleted nevertheless!`,
			`click the bin icon in the "Q3" row; click Cancel`, `the "Q3" row: visible is "false"`},
		{`Pick "Red" and "Blue" in Colours and save. Only "Red" is there, "Blue" is missing.`,
			`choose "Red" in Colours; choose "Blue" in Colours; click save`, `"Blue": visible is "false"`},
		{`Tick a row, then confirm: "No row selected".`,
			`check a row; click confirm`, `"No row selected": visible is "true"`},
		{`Click Cancel. For a moment "Street is required" flashes under the input.`,
			`click Cancel`, `"Street is required": visible is "true" (ever)`},

		// No effect.
		{`Typing #f00 in the hex box and pressing Enter doesn't apply the colour.`,
			`type "#f00" in the hex box; key "Enter"`, `content unchanged (still)`},
		{`I grab the second row and drag it above the first. Nothing at all.`,
			`drag the second row → above the first`, `content unchanged (still)`},

		// The way round a fault is no step, and a summary gives way to the steps in full.
		{`Click Save. The header still shows "Alice". If I refresh the page it shows the new name.`,
			`click Save`, `The header "Alice": text contains "Alice" (still)`},
		{`Click the Status header. The rows are not sorted. Clicking the Name header sorts them.`,
			`click the Status header`, `table: text unchanged (still)`},
		{`I tried reloading and clearing the cache, no luck. Clicking Archive does nothing.`,
			`click Archive`, `content unchanged (still)`},
		{`点击“保存”，列表没有更新，刷新页面后才显示。`,
			`click "保存"`, `列表: content unchanged (still)`},
		{`The date is applied even when you cancel. Open the Due picker, choose the 12th and press Cancel. The field now has 2024-03-12 in it.`,
			`open the Due picker; choose "12"; click Cancel`, `{field}: value contains "2024-03-12"`},
		{`Type "Ann" in Name. Type "Oslo" in City. Click Reset. City still shows "Oslo".`,
			`type "Ann" in Name; type "Oslo" in City; click Reset`, `City: value contains "Oslo" (still)`},
		{`When you select "Daily", the Time field appears. When you select "Never" afterwards, the Time field is still visible.`,
			`choose "Daily"; choose "Never"`, `the Time field: visible is "true" (still)`},

		// Chinese.
		{`勾选第一行，再点“金额”表头排序，刚才勾的那一行就不是勾选状态了。`,
			`check 第一行; click "金额"表头`, `刚才勾的那一行: checked is "false" (still)`},
		{`打开“用户”和“角色”两个标签页，关闭“角色”，菜单里高亮的还是“角色”。`,
			`open "用户"; open "角色"; close "角色"`, `"角色": selected is "true" (still)`},
		{`在“基本信息”里的备注输入“abc”，切到“高级设置”再切回来，备注空了。`,
			`type "abc" in 备注 in "基本信息"; open "高级设置"; open "基本信息"`, `备注: value is empty`},
		{`把每页条数改成 20，点击下一页，错误提示依然存在。`,
			`fill 每页条数 with "20"; click 下一页`, `错误提示: visible is "true" (still)`},
		{`点击“编辑”按钮，面板跟着收起来了。`,
			`click "编辑"按钮`, `面板: visible is "false"`},
		{`上传一张图片，提示“文件过大”之后，按钮上的图标一直不消失。`,
			`upload "图片"`, `按钮上的图标: visible is "true" (still)`},
	} {
		in := Parse(c.report)
		got := [2]string{said(in.Units), said(in.Symptoms[:min(len(in.Symptoms), 1)])}
		if want := [2]string{c.steps, c.symptom}; got != want {
			t.Errorf("%s\n got %q\nwant %q", c.report, got, want)
		}
	}
}

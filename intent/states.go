package intent

import "github.com/repro-project/repro/script"

// state is what a predicate says of its subject, and what the opposite is.
type state struct {
	holds, fails Symptom
	// transitive says that with an object, as in "Escape closes the dialog", it is the object's state.
	transitive bool
}

func either(property script.Property, value bool, transitive bool) state {
	holds, fails := flag(property, "true"), flag(property, "false")
	if !value {
		holds, fails = fails, holds
	}
	return state{holds, staying(fails), transitive}
}

// states are predicates that may be right or wrong. The words around them and their section decide.
// Each is matched against what follows the subject and its auxiliaries. The group o is an object.
var states = []choice[state]{
	{rx(`^(?:get|gets|got|has|have|receives?|keeps?|given|with)? ?(?:the |an? |its )?(?:(?<m><q>|active|selected|open|disabled) class|class (?<m><q>))`),
		state{holds: named(flag(script.Class, "true"), "$m"), fails: staying(named(flag(script.Class, "false"), "$m"))}},
	{rx(`^(?:disabled|gr[ae]yed(?: out)?|unclickable|read-?only|禁用|置灰|变灰|灰色|灰[的了]|灰着|不可点击?)|^disables? (?<o>.+)`), either(script.Disabled, true, true)},
	{rx(`^(?:(?:re-?)?enabled|clickable|启用|可用|可点击?)|^enables? (?<o>.+)`), either(script.Disabled, false, true)},
	{rx(`^(?:un(?:checked|ticked)|(?:(?:turn|switch|toggl|flip)\w+ )?off(?: again| now)?$|取消勾选|关着|关闭状态)|^un(?:check|tick)s? (?<o>.+)`), either(script.Checked, false, true)},
	{rx(`^(?:(?:checked|ticked)(?:$| (?:again|now|in|on|after|by|as|even|any\w*|either|too$))|(?:(?:turn|switch|toggl|flip)\w+ )?on(?: again| now)?$|勾选|勾上|勾着|开启|开着的)|^(?:check|tick)s? (?<o>(?:the|its|all) .*(?:box|boxes|rows?|children))$`), either(script.Checked, true, true)},
	{rx(`^(?:(?:de|un)selected|取消选中)|^(?:de|un)selects? (?<o>.+)`), either(script.Selected, false, true)},
	{rx(`^(?:selected|highlighted|(?:the )?(?:active|current)(?: one| step| item)?$|active\b|activated|pressed$|lit\b|选中|高亮|激活)`), either(script.Selected, true, false)},
	{rx(`^(?:highlights?|activates?|selects?) (?<o>(?:<det> |<q>).*\b(?:radio|check ?box|tab|item|link|entry|row|option)(?: button)?)$`), either(script.Selected, true, true)},
	{rx(`^(?:(?:auto-?)?focus(?:s?ed)?$|(?:auto-?)?focus?sed (?:any|again|on open|by|auto|after|at)|(?:gets?|receives?|has|have|keeps?|regains?) (?:the )?focus|(?:the )?focus back|the focus$|聚焦|获[得取]焦点)|^focus(?:es)? (?:on )?(?<o>.+)`), either(script.Focused, true, true)},
	{rx(`^(?:(?:(?:marked|flagged) (?:as )?)?invalid|标红)`), either(script.Invalid, true, false)},
	{rx(`^展开了?(?<o>.*(?:面板|下拉框?))$`), either(script.Visible, true, true)},
	{rx(`^(?:expand(?:s|ed)?\b|展开)(?<o>.*)`), either(script.Expanded, true, true)},
	{rx(`^(?:collaps(?:e|es|ed)\b|fold(?:s|ed) up|折叠)(?<o>.*)`), either(script.Expanded, false, true)},
	{rx(`^(?:clear(?:s|ed|ing)?\b|emptied|empties|reset(?:s|ting)?\b|清空|清掉|清除|重置)(?<o>.*)`), state{compared(script.FieldValue, Changed, ""), staying(compared(script.FieldValue, Unchanged, "")), true}},
	{rx(`^(?:empty|blank|为空|是?空的|空了|空白)`), state{holds: compared(script.Text, Is, ""), fails: staying(compared(script.Text, IsNot, ""))}},
	{rx(`^(?:(?:auto-?)?clos(?:e|es|ed|ing)\b|shuts?\b|hid(?:e|es|den|ing)\b|dismiss(?:es|ed)?\b|remov(?:e|es|ed)\b|delet(?:es|ed)\b|关闭|关掉|关上|关了|关$|隐藏|收起来?|收回|删除|移除)(?<o>.*)`), either(script.Visible, false, true)},
	{rx(`^(?:disappear\w*|vanish\w*|(?:go|goes|going|went|taken) away|gone\b|missing|invisible|absent|消失|不见|没了|丢失)`), either(script.Visible, false, false)},
	{rx(`^(?:(?:show|shows|showed|showing|turns?|turned|pops?|popped|comes?|came) up|appear(?:s|ed|ing)?(?:$| (?:in|on|at|as|any|while|when|there|again))|visible|there(?:$| any| after| now)|available|present\b|(?:float|hang|sitt)ing (?:there|around)|on (?:the )?screen|stuck open|stuck on (?:the )?screen|behind$|在$|在那|挂在|挂着|留着|开着|存在)`), either(script.Visible, true, false)},
	{rx(`^(?:show(?:s|n|ed|ing)?\b|display(?:s|ed|ing)?\b|render(?:s|ed)?\b|list(?:s|ed)\b|open(?:s|ed|ing)?\b|显示着?|展示着?|出现|弹出|打开|出来)(?<o>.*)`), either(script.Visible, true, true)},
}

// failures say how it looks when an action cannot be done. $s is the action's target.
var failures = map[Action]Symptom{
	Close:   staying(flag(script.Visible, "true")),
	Check:   staying(flag(script.Checked, "false")),
	Uncheck: staying(flag(script.Checked, "true")),
	Type:    staying(compared(script.FieldValue, Unchanged, "")),
	Fill:    staying(compared(script.FieldValue, Unchanged, "")),
	Clear:   staying(compared(script.FieldValue, Unchanged, "")),
	Paste:   staying(compared(script.FieldValue, Unchanged, "")),
	Choose:  staying(compared(script.FieldValue, Unchanged, "")),
	Scroll:  staying(compared(script.ScrollTop, Unchanged, "")),
	Click:   ofPage(noReaction),
	Key:     ofPage(noReaction),
	Open:    ofPage(noReaction),
	Drag:    ofPage(noReaction),
}

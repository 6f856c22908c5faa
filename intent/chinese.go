package intent

import (
	"cmp"
	"strings"
)

const (
	// chineseCommands name the button that does them.
	chineseCommands = `保存|提交|确认|确定|取消|重置|清空|清除|预览|发送|发布|导出|导入|下载|查询|筛选|排序|应用|执行|运行|收起|折叠|全选|放大|缩小|播放|暂停`
	chineseVerbs    = `双击|右键点击|右键单击|右击|长按|点击|单击|点开|点选|连点|连击|狂点|轻触|点|按下|按|敲|回车|输入|键入|打字|填写|填入|填上|填|录入|手输|输|写上|写入|写|粘贴|复制|剪切|撤销|重做|` +
		`取消勾选|取消选中|取消选择|反选|勾选|勾上|勾|选择|选中|选取|选好|选上|选|搜索|搜|悬停|悬浮|hover|移入|移到|移动到|移至|移出|移开|放到|放在|拖拽|拖动|拖|滚动|滚到|滚|滑动|滑到|[上下左右]滑|上拉|` +
		`上传|打开|展开|进入|翻到|跳转到|切换到|切换|切到|切回|访问|前往|回到|返回|后退|关闭|关掉|关上|刷新|等待|等|找到|找个|聚焦|失焦|失去焦点|修改|改成|改为|改|设置|设为|编辑|新增|新建|添加|加入|创建|增加|插入|删除|删掉|删|移除|` +
		`开启|启用|登录|` + chineseCommands
	// chineseNouns hold a verb's characters and are none.
	chineseNouns = `(?:删除|编辑|新增|添加|关闭|刷新|上传|搜索|展开|` + chineseCommands + `)(?:按钮|图标)|节点|焦点|[一有差慢早晚特优缺重终起圆小锚]点|点赞|[必选]填|按钮|按理|按照|按键|按[月年日天周需]|选项卡?|选择[器框]|[多单复可筛已全]选[框器项]|[多单可已]选|勾选框|输入[框法]|输出|搜索[框栏]|搜索结果|滚动条|` +
		`编辑[器框]|确认框|上传组件|预览图|选中[项值]|等等|等于|相等|[大小]写|改变|设置[页项]|登录页|(?:点击|选中|输入|滚动|选择|编辑)(?:事件|状态|区域|模式)|可(?:搜索|编辑|清空|拖拽|关闭)`
)

var (
	chineseLink = rx(`\s*(?:[，,：]|-*[-=]>|→|然后|接着|随后|之后|以后|的时候|的情况下|并且|同时|但是?|可是|不过|然而|却|这时候?|此时|再去|再次?|就)+\s*`)
	// 后 and 时 end a clause unless they are part of a word.
	chineseAfter = rx(`([^最然之以随前先向往背落])后([^面台端退续缀边方者一的])|([^同小及暂临实有这此定计超])时([^间候区刻长钟分])`)
	// A second verb may follow an object with no comma between them.
	secondVerb = rx(`(输入.*?(?:<q>|\w)) ?((?:按下?)?回车)|((?:选[好择中完]|输入|填[写好完])[^，,在的]*[^，,在的再后并接击连\s]) ?(点击?(?:<q>|加粗|` + chineseCommands + `))|(<q>)并(\p{Han})`)
	// What a press is for follows it, and is no part of its target.
	pressedFor  = rx(`^((?:点击?|[单双]击|按下?).*(?:<q>|<key>|<chord>|按钮|图标|表头|单元格|[x×叉] ?号) ?键?)(?:来|进行)?(?:打开|关闭|关掉|展开|收起|排序|进入|退出|提交|保存|新增|添加|删除|清[空除]|切换|跳转)[^按图]{0,6}$`)
	chineseWord = rx(chineseNouns + `|(` + chineseVerbs + `)`)
	// What follows a verb that describes a thing, or that tells of a failure.
	notAnOrder = rx(`^(?:[了好过中上]?的|不[了掉上中开到动]|得|后的)`)
	// What stands before a verb that names a button, or that tells what fails to happen.
	beforeNoOrder = rx(`(?:的|是|[不没未](?:自动)?)$`)
	// Where the telling of a result starts.
	chineseResult = rx(`不会|不能|无法|没法|没有|没反应|无反应|无效|不生效|不起作用|失效|失败|不了|不掉|仍然?|依然|依旧|还是|还在|还留|还会|会|报错|出现|出来|弹出|弹了?<数>|变成|变为|变回|导致|发现|可以看到|可见|应该|不应|不该|按理|只剩|被|能|不见|没了|看不到|没用|不开|不动|不变|显示[为成的了]`)
	chineseLead   = rx(`^(?:第[一二][次回]|每[次回当]|每$|不[填选输改保]\p{Han}*|一直|首先|先|再|又|最后|并|且|请|我们?|用户|自己|手动|直接|只|去|当|如果|若|尝试|试着|继续|随便|随意|任意|用?鼠标左键|用左键|用?键盘|用?鼠标|用手指?|\s)+|` +
		`(?:想要?|首先|先|再|都|也|自己|手动|直接|只|去|随便|随意|任意|进行|用?鼠标|用左键|\s)+$`)
	chinesePlace = rx(`^(?:在|往|向|从|对|给|到)|(?:[里中上内下]面?|那一栏|一栏|那里|处|的地方)$`)
	fronting     = rx(`^(?<c>.*?)(?:把|将)(?<t>.+)$`)
	aspect       = rx(`^(?:了|一下|完|好|过|\s)+|(?:一下|进去|了|后|时|\s)+$`)
	chineseCode  = rx(`设置.*(?:属性|参数|为 ?(?:true|false))|属性|配置|参数|引入|安装|代码|绑定|渲染|打包|升级|v-\w+|(?-i:[a-z][A-Z]\w*) ?(?:为|用|=|设)`)
)

// chineseActions is matched against "place|verb object".
var chineseActions = []choice[[]Unit]{
	{rx(`\|(?:登录|(?:打开|进入|访问)(?:上面|上述|这个|该|官网|官方|复现|重现|的)*(?:页面|网站|链接|示例|应用|项目|文档|demo|控制台|浏览器|首页)?$)`), nothing},
	{rx(`\|(?:打开|进入|访问|前往|跳转到) ?(?<v><url>|[/#][\w#/]\S*)`), does(Go, "", "$v")},
	{rx(`\|刷新(?:页面|浏览器|网页)?$|\|按下? ?f5`), does(Reload, "", "")},
	{rx(`\|(?:后退|返回上一?页|.*浏览器的?(?:后退|返回))`), does(Back, "", "")},
	{rx(`\|等待? ?(?<v>(?:\d+(?:\.\d+)?|<数>) ?(?:毫秒|秒|分钟|ms|s))`), does(Wait, "", "$v")},
	{rx(`\|(?:等待|等.*(?:完|加载|一会))`), does(Wait, "", "")},
	{rx(`^(?<t>.*)\|(?:(?:按下?|敲击?|点击)(?:键盘上?的?)? ?(?:(?<v><chord>|<key>) ?键?|(?<v>删除|<q>|[上下左右])键)$|(?<v>回车))`), does(Key, "$t", "$v")},
	{rx(`\|撤销`), does(Key, "", "Control+z")},
	{rx(`\|重做`), does(Key, "", "Control+y")},
	{rx(`\|复制$`), does(Key, "", "Control+c")},
	{rx(`\|剪切`), does(Key, "", "Control+x")},
	{rx(`\|(?:失焦|失去焦点|(?:点击|单击|点).{0,6}(?:空白|遮罩|蒙层|外部|外面|以外|其[他它](?:地方|区域|位置)|别处))`), does(Click, Blank, "")},
	{rx(`^(?<c>.*)\|双击(?<t>.*)`), does(DoubleClick, "$t", "")},
	{rx(`^(?<t>.*)\|(?:点击?|单击|按)(?:鼠标)?右键$|^(?<c>.*)\|(?:右键点击|右键单击|右击)(?<t>.*)`), does(RightClick, "$t", "")},
	{rx(`^(?<c>.*)\|长按(?<t>.*)`), does(Hold, "$t", "")},
	{rx(`\|(?:输入?|填|写)(?:满|到(?:上限|最大))`), does(Fill, "", "很长")},
	{rx(`光标\|(?:移到|移动到|移至|放到|放在)(?<t>.*?)的?(?<v>中间|开头|末尾|结尾|最后)`), does(Caret, "$t", "$v")},
	{rx(`\|(?:移出|移开)`), does(Leave, "", "")},
	{rx(`^(?<c>.*)\|(?:悬停|悬浮|hover|移入|移到|移动到|移至|放到|放在)[在到于]?(?<t>.*?)(?:上面?|上方)?$`), does(Hover, "$t", "")},
	{rx(`\|点击?(?<t>.*上传.*?)选择(?<v>.*(?:文件|图片))$`), does(Upload, "$t", "$v")},
	{rx(`\|(?:点击?|单击)(?:一个)?(?<v>(?:开始|结束)?日期)$`), does(Choose, "", "$v")},
	{rx(`^(?<t>.*)\|(?:点击|单击|连点|连击|狂点|点|按下?)$|^(?<c>.*)\|(?:点击|单击|点选|连点|连击|狂点|轻触|点[中回]?|按下?|聚焦到?)(?:(?<t>下[一个拉方面载单级架边].*)|(?:一?下)?(?<t>[^开].*|开[始关启].*))`), clickIt},
	{rx(`^(?<t>.*)\|筛选(?<v><q>)$`), does(Choose, "$t筛选", "$v")},
	{rx(`^(?<c>.*)\|搜索?(?<v>.*)`), does(Type, "搜索", "$v")},
	{rx(`^(?<t>.*)\|粘贴(?<v>.*?)(?:到(?<t>.+?)[里中]?)?$`), does(Paste, "$t", "$v")},
	{rx(`\|(?:清空|清除|删除|删掉)(?<t>.*?<field>).*|\|(?:清空|清除|删除|删掉)(?<t>.+?)[里中]面?的(?:内容|数字|文?字|值)(?:全部?|都)?$|^(?<t>.*<field>).*\|(?:清空|清除|删掉)|\|(?:清空|删除|删掉)(?:所有|全部|输入的)?(?:内容|文?字|文本|关键[字词])$`), does(Clear, "$t", "")},
	{rx(`^(?<t>.*?)的?(?<w>中间|开头|末尾)\|(?:输入|键入|插入)(?<v>.*)`), inTurn(does(Caret, "$t", "$w"), does(Type, "", "$v"))},
	{rx(`^(?<t>.*)\|(?:输入|键入|打字|手输|输|敲入?|写[上入]?)(?<v>.*)`), does(Type, "$t", "$v")},
	{rx(`^(?<t>.+?)(?:从.+)?\|(?:填[写入上]?|录入|(?:修改|改|设置|设)[成为])(?<v>.*)|\|(?:填[写入上]?|录入|修改|改|设置)(?<t>.*?)(?:[成为](?<v>.+))?$`), does(Fill, "$t", "$v")},
	{rx(`^(?<c>.*)\|(?:(?:取消勾选|取消选中|取消选择|反选)(?<t>.*)|取消(?:其中)?(?<t>.*[行项]|<q>)$)`), does(Uncheck, "$t", "")},
	{rx(`^(?<c>.*)\|(?:勾选|勾上|勾|开启|启用)(?<t>.*)`), does(Check, "$t", "")},
	{rx(`^(?<t>.*)\|选[择中取](?<v>.*(?:文字|文本))$`), does(SelectText, "$t", "")},
	{rx(`^(?<t>.*)\|(?:上传(?<v>.*)|选择(?<v>.*(?:文件|图片)))`), does(Upload, "$t", "$v")},
	{rx(`^(?<t>.*)\|选[择中取好上]?(?<v>.*)`), does(Choose, "$t", "$v")},
	{rx(`^(?<t>.*?)[向往]?\|(?:滚动?|滑动?|上拉)(?<t>.*?)[到至]最?(?<v>[顶底])`), does(Scroll, "$t", "$v")},
	{rx(`^(?<t>.*?)[向往]?(?<v>[左右])\|(?:滑动|拖动|拖拽|拖)(?<t>.*)|^(?<t>.*)\|(?<v>[左右])滑(?<t>.*)`), does(Drag, "$t", "$v")},
	{rx(`^(?<t>.*?)[向往](?<v>[上下左右])\|(?:滚动?|滑动)(?<t>.*)|^(?<t>.*)\|(?:滚动?|滑动?)到(?<v>.+)`), does(Scroll, "$t", "$v")},
	{rx(`^(?<t>.*)\|(?:滚动?|滑动|[上下]滑|上拉)(?<t>.*)`), does(Scroll, "$t", "down")},
	{rx(`^(?<t>.*)\|拖[拽动]?(?<t>.*?)(?:[到至进](?<v>.+))?$`), does(Drag, "$t", "$v")},
	{rx(`\|(?:切换到|切到|跳转到|进入|翻到)(?<t>最后一页|[上下]一页)`), clickIt},
	{rx(`\|(?:切换到|切到|切回|回到|返回|跳转到|进入|翻到)第 ?(?<n><数>) ?页`), does(Click, "page $n", "")},
	{rx(`^(?<t>.*<picker>)\|切换?到(?<v>.+)`), does(Choose, "$t", "$v")},
	{rx(`^(?<c>.*)\|(?:关闭|关掉|关上)(?<t>.*开关)$`), does(Uncheck, "$t", "")},
	{rx(`^(?<c>.*)\|打开(?<t>.*开关)$`), does(Check, "$t", "")},
	{rx(`^(?<c>.*)\|(?:打开|点开|展开|进入|跳转到|切换到|切到|切回|访问|前往|回到)(?<t>.+)`), openIt},
	{rx(`^\|(?:打开|点开|展开)$`), openIt},
	{rx(`^(?<c>.*)\|(?:关闭|关掉|关上)(?<t>.*)`), does(Close, "$t", "")},
	{rx(`\|找[到个](?<t>.*<field>)$`), clickIt},
	{rx(`\|找[到个](?<t>.+)`), assumed(does(Hover, "$t", ""), Setup)},
	{rx(`^(?<t>.*)\|切换(?<t>.*?)[为成](?<v>.+)`), does(Choose, "$t", "$v")},
	{rx(`^(?<c>.*)\|切换(?<t>.+)`), clickIt},
	{rx(`\|编辑(?<t>.*单元格)$`), clickIt},
	{rx(`^(?<c>.*)\|(?:加入|添加)(?<c>.*?)[到至进]?(?:我的)?(?<t>购物车|收藏夹?|心愿单)[里中]?$`), does(Click, "加入$t", "")},
	{rx(`^(?<c>.*)\|(?:新增|新建|添加|创建|增加|插入)(?<t>.*)`), does(Click, "add $t", "")},
	{rx(`^(?<c>.*)\|(?:删除|删掉|删|移除)(?<t>.*)`), does(Click, "remove $t", "")},
	{rx(`^(?<c>.*)\|(?<t>编辑|复制|返回|刷新|` + chineseCommands + `)`), clickIt},
}

// chineseClauses splits a sentence at its links and reads each part.
func chineseClauses(s sentence, text string) []clause {
	var clauses []clause
	topic := ""
	for _, part := range splitAt(chineseLink, chineseAfter.replace(secondVerb.replace(expanded(chineseShorthands, text), "$1$3$5，$2$4$6"), "$1${3}之后$2$4")) {
		if last := len(clauses) - 1; example.in(part.text) && last >= 0 {
			continue
		}
		order, result := part.text, ""
		at := chineseVerbAt(order)
		if before, from := chineseResult.cut(order); from != "" && at >= len(before) {
			at = -1
		} else if from != "" && !describes.in(from) {
			order, result = before, from
		}
		if at >= 0 && !chineseCode.in(order) && !isAftermath(part, clauses) && (s.section != actual || !chineseEvent.in(part.text)) {
			part.units, part.isAction = chineseAction(s, order, topic)
		}
		if n := len(part.units); n > 0 && stillBusy.in(text) && len(clauses) > 0 {
			part.units[n-1].Timing = WhileBusy
		}
		// After a failure, what comes before 才 is the way round it.
		if n := len(clauses); n > 1 && strings.HasPrefix(part.text, "才") && !clauses[n-2].isAction && negation.in(clauses[n-2].text) {
			clauses[n-1].units = nil
		}
		// 就 stands between a subject and what is said of it.
		if n := len(clauses); n > 0 && part.link == "就" && !part.isAction && topic != "" {
			clauses[n-1].text, topic = topic+part.text, ""
			continue
		}
		// A thing named by itself is what the next clause acts on.
		if topic = ""; !part.isAction && !chineseResult.in(part.text) {
			topic = part.text
		}
		clauses = append(clauses, part)
		if part.isAction && result != "" {
			clauses = append(clauses, clause{text: result})
		}
	}
	return clauses
}

var (
	chineseDetour = rx(`[^刚]才.|^(?:还?得|还?需要|必须|只能|只好)`)
	// What is said to have closed or emptied, with no one doing it, did so by itself.
	chineseEvent = rx(`^[^把将点我按]{2,}(?:收起|关闭|展开|清空|重置|折叠|删除?)[来掉]?了$`)
	chineseDone  = rx(`^(?:输入?|填写?|选择?)[完好]了?(?:$|变)`)
	chineseLoss  = rx(`^(?:失去焦点|失焦|关闭|收起|清空|重置)了?$`)
)

// isAftermath reports whether a clause tells what it takes to get round the fault, what the page does by itself, or that the step before is done.
func isAftermath(part clause, earlier []clause) bool {
	n := len(earlier)
	return n > 0 && (chineseDetour.in(part.text) || chineseEvent.in(part.text) || earlier[n-1].isAction && chineseDone.in(part.text) || part.link == "再" && chineseDetour.in(earlier[n-1].text) || strings.HasSuffix(part.link, "就") && chineseLoss.in(part.text))
}

// describes matches a result's word that only describes a thing, as in 没有图标的行.
var describes = rx(`^(?:没有|能|被|弹出|出现|出来)[^，]{0,6}的.`)

// chineseVerbAt returns the offset of the first verb that tells what to do, or -1.
func chineseVerbAt(text string) int {
	for _, at := range chineseWord.compiled().FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 && !notAnOrder.in(text[at[1]:]) && !beforeNoOrder.in(text[:at[0]]) {
			return at[0]
		}
	}
	return -1
}

var chineseOwner = rx(`^(?<v>add |remove )?(?<c>.+?)(?:里面?|中|上面?|内)的(?<t>.+)$|^(?<t><q>按钮)(?:上|靠).+`)

func chineseAction(s sentence, text, topic string) ([]Unit, bool) {
	text, m := withoutManner(text)
	at := chineseVerbAt(text)
	if at < 0 {
		return nil, false
	}
	verb := chineseWord.find(text[at:])
	place, object := chineseLead.without(text[:at]), aspect.without(text[at+len(verb):])
	if g := fronting.match(place); g["c"] != "" && bareNumber.in(g["t"]) {
		// In 在数量里把 1 改为 3, the number is the old value.
		place = g["c"]
	} else if g != nil && object == "" && !strings.ContainsAny(g["t"], "向往") {
		place, object = g["c"], g["t"]
	} else if g != nil {
		place = g["t"]
	}
	if place = strings.TrimSuffix(chineseLead.without(place), "把"); !strings.ContainsAny(place, "向往") || !strings.ContainsAny(verb, "滚滑拖") {
		place = chinesePlace.without(place)
	}
	if object == "" && strings.Contains(verb, "点") {
		place = cmp.Or(place, topic)
	}
	if nowhere.in(place) {
		place = ""
	}
	units, ok := s.perform(chineseActions, place+"|"+pressedFor.replace(verb+object, "$1"), m)
	for i, unit := range units {
		if g := chineseOwner.match(s.mask(unit.Target)); g != nil {
			units[i].Target, units[i].Context = joinWords(" ", g["v"], s.words(g["t"])), cmp.Or(unit.Context, s.words(g["c"]))
		}
	}
	return units, ok
}

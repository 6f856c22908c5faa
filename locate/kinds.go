package locate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// The kinds of widget. An element may be of several.
const (
	KindButton     = "button"
	KindLink       = "link"
	KindIcon       = "icon"
	KindField      = "field"
	KindTextarea   = "textarea"
	KindEditor     = "editor"
	KindSearch     = "search"
	KindPassword   = "password"
	KindNumber     = "number"
	KindSelect     = "select"
	KindCascader   = "cascader"
	KindDate       = "date"
	KindTime       = "time"
	KindRange      = "range" // of dates or times
	KindColor      = "color"
	KindCalendar   = "calendar"
	KindDay        = "day"
	KindOption     = "option"
	KindCheckbox   = "checkbox"
	KindRadio      = "radio"
	KindSwitch     = "switch"
	KindSlider     = "slider"
	KindHandle     = "handle"
	KindTrack      = "track"
	KindRating     = "rating"
	KindUpload     = "upload"
	KindForm       = "form"
	KindFormItem   = "formitem"
	KindDialog     = "dialog"
	KindDrawer     = "drawer"
	KindPopup      = "popup" // an open drop-down or popover
	KindTooltip    = "tooltip"
	KindToast      = "toast"
	KindError      = "error"
	KindMask       = "mask"
	KindSpinner    = "spinner"
	KindProgress   = "progress"
	KindMenu       = "menu"
	KindMenuItem   = "menuitem"
	KindTab        = "tab"
	KindAccordion  = "accordion"
	KindNavigation = "navigation"
	KindSidebar    = "sidebar"
	KindToolbar    = "toolbar"
	KindHeader     = "header"
	KindFooter     = "footer"
	KindBreadcrumb = "breadcrumb"
	KindPagination = "pagination"
	KindTable      = "table"
	KindRow        = "row"
	KindColumn     = "column" // its header
	KindCell       = "cell"
	KindList       = "list"
	KindItem       = "item"
	KindTree       = "tree"
	KindNode       = "node"
	KindCard       = "card"
	KindPanel      = "panel"
	KindTag        = "tag"
	KindBadge      = "badge"
	KindHeading    = "heading"
	KindText       = "text"
	KindImage      = "image"
	KindAvatar     = "avatar"
	KindCanvas     = "canvas"
	KindCarousel   = "carousel"
	KindFrame      = "frame"
	KindVideo      = "video"
)

// kindSigns say how each kind shows: by role, by tag or input type, or by the last words of a class.
var kindSigns = []struct{ kind, roles, tags, classes string }{
	{KindButton, "button", "summary", "button btn"},
	{KindLink, "link", "a", ""},
	{KindField, "textbox searchbox spinbutton", "", ""},
	{KindTextarea, "", "textarea", ""},
	{KindEditor, "", "", "editor code-mirror prose-mirror cm-content"},
	{KindSearch, "searchbox search", "", "search search-box search-bar search-input searchbox"},
	{KindPassword, "", "password", ""},
	{KindNumber, "spinbutton", "", "input-number number-input stepper"},
	{KindSelect, "combobox", "select", "select multiselect combobox autocomplete dropdown dropdown-toggle dropdown-trigger select-trigger select-control choices"},
	{KindCascader, "", "", "cascader cascader-picker"},
	{KindDate, "", "date datetime-local month week", "date-picker datepicker date-editor date-input ant-picker calendar-picker flatpickr-input range-picker"},
	{KindTime, "", "time datetime-local", "time-picker timepicker time-select editor-time"},
	{KindRange, "", "", "daterange datetimerange timerange monthrange date-range range-picker picker-range range-editor"},
	{KindColor, "", "color", "color-picker colorpicker swatch"},
	{KindCalendar, "", "", "calendar picker-panel date-table date-panel ui-datepicker"},
	{KindDay, "", "", "day calendar-date picker-cell calendar-cell"},
	{KindOption, "option", "option", "option dropdown-item suggestion cascader-node cascader-menu-item"},
	{KindCheckbox, "checkbox menuitemcheckbox", "", "checkbox"},
	{KindRadio, "radio menuitemradio radiogroup", "", "radio radio-button radio-group"},
	{KindSwitch, "switch", "", "switch"},
	{KindSlider, "slider", "", "slider"},
	{KindHandle, "", "", "handle thumb knob grip slider-button resizer splitter gutter sash"},
	{KindTrack, "", "", "track rail runway slider-bar"},
	{KindRating, "", "", "rate rating"},
	{KindUpload, "", "file", "upload uploader dropzone upload-dragger upload-drag"},
	{KindForm, "form", "form", "form"},
	{KindFormItem, "", "", "form-item form-group form-field form-row field"},
	{KindDialog, "dialog alertdialog", "", "modal dialog message-box popconfirm lightbox"},
	{KindDrawer, "", "", "drawer offcanvas sheet"},
	{KindPopup, "", "", "popover popper popup select-dropdown picker-dropdown dropdown-menu suggestions"},
	{KindTooltip, "tooltip", "", "tooltip tooltip-popper"},
	{KindToast, "alert status", "", "toast snackbar notification notice alert"},
	{KindError, "", "", "error error-message invalid-feedback form-explain"},
	{KindMask, "", "", "mask backdrop overlay"},
	{KindSpinner, "", "", "spinner loader loading spin-spinning spin-dot skeleton loading-mask circular-progress"},
	{KindProgress, "progressbar meter", "", "progress progress-bar"},
	{KindMenu, "menu menubar", "", "menu submenu"},
	{KindMenuItem, "menuitem menuitemcheckbox menuitemradio", "", "menu-item submenu-title nav-item nav-link dropdown-item"},
	{KindTab, "tab", "", "tab tabs-item tab-item"},
	{KindAccordion, "", "summary", "accordion collapse-item collapse-header collapse-item-header accordion-button accordion-summary"},
	{KindNavigation, "navigation menubar", "", "nav navbar navigation"},
	{KindSidebar, "complementary", "", "sidebar side-bar sider aside sidenav side-nav side-menu"},
	{KindToolbar, "toolbar", "", "toolbar tool-bar action-bar"},
	{KindHeader, "banner", "header", "header topbar app-bar"},
	{KindFooter, "contentinfo", "footer", "footer"},
	{KindBreadcrumb, "", "", "breadcrumb breadcrumbs"},
	{KindPagination, "", "", "pagination pager paginator"},
	{KindTable, "table grid treegrid", "", "table data-grid"},
	{KindRow, "row", "", "row"},
	{KindColumn, "columnheader", "", "column header-cell"},
	{KindCell, "cell gridcell rowheader", "", "cell"},
	{KindList, "list listbox feed", "", "list"},
	{KindItem, "listitem article", "", "item entry"},
	{KindTree, "tree treegrid", "", "tree"},
	{KindNode, "treeitem", "", "node treenode node-content"},
	{KindCard, "article", "", "card tile"},
	{KindPanel, "region tabpanel group main", "section", "panel pane section"},
	{KindTag, "", "", "tag chip pill selection-item selection-choice multi-value"},
	{KindBadge, "", "", "badge badge-count badge-content"},
	{KindHeading, "heading", "", "title heading"},
	{KindImage, "figure", "img", "image thumbnail logo"},
	{KindAvatar, "", "", "avatar"},
	{KindCanvas, "application", "canvas", "canvas chart board diagram"},
	{KindCarousel, "", "", "carousel swiper swipe slick-slider slideshow"},
	{KindFrame, "", "iframe", ""},
	{KindVideo, "", "video audio", "player"},
	// These classes are layout or state, whatever they end in.
	{"", "", "", "ant-row el-row van-row v-row flex-row flex-column form-item-row is-error"},
}

var kindsByRole, kindsByTag, kindsByClass = func() (roles, tags, classes map[string][]string) {
	roles, tags, classes = map[string][]string{}, map[string][]string{}, map[string][]string{}
	add := func(table map[string][]string, keys, kind string) {
		for key := range strings.FieldsSeq(keys) {
			table[key] = append(table[key], strings.Fields(kind)...)
		}
	}
	for _, sign := range kindSigns {
		add(roles, sign.roles, sign.kind)
		add(tags, sign.tags, sign.kind)
		add(classes, sign.classes, sign.kind)
	}
	return roles, tags, classes
}()

// wrapperWords end the class of a widget's outer element.
var wrapperWords = []string{"root", "wrapper", "wrap", "container"}

// modifierWords make a class say what an element has, and not what it is: "layout-with-sidebar".
var modifierWords = []string{"with", "has", "no", "show", "hide", "hover", "nested"}

const largestIcon = 64

// Kinds returns the kinds of widget that an element is, judged by itself alone.
func Kinds(e *script.Element) []string {
	return kindsWith(e, hintKinds(e.Hints))
}

func kindsWith(e *script.Element, hinted []string) []string {
	kinds := slices.Concat(kindsByRole[e.Role], kindsByTag[e.Tag], kindsByTag[e.Type], hinted)
	has := func(wanted ...string) bool { return shares(kinds, wanted) }
	day, err := strconv.Atoi(e.Text)
	small := e.Box.Width <= largestIcon && e.Box.Height <= largestIcon
	native := e.Tag == "input" || e.Tag == "textarea"
	drawn := e.Tag == "svg" || e.Tag == "i" || e.Tag == "img" || e.Role == "img" || strings.Contains(strings.ToLower(e.Hints), "icon")
	layer := e.Floating && !has(KindDialog, KindDrawer, KindTooltip, KindToast)
	message := layer && strings.Contains(e.Hints, "message")
	for _, rule := range []struct {
		kind    string
		applies bool
	}{
		{KindField, e.Editable},
		{KindEditor, e.Editable && !native},
		{KindSearch, e.Editable && isSearchCaption(e.Placeholder+e.Name)},
		{KindIcon, (isWordless(e) || isBadged(e)) && small && !native && !has(KindCell, KindColumn, KindRow) && (drawn || e.Clickable && !has(KindCheckbox, KindRadio, KindSwitch, KindSlider))},
		{KindImage, e.Role == "img" && !small && (e.Tag != "svg" || e.Text == "")},
		{KindCanvas, e.Tag == "svg" && !small},
		{KindDay, err == nil && day >= 1 && day <= 31 && e.Tag == "td" && strings.Contains(e.Hints, "available")},
		{KindItem, e.Draggable && e.Text != "" && e.Role == ""},
		{KindHandle, e.Role == "slider" && !native && small || e.Draggable && e.Text == ""},
		{KindSelect, has(KindCascader) || e.Role == "button" && e.Opens && strings.Contains(strings.ToLower(e.Hints), "select")},
		{KindPopup, e.Role == "listbox" && e.Tag != "select"},
		{KindToast, message},
		{KindPopup, layer && !message},
		{KindSpinner, e.Role == "progressbar" && e.Value == ""},
		{KindText, e.OwnText},
	} {
		if rule.applies {
			kinds = append(kinds, rule.kind)
		}
	}
	if e.Floating {
		// The open panel of a picker has the picker's classes.
		kinds = slices.DeleteFunc(kinds, func(kind string) bool { return slices.Contains(pickerKinds, kind) })
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func isSearchCaption(caption string) bool {
	caption = strings.ToLower(caption)
	return strings.Contains(caption, "search") || strings.Contains(caption, "搜索")
}

// isWordless reports whether an element shows no text, or only a symbol or the name that an icon font draws.
func isWordless(e *script.Element) bool {
	if len(e.Text) > 24 {
		return false
	}
	return e.Text == "x" || e.Text == "X" || !strings.ContainsFunc(e.Text, isWordRune) ||
		!strings.Contains(e.Text, " ") && (strings.Contains(e.Hints, "material-icons") || strings.Contains(e.Hints, "material-symbols"))
}

var (
	badgeCount = regexp.MustCompile(`^[0-9]{1,3}\+?$`)
	iconHint   = regexp.MustCompile(`(?i)icon|(^| )(fa|bi|mdi)-`)
)

// isBadged reports whether an element is an icon with a count on it, as a bell often is.
func isBadged(e *script.Element) bool {
	return e.Clickable && len(e.Text) <= 4 && badgeCount.MatchString(e.Text) && iconHint.MatchString(e.Hints)
}

func hintKinds(hints string) (kinds []string) {
	for hint := range strings.FieldsSeq(hints) {
		words := split(hint)
		if n := len(words); n > 1 && slices.Contains(wrapperWords, words[n-1]) {
			words = words[:n-1]
		}
		if slices.Contains(words, "icon") || slices.Contains(words, "anticon") || len(words) == 0 || words[0] == "fa" || hint == "row" {
			if slices.Contains(words, "loading") || slices.Contains(words, "spinner") {
				kinds = append(kinds, KindSpinner)
			}
			continue
		}
		if shares(words, modifierWords) {
			continue
		}
		for start := max(0, len(words)-3); start < len(words); start++ {
			if found, ok := kindsByClass[strings.Join(words[start:], "-")]; ok {
				kinds = append(kinds, found...)
				break
			}
		}
	}
	return kinds
}

package locate

import (
	"strings"

	"github.com/repro-project/repro/script"
)

// Kinds that only the surroundings of an element show.
const (
	kindClickable = "clickable"
	kindHeaderRow = "headerrow"
	kindFigure    = "figure" // a text that is only a number
	kindStrip     = "strip"  // a row or column of icons
	kindCrumb     = "crumb"
	kindLogo      = "logo"
	kindThumbnail = "thumbnail"
)

// pictureSigns tell what a picture is for, by a word anywhere in its hints.
var pictureSigns = []struct {
	kind  string
	words []string
}{
	{kindLogo, []string{"logo", "brand", "powered", "watermark"}},
	{kindThumbnail, []string{"thumb", "thumbnail"}},
	{KindAvatar, []string{"avatar", "gravatar", "profile", "user"}},
}

var (
	pickerKinds = []string{KindSelect, KindCascader, KindDate, KindTime, KindRange, KindColor}
	toggleKinds = []string{KindCheckbox, KindRadio, KindSwitch}
	// widgetKinds are composites whose parts stand for the whole.
	widgetKinds = append([]string{KindSlider, KindRating, KindUpload, KindNumber, KindCheckbox, KindRadio, KindSwitch}, pickerKinds...)
	// itemKinds hold words that are about them and not about their neighbours.
	itemKinds   = []string{KindRow, KindItem, KindNode, KindCard, KindFormItem, KindTag, KindOption, KindMenuItem, KindTab}
	layerKinds  = []string{KindDialog, KindDrawer}
	chromeKinds = []string{KindNavigation, KindSidebar, KindHeader, KindFooter, KindBreadcrumb, KindPagination, KindToolbar}
	// displayKinds hold content, and their names are common in menus and toolbars too.
	displayKinds = []string{KindTable, KindCanvas, KindForm, KindList, KindTree, KindCalendar, KindImage, KindCard, KindSidebar, KindEditor, KindVideo, KindRow, KindColumn}
	// namedKinds come in numbers, so that one is never meant without its name fitting.
	namedKinds = append([]string{KindButton, KindLink, KindIcon, KindText, KindHeading, KindCell, KindColumn, KindPanel, KindMenu, KindDay}, itemKinds...)
)

// kindWord is the kinds that a word names, and those for which people also use it.
type kindWord struct {
	exact, loose []string
	// vague words are used for almost anything.
	vague bool
}

const looseKind = 0.75

// names reads "exact kinds / loose kinds".
func names(kinds string) kindWord {
	exact, loose, _ := strings.Cut(kinds, "/")
	return kindWord{exact: strings.Fields(exact), loose: strings.Fields(loose)}
}

func vaguely(kinds string) kindWord {
	word := names(kinds)
	word.vague = true
	return word
}

var kindWords = byStem(map[string]kindWord{
	"button btn":                        vaguely("button / clickable icon"),
	"tool":                              vaguely("/ button icon clickable"),
	"link hyperlink anchor":             vaguely("link / clickable"),
	"icon symbol sign glyph":            vaguely("icon / clickable image"),
	"field input textbox textfield":     vaguely("field / select date time number upload formitem checkbox"),
	"box":                               vaguely("field checkbox / select dialog panel card popup"),
	"bar":                               vaguely("toolbar navigation progress search / field track header"),
	"text label caption word paragraph": vaguely("text / field"),
	"item entry":                        vaguely("item option menuitem row node / card tag link tab clickable"),
	"option choice suggestion":          vaguely("option / menuitem radio checkbox item node clickable"),
	"value":                             vaguely("/ option field text cell tag"),
	"content body":                      vaguely("/ field text panel"),
	"result":                            names("/ option item row card list"),
	"textarea":                          names("textarea / editor field"),
	"editor codeeditor texteditor codemirror monaco wysiwyg": names("editor / textarea"),
	"search searchbox searchbar":                             names("search"),
	"password":                                               names("password"),
	"number numeric stepper spinbutton":                      names("number"),
	"select combobox combo autocomplete":                     names("select / popup"),
	"multiselect treeselect typeahead":                       names("select"),
	"dropdown":                                               names("select / popup menu date"),
	"picker selector chooser switcher":                       names("select date time color / calendar popup upload"),
	"cascader":                                               names("cascader / select"),
	"date":                                                   names("date day / calendar"),
	"datepicker datetime datetimepicker":                     names("date / calendar time"),
	"time timepicker":                                        names("time / date"),
	"range":                                                  names("range / slider date"),
	"daterange rangepicker":                                  names("range / date"),
	"colorpicker":                                            names("color"),
	"swatch":                                                 names("color / icon radio button"),
	"calendar":                                               names("calendar / date"),
	"day":                                                    names("day"),
	"checkbox tickbox":                                       names("checkbox / switch"),
	"radio radiobutton":                                      names("radio"),
	"switch toggle toggler":                                  names("switch / checkbox"),
	"slider":                                                 names("slider / carousel"),
	"handle thumb knob grip resizer":                         names("handle / slider"),
	"divider splitter":                                       names("handle"),
	"track rail runway":                                      names("track / slider"),
	"rating rate":                                            names("rating"),
	"upload uploader dropzone":                               names("upload"),
	"form":                                                   names("form / dialog"),
	"formitem":                                               names("formitem"),
	"dialog modal messagebox lightbox":                       names("dialog / drawer popup"),
	"window confirmation prompt":                             names("/ dialog drawer"),
	"drawer sheet offcanvas":                                 names("drawer / dialog sidebar"),
	"popup popover popper flyout":                            names("popup dialog / tooltip toast drawer"),
	"tooltip tip hint":                                       names("tooltip / popup toast error"),
	"toast snackbar notification notice":                     names("toast"),
	"alert banner warning":                                   names("toast / error dialog"),
	"message":                                                vaguely("toast error / text item"),
	"error validation":                                       names("error / toast"),
	"mask backdrop":                                          names("mask"),
	"overlay":                                                names("mask / dialog popup"),
	"spinner loader loading skeleton":                        names("spinner / progress"),
	"indicator":                                              vaguely("/ spinner progress badge icon"),
	"progress progressbar":                                   names("progress / spinner"),
	"menu submenu contextmenu":                               names("menu / popup navigation menuitem sidebar select"),
	"menuitem":                                               vaguely("menuitem / option link item clickable"),
	"tab":                                                    names("tab / menuitem radio"),
	"accordion collapsible":                                  names("accordion"),
	"navigation nav navbar menubar":                          names("navigation / menu sidebar header"),
	"sidebar sider sidenav aside":                            names("sidebar / navigation drawer menu"),
	"toolbar toolbox":                                        names("toolbar / header strip"),
	"header topbar":                                          names("header column headerrow / heading navigation"),
	"footer":                                                 names("footer"),
	"breadcrumb":                                             names("breadcrumb crumb"),
	"pagination pager paginator":                             names("pagination"),
	"table grid datagrid datatable":                          names("table / list"),
	"row record":                                             names("row / item node card"),
	"line":                                                   vaguely("/ row item text"),
	"column col":                                             names("column / list panel card"),
	"cell":                                                   names("cell / day"),
	"list listbox":                                           names("list / popup table menu tree"),
	"tree":                                                   names("tree"),
	"node leaf":                                              names("node / option item"),
	"card tile":                                              names("card / item panel"),
	"panel pane section block container":                     names("panel card / popup drawer sidebar accordion dialog form"),
	"tag chip pill":                                          names("tag / badge"),
	"badge counter":                                          names("badge / tag number"),
	"heading title headline":                                 names("heading"),
	"image picture photo":                                    names("image thumbnail / avatar"),
	"thumbnail":                                              names("thumbnail / image avatar"),
	"logo":                                                   names("logo / image"),
	"avatar":                                                 names("avatar / image"),
	"drawingarea workarea whiteboard":                        names("canvas / editor"),
	"canvas chart graph diagram board":                       names("canvas"),
	"carousel swiper slideshow slide":                        names("carousel"),
	"iframe frame":                                           names("frame"),
	"video player":                                           names("video"),
})

func (k kindWord) fit(kinds []string) float64 {
	switch {
	case shares(k.exact, kinds):
		return 1
	case shares(k.loose, kinds):
		return looseKind
	}
	return 0
}

// trait is a state that a word can ask for.
type trait func(e *script.Element) bool

var traitWords = byStem(map[string]trait{
	"disabled greyed grayed":      func(e *script.Element) bool { return e.Disabled },
	"selected active highlighted": func(e *script.Element) bool { return e.Selected || e.Checked },
	"checked ticked":              func(e *script.Element) bool { return e.Checked },
	"unchecked unselected": func(e *script.Element) bool {
		return !e.Checked && !e.Selected && !e.Editable && (e.Clickable || e.Role != "")
	},
	"focused":                    func(e *script.Element) bool { return e.Focused },
	"required mandatory":         func(e *script.Element) bool { return e.Required },
	"multiple multi multiselect": func(e *script.Element) bool { return e.Multiple },
	"maxlength limited":          func(e *script.Element) bool { return e.Limited },
	"single":                     func(e *script.Element) bool { return !e.Multiple },
	"scrollable":                 func(e *script.Element) bool { return e.Scrollable },
	"draggable":                  func(e *script.Element) bool { return e.Draggable },
	"filterable searchable":      func(e *script.Element) bool { return e.Editable },
})

// suits says how well an element serves a purpose, from 0 to 1.
func (v *view) suits(i int, purpose Purpose) float64 {
	e := &v.Elements[i]
	pressable := v.is(i, kindClickable)
	// Each purpose lists its cases from the best down.
	type option struct {
		applies bool
		fit     float64
	}
	first := func(otherwise float64, options ...option) float64 {
		for _, o := range options {
			if o.applies {
				return o.fit
			}
		}
		return otherwise
	}
	switch purpose {
	case ToType:
		return first(0.25, option{e.Editable, 1}, option{v.is(i, KindField, KindNumber, KindEditor) || v.is(i, pickerKinds...), 0.88},
			option{v.is(i, KindSlider, KindSearch, KindFrame) && e.Role != "button", 0.7}, option{v.is(i, KindCell, KindCanvas), 0.55})
	case ToChoose:
		return first(0.5, option{v.is(i, pickerKinds...) || e.Role == "radiogroup" || e.Role == "listbox", 1},
			option{v.is(i, KindOption, KindRadio, KindDay, KindSlider, KindRating) || e.Opens, 0.92}, option{pressable, 0.84})
	case ToCheck:
		return first(0.4, option{v.is(i, toggleKinds...), 1}, option{pressable && !e.Editable, 0.7})
	case ToUpload:
		return first(0.45, option{v.is(i, KindUpload), 1}, option{pressable && !e.Editable, 0.8})
	case ToDrag:
		return first(0.82, option{e.Draggable || v.is(i, KindHandle), 1}, option{v.is(i, itemKinds...) || v.is(i, KindSlider, KindTrack, KindColumn), 0.94})
	case ToScroll:
		return first(0.82, option{e.Scrollable, 1})
	case ToDrop, ToObserve:
		return 1
	default:
		return first(0.83, option{e.Clickable || e.Editable, 1}, option{pressable || v.is(i, widgetKinds...), 0.97},
			option{v.is(i, itemKinds...) || v.is(i, KindCell, KindColumn, KindHandle, KindTrack, KindMask, KindCanvas), 0.9},
			option{v.size[i] > snugSize, 0.72})
	}
}

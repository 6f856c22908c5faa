// The snapshot: which of the walked elements a report could name, in the shape of script.Element.

/** @typedef {{ref: number, parent: number, tag: string, box: {x: number, y: number, width: number, height: number}} & Record<string, unknown>} SnapshotItem */
/** @typedef {{sight: Walked, item: SnapshotItem}} Listed */

/**
 * @typedef {object} Listing
 * @property {Scan} scan
 * @property {Listed[]} entries
 * @property {Walked[]} covers
 * @property {Element | null} focus
 * @property {number} hiddenLeft
 */

/**
 * What an element's ancestors settle for it.
 * @typedef {object} Setting
 * @property {number} parent the index of the nearest listed ancestor
 * @property {Listed | null} control the button, link or option whose content this is
 * @property {Walked | null} layer
 * @property {boolean} inEditor
 */

/** Controls whose content is their face, and not a thing of its own. */
const FACED_ROLES = wordSet('button link checkbox radio switch option tab menuitem menuitemcheckbox menuitemradio');
const FIELD_ROLES = wordSet('textbox searchbox combobox spinbutton slider checkbox radio switch listbox radiogroup');
const CONTROL_ROLES = new Set([...FACED_ROLES, 'textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'treeitem']);
const PLAIN_ROLES = wordSet('none presentation generic rowgroup paragraph strong emphasis separator document');
const LISTED_TAGS = wordSet('iframe canvas video audio img form section header footer label pre');
const CONTAINER_CLASS = /(^|[ -])(card|panel|pane|section|toolbar|bar|navbar|sidebar|sider|aside|nav|header|footer|main|list|item|row|cell|column|table|grid|tree|node|tabs?|tag|chip|pill|badge|avatar|breadcrumb|pagination|pager|carousel|swiper|slide|collapse|accordion|steps?|chart|legend|board|canvas|preview|spin|spinner|spinning|loader|loading|skeleton|progress|alert|empty|mask|backdrop|overlay|handle|thumb|track|rail|runway|resizer|splitter|dropzone|dragger|transfer|search|form|group|checkbox|radio|toggle|title|error|menu|submenu)(-(root|container|wrapper|wrap))?( |$)/;
const SEPARATE_ICON = /close|clear|remove|delete|expand|switcher|toggle|caret|arrow|chevron|more|edit/;
const CODE_EDITOR_CLASS = /(^| )(code-mirror|ace-editor|monaco-editor)( |$)/;
const DRAG_CURSOR = /^(move|grab|grabbing|all-scroll)$|-resize$/;
const UNTYPED_INPUTS = /^(button|submit|reset|image|checkbox|radio|file|range|color|hidden)$/;
const WRAPPER_LEVELS = 4;
const LARGEST_ICON = 48;
const MOST_HIDDEN = 400;
const MOST_OPTIONS = 300;

/**
 * Lists what is in this frame. A large page is cut down to what is near the viewport or has one of the words.
 * @param {string[] | null} words
 */
function takeSnapshot(words) {
  let focus = document.activeElement;
  while (focus && shadowOf(focus)?.activeElement) focus = shadowOf(focus)?.activeElement ?? null;
  /** @type {Listing} */
  const listing = { scan: newScan(), entries: [], covers: [], focus, hiddenLeft: MOST_HIDDEN };
  const body = document.body ?? document.documentElement;
  if (body) listSight(walkPage(body, words ?? [], listing.scan), { parent: -1, control: null, layer: null, inEditor: false }, listing);
  markCovered(listing.entries, listing.covers);
  return { url: location.href, title: document.title, width: innerWidth, height: innerHeight, elements: listing.entries.map((entry) => entry.item) };
}

/**
 * Reports whether a checkbox or radio button leaves its looks to other elements.
 * @param {Element | null | undefined} el
 */
function isSkinnedToggle(el) {
  if (!isA(el, HTMLInputElement) || (el.type !== 'checkbox' && el.type !== 'radio')) return false;
  const box = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  return box.width <= 1 || box.right + scrollX < 0 || style.opacity === '0' || style.visibility !== 'visible' || style.clip !== 'auto';
}

/**
 * Returns the invisible input for which this element stands: as its label, or as the skin around it.
 * @param {Walked} sight
 * @param {Scan} scan
 */
function inputBehind({ el, kids, role, fields }, scan) {
  if (isA(el, HTMLLabelElement)) return isSkinnedToggle(el.control) && skinLabel(/** @type {Element} */ (el.control), scan) === el ? el.control : null;
  if (fields !== 1) return null;
  const input = kids.find((kid) => kid.fields && (kid.hidden || FACED_ROLES.has(role)))?.el;
  return input && isSkinnedToggle(input) && !skinLabel(input, scan) ? input : null;
}

/**
 * Returns the label that draws an input. A form item's caption may be tied to it too, but stands further away.
 * @param {Element} input
 * @param {Scan} scan
 */
function skinLabel(input, scan) {
  return labelElements(input, scan).find((label) => label.contains(input) || label.parentNode === input.parentNode);
}

/**
 * Reports whether an element takes typed text.
 * @param {Walked} sight
 */
function takesText({ el, classes, parent }) {
  if (isA(el, HTMLInputElement)) return !el.readOnly && !UNTYPED_INPUTS.test(el.type);
  if (isA(el, HTMLTextAreaElement)) return !el.readOnly;
  if (el.hasAttribute('contenteditable') || !parent) return isA(el, HTMLElement) && el.isContentEditable;
  return !!classes && CODE_EDITOR_CLASS.test(classes);
}

/**
 * Reports whether a press on this very element does something.
 * @param {Walked} sight
 */
function takesPress({ el, role, cursor, parent, box }) {
  if (CONTROL_ROLES.has(role) || el.localName === 'summary' || el.localName === 'select') return true;
  if (!parent) return false;
  if (cursor === 'pointer' && (parent.cursor !== 'pointer' || parent.style.display === 'contents')) return true;
  // A listener on something large serves the things inside it.
  return box.width * box.height < innerWidth * innerHeight / 4 && hasPressListener(el);
}

/**
 * Reports whether an element is one of a run of like siblings with several parts, as a row or a card is.
 * @param {Walked} sight
 */
function isRepeated({ el, kids, text }) {
  const like = (/** @type {Element | null} */ other) => other?.localName === el.localName && other?.classList[0] === el.classList[0];
  return kids.length > 1 && !!text.trim() && (like(el.previousElementSibling) || like(el.nextElementSibling));
}

/**
 * Reports whether something shown that is not a control is worth listing.
 * @param {Walked} sight
 * @param {Setting} setting
 */
function isNameable(sight, { control }) {
  const { el, role, classes, kids, text } = sight;
  if (control) {
    if (isIcon(sight)) return !!control.item.text && SEPARATE_ICON.test(classes);
    return el.localName === 'iframe' || (sight.ownText && foldSpace(text) !== control.item.text);
  }
  if (el.localName === 'slot') return false;
  if (sight.ownText || sight.scrolls || isIcon(sight) || LISTED_TAGS.has(el.localName) || (role && !PLAIN_ROLES.has(role))) return true;
  if (isA(el, SVGElement)) return el.localName === 'g' ? !!classes && kids.length > 0 : isA(el, SVGGeometryElement) && Math.max(sight.box.width, sight.box.height) >= 8;
  if (el.hasAttribute('data-testid') || el.hasAttribute('aria-label') || el.hasAttribute('title') || el.id || el.localName.includes('-')) return true;
  if (!classes) return isRepeated(sight);
  // An empty box with a colour of its own is a swatch, a handle or a bar.
  return CONTAINER_CLASS.test(classes) || WIDGET_CLASS.test(classes) || FORM_ITEM_CLASS.test(classes) || LAYER_CLASS.test(classes) ||
    isRepeated(sight) || (!kids.length && !!colorName(sight.style.backgroundColor));
}

/**
 * Lists an element if it is worth it, and then its descendants.
 * @param {Walked} sight
 * @param {Setting} setting
 * @param {Listing} listing
 */
function listSight(sight, setting, listing) {
  const { el, box, hidden } = sight;
  const { entries, scan } = listing;
  if (hidden && (listing.hiddenLeft <= 0 || /scrollbar-(bar|thumb)/.test(sight.classes))) return;
  if (el.localName === 'input' && (!sight.fields || (isSkinnedToggle(el) && (skinLabel(el, scan) || setting.control || (hidden && !sight.parent?.hidden))))) return;
  if (setting.inEditor && el.localName === 'textarea') return;

  const input = inputBehind(sight, scan);
  const editable = takesText(sight);
  const clickable = !!input || takesPress(sight);
  const draggable = el.getAttribute('draggable') === 'true' || (sight.cursor !== sight.parent?.cursor && DRAG_CURSOR.test(sight.cursor));
  const sized = box.width > 0 && box.height > 0 || (clickable && isA(el, SVGGeometryElement) && box.width + box.height > 0);
  const floating = !hidden && sized && !!sight.parent && isFloating(sight, setting.layer);
  const covers = mayCover(sight);
  if (covers || (floating && sight.role !== 'tooltip')) listing.covers.push(sight);

  // The parts of a button's face often have a pointer cursor or a ripple listener of their own.
  const isFace = !!setting.control && !CONTROL_ROLES.has(sight.role) && !input && foldSpace(sight.text) === (setting.control.item.text ?? '');
  const acts = (clickable || editable || draggable) && !isFace;
  const holdsHidden = hidden && !!sight.text.trim() && (!sight.parent?.hidden || /dialog|menu$|listbox|tabpanel/.test(sight.role)) && sight.kids.length > 0;
  const listed = !sight.parent || acts || (hidden ? holdsHidden : sized && (floating || covers || isNameable(sight, setting)));
  let inner = setting;
  if (listed) {
    const item = itemFor(sight, input ?? el, acts, listing);
    const unseen = !!sight.parent && (hidden || (!sized && !findWithin(sight, WRAPPER_LEVELS, (inner) => inner.box.height > 0)));
    setTruthy(item, { clickable: acts && clickable, editable, draggable, floating, hidden: unseen });
    item.parent = setting.parent;
    const entry = { sight, item };
    const faced = FACED_ROLES.has(String(item.role)) && !sight.el.querySelector('ul, [role=menu], h1, h2, h3, h4');
    inner = { parent: entries.push(entry) - 1, control: faced ? entry : setting.control, layer: floating ? sight : setting.layer, inEditor: editable || setting.inEditor };
    if (hidden) listing.hiddenLeft--;
    if (!sight.parent) item.scrollable = document.documentElement.scrollHeight > innerHeight || sight.scrolls;
  } else if (sight.ownText && !hidden && setting.parent >= 0) {
    entries[setting.parent].item.own_text = true;
  }

  const isPicture = isIcon(sight) && box.width <= LARGEST_ICON && box.height <= LARGEST_ICON && (listed || el.localName === 'svg');
  const count = entries.length;
  for (const kid of sight.kids) if (!isPicture || takesPress(kid)) listSight(kid, inner, listing);
  if (listed && hidden && !acts && sight.parent && entries.length === count) entries.pop();
}

/**
 * Copies the values that are set, since the rest are the defaults of script.Element.
 * @param {SnapshotItem} item
 * @param {Record<string, unknown>} values
 */
function setTruthy(item, values) {
  for (const key in values) if (values[key]) item[key] = typeof values[key] === 'string' ? cutText(values[key], TEXT_LIMIT + 100).toWellFormed() : values[key];
}

/**
 * @param {Walked} sight
 * @param {Element} field the element that holds the state: the same one, or the input behind it
 * @param {boolean} acts
 * @param {Listing} listing
 */
function itemFor(sight, field, acts, { scan, focus }) {
  const { el, box, classes } = sight;
  const own = field === el || FACED_ROLES.has(sight.role) ? sight.role : ariaRole(field);
  const role = own === 'checkbox' && /switch/.test(classes) ? 'switch' : /^(none|presentation|generic)$/.test(own) ? '' : own;
  const text = cutText(foldSpace(sight.text), TEXT_LIMIT);
  const isField = FIELD_ROLES.has(role) || FIELD_TAGS.has(el.localName) && role !== 'button' || el.getAttribute('type') === 'file';
  const round = (/** @type {number} */ n) => Math.round(n * 10) / 10;
  /** @type {SnapshotItem} */
  const item = { ref: refOf(el), parent: -1, tag: el.localName, box: { x: round(box.x), y: round(box.y), width: round(box.width), height: round(box.height) } };
  setTruthy(item, {
    role, text,
    name: shownName(sight, field, role, text, scan),
    own_text: sight.ownText,
    hints: hintsOf(sight, (acts || !text) && box.height < 100 && !sight.fields),
    color: !sight.hidden && colorOf(sight),
    scrollable: sight.scrolls,
    focused: field === focus && !!sight.parent,
    label: (isField || (!!classes && sight.fields <= 4 && WIDGET_CLASS.test(classes)) || el.hasAttribute('contenteditable')) && captionBeside(sight, field, scan),
  });
  if (!el.hasAttributes() && !acts) return item;
  setTruthy(item, statesOf(sight, field));
  setTruthy(item, {
    type: (isA(field, HTMLInputElement) || (isA(field, HTMLButtonElement) && !!field.form)) && field.type,
    placeholder: foldSpace(el.getAttribute('placeholder') ?? el.getAttribute('aria-placeholder') ?? el.getAttribute('data-placeholder')),
    title: tooltipOf(el),
    value: valueOfField(field),
    href: role === 'link' && el.getAttribute('href'),
    options: offersOf(el),
  });
  return item;
}

/**
 * Returns the name as a person would read it: without the glyphs and labels of icons beside the text.
 * @param {Walked} sight
 * @param {Element} field
 * @param {string} role
 * @param {string} text
 * @param {Scan} scan
 */
function shownName({ el, hidden }, field, role, text, scan) {
  const authored = foldSpace(field.getAttribute('aria-label') ?? el.getAttribute('aria-label'));
  if (authored && !el.hasAttribute('aria-labelledby')) return authored;
  if (!role || (NAMED_BY_CONTENT.has(role) && !CONTROL_ROLES.has(role) && !/head/.test(role))) return '';
  if (text && NAMED_BY_CONTENT.has(role)) return text;
  if (!CONTROL_ROLES.has(role) && !/img|table|group|figure/.test(role) && !el.hasAttribute('aria-labelledby')) return '';
  // The page behind a dialog is hidden from ARIA, but its controls keep their names.
  return foldSpace(nameText(field, { scan, target: field, seen: new Set(), unhide: hidden || ariaHidden(field, scan) }).replace(GLYPHS, ''));
}

/**
 * Returns what a native select, or an input with a list, lets a person choose.
 * @param {Element} el
 */
function offersOf(el) {
  const list = isA(el, HTMLInputElement) ? el.list : isA(el, HTMLSelectElement) && el;
  return !!list && [...list.options].filter((option) => !option.disabled).slice(0, MOST_OPTIONS).map((option) => foldSpace(option.label || option.value));
}

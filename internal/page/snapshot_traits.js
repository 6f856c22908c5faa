// What a person would notice about one element: its caption, icons, colour, value and state.

const FORM_ITEM_CLASS = /(form-?(item|group|row|field|control-root)|(^|[ -])field)( |$)/;
const WIDGET_CLASS = /(select|selector|picker|cascader|slider|switch|rate|rating|upload|uploader|autocomplete|combobox|input-number|stepper|date-editor|editor|multiselect|input-tag|radio-group|checkbox-group)(-root|-container|-control|-wrapper)?( |$)/;
const STATE_PATTERNS = {
  disabled: /(^|[ -])disabled( |$)/,
  checked: /(^|[ -])checked( |$)/,
  selected: /(^|[ -])(selected|active|current)( |$)/,
  expanded: /(^|[ -])(expanded|open|opened)( |$)/,
  required: /(^|[ -])required( |$)/,
  multiple: /(^|[ -])multi(ple)?( |$)/,
};
const HINT_ATTRIBUTES = ['id', 'class', 'name', 'data-testid', 'data-test', 'data-cy', 'data-icon', 'data-action', 'icon'];
const TOOLTIP_ATTRIBUTE = /^(title|data-(bs-)?(original-)?title|[\w-]*tips?(-?(text|content|title))?)$/;
const LONGEST_CAPTION = 60;
const HINTS_LIMIT = 300;
/** The upper end of each colour's hues, in degrees. @type {[number, string][]} */
const HUE_NAMES = [[15, 'red'], [42, 'orange'], [68, 'yellow'], [170, 'green'], [255, 'blue'], [295, 'purple'], [340, 'pink'], [361, 'red']];
/** @type {Map<string, string>} */
const colorNames = new Map();

/**
 * Returns the caption beside a field or widget: its own label, its form item's, or the text next to it.
 * @param {Walked} sight
 * @param {Element} field the element that holds the state, which a styled checkbox hides
 * @param {Scan} scan
 */
function captionBeside(sight, field, scan) {
  const tidy = (/** @type {string} */ text) => {
    const caption = foldSpace(text).replace(/^\* ?| ?[*:：]+$/g, '');
    return caption.length <= LONGEST_CAPTION && /[\p{L}\p{N}]/u.test(caption) ? caption : '';
  };
  const toggles = /^(checkbox|radio|switch)$/.test(ariaRole(field));
  const [label] = labelElements(field, scan);
  const tied = label && !label.contains(field) && label !== sight.el ? tidy(label.innerText) : '';
  if (tied) return tied;
  const inner = toggles || /group/.test(sight.classes + sight.role) ? undefined : findWithin(sight, WRAPPER_LEVELS, (kid) => kid.el.localName === 'label');
  if (inner && !inner.fields) return tidy(inner.text);

  // Text inside the widget is its value, so the search starts outside it.
  let start = sight;
  for (let outer = sight.parent, level = 0; outer && level < 8; outer = outer.parent, level++) {
    if (FORM_ITEM_CLASS.test(outer.classes) || outer.el.localName === 'fieldset') {
      const caption = outer.kids.find((kid) => !kid.hidden && kid.text.trim());
      if (caption && !caption.fields && !rendersWithin(caption.el, sight.el) && (toggles ? sight.text : outer.fields <= 4)) return tidy(caption.text);
      break;
    }
    if (level < 5 && outer.fields <= 2 && outer.box.height < 3 * LONGEST_CAPTION && WIDGET_CLASS.test(outer.classes) && !outer.before && !toggles) start = outer;
  }
  if (toggles && sight.text.trim()) return '';
  for (let at = /** @type {Walked | null} */ (start), level = 0; at?.parent && level < 5 && at.fields <= Math.max(2, start.fields); at = at.parent, level++) {
    const caption = (toggles && tidy(at.after)) || tidy(at.before) || (at.parent.el.localName === 'label' ? tidy(at.after) : '');
    if (caption || at.role === 'row' || at.role === 'listitem') return caption;
  }
  return '';
}

/** @param {Element} el */
function tooltipOf(el) {
  const tips = el.getAttributeNames().filter((name) => TOOLTIP_ATTRIBUTE.test(name)).map((name) => el.getAttribute(name));
  return foldSpace(el.getAttribute('title') || tips.find((tip) => tip && !/^(true|false)$/.test(tip)));
}

/** @param {Walked} sight */
function isIcon({ el, text, classes, fields }) {
  return !text.trim() && !fields && (el.localName === 'svg' || el.localName === 'i' || ICON_CLASS.test(classes));
}

/**
 * Returns the names that the author gave to an element and, if it is small, to the icons inside it.
 * @param {Walked} sight
 * @param {boolean} withIcons
 */
function hintsOf(sight, withIcons) {
  /** @type {(string | null | undefined)[]} */
  const hints = [];
  const note = (/** @type {Element} */ el) => {
    if (el.hasAttributes()) for (const name of HINT_ATTRIBUTES) hints.push(el.getAttribute(name));
    if (el.hasAttribute('maxlength')) hints.push('maxlength');
    if (el.localName.includes('-')) hints.push(el.localName);
    if (el.localName === 'use') hints.push((el.getAttribute('href') ?? el.getAttribute('xlink:href'))?.split('#').pop());
    if (el.localName === 'img') hints.push(/^(?!data:|blob:).*?([\w-]+)\.\w+(\?.*)?$/.exec(el.getAttribute('src') ?? '')?.[1]);
    if (el !== sight.el) hints.push(el.getAttribute('aria-label'), el.getAttribute('title'));
  };
  const collect = (/** @type {Walked} */ outer, /** @type {number} */ levels, /** @type {boolean} */ inIcon) => {
    for (const kid of levels > 0 && outer.kids.length <= 4 ? outer.kids : []) {
      if (kid.hidden !== sight.hidden || CONTROL_ROLES.has(kid.role)) continue;
      // An icon font draws a picture from the text of an element with an icon's class.
      const drawn = inIcon || isIcon(kid) || kid.el.localName === 'img' || ICON_CLASS.test(kid.classes);
      if (drawn) note(kid.el);
      collect(kid, levels - 1, drawn);
    }
  };
  note(sight.el);
  if (sight.kids.some((kid) => kid.el.getAttribute('draggable') === 'true' || (kid.cursor !== sight.cursor && DRAG_CURSOR.test(kid.cursor)))) hints.push('list');
  if (withIcons) collect(sight, 4, !sight.text.trim() && sight.box.width <= LARGEST_ICON);
  const joined = hints.filter(Boolean).join(' ');
  return joined && cutText([...new Set(joined.split(/\s+/))].filter((hint) => !/^(css|sc|jsx|svelte)-|[:[]/.test(hint)).join(' '), HINTS_LIMIT);
}

/**
 * Returns the basic word for a CSS colour, or the empty string if it is see-through.
 * @param {string} color
 */
function colorName(color) {
  return memoized(colorNames, color, () => {
    // A canvas reads every colour syntax.
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
    pen.fillStyle = 'transparent';
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b, alpha] = pen.getImageData(0, 0, 1, 1).data;
    const high = Math.max(r, g, b);
    if (alpha < 64) return '';
    if (high - Math.min(r, g, b) < 40) return high > 235 ? 'white' : high < 70 ? 'black' : 'gray';
    const hue = (Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180 / Math.PI + 360) % 360;
    return HUE_NAMES.find(([end]) => hue < end)?.[1] ?? '';
  });
}

/** @param {Walked} sight */
function colorOf({ el, style, text }) {
  const ground = colorName(isA(el, SVGGeometryElement) ? style.fill : style.backgroundColor);
  return ground && (ground !== 'white' || !text) ? ground : colorName(style.color);
}

/**
 * Returns what a field holds. A password is never read.
 * @param {Element} field
 */
function valueOfField(field) {
  if (isA(field, HTMLSelectElement)) return [...field.selectedOptions].map((option) => option.label).join(', ');
  if (isA(field, HTMLInputElement)) return /^(password|checkbox|radio)$/.test(field.type) || /password/.test(field.autocomplete) ? '' : field.value;
  if (isA(field, HTMLTextAreaElement)) return field.value;
  return field.getAttribute('aria-valuetext') ?? field.getAttribute('aria-valuenow') ?? '';
}

/**
 * Returns the states of an element, from its properties, its ARIA attributes and its classes.
 * @param {Walked} sight
 * @param {Element} field
 */
function statesOf({ el, classes, cursor, parent }, field) {
  const says = (/** @type {string} */ name) => el.getAttribute(`aria-${name}`) === 'true';
  const styled = (/** @type {keyof typeof STATE_PATTERNS} */ state) => !!classes && STATE_PATTERNS[state].test(classes);
  // A custom element's getters are the page's code, and may throw.
  const input = /** @type {Partial<HTMLInputElement>} */ (field.localName.includes('-') ? {} : field);
  const item = 'required' in field ? field.closest('.is-required, .required') : null;
  return {
    disabled: (input.disabled !== undefined && field.matches(':disabled')) || says('disabled') || styled('disabled') || cursor === 'not-allowed',
    checked: input.type === 'checkbox' || input.type === 'radio' ? input.checked : says('checked') || says('pressed') || styled('checked'),
    selected: says('selected') || (el.getAttribute('aria-current') ?? 'false') !== 'false' || styled('selected'),
    expanded: says('expanded') || styled('expanded') || (el.localName === 'summary' && parent?.el.hasAttribute('open')),
    required: input.required === true || says('required') || styled('required') || !!item,
    multiple: input.multiple === true || says('multiselectable') || styled('multiple'),
    limited: input.maxLength !== undefined && (input.maxLength > 0 || [field, field.parentElement].some(isBeforeCounter)),
    opens: (el.getAttribute('aria-haspopup') ?? 'false') !== 'false' || el.hasAttribute('aria-expanded') || el.localName === 'summary' || el.hasAttribute('popovertarget'),
  };
}

/**
 * Tells whether a count of characters, such as "0 / 30", follows the element.
 * @param {Element | null} el
 */
function isBeforeCounter(el) {
  const next = el?.nextElementSibling;
  return !!next && next.childElementCount < 4 && /^\s*\d+\s*\/\s*\d+\s*$/.test(next.textContent ?? '');
}

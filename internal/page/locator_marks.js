// The marks by which an element can be known again, and what each costs in durability.

/** @typedef {'target' | 'subject' | 'kin'} DescribeMode */

/**
 * @typedef {object} Mark
 * @property {Selector} selector
 * @property {number} cost
 * @property {boolean} [identifies] it says which element this is, and not only what kind
 */

/** The cheapest selector that is unique wins. */
const MARK_COST = {
  testId: 1, roleName: 2, label: 4, placeholder: 5, text: 6, title: 7, partialName: 8, id: 9, attribute: 10,
  icon: 13, class: 16, role: 17, tag: 26,
  hasText: -4, // an element's kind and its words together say more than its kind
  anchor: 3, // a container told from its peers by its text
  decorated: 12, // a name that takes in an icon's label or generated content, which follow hover and release
  counted: 14, // words with a number in them
  volatile: 60, // words with a date or a time in them
  scope: 3, level: 0.3, nth: 45,
};

const LONGEST_MARK = 80;
const VOLATILE_TEXT = /\d{4}\s*[-/.年]\s*\d|\d[/.]\d+[/.]\d|\d:\d\d|\bago\b|just now|[秒钟时天]前|刚刚|\d{8}|[\da-f]{8}-[\da-f]{4}|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d/i;
const GLYPHS = /[\ue000-\uf8ff]/g;
const GENERATED_NAME = /\d\d|[-_:]\d|\d[a-z]|^(css|sc|jsx|svelte|emotion|radix|headlessui|ng|data-v)-|^jss|^[_:«]|[^\w-]|[a-z][A-Z]{2}[a-z]|[A-Z][a-z]?[A-Z][a-z]?[A-Z]|(^|[-_])[b-df-hj-np-tv-xz]{5}/;
const STATE_CLASS = /^(is|has|was|not|no|in)[-_A-Z]|(^|[-_])(active|actived|open|opened|closed|focus|focused|focusing|focusVisible|hover|hovered|hovering|selected|checked|indeterminate|disabled|enabled|expanded|collapsed|visible|hidden|hide|show|shown|showing|current|dirty|touched|pristine|valid|invalid|pressed|dragging|editing|completed|done|highlight|highlighted|filled|today|enter|leave|appear|animating|placement|status|ascending|descending)($|[-_])|^(in|on|off|fade)$|[a-z](-|--)(loading|error|success|warning|empty|on|off)$/i;
const LAYOUT_CLASS = /^(d|[mp][trblxyse]?|[wh]|text|bg|font|flex|items|justify|align|border|rounded|shadow|float|pull|col|gap|overflow|cursor|position)-|^(flex|grid|block|inline|relative|absolute|fixed|clearfix|left|right|center|small|large|border|rounded|shadow|fa|fas|far|iconfont)$|[-_](xs|sm|md|lg|xl|mini|small|medium|large|default|ltr|rtl)$/;
const ICON_CLASS = /icon|^(fa|bi|mdi|ti|pi|ri|lucide|feather|codicon)-/i;
const MARK_ATTRIBUTES = ['data-test', 'data-test-id', 'data-cy', 'data-qa', 'name', 'data-action', 'data-icon',
  'aria-label', 'alt', 'data-tooltip', 'data-tips', 'data-title', 'data-original-title', 'data-bs-original-title', 'for', 'href'];
/** Roles whose name is a label beside them, so that a change of their content or state leaves it alone. */
const LABELLED_ROLES = wordSet('textbox searchbox combobox listbox spinbutton slider checkbox radio switch radiogroup group form navigation region table grid tree list toolbar tablist');
/** Roles that tell nothing, or that Playwright's releases assign differently. */
const UNTELLING_ROLES = wordSet('none presentation generic document columnheader rowheader');

/**
 * Returns CSS for each class that will still be there on the next load and in any state, the most telling first.
 * @param {Element} el
 */
function stableClasses(el) {
  const selectors = [];
  for (const name of el.classList) {
    if (STATE_CLASS.test(name) || LAYOUT_CLASS.test(name)) continue;
    // CSS modules keep the author's name in front of the hash.
    const stem = /^(_?[a-z][a-z-]+_{1,3}[a-z][a-z-]+_{1,3}|_?[a-z][a-z-]{3,}_{1,3})(?=.*[\dA-Z])[\w-]{5,8}$/i.exec(name)?.[1];
    if (!GENERATED_NAME.test(name)) selectors.push(`.${CSS.escape(name)}`);
    else if (stem) selectors.push(`[class*=${cssString(stem)}]`);
  }
  return selectors.slice(0, 5);
}

/**
 * Returns what it costs to depend on these words.
 * @param {string} words
 */
function wordsCost(words) {
  if (VOLATILE_TEXT.test(words)) return MARK_COST.volatile;
  return /\(\d+\)|^\d+\+? \D|\s\d+\+?$/.test(words) ? MARK_COST.counted : 0;
}

/**
 * Returns the first few separate runs of text inside an element.
 * @param {Element} el
 * @param {Element | null} except a descendant whose text is left out
 */
function textRuns(el, except) {
  /** @type {string[]} */
  const runs = [];
  const collect = (/** @type {Element} */ parent) => {
    for (const node of [...parent.childNodes, ...(shadowOf(parent)?.childNodes ?? [])]) {
      if (runs.length >= 5) return;
      if (isA(node, Element)) {
        if (node !== except && node.localName !== 'textarea' && (node.checkVisibility() || !el.checkVisibility()) && !UNRENDERED_TAGS.has(node.localName)) collect(node);
      } else if (node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.nodeValue ?? '')) {
        runs.push(cutText(foldSpace(node.nodeValue), LONGEST_MARK).trim());
      }
    }
  };
  collect(el);
  return runs;
}

/**
 * Returns the marks that say what kind of element this is.
 * @param {Element} el
 * @returns {Mark[]}
 */
function kindMarks(el) {
  const role = ariaRole(el);
  const tag = CSS.escape(el.localName);
  const marks = stableClasses(el).map((css, i) => /** @type {Mark} */ ({ selector: { css }, cost: MARK_COST.class + i / 10 }));
  if (role && !UNTELLING_ROLES.has(role)) marks.push({ selector: { role }, cost: MARK_COST.role });
  const type = el.localName === 'input' && el.getAttribute('type');
  const specific = type || tag.includes('-') || /^(textarea|select|canvas|iframe|video|form|body|html|th)$/.test(tag);
  marks.push({ selector: { css: type ? tag + attributeCSS('type', type) : tag }, cost: specific ? MARK_COST.role + 1 : MARK_COST.tag });
  return marks;
}

/**
 * Returns the marks that the page's author gave to this very element.
 * @param {Element} el
 * @param {boolean} stateless leaves out what may change with the element's state
 * @returns {Mark[]}
 */
function authoredMarks(el, stateless) {
  /** @type {Mark[]} */
  const marks = [];
  const add = (/** @type {Selector} */ selector, /** @type {number} */ cost) => marks.push({ selector, cost, identifies: true });
  const testId = el.getAttribute('data-testid');
  if (testId && !/\d{3}|[\da-f]{8}/.test(testId)) add({ test_id: testId }, MARK_COST.testId + (/\d/.test(testId) ? MARK_COST.counted : 0));
  if (el.id && !GENERATED_NAME.test(el.id) && !/\d$/.test(el.id)) add({ css: `#${CSS.escape(el.id)}` }, MARK_COST.id);
  for (const attribute of MARK_ATTRIBUTES) {
    const value = el.getAttribute(attribute);
    if (!value || value.length > LONGEST_MARK || (stateless && /^(aria-label|alt|href|data-icon)$|tip|title/.test(attribute))) continue;
    const generated = attribute === 'href' ? /^(#?$|javascript:|blob:|https?:)|\d{3}/.test(value) : /^(name|for)$/.test(attribute) && GENERATED_NAME.test(value);
    if (!generated) add({ css: CSS.escape(el.localName) + attributeCSS(attribute, value) }, MARK_COST.attribute + wordsCost(value));
  }
  return marks;
}

/**
 * Returns the marks made of the words that a person reads on or beside the element.
 * @param {Element} el
 * @param {boolean} stateless
 * @param {Scan} scan
 * @returns {Mark[]}
 */
function wordMarks(el, stateless, scan) {
  /** @type {Mark[]} */
  const marks = [];
  const add = (/** @type {Selector} */ selector, /** @type {string | null} */ words, /** @type {number} */ cost) => {
    if (words && words.length <= LONGEST_MARK && words === foldSpace(words)) marks.push({ selector, cost: cost + wordsCost(words), identifies: true });
  };
  const role = ariaRole(el);
  // A name that takes in a field's value or a nested list changes as the page is used.
  const composite = el.querySelector('input:not([type=checkbox], [type=radio]), select, textarea, ul, table, [role=group], [role=menu]');
  const steady = el.matches(AUTHOR_NAMED) || !NAMED_BY_CONTENT.has(role) || (!composite && role !== 'row');
  if (role && !UNTELLING_ROLES.has(role) && steady && (!stateless || LABELLED_ROLES.has(role))) {
    const name = ariaName(el, scan);
    const plain = foldSpace(name.replace(GLYPHS, ''));
    const text = foldSpace(sourceText(el, scan));
    const decorated = text && NAMED_BY_CONTENT.has(role) && !el.matches(AUTHOR_NAMED) && name.replaceAll(' ', '') !== text.replaceAll(' ', '');
    if (plain === name) add({ role, name }, name, MARK_COST.roleName + (decorated ? MARK_COST.decorated : 0));
    else add({ role, name: plain, partial: true }, plain, MARK_COST.partialName);
  }
  if (!stateless || 'labels' in el && el.localName !== 'button') {
    const label = foldSpace(labelStrings(el, scan)[0]);
    if (!labelElements(el, scan).some((around) => around.querySelector('select, textarea'))) add({ label }, label, MARK_COST.label);
  }
  const placeholder = el.getAttribute('placeholder') ?? '';
  add({ placeholder }, placeholder, MARK_COST.placeholder);
  // A select that is built on an input moves the chosen value into its placeholder.
  if (stateless && placeholder && el.closest('[class*=select i], [class*=cascader i]')) return marks.filter((mark) => !Object.values(mark.selector).includes(placeholder));
  if (stateless) return marks;
  const title = el.getAttribute('title') ?? '';
  add({ title }, title, MARK_COST.title);
  // The text of these is their value.
  if (el.matches('textarea, select, :read-write, [role=combobox]') || (role !== 'button' && WIDGET_CLASS.test(classWords(el)) && !el.matches('label'))) return marks;
  const text = foldSpace(sourceText(el, scan));
  add({ text }, text, MARK_COST.text);
  const runs = textRuns(el, null);
  for (const [i, run] of runs.slice(0, 3).entries()) {
    for (const kind of kindMarks(el)) add({ ...kind.selector, has_text: run }, run, kind.cost + MARK_COST.hasText + i - (kind.selector.role ? 2 : 0));
  }
  // "Inbox (3)" is still the inbox when a message arrives.
  const uncounted = /^(\D{3,}?)\s*\(?\d+\+?\)?$/.exec(text)?.[1];
  if (uncounted && NAMED_BY_CONTENT.has(role)) add({ role, name: uncounted, partial: true }, uncounted, MARK_COST.partialName);
  return marks;
}

/**
 * Returns the marks of an element that is known by the icon that it is or holds.
 * @param {Element} el
 * @returns {Mark[]}
 */
function iconMarks(el) {
  if (el.querySelectorAll('*').length > 12) return [];
  return [el, ...el.querySelectorAll('i, svg, span, use, img')].flatMap((icon) => {
    const found = stableClasses(icon).filter((css) => ICON_CLASS.test(css.slice(1)) && !/icons?(-root|-wrapper)?$/i.test(css));
    for (const attribute of icon === el ? [] : ['data-icon', 'data-testid', 'href', 'aria-label']) {
      const value = icon.getAttribute(attribute);
      if (value && value.length <= LONGEST_MARK) found.push(attributeCSS(attribute, value));
    }
    const sprite = icon.getAttribute('xlink:href');
    if (sprite) found.push(attributeCSS('*|href', sprite));
    const holder = CSS.escape(el.localName) + (stableClasses(el)[0] ?? '');
    return found.map((css) => ({ selector: { css: icon === el ? css : `${holder}:has(${css})` }, cost: MARK_COST.icon, identifies: true }));
  });
}

/**
 * Returns every mark of an element, the most durable first.
 * @param {Element} el
 * @param {boolean} stateless
 * @param {Scan} scan
 */
function marksOf(el, stateless, scan) {
  const marks = [...authoredMarks(el, stateless), ...wordMarks(el, stateless, scan), ...(stateless ? [] : iconMarks(el)), ...kindMarks(el)];
  // Playwright's names for hidden elements are not those of shown ones.
  const usable = takesUpSpace(el) ? marks : marks.filter((mark) => !mark.selector.role).map((mark) => ({ ...mark, selector: { ...mark.selector, hidden: true } }));
  return usable.sort((a, b) => a.cost - b.cost);
}

// ARIA roles and accessible names, computed as Playwright computes them, so that a locator means the same there.

/** @param {string} words */
function wordSet(words) {
  return new Set(words.trim().split(/\s+/));
}

const ARIA_ROLES = wordSet(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
  generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math meter menu
  menubar menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio
  radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`);
const NAMED_BY_CONTENT = wordSet(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`);
/** Roles whose content also counts towards the name of an ancestor. The empty role is one of them. */
const LENDS_CONTENT = wordSet(`caption code contentinfo definition deletion emphasis insertion list listitem mark none
  paragraph presentation region row rowgroup section strong subscript superscript table term time`);
const NEVER_NAMED = wordSet(`caption code definition deletion emphasis generic insertion mark paragraph presentation strong
  subscript superscript term time`);
const RANGE_ROLES = wordSet('progressbar scrollbar slider spinbutton meter');

/** @type {Record<string, string | undefined>} */
const INPUT_ROLES = {
  button: 'button', checkbox: 'checkbox', file: 'button', hidden: '', image: 'button', number: 'spinbutton',
  radio: 'radio', range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
};

/** @type {Map<string, string>} */
const TAG_ROLES = new Map(Object.entries({
  article: 'article', aside: 'complementary', blockquote: 'blockquote', button: 'button', caption: 'caption', code: 'code',
  datalist: 'listbox', dd: 'definition', del: 'deletion', details: 'group', dfn: 'term', dialog: 'dialog', dt: 'term',
  em: 'emphasis', fieldset: 'group', figure: 'figure', h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading',
  h5: 'heading', h6: 'heading', hr: 'separator', ins: 'insertion', li: 'listitem', main: 'main', mark: 'mark', math: 'math',
  menu: 'list', meter: 'meter', nav: 'navigation', ol: 'list', optgroup: 'group', option: 'option', output: 'status',
  p: 'paragraph', progress: 'progressbar', search: 'search', strong: 'strong', sub: 'subscript', sup: 'superscript',
  svg: 'img', table: 'table', tbody: 'rowgroup', textarea: 'textbox', tfoot: 'rowgroup', thead: 'rowgroup', time: 'time',
  tr: 'row', ul: 'list',
}));

const SECTIONING = 'article, aside, main, nav, section, [role=article], [role=complementary], [role=main], [role=navigation], [role=region]';
const AUTHOR_NAMED = '[aria-label], [aria-labelledby]';

/** @type {Map<string, (el: Element) => string>} */
const CONDITIONAL_ROLES = new Map(Object.entries(/** @type {Record<string, (el: Element) => string>} */ ({
  a: (el) => (el.hasAttribute('href') ? 'link' : ''),
  area: (el) => (el.hasAttribute('href') ? 'link' : ''),
  footer: (el) => (el.closest(SECTIONING) ? '' : 'contentinfo'),
  header: (el) => (el.closest(SECTIONING) ? '' : 'banner'),
  form: (el) => (el.matches(AUTHOR_NAMED) ? 'form' : ''),
  section: (el) => (el.matches(AUTHOR_NAMED) ? 'region' : ''),
  img: (el) => (el.matches(`[alt=""]:not([title], [tabindex], ${AUTHOR_NAMED})`) ? 'presentation' : 'img'),
  select: (el) => (el.hasAttribute('multiple') || Number(el.getAttribute('size')) > 1 ? 'listbox' : 'combobox'),
  td: (el) => (el.closest('table')?.matches('[role=grid], [role=treegrid]') ? 'gridcell' : 'cell'),
  th: headerCellRole,
  input(el) {
    const { type, list } = /** @type {HTMLInputElement} */ (el);
    return list && ['email', 'search', 'tel', 'text', 'url'].includes(type) ? 'combobox' : (INPUT_ROLES[type] ?? 'textbox');
  },
})));

/** @param {Element} el */
function headerCellRole(el) {
  const scope = el.getAttribute('scope');
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  const neighbours = [el.previousElementSibling, el.nextElementSibling];
  return neighbours.some((cell) => cell?.localName === 'td' && (cell.textContent?.trim() || cell.children.length)) ? 'rowheader' : 'columnheader';
}

/**
 * Returns the explicit or implicit role, or the empty string.
 * @param {Element} el
 */
function ariaRole(el) {
  const explicit = el.getAttribute('role')?.split(' ').find((role) => ARIA_ROLES.has(role));
  const presentational = explicit === 'none' || explicit === 'presentation';
  if (explicit && !(presentational && el.matches(`a[href], button, input, select, textarea, [tabindex], ${AUTHOR_NAMED}`))) return explicit;
  const implicit = TAG_ROLES.get(el.localName) ?? CONDITIONAL_ROLES.get(el.localName)?.(el) ?? '';
  const owner = /^(listitem|row|rowgroup|cell|columnheader|rowheader)$/.test(implicit) && el.closest('table, ul, ol');
  return owner && owner.matches('[role=none], [role=presentation]') ? 'presentation' : implicit;
}

/**
 * Reports whether an element is left out of the accessibility tree.
 * @param {Element} el
 * @param {Scan} scan
 */
function ariaHidden(el, scan) {
  return UNRENDERED_TAGS.has(el.localName) || getComputedStyle(el).visibility !== 'visible' || inMutedSubtree(el, scan);
}

/**
 * @param {Element} el
 * @param {Scan} scan
 * @returns {boolean}
 */
function inMutedSubtree(el, scan) {
  return memoized(scan.muted, el, () => {
    // A child that no slot takes has no computed style at all.
    const { display } = getComputedStyle(el);
    if (!display || display === 'none' || el.getAttribute('aria-hidden')?.toLowerCase() === 'true') return true;
    const parent = enclosingOf(el);
    return !!parent && inMutedSubtree(parent, scan);
  });
}

/**
 * Returns the label elements of a field. The `labels` property would search the document again for each field.
 * @param {Element} el
 * @param {Scan} scan
 */
function labelElements(el, scan) {
  if (!('labels' in el)) return [];
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const byControl = memoized(scan.labels, root, () => Map.groupBy(root.querySelectorAll('label'), (label) => label.control ?? label));
  return byControl.get(el) ?? [];
}

/**
 * Returns the elements that an attribute such as aria-labelledby lists.
 * @param {Element} el
 * @param {string} attribute
 */
function referencedBy(el, attribute) {
  const ids = el.getAttribute(attribute);
  if (!ids) return [];
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return ids.split(' ').flatMap((id) => root.getElementById(id) ?? []);
}

/**
 * Returns the accessible name.
 * @param {Element} el
 * @param {Scan} scan
 */
function ariaName(el, scan) {
  return memoized(scan.names, el, () => (NEVER_NAMED.has(ariaRole(el)) ? '' : foldSpace(nameText(el, { scan, target: el, seen: new Set() }))));
}

/**
 * @typedef {object} Naming
 * @property {Scan} scan
 * @property {Element} target
 * @property {Set<Element>} seen
 * @property {boolean} [inLabel] inside a label, a legend or an aria-labelledby target
 * @property {boolean} [inReference] inside an aria-labelledby target
 * @property {boolean} [unhide] that label is itself hidden, so hidden content counts
 */

/**
 * Is the text alternative of the accessible name computation.
 * @param {Element} el
 * @param {Naming} naming
 * @returns {string}
 */
function nameText(el, naming) {
  const { scan, seen } = naming;
  if (seen.has(el) || UNRENDERED_TAGS.has(el.localName) || (!naming.unhide && ariaHidden(el, scan))) return '';
  const references = naming.inReference ? [] : referencedBy(el, 'aria-labelledby');
  const referenced = labelText(references, { ...naming, inReference: true });
  if (referenced) return referenced;

  seen.add(el);
  const role = ariaRole(el);
  const value = el === naming.target ? undefined : embeddedValue(el, role);
  if (value !== undefined) return value;
  const label = el.getAttribute('aria-label');
  if (label?.trim()) return label;
  const presentational = role === 'none' || role === 'presentation';
  const native = presentational ? undefined : nativeName(el, naming);
  if (native !== undefined) return native;

  const lends = el !== naming.target && (!role || LENDS_CONTENT.has(role));
  if (NAMED_BY_CONTENT.has(role) || lends || naming.inLabel || el.localName === 'summary') {
    const content = contentName(el, naming);
    if (el === naming.target ? content.trim() : content) return content;
  }
  return presentational ? '' : (el.getAttribute('title') ?? '');
}

/**
 * @param {Element[]} labels
 * @param {Naming} naming
 */
function labelText(labels, naming) {
  return labels.map((label) => nameText(label, { ...naming, inLabel: true, unhide: ariaHidden(label, naming.scan) })).filter(Boolean).join(' ');
}

/**
 * Returns what a field adds to the name of the element around it.
 * @param {Element} el
 * @param {string} role
 */
function embeddedValue(el, role) {
  if (isA(el, HTMLSelectElement)) return [...el.selectedOptions].map((option) => option.text).join(' ');
  if (RANGE_ROLES.has(role)) return el.getAttribute('aria-valuetext') ?? el.getAttribute('aria-valuenow') ?? el.getAttribute('value') ?? '';
  const value = isA(el, HTMLInputElement) || isA(el, HTMLTextAreaElement) ? el.value : undefined;
  if (role === 'textbox' || role === 'searchbox') return value ?? el.textContent ?? '';
  if (role === 'combobox' || role === 'listbox') return value ?? el.querySelector('[role=option][aria-selected=true]')?.textContent ?? '';
  return role === 'menu' ? '' : undefined;
}

/** @type {Record<string, string | undefined>} */
const CAPTION_TAGS = { fieldset: 'legend', figure: 'figcaption', table: 'caption', svg: 'title' };
/** @type {Record<string, string | undefined>} */
const DEFAULT_CAPTIONS = { submit: 'Submit', reset: 'Reset', file: 'Choose File' };

/**
 * Returns the name that HTML itself gives, or undefined to go on to the content.
 * @param {Element} el
 * @param {Naming} naming
 */
function nativeName(el, naming) {
  const title = el.getAttribute('title') ?? '';
  const type = isA(el, HTMLInputElement) ? el.type : '';
  if (['button', 'submit', 'reset'].includes(type)) return el.getAttribute('value') || (DEFAULT_CAPTIONS[type] ?? title);
  const labels = labelElements(el, naming.scan);
  if (labels.length) return labelText(labels, naming);
  if (type === 'image' || el.localName === 'img' || el.localName === 'area') return el.getAttribute('alt')?.trim() || title;
  if (el.matches('input, textarea, select')) return DEFAULT_CAPTIONS[type] ?? (title || (el.getAttribute('placeholder') ?? ''));
  const captionTag = isA(el, SVGElement) ? 'title' : CAPTION_TAGS[el.localName];
  const caption = captionTag && [...el.children].find((child) => child.localName === captionTag);
  return caption ? labelText([caption], naming) : undefined;
}

/**
 * @param {Element} el
 * @param {Naming} naming
 */
function contentName(el, naming) {
  let text = generatedText(el, '::before');
  for (const child of renderedChildren(el)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    if (!isA(child, Element)) continue;
    const gap = getComputedStyle(child).display !== 'inline' || child.localName === 'br' ? ' ' : '';
    text += gap + nameText(child, naming) + gap;
  }
  return text + generatedText(el, '::after');
}

/**
 * Returns the text that CSS puts before or after an element.
 * @param {Element} el
 * @param {'::before' | '::after'} pseudo
 */
function generatedText(el, pseudo) {
  const style = getComputedStyle(el, pseudo);
  const strings = /^(?:.* \/ )?"((?:[^"\\]|\\.)*)"$/.exec(style.content);
  if (!strings || style.display === 'none' || style.visibility === 'hidden') return '';
  const text = strings[1].replace(/\\([\da-f]+) ?|\\(.)/g, (_, code, char) => char ?? String.fromCodePoint(parseInt(code, 16)));
  return style.display === 'inline' ? text : ` ${text} `;
}

// Resolving a locator. Each selector matches what the Playwright locator of the same name matches.

/**
 * @typedef {object} Selector
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [label]
 * @property {string} [placeholder]
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} [test_id]
 * @property {string} [css]
 * @property {boolean} [partial]
 * @property {string} [has_text]
 * @property {boolean} [hidden]
 * @property {Selector} [within]
 * @property {number} [nth]
 */

/** @typedef {Selector & {fallbacks?: Selector[]}} Locator */

/**
 * Returns what a locator matches in this document. A fallback counts only if it matches one element.
 * @param {Locator} locator
 * @returns {Element[]}
 */
function resolveLocator(locator) {
  const scan = newScan();
  const found = selectAll(locator, scan);
  if (found.length) return found;
  for (const fallback of locator.fallbacks ?? []) {
    const others = selectAll(fallback, scan);
    if (others.length === 1) return others;
  }
  return [];
}

/**
 * @param {Selector} selector
 * @param {Scan} scan
 * @returns {Element[]}
 */
function selectAll(selector, scan) {
  return memoized(scan.matches, JSON.stringify(selector), () => {
    const { nth, has_text: hasText, within, hidden } = selector;
    if (nth) return selectAll({ ...selector, nth: undefined }, scan).slice(nth > 0 ? nth - 1 : nth).slice(0, 1);
    if (hasText) {
      const fits = textMatcher(hasText, true);
      return selectAll({ ...selector, has_text: undefined }, scan).filter((el) => fits(sourceText(el, scan)));
    }
    const scopes = within ? selectAll(within, scan) : [document];
    const found = [...new Set(scopes.flatMap((scope) => selectIn(scope, selector, scan)))];
    return hidden ? found : found.filter(takesUpSpace);
  });
}

/**
 * @param {string} wanted
 * @param {boolean | undefined} partial
 * @returns {(text: string) => boolean}
 */
function textMatcher(wanted, partial) {
  const folded = foldSpace(wanted);
  const lower = folded.toLowerCase();
  return partial ? (text) => foldSpace(text).toLowerCase().includes(lower) : (text) => foldSpace(text) === folded;
}

/**
 * @param {Document | Element} scope
 * @param {Selector} selector
 * @param {Scan} scan
 * @returns {Element[]}
 */
function selectIn(scope, selector, scan) {
  const { role, name, label, text, css, partial } = selector;
  if (role) {
    const fits = textMatcher(name ?? '', partial);
    return queryDeep(scope, cssForRole(role), scan).filter((el) =>
      ariaRole(el) === role && (selector.hidden || !ariaHidden(el, scan)) && (!name || fits(ariaName(el, scan))));
  }
  if (label) {
    const fits = textMatcher(label, partial);
    return queryDeep(scope, `${AUTHOR_NAMED}, button, input, meter, output, progress, select, textarea`, scan)
      .filter((el) => labelStrings(el, scan).some(fits));
  }
  if (text) return smallestWithText(isA(scope, Element) ? scope : scope.documentElement, text, partial, scan);
  if (css) return queryDeep(scope, css, scan);
  if (selector.test_id) return queryDeep(scope, attributeCSS('data-testid', selector.test_id), scan);
  const attribute = selector.placeholder ? 'placeholder' : 'title';
  const value = selector[attribute];
  if (!value) return [];
  return queryDeep(scope, partial ? `[${attribute}*=${cssString(value)} i]` : attributeCSS(attribute, value), scan);
}

/**
 * Returns CSS for every element that might have a role.
 * @param {string} role
 */
function cssForRole(role) {
  const tags = [...TAG_ROLES].filter(([, implied]) => implied === role).map(([tag]) => tag);
  return ['[role]', ...tags, ...CONDITIONAL_ROLES.keys()].join();
}

/** @param {string} value */
function cssString(value) {
  return `"${value.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;
}

/**
 * @param {string} attribute
 * @param {string} value
 */
function attributeCSS(attribute, value) {
  return `[${attribute}=${cssString(value)}]`;
}

/**
 * Returns the strings by which getByLabel knows an element.
 * @param {Element} el
 * @param {Scan} scan
 */
function labelStrings(el, scan) {
  const references = referencedBy(el, 'aria-labelledby');
  const own = el.getAttribute('aria-label');
  if (!references.length && own?.trim()) return [own];
  return (references.length ? references : labelElements(el, scan)).map((label) => sourceText(label, scan));
}

/**
 * Returns the elements that have the text while none of their children has it.
 * @param {Element} scope
 * @param {string} text
 * @param {boolean | undefined} partial
 * @param {Scan} scan
 */
function smallestWithText(scope, text, partial, scan) {
  const holds = textMatcher(text, true);
  const fits = textMatcher(text, partial);
  /** @type {Element[]} */
  const found = [];
  const descend = (/** @type {Element} */ el) => {
    const root = shadowOf(el);
    const holders = [...el.children, ...(root?.children ?? [])].filter((child) => holds(sourceText(child, scan)));
    const deeper = [...holders, ...(root ? [root] : [])].some((child) => fits(sourceText(child, scan)));
    if (!deeper && fits(sourceText(el, scan))) found.push(el);
    holders.forEach(descend);
  };
  descend(scope);
  return found;
}

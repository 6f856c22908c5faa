// Making a locator: the cheapest marks, in the cheapest containers, that leave one element.

const LAYER_CSS = 'dialog, [role=dialog], [role=alertdialog]';
const COLLECTION_CSS = 'ul, ol, tbody, table, [role=list], [role=listbox], [role=menu], [role=tablist], [role=tree], [role=grid], [role=rowgroup]';
const SCOPE_LEVELS = 16;
const SCOPES_TRIED = 60;
const MARKS_TRIED = 10;
const MOST_FALLBACKS = 2;
const KIN_COST = { unshared: 3, offKind: 3 };

/** @typedef {Mark & {el: Element}} ScopeMark */

/**
 * Makes a durable locator. A target's and a subject's match only the element, and a subject's does not
 * depend on its text, value or state. A kin locator matches the others of its kind too.
 * @param {Element} el
 * @param {DescribeMode} mode
 * @returns {Locator}
 */
function describeElement(el, mode) {
  const scan = newScan();
  if (mode === 'kin' && el !== document.body) return kinSelector(el, scan);
  const [best, ...others] = uniqueMarks(el, mode === 'subject', scan);
  const fallbacks = chooseFallbacks(best, others);
  const fragile = mode === 'target' && !best.selector.nth && [best.selector, ...fallbacks].every(usesClass);
  const spare = fragile && spareSelector(el, best.selector, scan);
  if (spare) fallbacks.push(spare);
  return fallbacks.length ? { ...best.selector, fallbacks } : best.selector;
}

/**
 * Returns selectors that match only the element, the most durable first. There is always one.
 * @param {Element} el
 * @param {boolean} stateless
 * @param {Scan} scan
 * @returns {Mark[]}
 */
function uniqueMarks(el, stateless, scan) {
  if (el === document.body || el === document.documentElement) return [{ selector: { css: el.localName, hidden: !takesUpSpace(el) || undefined }, cost: 0 }];
  const scopes = scopeMarks(el, stateless, scan);
  const marks = marksOf(el, stateless, scan).filter((mark) => selectAll(mark.selector, scan).includes(el));
  const found = marks.slice(0, MARKS_TRIED).flatMap((mark) => narrowMark(el, mark, scopes, scan));
  if (!found.length) {
    const selector = { css: '*', hidden: true };
    found.push({ selector: { ...selector, nth: selectAll(selector, scan).indexOf(el) + 1 }, cost: Infinity });
  }
  return found.sort((a, b) => a.cost - b.cost);
}

/**
 * Returns the marks of the element's containers, the cheapest first.
 * @param {Element} el
 * @param {boolean} stateless
 * @param {Scan} scan
 */
function scopeMarks(el, stateless, scan) {
  /** @type {ScopeMark[]} */
  const scopes = [];
  let level = 0;
  for (let outer = enclosingOf(el); outer && outer !== document.body; outer = enclosingOf(outer), level++) {
    if ((level >= SCOPE_LEVELS && !outer.matches(LAYER_CSS)) || !takesUpSpace(outer)) continue;
    const kinds = kindMarks(outer).filter((mark) => !/^(div|span)$/.test(mark.selector.css ?? ''));
    // A container's role outlasts its classes.
    for (const kind of kinds) if (kind.selector.role) kind.cost = MARK_COST.id;
    const marks = [...authoredMarks(outer, true), ...kinds];
    if (outer.matches(AUTHOR_NAMED)) marks.push(...wordMarks(outer, stateless, scan).filter((mark) => mark.selector.name));
    for (const [i, run] of textRuns(outer, stateless ? el : null).entries()) {
      const cost = MARK_COST.anchor + i + 2 * wordsCost(run) + (/\p{L}/u.test(run) ? 0 : /\d{3}/.test(run) ? MARK_COST.counted : 2 * MARK_COST.nth);
      marks.push(...kinds.map((kind) => ({ selector: { ...kind.selector, has_text: run }, cost: kind.cost + cost })));
    }
    for (const mark of marks) scopes.push({ ...mark, el: outer, cost: MARK_COST.scope + mark.cost / 2 + level * MARK_COST.level });
  }
  return scopes.sort((a, b) => a.cost - b.cost);
}

/**
 * Returns the elements that lie inside any of the containers.
 * @param {Element[]} elements
 * @param {Element[]} containers
 */
function keepInside(elements, containers) {
  const set = new Set(containers);
  return elements.filter((el) => {
    let outer = enclosingOf(el);
    while (outer && !set.has(outer)) outer = enclosingOf(outer);
    return !!outer;
  });
}

/**
 * Returns the ways to make a mark unique: alone, in one container, in two, or at worst by position.
 * @param {Element} el
 * @param {Mark} mark
 * @param {ScopeMark[]} scopes
 * @param {Scan} scan
 * @returns {Mark[]}
 */
function narrowMark(el, mark, scopes, scan) {
  const rivals = selectAll(mark.selector, scan);
  // A dialog hides the page from ARIA while it is open, so being unique now says nothing about a moment earlier.
  const inDialog = scopes.some((scope) => scope.el.matches(LAYER_CSS));
  const bare = mark.cost >= MARK_COST.role && !mark.identifies && !el.matches(LAYER_CSS);
  const alone = rivals.length === 1 ? [{ ...mark, cost: mark.cost + (inDialog || bare ? MARK_COST.tag : 0) }] : [];
  if (alone.length && !inDialog && !bare) return alone;

  const scoped = (/** @type {Selector} */ within, /** @type {number} */ cost) => ({ ...mark, selector: { ...mark.selector, within }, cost: mark.cost + cost });
  /** @type {Mark[]} */
  const found = [];
  /** @type {{scope: ScopeMark, left: Element[]} | undefined} */
  let tightest;
  for (const scope of scopes) {
    const containers = selectAll(scope.selector, scan);
    if (!containers.includes(scope.el) || (found.length && usesClass(scope.selector))) continue;
    const left = keepInside(rivals, containers);
    if (left.length === 1) {
      found.push(scoped(scope.selector, scope.cost));
      if (!usesClass(scope.selector)) break;
    } else if (scope.cost < MARK_COST.counted + MARK_COST.scope && left.length < (tightest?.left ?? rivals).length) {
      tightest = { scope, left };
    }
  }
  if (found.length || alone.length) return [...found, ...alone];

  const inner = tightest?.scope;
  for (const outer of inner ? scopes.filter((scope) => scope.el !== inner.el && scope.el.contains(inner.el)).slice(0, SCOPES_TRIED) : []) {
    const within = { ...inner?.selector, within: outer.selector };
    const left = keepInside(rivals, selectAll(within, scan));
    if (left.length === 1 && left[0] === el) return [scoped(within, outer.cost + (inner?.cost ?? 0))];
  }
  const { selector, cost } = inner ? scoped(inner.selector, inner.cost) : mark;
  const peers = selectAll(selector, scan);
  return [{ selector: { ...selector, nth: peers.indexOf(el) + 1 }, cost: cost + MARK_COST.nth + Math.log2(peers.length) * MARK_COST.scope }];
}

/**
 * @param {Selector | undefined} selector
 * @returns {boolean}
 */
function usesClass(selector) {
  return !!selector && (/[.#]|\[class/.test(selector.css?.replace(/"[^"]*"/g, '') ?? '') || usesClass(selector.within));
}

/**
 * Picks selectors that fail for other reasons than the first does. A fallback is used when the element may
 * simply be absent, so it has to identify the element, and to name the same row or section.
 * @param {Mark} best
 * @param {Mark[]} others
 */
function chooseFallbacks(best, others) {
  const means = (/** @type {Selector} */ s) => `${Object.keys(s)[0]} ${usesClass(s)}`;
  const used = new Set([means(best.selector)]);
  const anchor = best.selector.within?.has_text;
  /** @type {Selector[]} */
  const fallbacks = [];
  for (const { selector, identifies, cost } of others) {
    // A part of the text would also match "Save as" once "Save" is gone.
    const loose = selector.partial || (selector.has_text && (!best.selector.has_text || /^\w+$/.test(selector.css ?? '')));
    const strays = (best.selector.within && !selector.within && !/^#/.test(selector.css ?? '')) || (anchor && selector.within?.has_text !== anchor);
    // Two buttons that share an icon are told apart by their words.
    const wordless = (best.selector.name ?? best.selector.text ?? best.selector.has_text) && /:has\(|^\./.test(selector.css ?? '') && !selector.has_text;
    if (!identifies || loose || strays || wordless || selector.nth || cost >= MARK_COST.volatile || used.has(means(selector))) continue;
    used.add(means(selector));
    fallbacks.push(selector);
  }
  return fallbacks.slice(0, MOST_FALLBACKS);
}

/**
 * Returns a selector for the element and the others of its kind.
 * @param {Element} el
 * @param {Scan} scan
 * @returns {Selector}
 */
function kinSelector(el, scan) {
  const siblings = [...(el.parentNode?.children ?? [])].filter((other) => other.localName === el.localName);
  const role = ariaRole(el);
  const floats = el.matches(`${LAYER_CSS}, [role=alert], [role=tooltip]`) || (LAYER_CLASS.test(classWords(el)) && isOutOfFlow(getComputedStyle(el)));
  const marks = kindMarks(el);
  const ranked = marks.flatMap(({ selector, cost }) => {
    const found = selectAll(selector, scan);
    const members = new Set(found);
    if (!members.has(el)) return [];
    const css = selector.css ?? '';
    const shared = siblings.filter((other) => members.has(other) && ariaRole(other) === role).length / siblings.length;
    const variant = marks.some((other) => css.startsWith(`${other.selector.css}-`));
    // A base class is on other kinds of element too. A role is lost behind a modal dialog, and "row" takes in the header.
    const broad = css.startsWith('.') && (floats ? !/modal|dialog|drawer|pop|drop|menu|toast|snack|message|noti|alert|tip/i.test(css) : found.some((other) => ariaRole(other) !== role));
    return [{ selector, found, cost: cost + KIN_COST.unshared * (1 - shared) + (variant || broad ? KIN_COST.offKind : 0) }];
  }).sort((a, b) => a.cost - b.cost);
  if (!ranked.length) return { ...marks.find((mark) => mark.selector.css)?.selector };
  const { selector, found, cost } = ranked[0];
  if (floats && cost < MARK_COST.tag) return selector;

  let container = enclosingOf(el);
  const enough = (/** @type {Element} */ outer) => outer.matches(`${COLLECTION_CSS}, ${LAYER_CSS}`) || cost >= MARK_COST.tag || keepInside(found, [outer]).length > 1;
  while (container && !(enough(container) && takesUpSpace(container))) container = enclosingOf(container);
  if (!container || container === document.body) return selector;
  // Any container that holds the same kin will do, and one further out may have a better mark.
  const count = keepInside(found, [container]).length;
  const options = [];
  for (let outer = /** @type {Element | null} */ (container); outer && outer !== document.body && options.length < 3; outer = enclosingOf(outer)) {
    if (keepInside(found, [outer]).length !== count) break;
    options.push(uniqueMarks(outer, true, scan)[0]);
  }
  return { ...selector, within: options.sort((a, b) => a.cost - b.cost)[0].selector };
}

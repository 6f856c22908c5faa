// The walk: one pass over the rendered tree that measures each element and gathers its text.

/**
 * An element as the walk saw it.
 * @typedef {object} Walked
 * @property {Element} el
 * @property {Walked | null} parent
 * @property {Walked[]} kids
 * @property {CSSStyleDeclaration} style
 * @property {DOMRect} box
 * @property {string} role
 * @property {string} classes the result of classWords
 * @property {string} cursor
 * @property {string} text
 * @property {string} before the run of text just before it in its parent
 * @property {string} after the run of text just after it
 * @property {number} fields how many fields it is or holds
 * @property {boolean} ownText
 * @property {boolean} inline
 * @property {boolean} lifted out of the normal flow
 * @property {boolean} scrolls
 * @property {boolean} hidden
 * @property {boolean} veiled hidden in a way that hides its descendants too
 * @property {boolean} whole exempt, with its descendants, from the cut-down
 */

/**
 * @typedef {object} Walk
 * @property {Set<Element> | null} wanted on a large page, the elements that lead to the words
 * @property {number} hiddenLeft
 */

const TEXT_LIMIT = 200;
const WALK_LIMITS = {
  largePage: 4000, // elements from which a page is cut down
  screens: 1, // how far beyond the viewport is near
  children: 400, // near children of one parent
  hitsPerWord: 25,
  rowHeight: 300, // an element up to this tall is kept whole when it has a word
  hidden: 4000, // hidden elements visited in all
  hiddenPerRoot: 400,
};
const FIELD_TAGS = wordSet('input select textarea');
const OPAQUE_TAGS = wordSet('select textarea iframe canvas video audio object defs symbol title desc');
const NO_BOX = new DOMRect();

/**
 * Returns an element's classes, and a custom element's tag, in lower case with hyphens between words.
 * @param {Element} el
 */
function classWords(el) {
  const names = (el.getAttribute('class') ?? '') + (el.localName.includes('-') ? ` ${el.localName}` : '');
  return names && names.replace(/([a-z])([A-Z])/g, '$1-$2').replace(/_+/g, '-').toLowerCase();
}

/**
 * Returns the first shown descendant, at most so many levels down, that passes a test.
 * @param {Walked} sight
 * @param {number} levels
 * @param {(inner: Walked) => boolean} test
 * @returns {Walked | undefined}
 */
function findWithin(sight, levels, test) {
  for (const kid of levels > 0 ? sight.kids : []) {
    const found = kid.hidden ? undefined : test(kid) ? kid : findWithin(kid, levels - 1, test);
    if (found) return found;
  }
  return undefined;
}

/** @param {CSSStyleDeclaration} style */
function isOutOfFlow(style) {
  const { position } = style;
  return position === 'fixed' || position === 'absolute';
}

/**
 * Walks the document from its body.
 * @param {Element} body
 * @param {string[]} words
 * @param {Scan} scan
 */
function walkPage(body, words, scan) {
  const roots = rootsBelow(document, scan);
  const size = roots.reduce((sum, root) => sum + root.querySelectorAll('*').length, 0);
  return visitElement(body, null, { wanted: size > WALK_LIMITS.largePage ? pathsToWords(roots, words) : null, hiddenLeft: WALK_LIMITS.hidden });
}

/**
 * Returns the first elements that mention each word, with their ancestors.
 * @param {Scope[]} roots
 * @param {string[]} words
 */
function pathsToWords(roots, words) {
  /** @type {Set<Element>} */
  const wanted = new Set();
  const hitsLeft = new Map(words.filter(Boolean).map((word) => [word.toLowerCase(), WALK_LIMITS.hitsPerWord]));
  const consider = (/** @type {Element | null} */ el, /** @type {string} */ text) => {
    const lower = text.toLowerCase();
    for (const [word, left] of hitsLeft) {
      if (!left || !lower.includes(word)) continue;
      hitsLeft.set(word, left - 1);
      for (let outer = el; outer && !wanted.has(outer); outer = parentOf(outer)) wanted.add(outer);
    }
  };
  const attributes = ['aria-label', 'placeholder', 'title', 'alt'];
  for (const root of hitsLeft.size ? roots : []) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) consider(node.parentElement, node.nodeValue ?? '');
    for (const el of root.querySelectorAll(attributes.map((name) => `[${name}]`).join())) consider(el, attributes.map((name) => el.getAttribute(name)).join(' '));
  }
  return wanted;
}

/** @param {Element} el */
function isFarAway(el) {
  const box = el.getBoundingClientRect();
  const reach = WALK_LIMITS.screens;
  return box.height > 0 && (box.bottom < -reach * innerHeight || box.top > (1 + reach) * innerHeight || box.left > (2 + reach) * innerWidth);
}

/**
 * Reports whether a box that is laid out still shows nothing of itself or of its content.
 * @param {Walked} sight
 */
function isVeiled({ el, style, box, lifted, parent }) {
  // A transparent field lies over its own skin and takes the input.
  if (style.opacity === '0' && !(FIELD_TAGS.has(el.localName) && box.width > 1 && !el.matches('[aria-hidden=true]'))) return true;
  if (box.width <= 1 || box.height <= 1) return style.overflow !== 'visible' && style.display !== 'inline' && style.display !== 'contents' && !el.querySelector(LAYER_CSS);
  if (!lifted) return false;
  if (style.position === 'fixed') return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  for (let outer = parent; outer; outer = outer.parent) if (outer.scrolls) return false;
  return box.right + scrollX <= 0 || box.bottom + scrollY <= 0;
}

/**
 * @param {Element} el
 * @param {Walked | null} parent
 * @param {Walk} walk
 * @returns {Walked}
 */
function visitElement(el, parent, walk) {
  const style = getComputedStyle(el);
  const { display } = style;
  const folded = isA(parent?.el, HTMLDetailsElement) && !parent.el.open && el.localName !== 'summary';
  const gone = display === 'none' || folded;
  const box = gone || (parent?.veiled && parent.box === NO_BOX) ? NO_BOX : el.getBoundingClientRect();
  /** @type {Walked} */
  const sight = {
    el, parent, style, box, kids: [], role: ariaRole(el), classes: classWords(el), cursor: style.cursor,
    text: '', before: '', after: '', fields: FIELD_TAGS.has(el.localName) && el.getAttribute('type') !== 'hidden' ? 1 : 0, ownText: false,
    inline: (display === 'inline' || display === 'contents') && el.localName !== 'br' && el.localName !== 'text',
    lifted: isOutOfFlow(style), scrolls: false, hidden: false, veiled: false,
    whole: !!parent?.whole || (!!walk.wanted?.has(el) && box.height > 0 && box.height <= WALK_LIMITS.rowHeight),
  };
  sight.veiled = !!parent && (parent.veiled || gone || isVeiled(sight));
  sight.hidden = sight.veiled || style.visibility !== 'visible';
  if (!sight.hidden && !sight.inline && el.firstChild && /auto|scroll/.test(style.overflow)) {
    sight.scrolls = el.scrollHeight > el.clientHeight + 1 || el.scrollWidth > el.clientWidth + 1;
  }
  if (OPAQUE_TAGS.has(el.localName)) return sight;

  // One large hidden panel must not use up the share of the hidden menus after it.
  const reserve = sight.hidden && !parent?.hidden ? Math.max(0, walk.hiddenLeft - WALK_LIMITS.hiddenPerRoot) : 0;
  walk.hiddenLeft -= reserve;
  visitChildren(sight, walk);
  walk.hiddenLeft += reserve;
  return sight;
}

/**
 * @param {Walked} sight
 * @param {Walk} walk
 */
function visitChildren(sight, walk) {
  let text = '';
  let run = '';
  /** @type {Walked | null} */
  let awaiting = null;
  const meet = (/** @type {string} */ words) => {
    run = words;
    if (awaiting) awaiting.after = words;
    awaiting = null;
  };
  for (const node of renderedChildren(sight.el)) {
    if (node.nodeType === Node.TEXT_NODE) {
      const words = node.nodeValue ?? '';
      if (text.length < 2 * TEXT_LIMIT) text += words.replace(/\s+/g, ' ');
      if (!words.trim()) continue;
      sight.ownText = true;
      meet(words);
      continue;
    }
    if (!isA(node, Element) || UNRENDERED_TAGS.has(node.localName)) continue;
    if (sight.hidden && walk.hiddenLeft-- <= 0) break;
    if (walk.wanted && !sight.whole && !walk.wanted.has(node) && ((sight.parent && sight.kids.length >= WALK_LIMITS.children) || isFarAway(node))) continue;
    const kid = visitElement(node, sight, walk);
    sight.kids.push(kid);
    sight.fields += kid.fields;
    kid.before = run;
    if (kid.hidden && !sight.hidden) continue;
    if (node.localName === 'slot' && kid.ownText) sight.ownText = true;
    if (text.length < 2 * TEXT_LIMIT) text += kid.inline ? kid.text : ` ${kid.text} `;
    if (kid.fields) {
      run = '';
      awaiting = kid;
    } else if (kid.role !== 'button' && kid.text.trim()) {
      meet(kid.text);
    } else {
      awaiting ??= kid;
    }
  }
  sight.text = text.length > TEXT_LIMIT ? text.replace(/ +/g, ' ').slice(0, 2 * TEXT_LIMIT) : text;
}

// The composed tree: element identity, shadow roots, listeners, text and visibility.

/** @typedef {Document | ShadowRoot | Element} Scope */

/**
 * What one snapshot or look-up has learned. The page cannot change during either, so nothing goes stale.
 * @typedef {object} Scan
 * @property {Map<Scope, Scope[]>} roots
 * @property {Map<Node, string>} texts
 * @property {Map<Element, string>} names
 * @property {Map<Element, boolean>} muted
 * @property {Map<Node, Map<Element, HTMLLabelElement[]>>} labels
 * @property {Map<string, Element[]>} matches
 */

/** @type {WeakMap<Element, number>} */
const refsByElement = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elementsByRef = new Map();
const refReaper = new FinalizationRegistry((/** @type {number} */ id) => elementsByRef.delete(id));
let lastRefId = 0;

/** @type {WeakMap<Element, ShadowRoot>} */
const attachedRoots = new WeakMap();
/** @type {WeakMap<Element, Set<string>>} */
const listenedTypes = new WeakMap();

const PRESS_EVENTS = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'contextmenu'];
/** An element that listens for this many kinds of event is a framework's root, which handles its descendants' events. */
const DELEGATING_TYPES = 20;
const UNRENDERED_TAGS = new Set(['script', 'style', 'noscript', 'template', 'head']);

Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(attach, host, args) {
    const root = Reflect.apply(attach, host, args);
    attachedRoots.set(host, root);
    return root;
  },
});

EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(listen, target, args) {
    if (isA(target, Element)) listenedTypes.set(target, (listenedTypes.get(target) ?? new Set()).add(args[0]));
    return Reflect.apply(listen, target, args);
  },
});

/**
 * Is instanceof for a node that another window may have made, as editors and portals do for their iframes.
 * @template {Node} T
 * @param {unknown} node
 * @param {new () => T} kind
 * @returns {node is T}
 */
function isA(node, kind) {
  if (node instanceof Node) return node instanceof kind;
  for (let proto = node && Object.getPrototypeOf(node); proto; proto = Object.getPrototypeOf(proto)) if (proto[Symbol.toStringTag] === kind.name) return true;
  return false;
}

/** @returns {Scan} */
function newScan() {
  return { roots: new Map(), texts: new Map(), names: new Map(), muted: new Map(), labels: new Map(), matches: new Map() };
}

/**
 * Returns the value under a key, computing it the first time.
 * @template K, V
 * @param {Map<K, V>} cache
 * @param {K} key
 * @param {() => V} compute
 */
function memoized(cache, key, compute) {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()));
  return value;
}

/**
 * Returns the number that names an element for as long as it lives.
 * @param {Element} el
 */
function refOf(el) {
  let id = refsByElement.get(el);
  if (id === undefined) {
    id = ++lastRefId;
    refsByElement.set(el, id);
    elementsByRef.set(id, new WeakRef(el));
    refReaper.register(el, id);
  }
  return id;
}

/**
 * Returns the element with that number, or null while it is out of the document.
 * @param {number} id
 */
function elementOf(id) {
  const el = elementsByRef.get(id)?.deref();
  return el?.isConnected ? el : null;
}

/**
 * Returns an element's shadow root, open or closed.
 * @param {Element} el
 */
function shadowOf(el) {
  return el.shadowRoot ?? attachedRoots.get(el) ?? null;
}

/**
 * Returns the parent in the tree that is rendered: the slot, else the parent, else the host.
 * @param {Element} el
 * @returns {Element | null}
 */
function parentOf(el) {
  const root = el.parentElement && shadowOf(el.parentElement);
  // assignedSlot is null for a closed root.
  const slot = root && [...root.querySelectorAll('slot')].find((s) => s.assignedElements().includes(el));
  return slot ?? enclosingOf(el);
}

/**
 * Returns the parent or host, ignoring slots. This is the ancestry that selectors follow.
 * @param {Element} el
 * @returns {Element | null}
 */
function enclosingOf(el) {
  return el.parentElement ?? (isA(el.parentNode, ShadowRoot) ? el.parentNode.host : null);
}

/**
 * Reports whether inner is outer or is rendered inside it.
 * @param {Element} outer
 * @param {Element | null} inner
 */
function rendersWithin(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner === outer;
}

/**
 * Returns the child nodes in the tree that is rendered.
 * @param {Element} el
 */
function renderedChildren(el) {
  const nodes = isA(el, HTMLSlotElement) ? el.assignedNodes() : [];
  if (nodes.length) return nodes;
  for (let node = (shadowOf(el) ?? el).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/**
 * Returns a scope and every shadow root below it, in the order in which Playwright searches them.
 * @param {Scope} scope
 * @param {Scan} scan
 * @returns {Scope[]}
 */
function rootsBelow(scope, scan) {
  return memoized(scan.roots, scope, () => {
    const roots = [scope];
    const enter = (/** @type {Element} */ el) => {
      const root = shadowOf(el);
      if (root) roots.push(...rootsBelow(root, scan));
    };
    if (isA(scope, Element)) enter(scope);
    const all = scope.querySelectorAll('*');
    for (let i = 0; i < all.length; i++) enter(all[i]);
    return roots;
  });
}

/**
 * Is querySelectorAll through shadow roots.
 * @param {Scope} scope
 * @param {string} css
 * @param {Scan} scan
 */
function queryDeep(scope, css, scan) {
  return rootsBelow(scope, scan).flatMap((root) => [...root.querySelectorAll(css)]);
}

/**
 * Reports whether the page handles presses on this very element.
 * @param {Element} el
 */
function hasPressListener(el) {
  const types = listenedTypes.get(el);
  if (types && types.size >= DELEGATING_TYPES) return false;
  // React sets an empty onclick on each element for which it has a handler.
  return !!(/** @type {HTMLElement} */ (el).onclick) || (!!types && PRESS_EVENTS.some((type) => types.has(type)));
}

/**
 * Trims text and collapses its white space.
 * @param {string | null | undefined} text
 */
function foldSpace(text) {
  return text ? text.replace(/[\u200b\u00ad]/g, '').trim().replace(/\s+/g, ' ') : '';
}

/**
 * Cuts text without splitting a surrogate pair.
 * @param {string} text
 * @param {number} length
 */
function cutText(text, length) {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;
}

/**
 * Returns the text that selectors match: shown or not, with shadow content and the captions of input buttons.
 * @param {Element | ShadowRoot} node
 * @param {Scan} scan
 * @returns {string}
 */
function sourceText(node, scan) {
  return memoized(scan.texts, node, () => {
    if (isA(node, HTMLInputElement)) return ['submit', 'button', 'reset'].includes(node.type) ? node.value : '';
    if (isA(node, Element) && UNRENDERED_TAGS.has(node.localName)) return '';
    let text = '';
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
      else if (isA(child, Element)) text += sourceText(child, scan);
    }
    const root = isA(node, Element) && shadowOf(node);
    return root ? text + sourceText(root, scan) : text;
  });
}

/**
 * Is Playwright's visibility: a box with an area that is not styled away. Opacity does not count.
 * @param {Element} el
 * @returns {boolean}
 */
function takesUpSpace(el) {
  const style = getComputedStyle(el);
  if (style.display === 'contents') {
    return [...el.childNodes].some((node) => {
      if (isA(node, Element)) return takesUpSpace(node);
      const range = document.createRange();
      range.selectNode(node);
      return range.getBoundingClientRect().width > 0;
    });
  }
  if (style.visibility !== 'visible' || !el.checkVisibility()) return false;
  const box = el.getBoundingClientRect();
  return box.width > 0 && box.height > 0;
}

/**
 * Describes an element for a message: `div.modal-mask "Loading"`.
 * @param {Element} el
 */
function brief(el) {
  const mark = el.id ? `#${el.id}` : [...el.classList].slice(0, 2).map((name) => `.${name}`).join('');
  const text = cutText(foldSpace(el.getAttribute('aria-label') ?? (isA(el, HTMLElement) ? el.innerText : el.textContent)), 40);
  return el.localName + mark + (text && ` "${text}"`);
}

// Layers: what floats above the page, and what that covers.

const LAYER_CLASS = /(^|[ -])(modal|dialog|drawer|offcanvas|popover|popper|popup|popconfirm|dropdown|menu|menus|tooltip|toast|snackbar|message|message-box|notification|notice|picker-panel|calendar|suggestions?|sheet|lightbox)(-(wrap|wrapper|container|panel|root|content))?( |$)/;
const DIALOG_CLASS = /(^|[ -])(modal|dialog|drawer|offcanvas|message-box|sheet|lightbox)( |$)/;
const POPUP_ROLES = wordSet('menu listbox alert status');
const LAYER_LIMITS = {
  full: 0.9, // the share of the viewport from which a box spans it
  mask: 10000, // the area from which a positioned box can be a cover
  wrappers: 3, // how far above a layer its positioned wrapper can be
  hitTests: 120,
};

/** @param {DOMRect} box */
function fillsViewport(box) {
  return box.width >= LAYER_LIMITS.full * innerWidth && box.height >= LAYER_LIMITS.full * innerHeight;
}

/**
 * Reports whether a box runs along an edge of the viewport, as a header or a sidebar does.
 * @param {DOMRect} box
 */
function isDocked(box) {
  const tall = box.height >= 0.8 * innerHeight && (box.left <= 0 || box.right >= innerWidth - 20);
  return tall || (box.width >= 0.75 * innerWidth && (box.top <= 0 || box.bottom >= innerHeight));
}

/**
 * Reports whether an element is the root of a dialog, menu, drop-down, tooltip or toast.
 * @param {Walked} sight
 * @param {Walked | null} layer the floating element around it
 */
function isFloating(sight, layer) {
  const { role, classes, box, style, lifted } = sight;
  if (role === 'dialog' || role === 'alertdialog') return !layer || lifted || !!layer.role;
  if (!sight.text.trim() && !sight.fields && sight.kids.length < 2) return false;
  if (layer && (!lifted || box.width * box.height >= LAYER_LIMITS.full * layer.box.width * layer.box.height && layer.text === sight.text)) return false;
  if (role === 'tooltip' || (lifted && sight.el.matches(':popover-open'))) return true;
  if (!POPUP_ROLES.has(role) && !LAYER_CLASS.test(classes)) {
    return lifted && !layer && !isDocked(box) && Number(style.zIndex) > 1 && style.boxShadow !== 'none' && box.height > 30;
  }
  // The wrapper that fills the screen and the one that stacks toasts give way to what they hold.
  if (/^(|none|presentation)$/.test(role) && (fillsViewport(box) || /-(container|wrapper|root)( |$)/.test(classes)) && findWithin(sight, LAYER_LIMITS.wrappers, isLayerCore)) return false;
  for (let at = /** @type {Walked | null} */ (sight), level = 0; at && level <= LAYER_LIMITS.wrappers; at = at.parent, level++) {
    if (!at.lifted) continue;
    if (DIALOG_CLASS.test(classes)) return true;
    return at === sight ? !isDocked(box) || !/menu/.test(role + classes) : !isDocked(at.box) && at.box.width <= box.width + 50 && (at.text.trim() === sight.text.trim() || !/menu|calendar/.test(role + classes));
  }
  return false;
}

/** @param {Walked} sight */
function isLayerCore({ role, classes }) {
  return /dialog|alert|menu|listbox/.test(role) || DIALOG_CLASS.test(classes);
}

/**
 * Reports whether an element is positioned and large enough to be a mask.
 * @param {Walked} sight
 */
function mayCover({ lifted, hidden, box, style, classes }) {
  if (!lifted || hidden || box.width * box.height < LAYER_LIMITS.mask || style.pointerEvents === 'none') return false;
  return fillsViewport(box) || /mask|backdrop|overlay/.test(classes);
}

/**
 * Marks the entries that lie behind a cover. Everything in one layer is on the same side of a cover,
 * so one hit test that finds both decides for all of it.
 * @param {Listed[]} entries
 * @param {Walked[]} covers
 */
function markCovered(entries, covers) {
  const modal = [...document.querySelectorAll('dialog:modal')].pop();
  const inert = modal || document.querySelector('[inert]');
  const coverSet = new Set(covers);
  /** @type {Map<Walked | null, Listed[]>} */
  const layers = new Map();
  for (const entry of entries.slice(1)) {
    if (entry.sight.hidden) continue;
    if (inert && (modal ? !rendersWithin(modal, entry.sight.el) && !rendersWithin(entry.sight.el, modal) : entry.sight.el.closest('[inert]'))) entry.item.covered = true;
    if (!covers.length) continue;
    let layer = /** @type {Walked | null} */ (entry.sight);
    while (layer && !coverSet.has(layer) && !(layer.lifted && layer.style.position === 'fixed')) layer = layer.parent;
    memoized(layers, layer, () => []).push(entry);
  }

  let testsLeft = LAYER_LIMITS.hitTests;
  for (const cover of covers.toReversed()) {
    const around = new Set();
    for (let outer = /** @type {Walked | null} */ (cover); outer; outer = outer.parent) around.add(outer);
    const full = fillsViewport(cover.box);
    for (const [layer, members] of layers) {
      if (layer && rendersWithin(cover.el, layer.el)) continue;
      const behind = members.filter(({ sight, item }) => !item.covered && !around.has(sight) && (full || holdsCentre(cover.box, sight.box)));
      const onScreen = behind.filter(({ sight }) => holdsCentre(new DOMRect(0, 0, innerWidth, innerHeight), sight.box));
      let above;
      for (const { sight } of onScreen.slice(0, 6)) {
        if (testsLeft-- <= 0) return;
        const root = /** @type {Document | ShadowRoot} */ (sight.el.getRootNode());
        const stack = root.elementsFromPoint(sight.box.x + sight.box.width / 2, sight.box.y + sight.box.height / 2);
        const own = stack.findIndex((hit) => rendersWithin(sight.el, hit));
        const over = stack.findIndex((hit) => rendersWithin(cover.el, hit) || (!!shadowOf(hit) && rendersWithin(hit, cover.el) && !rendersWithin(hit, sight.el)));
        // An element that no hit test finds is clipped, or a modal dialog has turned its pointer events off.
        above = over >= 0 && (own < 0 ? full && !layer : over < own);
        if (own >= 0) break;
      }
      if (above) for (const { item } of behind) item.covered = true;
    }
  }
}

/**
 * @param {DOMRect} outer
 * @param {DOMRect} inner
 */
function holdsCentre(outer, inner) {
  const x = inner.x + inner.width / 2;
  const y = inner.y + inner.height / 2;
  return x >= outer.left && x < outer.right && y >= outer.top && y < outer.bottom;
}

// Finds where input for an element would land. Everything is in this frame's own viewport.

/** @typedef {{x: number, y: number}} AimPoint */
/** @typedef {{x: number, y: number, width: number, height: number}} AimBox */
/**
 * @typedef {object} Sight
 * @property {AimBox} box
 * @property {AimPoint[]} points The points that take the input, best first. If there is a cover, the point that was wanted.
 * @property {string} cover
 * @property {boolean} scroll Whether scrolling might give a better one.
 */

/** The fractions of a box that are tried after its centre. */
const AIM_SPREAD = [[0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.05, 0.5], [0.95, 0.5], [0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]];
/** A field and its skin share an ancestor at most this many levels above the field, and this much taller. */
const SKIN_LEVELS = 4;
const SKIN_SLACK_PX = 32;
const AIM_FIELD = 'input, select, textarea';
const AIM_CONTROL = `${AIM_FIELD}, button, a[href], [role=button], [role=dialog], dialog`;

/**
 * @param {Element} el
 * @returns {Element[]} The element and its ancestors in the composed tree, innermost first.
 */
function aimLineage(el) {
  const line = [];
  for (let /** @type {Element | null} */ at = el; at; at = parentOf(at)) line.push(at);
  return line;
}

/**
 * @param {AimPoint} point
 * @returns {Element | null} What is on top there, through shadow roots.
 */
function topmostAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (;;) {
    const inner = hit && shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) return hit;
    hit = inner;
  }
}

/**
 * @param {Element} el
 * @returns {AimBox}
 */
function aimBox(el) {
  let rect = el.getBoundingClientRect();
  if (rect.width * rect.height === 0 && el.hasChildNodes()) {
    // It has no box of its own, as with display: contents or floated children.
    const range = document.createRange();
    range.selectNodeContents(el);
    rect = range.getBoundingClientRect();
  }
  return { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
}

/** @param {AimPoint} point */
function pickAt(point) {
  const el = topmostAt(point);
  return el && { id: refOf(el), box: aimBox(el), frame: el.matches('iframe, frame') };
}

/**
 * Whether two elements are a field and the decoration that a widget draws over or under it.
 * @param {Element} field
 * @param {Element} skin
 */
function isSkinOf(field, skin) {
  if (!field.matches(AIM_FIELD)) return false;
  const around = aimLineage(skin);
  const widget = aimLineage(field).slice(1, SKIN_LEVELS + 1).find((el) => around.includes(el));
  if (!widget || widget === document.body || around.slice(0, around.indexOf(widget)).some((el) => el.matches(AIM_CONTROL))) return false;
  const tallest = Math.max(aimBox(field).height, SKIN_SLACK_PX) + SKIN_SLACK_PX;
  return aimBox(widget).height <= tallest && aimBox(skin).height <= tallest;
}

/**
 * Whether input that hits one element counts as input to another.
 * @param {Element} el
 * @param {Element} hit
 */
function takesInput(el, hit) {
  const line = aimLineage(hit);
  if (line.some((at) => at === el || (isA(at, HTMLLabelElement) && at.control === el))) return true;
  // What ignores the pointer leaves its input to the control around it, and slotted text is hit as its host.
  const defers = getComputedStyle(el).pointerEvents === 'none' || (shadowOf(hit) && el.querySelector('slot'));
  if (defers && aimLineage(el).includes(hit) && !hit.matches('html, body')) return true;
  // The blank layers of one slim widget, such as a slider's rail, track and marks, take its input together.
  const layers = el.parentElement && el.parentElement === hit.parentElement && !el.parentElement.textContent?.trim() && !hit.matches(AIM_CONTROL);
  if (layers && el.parentElement && Math.max(aimBox(el.parentElement).height, aimBox(hit).height) <= SKIN_SLACK_PX) return true;
  return isSkinOf(el, hit) || isSkinOf(hit, el);
}

/**
 * What a person would point at to work the element: itself, or for a field that is out of sight, its label or skin.
 * @param {Element} el
 */
function faceOf(el) {
  const roomy = (/** @type {Element} */ candidate) => {
    const box = aimBox(candidate);
    return box.width > 1 && box.height > 1 && box.x + box.width + scrollX > -1000 && candidate.checkVisibility({ visibilityProperty: true });
  };
  if (!el.matches(AIM_FIELD) || roomy(el)) return el;
  const labels = /** @type {HTMLInputElement} */ (el).labels ?? [];
  return [...labels, ...aimLineage(el).slice(1, SKIN_LEVELS).filter((up) => isSkinOf(el, up))].find(roomy) ?? el;
}

/**
 * The part of the element's box that the window and its scrolling ancestors show. Its size can be negative.
 * @param {Element} el
 * @returns {AimBox}
 */
function shownPart(el) {
  const boxes = [aimBox(el), { x: 0, y: 0, width: innerWidth, height: innerHeight }];
  for (const [i, up] of aimLineage(el).entries()) {
    const style = getComputedStyle(up);
    if (i > 0 && !up.matches('html, body') && /auto|scroll/.test(style.overflow)) boxes.push(aimBox(up));
    if (style.position === 'fixed') break;
  }
  const x = Math.max(...boxes.map((b) => b.x));
  const y = Math.max(...boxes.map((b) => b.y));
  return { x, y, width: Math.min(...boxes.map((b) => b.x + b.width)) - x, height: Math.min(...boxes.map((b) => b.y + b.height)) - y };
}

/**
 * The point at fractions of a box. One on an edge is moved just inside it.
 * @param {AimBox} box
 * @param {number[]} fractions
 * @returns {AimPoint}
 */
function pointOn(box, [fx, fy]) {
  /** @type {(size: number, f: number) => number} */
  const along = (size, f) => (f < 0 || f > 1 || size < 2 ? size * f : Math.min(Math.max(size * f, 1), size - 1));
  return { x: box.x + along(box.width, fx), y: box.y + along(box.height, fy) };
}

/**
 * Keeps the points at which input reaches the element. The first point is the wanted one.
 * @param {Element} el
 * @param {AimPoint[]} wanted
 * @param {(hit: Element) => boolean} accepts
 * @returns {Sight}
 */
function sightOf(el, wanted, accepts) {
  const box = aimBox(el);
  const hits = wanted.map(topmostAt);
  const points = wanted.filter((_, i) => hits[i] && accepts(hits[i]));
  if (points[0] === wanted[0]) return { box, points, cover: '', scroll: false };
  const [hit] = hits;
  const shown = shownPart(el);
  const { x, y } = wanted[0];
  const clipped = x < shown.x || y < shown.y || x > shown.x + shown.width || y > shown.y + shown.height;
  // Scrolling gets an element out from under a bar that sticks to the window, but not from under a modal layer.
  const isBar = (/** @type {Element} */ up) => /fixed|sticky/.test(getComputedStyle(up).position) && aimBox(up).height < innerHeight / 2;
  const scroll = !hit || clipped || aimLineage(el).includes(hit) || aimLineage(hit).some(isBar);
  if (points.length) return { box, points, cover: '', scroll };
  return { box, points: [wanted[0]], cover: hit ? brief(hit) : 'the edge of the window', scroll };
}

/**
 * @param {Element} el
 * @param {AimPoint | null} at Fractions of its box, or null for the centre or else any uncovered point.
 * @returns {Sight}
 */
function aimAt(el, at) {
  const face = faceOf(el);
  const box = aimBox(face);
  if (box.width + box.height === 0) return { box, points: [box], cover: 'nothing, but it is not shown', scroll: false };
  const centre = (/** @type {AimBox} */ of) => pointOn(of, [0.5, 0.5]);
  const shown = shownPart(face);
  // What is taller or wider than the room for it never comes wholly into view, so a good part of it will do.
  const ample = shown.height >= Math.min(box.height, innerHeight / 3) && shown.width >= Math.min(box.width, innerWidth / 3);
  const lines = [...face.getClientRects()].slice(0, 3).map(centre);
  const whole = topmostAt(centre(box));
  const first = ample && !(whole && takesInput(face, whole)) ? centre(shown) : centre(box);
  const others = shown.width > 0 && shown.height > 0 ? [centre(shown), ...lines, ...AIM_SPREAD.map((f) => pointOn(shown, f))] : [];
  const wanted = at ? [pointOn(box, [at.x, at.y])] : [first, ...others];
  return sightOf(face, wanted, (hit) => takesInput(el, hit) || takesInput(face, hit));
}

/**
 * Hit-tests points that lie in a frame against what is over the frame.
 * @param {Element} frame
 * @param {AimPoint[]} points
 */
function aimThrough(frame, points) {
  return sightOf(frame, points, (hit) => hit === frame);
}

/**
 * Scrolls the element, or the point at those fractions of it, to the middle of the window.
 * @param {Element} el
 * @param {AimPoint | null} at
 * @returns {boolean} Whether it moved within this frame.
 */
function revealElement(el, at) {
  const face = faceOf(el);
  const before = aimBox(face);
  const tall = at && before.height > innerHeight / 2;
  const block = tall && at.y < 1 / 3 ? 'start' : tall && at.y > 2 / 3 ? 'end' : 'center';
  face.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  const after = aimBox(face);
  return after.x !== before.x || after.y !== before.y;
}

/**
 * Where a frame's viewport starts, and how much a transform scales it.
 * @param {HTMLElement} frame
 */
function frameViewport(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = Math.abs(box.width - frame.offsetWidth) < 1 ? 1 : box.width / frame.offsetWidth;
  return {
    x: box.x + (frame.clientLeft + (parseFloat(style.paddingLeft) || 0)) * scale,
    y: box.y + (frame.clientTop + (parseFloat(style.paddingTop) || 0)) * scale,
    scale,
  };
}

/**
 * Reads one property of the elements. Null means that it could not be read.
 * It stands alone, so that repro and an exported test measure in the same way.
 * @param {Element[]} elements
 * @param {{property: string, name?: string, pointer?: {x: number, y: number}}} query
 * @returns {string | number | boolean | null}
 */
function measure(elements, query) {
  const name = query.name ?? '';
  /** @param {Element} el */
  const css = (el) => getComputedStyle(el);
  /** @param {Element} el */
  const box = (el) => el.getBoundingClientRect();
  /** @param {Element} el @returns {Element[]} the element and its ancestors, through slots and shadow roots */
  const line = (el) => {
    const up = el.assignedSlot ?? el.parentElement ?? /** @type {ShadowRoot | null} */ (el.parentNode)?.host;
    return up ? [el, ...line(up)] : [el];
  };
  /** @param {Element} el @returns {Element[]} */
  const tree = (el) => [el, ...[...(el.shadowRoot?.children ?? []), ...el.children].flatMap(tree)];
  /** @param {Element} el @returns {Element[]} the ancestors that lay it out, and so can clip it */
  const holders = (el) => {
    let position = css(el).position;
    return line(el).slice(1, -2).filter((up) => {
      const style = css(up);
      const holds = style.transform !== 'none' || (position !== 'fixed' && (position !== 'absolute' || style.position !== 'static'));
      if (holds) position = style.position;
      return holds && style.display !== 'contents' && style.display !== 'inline';
    });
  };
  /** @param {Element} el @param {RegExp} clips @param {boolean} inWindow the part that is not clipped away, if any */
  const part = (el, clips, inWindow) => {
    let { left, top, right, bottom } = box(el);
    const frames = holders(el).filter((up) => clips.test(css(up).overflow)).map(box);
    for (const frame of inWindow ? [...frames, new DOMRect(0, 0, innerWidth, innerHeight)] : frames) {
      [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
      [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
    }
    return right - left > 1 && bottom - top > 1 ? new DOMRect(left, top, right - left, bottom - top) : null;
  };
  /** @param {Element} el */
  const inView = (el) => part(el, /hidden|clip|auto|scroll/, true);
  /** @param {Element} el @returns {boolean} whether a person can see it, after scrolling if need be */
  const seen = (el) => {
    if (!el.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    if (inView(el)) return true;
    const scroller = holders(el).find((up) => /auto|scroll/.test(css(up).overflow));
    if (scroller) return box(el).height > 0 && seen(scroller);
    const pinned = line(el).some((up) => css(up).position === 'fixed');
    return !pinned && box(el).right + scrollX > 1 && box(el).bottom + scrollY > 1 && !!part(el, /hidden|clip/, false);
  };
  /** @param {Element} el */
  const words = (el) => (/** @type {HTMLElement} */ (el).innerText || el.textContent || '').replace(/\s+/g, ' ').trim();
  /** @param {Element} el */
  const field = (el) => /** @type {HTMLInputElement | undefined} */ (
    /** @type {HTMLLabelElement} */ (el).control ?? tree(el).find((e) => e.matches('input:not([type=hidden]),textarea,select')));
  /** @param {Element} editor the lines that it has drawn, without its gutter */
  const code = (editor) => [...editor.querySelectorAll('.CodeMirror-code .CodeMirror-line, .cm-line, .ace_line, .view-line')]
    .sort((a, b) => box(a).top - box(b).top).map((row) => row.textContent).join('\n').replaceAll('\u00a0', ' ').replaceAll('\u200b', '');
  /** @param {Element} el */
  const value = (el) => {
    const editor = el instanceof HTMLInputElement ? null : el.closest('.CodeMirror, .cm-editor, .ace_editor, .monaco-editor');
    if (editor) return code(editor);
    const input = field(el);
    if (input instanceof HTMLSelectElement) return [...input.selectedOptions].map((option) => option.label).join(', ');
    if (input?.type === 'password') return '*'.repeat(input.value.length);
    return input === el || (input?.value && !/checkbox|radio/.test(input.type)) ? input.value : words(el);
  };
  /** @param {Element} el the element, with the wrappers that show nothing more */
  const skins = (el) => line(el).slice(0, 4).filter((up) =>
    up === el || (up.matches('li') && up.firstElementChild === el) || (words(up) === words(el) && box(up).height < box(el).height + 40));
  /** @param {Element} el @param {string} state @param {string} classes */
  const marked = (el, state, classes) => skins(el).some((skin) =>
    skin.getAttribute(`aria-${state}`) === 'true' || new RegExp(`(^|[\\s_-])(${classes})($|\\s)`, 'i').test(skin.getAttribute('class') ?? ''));
  /** @param {Element} el the boxes of its lines of text */
  const textBoxes = (el) => tree(el).flatMap((e) => [...e.childNodes]).filter((node) => node instanceof Text && node.data.trim()).flatMap((node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
  /** @param {Element} el @param {'Top' | 'Left'} side */
  const scrolled = (el, side) => {
    /** @param {Element} e */
    const scrolls = (e) => /auto|scroll/.test(css(e).overflow) && (side === 'Top' ? e.scrollHeight > e.clientHeight + 1 : e.scrollWidth > e.clientWidth + 1);
    const root = document.documentElement;
    const scroller = el === root && root.scrollHeight > innerHeight ? null : tree(el).filter(scrolls).sort((a, b) => b.clientWidth - a.clientWidth)[0] ?? line(el).find(scrolls);
    return Math.round((scroller ?? document.scrollingElement ?? root)[`scroll${side}`]);
  };
  /** @param {Element} el */
  const overflows = (el) => {
    const outside = (/** @type {DOMRect} */ inner, /** @type {DOMRect} */ outer, /** @type {boolean} */ upright) =>
      inner.left < outer.left - 2 || inner.right > outer.right + 2 || (upright && (inner.top < outer.top - 4 || inner.bottom > outer.bottom + 4));
    const floats = /absolute|fixed/.test(css(el).position);
    const pieces = floats ? [box(el)] : [box(el), ...textBoxes(el)];
    for (const up of [el, ...holders(el)]) {
      const style = css(up);
      if (/auto|scroll/.test(style.overflow) || style.textOverflow === 'ellipsis') return up !== el && floats && outside(box(el), box(up), false);
      const painted = style.backgroundColor !== 'rgba(0, 0, 0, 0)' || parseFloat(style.borderRightWidth) > 0;
      const bounds = style.display !== 'inline' && (style.overflow !== 'visible' || (painted && !floats));
      if (bounds && pieces.some((piece) => outside(piece, box(up), true))) return true;
    }
    return pieces.some((piece) => outside(piece, new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight), css(el).position === 'fixed'));
  };
  /** @param {Element} el */
  const covered = (el) => {
    if (css(el).pointerEvents === 'none') return false;
    // A layer that its container cuts off looks just as if it lay under what follows. An icon only loses its padding.
    const floats = /absolute|fixed/.test(css(el).position) && box(el).width > 80;
    const area = floats ? part(el, /^$/, true) : inView(el);
    const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
    const spots = [0.03, 0.25, 0.5, 0.75, 0.97];
    // Corners may be round, so they are left out.
    const points = spots.flatMap((x) => spots.map((y) => [x, y])).filter(([x, y]) => Math.min(Math.abs(x - 0.5), Math.abs(y - 0.5)) < 0.4);
    const left = inView(el);
    const clipped = !!area && !!left && left.width * left.height < 0.8 * area.width * area.height;
    return !!area && points.map(([x, y]) => root.elementFromPoint(area.x + area.width * x, area.y + area.height * y))
      .filter((top) => top && !line(top).includes(el) && (clipped || !line(el).includes(top))).length > 2;
  };
  /** @param {Element} el what shows of it, leaving out the styling that any click brings */
  const looks = (el) => {
    const classes = [...el.classList].filter((token) => !/focus|hover|ripple|wave|touch/i.test(token));
    const own = [...el.childNodes].map((node) => (node instanceof Text ? node.data.trim() : '')).join('');
    const input = /** @type {HTMLInputElement} */ (el);
    const states = ['src', 'd', 'open', 'disabled', 'aria-expanded', 'aria-selected', 'aria-checked', 'aria-pressed'].map((key) => el.getAttribute(key));
    const drawn = own || el.matches('img,svg,canvas,video,iframe,input,textarea,select');
    const place = drawn ? [box(el).x, box(el).y, box(el).width].map(Math.round) : [];
    return [classes, own, input.value, input.type, input.checked, states, place].join('').replaceAll(',', '');
  };

  const shown = elements.filter(seen);
  const [first] = shown.length ? shown : elements;
  switch (query.property) {
    case 'url': return location.pathname + location.search + location.hash;
    case 'title': return document.title;
    case 'visible': return shown.length > 0;
    case 'count': return shown.length;
    case 'duplicates': return Math.max(0, ...Object.values(Object.groupBy(shown, words)).map((same) => same?.length ?? 0));
  }
  if (!first) return null;
  const rect = box(first);
  switch (query.property) {
    case 'text': return shown.length ? shown.map((el) => (field(el) === el ? value(el) : words(el))).join('\n') : null;
    case 'value': return value(first);
    case 'length': return value(first).length;
    case 'disabled': return skins(first).some((skin) => skin.matches(':disabled')) || marked(first, 'disabled', 'disabled');
    case 'checked': return /checkbox|radio/.test(field(first)?.type ?? '') ? !!field(first)?.checked : marked(first, 'checked', 'checked') || marked(first, 'pressed', 'on');
    case 'selected': return marked(first, 'selected', 'selected|active|current') || (first.getAttribute('aria-current') ?? 'false') !== 'false';
    case 'expanded': return marked(first, 'expanded', 'expanded|open|opened') || !!first.closest('details')?.open || !!first.querySelector('[aria-expanded=true]');
    case 'focused': return first.matches(':focus-within') || !!field(first)?.matches(':focus');
    case 'invalid': return [first, field(first) ?? first].some((el) => el.matches(':user-invalid, form:invalid') || marked(el, 'invalid', 'invalid|error'));
    case 'class': return skins(first).some((skin) => skin.classList.contains(name));
    case 'style': return css(first).getPropertyValue(name);
    case 'attribute': return first.getAttribute(name) ?? '';
    case 'caret': return field(first)?.selectionStart ?? getSelection()?.focusOffset ?? null;
    case 'scroll_top': return scrolled(first, 'Top');
    case 'scroll_left': return scrolled(first, 'Left');
    case 'left': return Math.round(rect.left + scrollX);
    case 'top': return Math.round(rect.top + scrollY);
    case 'width': return Math.round(rect.width);
    case 'height': return Math.round(rect.height);
    case 'in_view': return shown.some(inView);
    case 'overflows': return shown.length ? shown.some(overflows) : null;
    case 'covered': return shown.some(inView) ? shown.some(covered) : null;
    case 'lines': return Math.max(...elements.map((el) => textBoxes(el).sort((a, b) => a.top - b.top)
      .filter((piece, i, all) => i === 0 || piece.top > all[i - 1].top + all[i - 1].height / 2).length));
    case 'pointer_distance': {
      if (!query.pointer) return null;
      const { x, y } = query.pointer;
      return Math.round(Math.hypot(Math.max(rect.left - x, 0, x - rect.right), Math.max(rect.top - y, 0, y - rect.bottom)));
    }
    case 'content': {
      const all = shown.flatMap(tree).filter((el) => el.checkVisibility({ visibilityProperty: true })).map(looks).join('') + location.href;
      return `#${[...all].reduce((hash, char) => (Math.imul(hash, 31) + char.charCodeAt(0)) >>> 0, 0).toString(16)}`;
    }
    default: return null;
  }
}

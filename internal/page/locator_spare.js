// A spare selector, for a target whose every other selector would be lost with the page's classes and ids.

const HOOK_ATTRIBUTE = /^data-([\w-]+-)?(widget|command|cmd|tool|dismiss|target|toggle|field|column|name|key|id)$/;
const LONGEST_OUTLINE = 200;
const SPARE_SCOPES = 3;

/**
 * Returns selectors for what says which control this is without words: an attribute that scripts go by,
 * or its icon's file, outline or glyph.
 * @param {Element} el
 * @param {Scan} scan
 * @returns {Selector[]}
 */
function hookSelectors(el, scan) {
  const hooks = [...el.attributes].filter(({ name, value }) => HOOK_ATTRIBUTE.test(name) && /^[a-z][a-z_-]{2,40}$/i.test(value) && !GENERATED_NAME.test(value))
    .map(({ name, value }) => attributeCSS(name, value));
  const picture = el.querySelectorAll('*').length > 12 ? null : el.querySelector('img[src], path[d]');
  const file = /^(?!data:|blob:).*(\/[a-z][a-z_-]+\.\w+)$/i.exec(picture?.getAttribute('src') ?? '')?.[1];
  const outline = picture?.getAttribute('d');
  if (file) hooks.push(`:has(img[src$=${cssString(file)}])`);
  if (outline && outline.length <= LONGEST_OUTLINE) hooks.push(`:has(path${attributeCSS('d', outline)})`);
  const role = ariaRole(el);
  const name = role === 'button' || role === 'link' ? ariaName(el, scan) : '';
  return [...(name && !name.replace(GLYPHS, '').trim() ? [{ role, name }] : []), ...hooks.map((css) => ({ css: CSS.escape(el.localName) + css }))];
}

/**
 * Returns containers that are known by their first words alone. The last element with a text is the innermost.
 * @param {Element} el
 * @returns {Selector[]}
 */
function titledScopes(el) {
  const scopes = [];
  for (let outer = enclosingOf(el); outer && outer !== document.body && scopes.length < SPARE_SCOPES; outer = enclosingOf(outer)) {
    const [title] = textRuns(outer, el);
    if (title && !wordsCost(title) && /\p{L}/u.test(title)) scopes.push({ css: CSS.escape(outer.localName), has_text: title, nth: -1 });
  }
  return scopes;
}

/**
 * Returns a selector with no class or id that matches only the element, if there is one. Where the first selector
 * needs a container, so does this one, and the same row or section.
 * @param {Element} el
 * @param {Selector} first
 * @param {Scan} scan
 */
function spareSelector(el, first, scan) {
  // Two buttons that share an icon are told apart by their words.
  const hooks = sourceText(el, scan).trim() ? [] : hookSelectors(el, scan);
  const marks = [...wordMarks(el, false, scan).filter((mark) => mark.cost < MARK_COST.partialName).map((mark) => mark.selector), ...hooks];
  const { within } = first;
  // The only field of its kind in a row is told by that.
  if (within?.has_text && FIELD_ROLES.has(ariaRole(el))) marks.push({ role: ariaRole(el) });
  const scopes = within && usesClass(within) ? titledScopes(el).filter((scope) => !within.has_text || within.has_text === scope.has_text) : [within];
  return scopes.flatMap((scope) => marks.map((mark) => ({ ...mark, within: scope }))).find((selector) => {
    const found = selectAll(selector, scan);
    return found.length === 1 && found[0] === el;
  });
}

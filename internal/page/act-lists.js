// Finds the lists that keep only the rows near their window in the document.

/** A list counts as virtual when its text spans less than this share of what it can scroll through. */
const VIRTUAL_SHARE = 0.6;
const VIRTUAL_LEAST_ROWS = 4;

/** @param {Element} el */
function isVirtualList(el) {
  if (el.clientHeight < 60 || el.scrollHeight < 2 * el.clientHeight || el === document.documentElement || el.closest(CODE_EDITORS)) return false;
  if (getComputedStyle(el).overflowY === 'visible' || !el.checkVisibility({ visibilityProperty: true })) return false;
  const rows = new Set();
  const range = document.createRange();
  for (const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    range.selectNodeContents(walker.currentNode);
    const { top, height } = range.getBoundingClientRect();
    if (height > 0) rows.add(Math.round(top));
  }
  return rows.size >= VIRTUAL_LEAST_ROWS && Math.max(...rows) - Math.min(...rows) < VIRTUAL_SHARE * el.scrollHeight;
}

/** Gives the innermost virtual lists of this document. */
function virtualLists() {
  const lists = [...document.querySelectorAll('div, ul, ol, tbody, section, main, cdk-virtual-scroll-viewport')].filter(isVirtualList);
  return lists.filter((list) => !lists.some((inner) => inner !== list && list.contains(inner))).map((list) => ({ id: refOf(list), box: aimBox(list) }));
}

// What a Go or Cypress test adds to the functions that it takes from repro's agent.

/**
 * Returns a function that counts the page's dialogs, windows and downloads: they are reactions, though it does not show them.
 */
function countReactions() {
  let count = 0;
  for (const name of ['alert', 'confirm', 'prompt', 'open']) {
    const original = Reflect.get(window, name);
    Reflect.set(window, name, (/** @type {unknown[]} */ ...args) => (count++, original.apply(window, args)));
  }
  addEventListener('click', (event) => {
    if (event.target instanceof Element && event.target.closest('a[download], a[target=_blank]')) count++;
  }, true);
  return () => count;
}

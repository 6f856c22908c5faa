import { refresh } from './live.js';

const TYPING_MS = 150;

/** Keeps the filter in the address as it is typed, and adds the board's keys. @param {HTMLFormElement} filter */
export function connectBoard(filter) {
  let timer = 0;
  const apply = () => {
    const query = new URLSearchParams([...new FormData(filter)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
    history.replaceState(null, '', query.size > 0 ? `/?${query}` : '/');
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_MS);
  };
  filter.addEventListener('input', apply);
  filter.addEventListener('submit', (event) => {
    event.preventDefault();
    apply();
  });
  document.querySelector('#statuses [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });

  document.addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input[type=search], select')) return;
    const links = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.row .title')]);
    const at = links.findIndex((link) => link.closest('.row')?.contains(target));
    const next = { '/': filter.querySelector('input'), j: links[at + 1], k: links[at - 1] }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

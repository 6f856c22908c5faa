import { attempt, call, connectForms } from './api.js';
import { connectBoard } from './board.js';
import { edit } from './editor.js';
import { keepLive } from './live.js';

/** @param {string} id */
const form = (id) => document.forms.namedItem(id);

connectForms();
keepLive();

document.addEventListener('click', (event) => {
  const { dataset } = /** @type {HTMLElement} */ (event.target);
  if (dataset.opens) /** @type {HTMLDialogElement} */ (document.getElementById(dataset.opens)).showModal();
  if ('closes' in dataset) /** @type {HTMLDialogElement} */ (document.querySelector('dialog[open]')).close();
});

const [filter, editing, fresh] = [form('filter'), form('edit'), form('new')];
if (filter) connectBoard(filter);
if (editing) edit('script').load(JSON.parse(document.querySelector('#script')?.textContent ?? ''));
if (fresh) {
  const [panel, review] = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll('#plan, #review')]);
  const editor = edit('plan');
  review.addEventListener('click', () => attempt(review, async () => {
    if (!fresh.reportValidity()) return;
    editor.load(await call('POST /api/plans', { report: fresh.report.value, url: fresh.url.value }));
    panel.hidden = false;
    review.textContent = 'Read the report again';
    panel.querySelector('select')?.focus();
  }));
  // A plan is a reading of one text.
  fresh.report.addEventListener('input', () => {
    editor.clear();
    panel.hidden = true;
    review.textContent = 'Review the plan first';
  });
}

import { call, sentence } from './api.js';
import { listsOf, renumber } from './fields.js';

/** @import { Field, Item, List } from './fields.js' */

const TYPING_MS = 200;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Edits a script or a plan, as a form and as JSON. The JSON is the field that its form sends, and the server judges it.
 * @param {'script' | 'plan'} kind
 */
export function edit(kind) {
  const [fields, validity] = [find('#fields'), find('#validity')];
  const source = /** @type {HTMLTextAreaElement} */ (find('#source textarea'));
  const lists = listsOf(JSON.parse(find('#vocabulary').textContent ?? ''))[kind];
  /** @type {Item} */
  let draft = {};
  let timer = 0;

  const validate = () => {
    find('.foot .problem').textContent = '';
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const text = source.value;
      const { valid, problem = '' } = await call('POST /api/validate', { [kind]: text }).catch((error) => ({ problem: error.message }));
      if (text !== source.value) return;
      validity.textContent = valid ? `The ${kind} is valid.` : sentence(problem);
      validity.classList.toggle('wrong', !valid);
      for (const row of fields.querySelectorAll('fieldset')) row.classList.toggle('wrong', problem.startsWith(row.dataset.place + ':'));
    }, TYPING_MS);
  };

  const changed = () => {
    source.value = JSON.stringify(draft, null, 2);
    validate();
  };

  /** For a change that adds, removes or moves controls. @param {string} focus the id of the control to go on from */
  const reshaped = (focus) => {
    changed();
    draw();
    document.getElementById(focus)?.focus();
  };

  /** @param {Field} field @param {Item} item @param {string} id */
  const control = (field, item, id) => {
    const input = field.options
      ? element('select', { id }, ...field.options.map((value) => new Option(value.replaceAll('_', ' ') || 'none', value)))
      : element('input', { id, spellcheck: false, autocomplete: 'off' });
    input.value = field.get(item);
    input.addEventListener('input', () => {
      field.set(item, input.value);
      if (field.options) reshaped(id);
      else changed();
    });
    return element('label', { className: field.long ? 'long' : '' }, element('span', {}, field.label), input);
  };

  /** @param {List} list @returns {Item[]} */
  const itemsOf = (list) => (list.single ? [draft[list.key]] : (draft[list.key] ?? [])).filter(Boolean);

  /** @param {List} list @param {Item[]} items @param {string} focus */
  const rearrange = (list, items, focus) => {
    const before = itemsOf(list);
    draft[list.key] = list.single ? items[0] : items;
    if (list.key === 'steps') renumber(draft, before);
    reshaped(focus);
  };

  /** Only the server's messages call a plan's steps units. @param {List} list */
  const nounOf = (list) => list.noun.replace('unit', 'step');

  /** @param {List} list @param {Item} item @param {number} i */
  const row = (list, item, i) => {
    const items = itemsOf(list);
    const others = items.toSpliced(i, 1);
    const number = list.single ? '' : ` ${i + 1}`;
    /** @param {string} sign @param {string} verb @param {number | null} to */
    const tool = (sign, verb, to) => element('button', {
      type: 'button', className: 'button', id: `${list.key}-${i}-${sign}`, title: verb, ariaLabel: `${verb}: ${nounOf(list)}${number}`,
      onclick: () => {
        if (to === null) rearrange(list, others, `${list.key}-add`);
        else if (items[to]) rearrange(list, others.toSpliced(to, 0, item), `${list.key}-${to}-${sign}`);
      },
    }, sign);
    const made = element('fieldset', { ariaLabel: sentence(nounOf(list)) + number },
      ...(list.single ? [] : [element('legend', { className: 'number' }, String(i + 1))]),
      ...list.fields.flatMap((field, n) => (field.shown?.(item) === false ? [] : [control(field, item, `${list.key}-${i}-${n}`)])),
      ...(list.single ? [] : [element('div', { className: 'tools' }, tool('↑', 'Move up', i - 1), tool('↓', 'Move down', i + 1), tool('✕', 'Remove', null))]));
    made.dataset.place = list.noun + number;
    return made;
  };

  const draw = () => {
    const sections = lists.map((list) => {
      const items = itemsOf(list);
      const add = element('button', {
        type: 'button', className: 'button', id: `${list.key}-add`, hidden: !!list.single && items.length > 0,
        onclick: () => rearrange(list, [...items, list.blank()], `${list.key}-${items.length}-0`),
      }, `Add a ${nounOf(list)}`);
      return element('section', {}, element('h2', {}, list.title), ...items.map((item, i) => row(list, item, i)), add);
    });
    /** @type {string[]} */
    const unread = draft.unread ?? [];
    if (unread.length > 0) sections.push(element('section', {}, element('h2', {}, 'Not understood'), ...unread.map((text) => element('p', {}, text))));
    fields.replaceChildren(...sections);
  };

  source.addEventListener('input', () => {
    validate();
    try {
      draft = JSON.parse(source.value);
      draw();
    } catch {
      fields.replaceChildren(element('p', { className: 'aside' }, 'The JSON has a mistake. Mend it there to use this form again.'));
    }
  });

  return {
    /** @param {Item} document */
    load(document) {
      draft = document;
      source.name = kind;
      changed();
      draw();
    },
    clear() {
      clearTimeout(timer);
      source.name = source.value = validity.textContent = '';
    },
  };
}

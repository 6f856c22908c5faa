// The editor's form, as tables: which lists a script and a plan have, and which fields each entry has.

/**
 * @typedef {Record<string, any>} Item
 * @typedef {{label: string, get: (item: Item) => string, set: (item: Item, value: string) => void, options?: string[], long?: boolean, shown?: (item: Item) => boolean}} Field
 * @typedef {{title: string, noun: string, key: string, single?: boolean, blank: () => Item, fields: Field[]}} List
 */

/**
 * A field for the value at a dotted path. An empty one is removed.
 * @param {string} label @param {string} path @param {Partial<Field> & {number?: boolean}} [more] @returns {Field}
 */
function at(label, path, more = {}) {
  const keys = path.split('.');
  const last = String(keys.pop());
  return {
    label,
    get: (item) => String(keys.reduce((part, key) => part?.[key], item)?.[last] ?? ''),
    set(item, value) {
      const holder = keys.reduce((part, key) => (part[key] ??= {}), item);
      if (value === '') delete holder[last];
      else holder[last] = more.number && /^\d+$/.test(value) ? Number(value) : value;
    },
    ...more,
  };
}

const KINDS = ['role', 'label', 'placeholder', 'title', 'text', 'test_id', 'css'];

/** @param {Item} item */
const kindOf = (item) => KINDS.find((kind) => kind in (item.target ?? {})) ?? '';

/** Fallbacks describe the old element, and would find it again behind a mistyped locator. @param {Item} item @param {Item} change */
function retarget(item, change) {
  item.target = { ...item.target, ...change };
  delete item.target.fallbacks;
}

/** @type {Field[]} */
const locator = [
  {
    label: 'Find by', options: ['', ...KINDS], get: kindOf,
    set(item, kind) {
      const old = item.target ?? {};
      const words = old.name ?? old[kindOf(item)] ?? '';
      for (const key of [...KINDS, 'name']) delete old[key];
      if (kind) retarget(item, { [kind]: words });
      else delete item.target;
    },
  },
  { label: 'Locator', shown: (item) => !!item.target, get: (item) => item.target[kindOf(item)] ?? '', set: (item, value) => retarget(item, { [kindOf(item) || 'text']: value }) },
  { label: 'Name', shown: (item) => kindOf(item) === 'role', get: (item) => item.target.name ?? '', set: (item, name) => retarget(item, { name }) },
  { ...at('Within, with text', 'target.within.has_text'), shown: (item) => 'has_text' in (item.target?.within ?? {}) },
];

const VALUED = ['navigate', 'fill', 'type', 'key', 'paste', 'select', 'set', 'mark', 'window'];
const NAMED = ['class', 'style', 'attribute', 'errors', 'dialogs', 'requests', 'request', 'status'];
const name = at('Filter or name', 'name', { shown: (item) => NAMED.includes(item.property) });

/** @param {Record<string, string[]>} words @returns {Record<string, List[]>} */
export const listsOf = (words) => ({
  script: [
    {
      title: 'Steps', noun: 'step', key: 'steps', blank: () => ({ action: 'click', target: { text: '' } }),
      fields: [
        at('Action', 'action', { options: words.actions }), ...locator,
        at('Value', 'value', { shown: (step) => 'value' in step || (VALUED.includes(step.action) && !step.secret) }),
        at('Wait, ms', 'hold_ms', { number: true, shown: (step) => step.action === 'wait' }),
        at('Caption', 'caption', { long: true }),
      ],
    },
    {
      title: 'Check', noun: 'check', key: 'check', single: true,
      blank: () => ({ property: 'text', target: { text: '' }, bad: { op: 'contains' }, when: 'settled', wait_ms: 2000, onset: 'appears' }),
      fields: [
        at('Measure', 'property', { options: words.properties }), ...locator, name, at('Called', 'subject', { long: true }),
        at('The bug shows if it', 'bad.op', { options: words.ops }), at('Bad value', 'bad.value'),
        {
          ...at('It is right if it', 'good.op', { options: ['', ...words.ops] }),
          set: (check, op) => (check.good = op ? { ...check.good, op } : undefined),
        },
        at('Good value', 'good.value', { shown: (check) => !!check.good }),
        at('When', 'when', { options: ['settled', 'ever', 'throughout'] }), at('Onset', 'onset', { options: ['appears', 'stays', 'on_load'] }),
        at('Trigger step', 'trigger_step', { number: true }),
      ],
    },
  ],
  plan: [
    {
      title: 'Steps', noun: 'unit', key: 'units', blank: () => ({ action: 'click' }),
      fields: [at('Action', 'action', { options: words.units }), at('What', 'target', { long: true }), at('Value', 'value'), at('Where', 'context')],
    },
    {
      title: 'Symptoms, the likeliest first', noun: 'symptom', key: 'symptoms', blank: () => ({ property: 'text', bad: 'contains' }),
      fields: [
        at('Subject', 'subject', { long: true }), at('Showing', 'literal', { shown: (symptom) => 'literal' in symptom }),
        at('Measure', 'property', { options: words.properties }), name,
        at('The bug shows if it', 'bad', { options: words.comparisons }), at('Bad value', 'value'), at('Expected', 'expected'),
      ],
    },
  ],
});

/**
 * Makes the check and the guards follow the steps that they name, after steps have moved or gone.
 * @param {Item} script @param {Item[]} before the steps as they were
 */
export function renumber(script, before) {
  const { check, guards = [], steps } = script;
  const places = [[check, 'trigger_step'], ...[check?.bad, check?.good, ...guards, ...guards.map((/** @type {Item} */ guard) => guard.holds)].map((part) => [part, 'before_step'])];
  for (const [part, key] of places) {
    if (!part?.[key]) continue;
    const heir = before.slice(part[key] - 1).find((step) => steps.includes(step));
    part[key] = heir ? steps.indexOf(heir) + 1 : steps.length;
  }
}

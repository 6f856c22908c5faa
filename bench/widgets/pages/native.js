// The browser's own controls, whose values React holds.
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, handler, many, widget } from './data.js';

const options = (list) => list.map(({ value, disabled }) => h('option', { key: value, disabled }, value));
const blank = h('option', { key: '' });
const [tag, props, initial = ''] = {
  select: ['select', { children: [blank, options(fruits)] }],
  search: ['input', { list: 'items' }],
  multiple: ['select', { multiple: true, children: options(fruits) }, ['Apple']],
  long: ['select', { children: [blank, options(many)] }],
  date: ['input', { type: 'date' }],
  time: ['input', { type: 'time' }],
  slider: ['input', { type: 'range' }, 0],
}[widget];

function App() {
  const [value, show] = useState(initial);
  const onChange = ({ target }) => handler(initial, show)(target.multiple ? [...target.selectedOptions].map((option) => option.value) : target.value);
  return h('p', null, h('label', { htmlFor: 'field' }, 'Delivery'), h(tag, { ...props, id: 'field', value, onChange }), h('datalist', { id: 'items' }, options(many)));
}

createRoot(document.getElementById('app')).render(h(App));

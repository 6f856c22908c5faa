// Widgets that have roles and states, and no class names at all.
import dayjs from 'dayjs';
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, handler, isClosed, many, places, widget } from './data.js';

const face = { width: 300, minHeight: 28, border: '1px solid' };
const panel = { position: 'absolute', width: 300, maxHeight: 260, overflow: 'auto', margin: 0, background: 'white', border: '1px solid' };
const named = { 'aria-labelledby': 'caption', tabIndex: 0 };

const listbox = (options, value, pick, more) =>
  h('ul', { role: 'listbox', style: panel, ...more }, options.map(({ label, disabled }) =>
    h('li', { key: label, role: 'option', 'aria-disabled': disabled, 'aria-selected': [value].flat().includes(label), onClick: () => disabled || pick(label) }, label)));

function Combobox({ value, change, popup }) {
  const [open, setOpen] = useState(false);
  return h('div', null,
    h('div', { ...named, role: 'combobox', 'aria-expanded': open, style: face, onClick: () => setOpen(!open) }, [value].flat().join(', ')),
    open && popup(value, (next) => (change(next), setOpen(false))));
}

function Search({ value, change }) {
  const [typed, setTyped] = useState(null);
  const props = { role: 'combobox', 'aria-expanded': typed !== null, value: typed ?? value, onClick: () => setTyped(''), onChange: (event) => setTyped(event.target.value) };
  return h('div', null, h('input', { ...named, ...props }),
    typed !== null && listbox(many.filter(({ label }) => label.includes(typed)).slice(0, 8), value, (next) => (change(next), setTyped(null))));
}

function Branch({ node, pick }) {
  const [open, setOpen] = useState(false);
  const onClick = (event) => (event.stopPropagation(), node.children ? setOpen(!open) : pick(node.label));
  return h('li', { role: 'treeitem', 'aria-expanded': node.children && open, onClick }, h('span', null, node.label),
    open && h('ul', { role: 'group' }, node.children.map((child) => h(Branch, { key: child.label, node: child, pick }))));
}

function Calendar({ pick }) {
  const [month, setMonth] = useState(dayjs().startOf('month'));
  const turn = (label, by) => h('button', { 'aria-label': label, onClick: () => setMonth(month.add(by, 'month')) }, by < 0 ? '‹' : '›');
  const cell = (day) => h('td', { key: +day, role: 'gridcell', 'aria-disabled': isClosed(day), onClick: () => isClosed(day) || pick(day.format('YYYY-MM-DD')) }, day.date());
  const week = (n) => h('tr', { key: n }, [0, 1, 2, 3, 4, 5, 6].map((day) => cell(month.startOf('week').add(7 * n + day, 'day'))));
  return h('div', { role: 'dialog', style: panel }, turn('Previous month', -1), h('b', null, month.format('MMMM YYYY')), turn('Next month', 1),
    h('table', { role: 'grid' }, h('tbody', null, [0, 1, 2, 3, 4, 5].map(week))));
}

function Slider({ value, change }) {
  const onKeyDown = ({ key }) => change(value + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
  const onPointerMove = ({ buttons, clientX, target }) => buttons && change(Math.round((clientX - target.parentElement.offsetLeft) / 3));
  const style = { position: 'absolute', left: 3 * value - 8, width: 16, height: 16, background: 'blue' };
  return h('div', { style: { position: 'relative', width: 300, height: 16, background: 'silver' } },
    h('div', { ...named, role: 'slider', 'aria-valuenow': value, style, onKeyDown, onPointerMove, onPointerDown: (event) => event.target.setPointerCapture(event.pointerId) }));
}

const [component, popup, initial = ''] = {
  select: [Combobox, (value, pick) => listbox(fruits, value, pick)],
  search: [Search],
  multiple: [Combobox, (value, pick) => listbox(fruits, value, (label) => pick([...value, label]), { 'aria-multiselectable': true }), ['Apple']],
  long: [Combobox, (value, pick) => listbox(many, value, pick)],
  tree: [Combobox, (_, pick) => h('ul', { role: 'tree', style: panel }, places.map((node) => h(Branch, { key: node.label, node, pick })))],
  calendar: [Combobox, (_, pick) => h(Calendar, { pick })],
  slider: [Slider, null, 0],
}[widget];

function App() {
  const [value, show] = useState(initial);
  return h('div', null, h('p', { id: 'caption' }, 'Delivery'), h(component, { value, popup, change: handler(initial, show) }));
}

createRoot(document.getElementById('app')).render(h(App));

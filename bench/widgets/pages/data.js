// What every page offers, and how it tells the benchmark what its own state holds.
import dayjs from 'dayjs';

const option = (label, children) => ({ label, text: label, title: label, value: label, children });

export const fruits = ['Apple', 'Banana', 'Cherry', 'Grape', 'Grapefruit'].map((name) => option(name));
export const many = Array.from({ length: 120 }, (_, n) => option(`Item ${n + 1}`));
export const places = [
  option('Europe', [option('France', [option('Paris'), option('Lyon')]), option('Spain', [option('Madrid')])]),
  option('Asia', [option('Japan', [option('Tokyo'), option('Osaka')])]),
];
export const widget = new URLSearchParams(location.search).get('widget');

const spell = (value) => (value instanceof Date || dayjs.isDayjs(value) ? dayjs(value).format(widget === 'time' ? 'HH:mm' : 'YYYY-MM-DD') : value);

export function report(value) {
  const request = new XMLHttpRequest();
  request.open('POST', '/state', false); // in order, and before the page can close
  request.send([value ?? ''].flat().map(spell).join(','));
}

report('');

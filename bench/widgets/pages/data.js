// What every page offers, and how it tells the benchmark what its own state holds.
import dayjs from 'dayjs';

const option = (label, children) => ({ label, text: label, title: label, value: label, children, disabled: label === 'Banana' });

export const fruits = ['Apple', 'Banana', 'Cherry', 'Grape', 'Grapefruit'].map((name) => option(name));
export const many = Array.from({ length: 120 }, (_, n) => option(`Item ${n + 1}`));
export const places = [
  option('Europe', [option('France', [option('Paris'), option('Lyon')]), option('Spain', [option('Madrid')])]),
  option('Asia', [option('Japan', [option('Tokyo'), option('Osaka')])]),
];
export const { widget, app } = Object.fromEntries(new URLSearchParams(location.search));
export const isClosed = (day) => dayjs(day).date() === 25;

const spell = (value) => (value instanceof Date || dayjs.isDayjs(value) ? dayjs(value).format(widget === 'time' ? 'HH:mm' : 'YYYY-MM-DD') : value);

export function report(value) {
  const request = new XMLHttpRequest();
  request.open('POST', '/state', false); // in order, and before the page can close
  request.send([value ?? ''].flat().map(spell).join(','));
}

/** Gives the app's change handler. The app may refuse a value, or take it back a moment later as a server would have it do. */
export function handler(initial, show) {
  const set = (value) => (show(value), report(value));
  return (next) => {
    if (app !== 'refuses') set(next);
    if (app === 'reverts') setTimeout(set, 300, initial);
  };
}

report('');

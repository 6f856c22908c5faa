// What the pages of editors share.
import { app } from './data.js';

document.getElementById('app').innerHTML = '<h2>Notes</h2><div style="height: 300px"></div>';
export const holder = document.querySelector('#app div');
export const value = 'first line\nsecond line';
export const readOnly = app === 'refuses';

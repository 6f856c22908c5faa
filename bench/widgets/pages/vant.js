import * as Van from 'vant';
import 'vant/lib/index.css';
import { createApp, h, ref } from 'vue';
import { fruits, handler, isClosed, many, places, widget } from './data.js';

const value = ref(widget === 'slider' ? 0 : '');
const show = ref(false);
const change = handler(value.value, (next) => (value.value = next));

const commit = (next) => {
  change(next);
  show.value = false;
};
const popup = (content) => h(Van.Popup, { show: show.value, position: 'bottom' }, () => content);
const wheels = (component, props, joint) => popup(h(component, { ...props, onConfirm: ({ selectedValues }) => commit(selectedValues.join(joint)) }));
const picker = {
  select: () => wheels(Van.Picker, { columns: fruits }),
  long: () => wheels(Van.Picker, { columns: many }),
  cascader: () => popup(h(Van.Cascader, { options: places, onFinish: ({ selectedOptions }) => commit(selectedOptions.map((option) => option.value)) })),
  date: () => wheels(Van.DatePicker, {}, '-'),
  time: () => wheels(Van.TimePicker, {}, ':'),
  calendar: () => h(Van.Calendar, { show: show.value, formatter: (day) => (isClosed(day.date) ? { ...day, type: 'disabled' } : day), onConfirm: commit }),
  range: () => h(Van.Calendar, { show: show.value, type: 'range', onConfirm: commit }),
}[widget];

const shown = () => [value.value].flat().map((part) => (part instanceof Date ? part.toLocaleDateString('sv') : part)).join(' / ');
const slider = () => h(Van.Slider, { modelValue: value.value, 'onUpdate:modelValue': commit });
createApp(() =>
  picker
    ? [h(Van.Field, { label: 'Delivery', readonly: true, isLink: true, modelValue: shown(), onClick: () => (show.value = true) }), picker()]
    : h(Van.Field, { label: 'Delivery' }, { input: slider }),
).mount('#app');

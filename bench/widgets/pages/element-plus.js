import * as El from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, h, ref } from 'vue';
import { fruits, handler, isClosed, many, places, widget } from './data.js';

const [component, props, initial] = {
  select: [El.ElSelect, { options: fruits }],
  search: [El.ElSelect, { options: many, filterable: true }],
  multiple: [El.ElSelect, { options: fruits, multiple: true }, ['Apple']],
  long: [El.ElSelectV2, { options: many }],
  tree: [El.ElTreeSelect, { data: places }],
  cascader: [El.ElCascader, { options: places }],
  date: [El.ElDatePicker, { disabledDate: isClosed }],
  calendar: [El.ElDatePicker, { editable: false, disabledDate: isClosed }],
  range: [El.ElDatePicker, { type: 'daterange' }],
  time: [El.ElTimePicker],
  slider: [El.ElSlider, {}, 0],
}[widget];
const value = ref(initial);

const field = () => h(component, { ...props, modelValue: value.value, 'onUpdate:modelValue': handler(initial, (next) => (value.value = next)) });
createApp(() => h(El.ElForm, () => h(El.ElFormItem, { label: 'Delivery' }, field))).mount('#app');

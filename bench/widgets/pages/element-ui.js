import Element from 'element-ui';
import 'element-ui/lib/theme-chalk/index.css';
import Vue from 'vue';
import { fruits, handler, isClosed, many, places, widget } from './data.js';

const pickerOptions = { disabledDate: isClosed };
const [tag, props, options = [], initial = null] = {
  select: ['el-select', {}, fruits],
  search: ['el-select', { filterable: true }, many],
  multiple: ['el-select', { multiple: true }, fruits, ['Apple']],
  long: ['el-select', {}, many],
  cascader: ['el-cascader', { options: places }],
  date: ['el-date-picker', { pickerOptions }],
  calendar: ['el-date-picker', { editable: false, pickerOptions }],
  range: ['el-date-picker', { type: 'daterange' }],
  time: ['el-time-picker'],
  slider: ['el-slider', {}, [], 0],
}[widget];

Vue.use(Element);
new Vue({
  data: { value: initial },
  render(h) {
    const field = h(tag, { props: { ...props, value: this.value }, on: { input: handler(initial, (next) => (this.value = next)) } }, options.map((props) => h('el-option', { props })));
    return h('el-form', { props: { labelWidth: '90px' } }, [h('el-form-item', { props: { label: 'Delivery' } }, [field])]);
  },
}).$mount('#app');

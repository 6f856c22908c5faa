import { Cascader, DatePicker, Form, Select, Slider, TimePicker, TreeSelect } from 'antd';
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, handler, isClosed, many, places, widget } from './data.js';

const [component, props, initial = null] = {
  select: [Select, { options: fruits }],
  search: [Select, { options: many, showSearch: true }],
  multiple: [Select, { options: fruits, mode: 'multiple' }, ['Apple']],
  long: [Select, { options: many }],
  tree: [TreeSelect, { treeData: places }],
  cascader: [Cascader, { options: places }],
  date: [DatePicker, { disabledDate: isClosed }],
  calendar: [DatePicker, { inputReadOnly: true, disabledDate: isClosed }],
  range: [DatePicker.RangePicker],
  time: [TimePicker],
  slider: [Slider, {}, 0],
}[widget];

function App() {
  const [value, show] = useState(initial);
  return h(Form, null, h(Form.Item, { label: 'Delivery' }, h(component, { ...props, value, onChange: handler(initial, show) })));
}

createRoot(document.getElementById('app')).render(h(App));

import { Cascader, DatePicker, Form, Select, Slider, TimePicker, TreeSelect } from 'antd';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, many, places, report, widget } from './data.js';

const [component, props] = {
  select: [Select, { options: fruits }],
  search: [Select, { options: many, showSearch: true }],
  multiple: [Select, { options: fruits, mode: 'multiple', defaultValue: ['Apple'] }],
  long: [Select, { options: many }],
  tree: [TreeSelect, { treeData: places }],
  cascader: [Cascader, { options: places }],
  date: [DatePicker],
  calendar: [DatePicker, { inputReadOnly: true }],
  range: [DatePicker.RangePicker],
  time: [TimePicker],
  slider: [Slider],
}[widget];

createRoot(document.getElementById('app')).render(h(Form, null, h(Form.Item, { label: 'Delivery' }, h(component, { ...props, onChange: report }))));

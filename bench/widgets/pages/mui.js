import { Autocomplete, MenuItem, Slider, TextField } from '@mui/material';
import { DatePicker, LocalizationProvider, TimePicker } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, handler, many, widget } from './data.js';

const label = 'Delivery';
const select = (options) => (value, change) =>
  h(
    TextField,
    { select: true, fullWidth: true, label, value, slotProps: { select: { multiple: Array.isArray(value) } }, onChange: (event) => change(event.target.value) },
    options.map(({ value, disabled }) => h(MenuItem, { key: value, value, disabled }, value)),
  );
const renderInput = (props) => h(TextField, { ...props, label });

const [field, initial = null] = {
  select: [select(fruits), ''],
  search: [(value, change) => h(Autocomplete, { options: many.map((option) => option.value), value, onChange: (_, next) => change(next), renderInput })],
  multiple: [select(fruits), ['Apple']],
  long: [select(many), ''],
  date: [(value, onChange) => h(DatePicker, { label, value, onChange })],
  time: [(value, onChange) => h(TimePicker, { label, value, onChange })],
  slider: [(value, change) => h(Slider, { 'aria-label': label, value, onChange: (_, next) => change(next) }), 0],
}[widget];

function App() {
  const [value, show] = useState(initial);
  return h(LocalizationProvider, { dateAdapter: AdapterDayjs }, field(value, handler(initial, show)));
}

createRoot(document.getElementById('app')).render(h(App));

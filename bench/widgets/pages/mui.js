import { Autocomplete, MenuItem, Slider, TextField } from '@mui/material';
import { DatePicker, LocalizationProvider, TimePicker } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';
import { fruits, many, report, widget } from './data.js';

const label = 'Delivery';
const select = (options, defaultValue) =>
  h(
    TextField,
    { select: true, fullWidth: true, label, defaultValue, slotProps: { select: { multiple: Array.isArray(defaultValue) } }, onChange: (event) => report(event.target.value) },
    options.map(({ value }) => h(MenuItem, { key: value, value }, value)),
  );

const field = {
  select: () => select(fruits, ''),
  search: () => h(Autocomplete, { options: many, onChange: (_, option) => report(option?.value), renderInput: (props) => h(TextField, { ...props, label }) }),
  multiple: () => select(fruits, ['Apple']),
  long: () => select(many, ''),
  date: () => h(DatePicker, { label, onChange: report }),
  time: () => h(TimePicker, { label, onChange: report }),
  slider: () => h(Slider, { 'aria-label': label, onChange: (_, value) => report(value) }),
}[widget]();

createRoot(document.getElementById('app')).render(h(LocalizationProvider, { dateAdapter: AdapterDayjs }, field));

// Lists that keep only the rows in view in the document.
import { Table, Tree } from 'antd';
import { ElTableV2 } from 'element-plus';
import 'element-plus/dist/index.css';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';
import { List } from 'react-window';
import { createApp } from 'vue';
import { report, widget } from './data.js';

const rows = Array.from({ length: 400 }, (_, n) => ({ key: n, id: n, title: `Invoice ${n + 1}` }));
const pick = (row) => report(row.title);
const react = (component, props) => createRoot(document.getElementById('app')).render(h(component, props));
const height = 400;

({
  'react-window': () => react(List, {
    style: { height }, rowCount: rows.length, rowHeight: 30, rowProps: {},
    rowComponent: ({ index, style }) => h('div', { style: { ...style, cursor: 'pointer' }, onClick: () => pick(rows[index]) }, rows[index].title),
  }),
  'antd-table': () => react(Table, {
    virtual: true, size: 'small', pagination: false, scroll: { x: 400, y: height }, dataSource: rows,
    columns: [{ title: 'Name', dataIndex: 'title' }], onRow: (row) => ({ onClick: () => pick(row) }),
  }),
  'antd-tree': () => react(Tree, { height, treeData: rows, onSelect: (_, { node }) => pick(node) }),
  'element-table': () => createApp(ElTableV2, {
    height, width: 400, rowHeight: 30, data: rows, columns: [{ key: 'title', dataKey: 'title', title: 'Name', width: 400 }],
    rowEventHandlers: { onClick: ({ rowData }) => pick(rowData) },
  }).mount('#app'),
})[widget]();

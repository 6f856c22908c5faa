import { editor } from 'monaco-editor';
import { report } from './data.js';
import { holder, readOnly, value } from './editor.js';

self.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob(['']))) }; // typing needs no language service
const made = editor.create(holder, { value, readOnly, language: 'java' });
made.onDidChangeModelContent(() => report(made.getValue()));

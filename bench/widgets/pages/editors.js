// Each editor starts with two lines, closes brackets and indents as it does by default or in its demo, and is read-only if the app refuses.
import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import ace from 'ace-builds';
import 'ace-builds/src-noconflict/mode-javascript';
import { basicSetup, EditorView } from 'codemirror';
import CodeMirror from 'codemirror5';
import 'codemirror5/addon/edit/closebrackets';
import 'codemirror5/lib/codemirror.css';
import 'codemirror5/mode/javascript/javascript';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { report, widget } from './data.js';
import { holder, readOnly, value } from './editor.js';

const html = value.replace(/.+\n?/g, (line) => `<p>${line.trim()}</p>`);

({
  codemirror5: () => CodeMirror(holder, { value, readOnly, lineNumbers: true, autoCloseBrackets: true }).on('change', (editor) => report(editor.getValue())),
  codemirror6() {
    const listener = EditorView.updateListener.of((update) => update.docChanged && report(update.state.doc.toString()));
    new EditorView({ doc: value, parent: holder, extensions: [basicSetup, javascript(), EditorState.readOnly.of(readOnly), listener] });
  },
  ace() {
    const editor = ace.edit(holder, { value, readOnly, mode: 'ace/mode/javascript', useWorker: false });
    editor.on('change', () => report(editor.getValue()));
  },
  quill() {
    holder.innerHTML = html;
    const editor = new Quill(holder, { theme: 'snow', readOnly });
    editor.on('text-change', () => report(editor.getText().trimEnd()));
  },
  tiptap: () => new Editor({ element: holder, content: html, editable: !readOnly, extensions: [StarterKit], onUpdate: ({ editor }) => report(editor.getText({ blockSeparator: '\n' })) }),
})[widget]();

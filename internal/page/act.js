// Input that has no real key or pointer to send it: focus, selections, native pickers, files and the clipboard.

/** @typedef {{name: string, type: string, content: string | null}} MadeUpFile The content is base64. */

/** The element cannot take the input. The message says why. */
class InputRefused extends Error {}

/**
 * @param {Element} el
 * @returns {el is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextBox(el) {
  return isA(el, HTMLInputElement) || isA(el, HTMLTextAreaElement);
}

/** @param {Element} el */
function announceChange(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Editors that keep their text and selection to themselves, and draw only a part. */
const CODE_EDITORS = '.CodeMirror, .cm-editor, .ace_editor, .monaco-editor';

/**
 * Focuses the element, or the editor that it is part of.
 * @param {HTMLElement} el
 * @param {boolean} selectAll
 * @returns {boolean} Whether selecting all is still to be done, with the keyboard.
 */
function focusElement(el, selectAll) {
  const editor = el.closest(CODE_EDITORS);
  if (editor && !(el instanceof HTMLInputElement) && editor.matches(':focus-within')) return selectAll;
  let host = el;
  while (host.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  if (window !== top) window.focus();
  host.focus();
  if (selectAll && isTextBox(el)) el.select();
  else if (selectAll && el.isContentEditable) getSelection()?.selectAllChildren(el);
  return false;
}

/**
 * Selects the first occurrence of text, or everything when text is empty. Any white space matches any other.
 * @param {HTMLElement} el
 * @param {string} text
 */
function markText(el, text) {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s*'));
  const find = (/** @type {string} */ within) => {
    const match = pattern.exec(within);
    if (!match) throw new InputRefused(`it does not contain "${text}"`);
    return [match.index, match.index + match[0].length];
  };
  if (isTextBox(el)) {
    const [start, end] = find(el.value);
    focusElement(el, true);
    if (!text) return;
    if (el.selectionStart === null) throw new InputRefused(`part of a ${el.type} field cannot be selected`);
    el.setSelectionRange(start, end);
    return;
  }
  const nodes = [];
  for (const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    nodes.push(/** @type {Text} */ (walker.currentNode));
  }
  let [start, end] = find(nodes.map((node) => node.data).join(''));
  const range = document.createRange();
  range.selectNodeContents(el);
  for (const node of text ? nodes : []) {
    if (start >= 0 && start < node.length) range.setStart(node, start);
    if (end > 0 && end <= node.length) range.setEnd(node, end);
    start -= node.length;
    end -= node.length;
  }
  focusElement(el, false);
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
}

/**
 * @param {HTMLElement} el
 * @param {string} value An option's label, or an input's value in its wire format.
 */
function setNativeValue(el, value) {
  if (el.matches(':disabled, input[readonly]')) throw new InputRefused('it is disabled or read-only');
  if (isA(el, HTMLSelectElement)) {
    const fold = (/** @type {string} */ label) => label.replace(/\s+/g, ' ').trim();
    const option = [...el.options].find((o) => fold(o.label) === fold(value) && !o.matches(':disabled'));
    if (!option) throw new InputRefused(`it has no option "${value}" that can be chosen`);
    el.focus();
    option.selected = true;
  } else if (isA(el, HTMLInputElement)) {
    const trial = /** @type {HTMLInputElement} */ (el.cloneNode());
    trial.value = value;
    const same = trial.value.toLowerCase() === value.toLowerCase() || (el.type === 'range' && Number(trial.value) === Number(value));
    if (!same) throw new InputRefused(`"${value}" is not a value of this ${el.type} input`);
    el.focus();
    // React shadows the setter to tell its own writes from a user's.
    Reflect.set(HTMLInputElement.prototype, 'value', value, el);
  } else {
    throw new InputRefused('it is not a native select or input');
  }
  announceChange(el);
}

/**
 * @param {Element} el
 * @param {MadeUpFile[]} files
 * @returns {boolean} Whether the element is a file input, and so took them.
 */
function giveFiles(el, files) {
  if (!isA(el, HTMLInputElement) || el.type !== 'file') return false;
  if (el.disabled) throw new InputRefused('it is disabled');
  if (files.length > 1 && !el.multiple) throw new InputRefused('it takes only one file');
  const transfer = new DataTransfer();
  for (const { name, type, content } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(content ?? ''), (c) => c.charCodeAt(0))], name, { type }));
  }
  el.files = transfer.files;
  announceChange(el);
  return true;
}

/**
 * Puts text on the clipboard. It needs a user gesture.
 * @param {string} text
 */
async function copyText(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('copy', supply, true);
  document.execCommand('copy');
  window.removeEventListener('copy', supply, true);
}

/** @type {Event | null} */
let latestDragStart = null;

/** @param {Event} event */
function noteDragStart(event) {
  latestDragStart = event;
}

/** Tells whether a native drag has begun since the last call. */
function dragBegan() {
  window.addEventListener('dragstart', noteDragStart, true);
  const began = latestDragStart?.defaultPrevented === false;
  latestDragStart = null;
  return began;
}

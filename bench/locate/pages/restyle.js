// Changes a page as a new release might, when the address gets a fragment of "#restyle=" and a JSON command.
(() => {
  const REFERENCES = ['for', 'aria-labelledby', 'aria-describedby', 'aria-controls', 'aria-owns', 'list'];
  const WRAP_EVERY = 3;
  const hash = (name) => [...name].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 1e9, 7).toString(36).padStart(6, '0');
  const below = (root) => [...root.querySelectorAll('*')].flatMap((el) => [el, ...(el.shadowRoot ? below(el.shadowRoot) : [])]);

  function rulesOf(sheet) {
    try {
      return sheet.cssRules;
    } catch {
      return []; // it did not load
    }
  }

  function renameRules(rules, rename) {
    for (const rule of rules) {
      if (rule.selectorText) rule.selectorText = rule.selectorText.replace(/"[^"]*"|([.#])(-?[a-z_][\w-]*)/gi, (all, sign, name) => (sign ? sign + rename(name) : all));
      renameRules(rule.cssRules ?? [], rename);
    }
  }

  /** Renames every class and id, in the styles too. What was shown stays shown, and keeps its size. */
  function restyle(rename) {
    const all = below(document);
    const looks = all.map((el) => {
      const { display, visibility, width, height } = getComputedStyle(el);
      return { display, visibility, width, height };
    });
    for (const root of [document, ...all.flatMap((el) => el.shadowRoot ?? [])]) {
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) renameRules(rulesOf(sheet), rename);
    }
    for (const [i, el] of all.entries()) {
      for (const name of ['class', 'id', ...REFERENCES]) if (el.getAttribute(name)) el.setAttribute(name, el.getAttribute(name).replace(/\S+/g, rename));
      Object.assign(el.style, looks[i]);
    }
  }

  /** Moving a frame reloads it, and tables, selects and custom elements take only certain children. */
  function wrap() {
    const movable = below(document.body).filter((el) => el instanceof HTMLElement && el.parentElement?.matches('div, span, li, td, a, button, form, section, nav') &&
      ![el, ...el.querySelectorAll('*')].some((inner) => inner.localName.includes('-') || inner.matches('iframe, script, style')));
    for (const el of movable.filter((_, i) => i % WRAP_EVERY === 0)) {
      const wrapper = Object.assign(document.createElement(el.matches('div, ul, table') ? 'div' : 'span'), { style: 'display: contents' });
      el.replaceWith(wrapper);
      wrapper.append(el);
    }
  }

  let putBack = () => {};
  const commands = {
    // "fa-trash-alt" becomes "App_trashAlt__0x1y2z", as it would in a move to CSS modules.
    rename() {
      restyle((name) => {
        const words = name.split(/[^a-z\d]+/i).filter(Boolean);
        return `App_${words.slice(words.length > 1 ? 1 : 0).map((word, i) => (i ? word[0].toUpperCase() + word.slice(1) : word)).join('')}__${hash(name)}`;
      });
      wrap();
    },
    scramble: () => restyle((name) => `css-${hash(name)}`),
    remove({ tag, box }) {
      const el = below(document.body).find((other) => other.localName === tag && Object.keys(box).every((side) => Math.abs(other.getBoundingClientRect()[side] - box[side]) < 0.2));
      const gap = new Comment();
      el?.replaceWith(gap);
      putBack = () => el && gap.replaceWith(el);
    },
  };
  addEventListener('hashchange', (event) => {
    if (!location.hash.startsWith('#restyle=')) return;
    event.stopImmediatePropagation();
    const command = JSON.parse(decodeURIComponent(location.hash.slice('#restyle='.length)));
    putBack();
    putBack = () => {};
    commands[command.do](command);
    document.body.dataset.restyled = command.serial;
  }, true);
})();

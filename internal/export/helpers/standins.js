// Short stand-ins for functions of repro's agent, whose own versions need much more of it.

/** @param {Element} el */
const parentOf = (el) => el.assignedSlot ?? el.parentElement ?? /** @type {ShadowRoot | null} */ (el.parentNode)?.host ?? null;

/** @param {Element} el */
const shadowOf = (el) => el.shadowRoot;

/** @param {Element} el */
const brief = (el) => [el.localName, ...el.classList].join('.');

/** Playwright's locators cannot enter a closed shadow root. */
function openShadowRoots() {
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attach.call(this, { ...options, mode: 'open' });
  };
}

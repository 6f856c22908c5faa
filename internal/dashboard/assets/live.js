const EVERY_MS = 1500;

// The only HTML that becomes elements is a page of this server's, which its templates have escaped.
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy('pages', { createHTML: (/** @type {string} */ html) => html });

let latest = 0;

/** Fetches the page again, and replaces the content of each data-live element that has changed. */
export async function refresh() {
  const turn = ++latest;
  const response = await fetch(location.href, { headers: { Accept: 'text/html' } }).catch(() => null);
  const html = await response?.text().catch(() => '');
  if (turn !== latest) return;
  /** @type {HTMLElement} */ (document.querySelector('#offline')).hidden = !!html && (response?.status ?? 0) < 500;
  if (!response?.ok || !html) return;

  const page = new DOMParser().parseFromString(policy?.createHTML(html) ?? html, 'text/html');
  for (const region of document.querySelectorAll('[data-live]')) {
    const next = page.querySelector(`#${region.id}[data-live]`);
    // The run has ended, or the session has.
    if (!next) return location.reload();
    if (next.innerHTML === region.innerHTML) continue;
    const focused = region.contains(document.activeElement) && document.activeElement?.id;
    region.replaceChildren(...next.childNodes);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

export async function keepLive() {
  while (document.querySelector('[data-live]')) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (!document.hidden) await refresh();
  }
}

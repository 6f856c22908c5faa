// The entry point: what Go may call in a frame, published as window.__repro.

/** The name of the error for an element that has left the page. Go knows it too. */
const AGENT_GONE = 'gone';

/** Taken before the page can replace it. */
const agentStringify = JSON.stringify;

/** @type {{from: number, to: number}[]} When the agent last worked, which is no stall of the page's. */
const agentWork = [];

/**
 * @param {number} id
 * @returns {Element}
 */
function agentElement(id) {
  const el = elementOf(id);
  if (!el) throw AGENT_GONE;
  return el;
}

/**
 * Makes a function of an element into a function of its id.
 * @param {(el: any, ...args: any[]) => unknown} run
 * @returns {(id: number, ...args: any[]) => unknown}
 */
function byId(run) {
  return (id, ...args) => run(agentElement(id), ...args);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const agentMethods = {
  snapshot: (words) => takeSnapshot(words ?? []),
  describe: byId((el, mode) => describeElement(el, mode)),
  resolve: (locator) => resolveLocator(locator).map((el) => refOf(el)),
  measure: (locator, query) => measure(locator ? resolveLocator(locator) : [document.documentElement], query),
  elementAt: pickAt,
  viewportOf: byId(frameViewport),
  aim: byId(aimAt),
  passThrough: byId(aimThrough),
  reveal: byId(revealElement),
  focus: byId(focusElement),
  mark: byId(markText),
  set: byId(setNativeValue),
  upload: byId(giveFiles),
  dragBegan,
  virtualLists,
  shiftClock,
  storage: () => Object.entries(localStorage).map(([name, value]) => ({ name, value })),
  store: (/** @type {{name: string, value: string}[]} */ items) => items.forEach((i) => localStorage.setItem(i.name, i.value)),
};

/**
 * Runs a method, and returns its value or its error as JSON, which crosses the protocol faster than objects do.
 * @param {string} method
 * @param {unknown[]} args
 */
function agentCall(method, args) {
  const from = performance.now();
  try {
    return agentStringify({ value: agentMethods[method](...args) });
  } catch (error) {
    return agentStringify(error instanceof InputRefused ? { refused: error.message } : { error: String(error) });
  } finally {
    if (agentWork.push({ from, to: performance.now() }) > 20) agentWork.shift();
  }
}

/**
 * Waits for this frame to be at rest. Timers crawl in a frame with no size, and never run in one without scripts.
 * @param {number} horizonMs
 * @param {number} limitMs
 */
async function agentSettle(horizonMs, limitMs) {
  if (innerWidth * innerHeight <= 1 || matchMedia('(scripting: none)').matches) return;
  await Reflect.get(window, '__reproQuiet')(horizonMs, limitMs);
}

/** Reports long tasks through the binding that Go adds, as "DURATION AGE" in milliseconds. */
function reportStalls() {
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      const own = agentWork.reduce((sum, w) => sum + Math.max(0, Math.min(w.to, startTime + duration) - Math.max(w.from, startTime)), 0);
      const elsewhere = /origin/.test(name); // that frame reports it
      if (!elsewhere && own < duration / 2) Reflect.get(window, '__reproStall')?.(`${duration} ${performance.now() - startTime}`);
    }
  }).observe({ type: 'longtask' });
}

/** Chromium asks before it starts any other program, but not the user's mail program. */
function holdMailLinks() {
  Reflect.get(window, 'navigation')?.addEventListener('navigate', (/** @type {any} */ event) => {
    if (event.destination.url.startsWith('mailto:')) event.preventDefault();
  });
}

// A frame's first real document can inherit the window of the blank one before it, and with it an older agent.
if (Reflect.get(window, '__repro')?.document !== document) {
  const api = {
    document,
    call: agentCall,
    settle: agentSettle,
    copy: copyText,
    element: elementOf,
    /** @this {HTMLInputElement} @param {MadeUpFile[]} files */
    receive(files) {
      giveFiles(this, files);
    },
  };
  Object.defineProperty(window, '__repro', { value: api, configurable: true });
  installQuiet();
  reportStalls();
  holdMailLinks();
}

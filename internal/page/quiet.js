/**
 * Defines window.__reproQuiet(horizonMs, limitMs), which resolves once the page is at rest: nothing changes, and
 * no request, short animation, fresh busy indicator or timer of at most horizonMs is pending. It gives up at limitMs.
 * Whatever goes on without a break (a ticker, a poller, a long poll) is waited for once, and then ignored.
 * It must run before the page's own scripts.
 */
function installQuiet() {
  const QUIET_MS = 70;
  /** For how long each kind of activity may go on before it counts as endless. */
  const PATIENCE = { frames: 500, timers: 800, motion: 1500, spinner: 1500, page: 3000, request: 5000 };
  const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate, .loading, .spinner';
  const BUSY_IF_ANIMATED = '[class*=spin i], [class*=load i], [class*=skeleton i]';
  const now = performance.now.bind(performance);
  const later = setTimeout.bind(window);
  const askFrame = requestAnimationFrame.bind(window);
  const whenIdle = window.requestIdleCallback?.bind(window) ?? ((run) => later(run, 0, {}));
  /** @type {(owner: any, name: string, around: (call: any, self: any, args: any[]) => any) => void} */
  const wrap = (owner, name, apply) => void (owner[name] = new Proxy(owner[name], { apply }));

  let changedAt = 0;
  /** When the page's latest rest began. Whatever kept still from then on is not endless. */
  let restedAt = 0;
  /** @type {WeakMap<object, {since: number, last: number}>} */
  const streaks = new WeakMap();
  /** @type {(source: object, patience: number) => boolean} Notes activity, and tells whether it is still news. */
  const fresh = (source, patience) => {
    const last = now();
    const old = streaks.get(source);
    const unbroken = old && old.last > restedAt && last - old.last < (old.last - old.since > patience ? 1000 : 150);
    const since = unbroken ? old.since : last;
    streaks.set(source, { since, last });
    return last - since <= patience;
  };
  /** @type {(source: object, patience?: number) => void} */
  const stir = (source, patience = PATIENCE.motion) => {
    if (fresh(source, patience) && fresh(streaks, PATIENCE.page)) changedAt = now();
  };

  /** @type {Set<Document | ShadowRoot>} */
  const roots = new Set();
  const observer = new MutationObserver((records) => new Set(records.map((r) => r.target)).forEach((n) => stir(n)));
  const onScroll = (/** @type {Event} */ event) => stir(event.target ?? window);
  const watch = (/** @type {Document | ShadowRoot} */ root) => {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    root.addEventListener('scroll', onScroll, true);
    roots.add(root);
    return root;
  };
  watch(document);
  wrap(Element.prototype, 'attachShadow', (call, self, args) => watch(call.apply(self, args)));
  wrap(window, 'requestAnimationFrame', (call, self, args) => (stir(call, PATIENCE.frames), call.apply(self, args)));

  // A timer or request that follows straight on from its like continues a chain, and takes over its start time.
  /** @type {Map<string, {since: number, at: number}>} */
  const ended = new Map();
  const chainStart = (/** @type {string} */ key) => {
    const previous = ended.get(key);
    return previous && now() - previous.at < 250 ? previous.since : now();
  };

  /** @type {Map<number, number>} The delay of each pending timer. */
  const timers = new Map();
  /** @type {number | undefined} */
  let runningChain;
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(window, name, (call, self, [run, delay, ...rest]) => {
      if (typeof run !== 'function') return call.call(self, run, delay, ...rest);
      const key = `${delay} ${run.name} ${Function.prototype.toString.call(run).length}`;
      const since = runningChain ?? chainStart(key);
      const fire = () => {
        if (timers.delete(id) && delay > 20) changedAt = now();
        ended.set(key, { since, at: now() });
        runningChain = since;
        try {
          run.apply(window, rest);
        } finally {
          runningChain = undefined;
        }
      };
      const id = call.call(self, fire, delay);
      if (name === 'setTimeout' && now() - since < PATIENCE.timers) timers.set(id, Number(delay) || 0);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(window, name, (call, self, args) => (timers.delete(args[0]), call.apply(self, args)));
  }

  /** @type {Set<{since: number}>} */
  const requests = new Set();
  const begin = (/** @type {unknown} */ url) => {
    const key = String(url).split('?')[0];
    const request = { since: /polling|long-?poll|sockjs/i.test(String(url)) ? -Infinity : chainStart(key) };
    requests.add(request);
    return () => {
      requests.delete(request);
      ended.set(key, { since: request.since, at: now() });
      if (now() - request.since < PATIENCE.request) changedAt = now();
    };
  };
  wrap(window, 'fetch', (call, self, args) => call.apply(self, args).finally(begin(args[0]?.url ?? args[0])));
  for (const name of ['json', 'text']) {
    wrap(Response.prototype, name, (call, self, args) => call.apply(self, args).finally(begin(self.url)));
  }
  const urls = new WeakMap();
  wrap(XMLHttpRequest.prototype, 'open', (call, self, args) => (urls.set(self, args[1]), call.apply(self, args)));
  wrap(XMLHttpRequest.prototype, 'send', (call, self, args) => {
    call.apply(self, args);
    if (self.readyState !== self.DONE) self.addEventListener('loadend', begin(urls.get(self)), { once: true });
  });

  /** @type {Map<Element, number>} When each busy indicator was first seen. */
  let spinners = new Map();
  const pending = (/** @type {number} */ horizon) => {
    const found = [];
    for (const root of roots) {
      if (!root.isConnected) continue;
      found.push(...root.querySelectorAll(BUSY));
      for (const { effect, playState } of root.getAnimations()) {
        const target = effect instanceof KeyframeEffect && playState === 'running' && effect.target;
        const end = Number(effect?.getComputedTiming().endTime);
        if (target && end <= PATIENCE.motion) stir(target);
        else if (target && end === Infinity && target.closest(BUSY_IF_ANIMATED)) found.push(target);
      }
    }
    const shown = found.filter((el) => {
      const box = el.getBoundingClientRect();
      const inView = box.width * box.height > 0 && box.bottom > 0 && box.top < innerHeight;
      return inView && el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    });
    spinners = new Map(shown.map((el) => [el, spinners.get(el) ?? now()]));
    const spinnerAge = now() - Math.max(...spinners.values());
    // Under a spinner, a longer timer is probably what the page is waiting for.
    const reach = spinnerAge < PATIENCE.page ? Math.max(horizon, PATIENCE.page) : horizon;
    // A document that a script wrote and never closed is "loading" for ever.
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    const parsing = document.readyState === 'loading' && load?.name.startsWith('http') && !load.domInteractive;
    return (
      parsing ||
      spinnerAge < PATIENCE.spinner ||
      [...timers.values()].some((delay) => delay <= reach) ||
      [...requests].some(({ since }) => now() - since < PATIENCE.request)
    );
  };

  /** @type {(horizonMs: number, limitMs: number) => Promise<void>} */
  const quiet = async (horizonMs, limitMs) => {
    const start = now();
    watch(document); // document.open() drops listeners
    while (now() - start < limitMs) {
      await new Promise((done) => later(done, 10));
      askFrame(() => {}); // after input, Chromium grants no idle time until it has made a frame
      /** @type {IdleDeadline} Idle time comes after queued work. Unlike a frame, it comes when hidden too. */
      const idle = await new Promise((done) => whenIdle(done, { timeout: 100 }));
      if (idle.didTimeout) stir(whenIdle);
      if (!pending(horizonMs) && now() - Math.max(start, changedAt) >= QUIET_MS) break;
    }
    // What the next step sets off starts afresh.
    restedAt = now() - QUIET_MS;
    ended.clear();
  };
  Object.defineProperty(window, '__reproQuiet', { value: quiet, configurable: true });
}

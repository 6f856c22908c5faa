/**
 * Reads a property of what the target matches. Null means that it could not be read.
 * @param {Target} target @param {string} property @returns {Promise<Value>}
 */
async function read(target, property, name = '') {
  const locator = await pick(target);
  let pointer = run.at;
  if (pointer && property === 'pointer_distance' && (await locator.count())) {
    // The probe needs the pointer in the coordinates of the element's own frame.
    const outer = await locator.first().boundingBox();
    const inner = await locator.first().evaluate((el) => el.getBoundingClientRect().toJSON());
    pointer = { x: pointer.x - (outer?.x ?? 0) + inner.x, y: pointer.y - (outer?.y ?? 0) + inner.y };
  }
  return locator.evaluateAll(measure, { property, name, pointer }).catch(() => null);
}

/**
 * Takes a reading only if the frame is there. In a missing one, everything would read as absent.
 * @param {Target} frame @param {() => Promise<Value>} reading
 */
async function inFrame(frame, reading) {
  return (await (await pick(frame)).count().catch(() => 0)) === 1 ? reading() : null;
}

/**
 * Reads a property of the page as a whole.
 * @param {Page} page @param {string} property
 */
function readPage(page, property, name = '') {
  return read(page.locator('xpath=/*'), property, name);
}

/**
 * Returns a function that adds to a digest of the page the dialogs, windows and downloads so far: they are reactions too.
 * @param {Page} page
 */
function recordReactions(page) {
  const seen = new Set();
  page.context().on('dialog', (dialog) => seen.add(dialog.message()));
  page.context().on('page', (opened) => seen.add(opened.url()));
  page.on('download', (download) => seen.add(download.suggestedFilename()));
  return (/** @type {Value} */ digest) => digest && `${digest}+${seen.size}`;
}

/**
 * Keeps the entries of a log that came at or after `since` and contain `name`, in any case.
 * @template {{at: number, text: string}} T @param {T[]} log @param {number} since
 */
function entries(log, since, name = '') {
  return log.filter(({ at, text }) => at >= since && text.toLowerCase().includes(name.toLowerCase()));
}

/**
 * Returns a function that lists uncaught errors, one a line; given a name, console errors too.
 * @param {Page} page
 */
function recordErrors(page) {
  /** @type {{at: number, text: string, thrown?: boolean}[]} */
  const log = [];
  page.context().on('weberror', (event) => {
    const { name, message } = event.error();
    log.push({ at: Date.now(), text: name ? `${name}: ${message}` : message, thrown: true });
  });
  page.context().on('console', (message) => {
    const url = message.text().startsWith('Failed to load resource') ? ` ${message.location().url}` : '';
    if (/error|assert/.test(message.type()) && !url.endsWith('/favicon.ico')) log.push({ at: Date.now(), text: message.text() + url });
  });
  return (since = 0, name = '') => entries(log, since, name).filter(({ thrown }) => thrown || name).map(({ text }) => text).join('\n');
}

/**
 * Returns a function that lists the messages of native dialogs, one a line.
 * @param {Page} page
 */
function recordDialogs(page) {
  /** @type {{at: number, text: string}[]} */
  const log = [];
  page.context().on('dialog', (dialog) => log.push({ at: Date.now(), text: dialog.message() }));
  return (since = 0, name = '') => entries(log, since, name).map(({ text }) => text).join('\n');
}

/**
 * Returns functions that describe the requests made by the app's own code and forms.
 * @param {Page} page
 */
function recordRequests(page) {
  /** @type {{at: number, text: string, request: import('@playwright/test').Request, headers: Record<string, string>, status: number}[]} */
  const log = [];
  page.context().on('request', (request) => {
    const kind = request.resourceType();
    if (kind !== 'xhr' && kind !== 'fetch' && (kind !== 'document' || request.method() === 'GET')) return;
    const entry = { at: Date.now(), text: `${request.method()} ${request.url()}`, request, headers: request.headers(), status: 0 };
    log.push(entry);
    request.allHeaders().then((headers) => (entry.headers = headers), () => {});
    request.response().then((response) => (entry.status = response?.status() ?? 0), () => {});
  });
  return {
    count: (since = 0, name = '') => entries(log, since, name).length,
    status: (since = 0, name = '') => Math.max(0, ...entries(log, since, name).map(({ status }) => status)) || null,
    text: (since = 0, name = '') => entries(log, since, name).flatMap(({ text, headers, request }) =>
      [text, ...Object.keys(headers).sort().map((key) => `${key}: ${headers[key]}`), request.postData() ?? '']).join('\n') || null,
  };
}

/**
 * Returns a function that gives the longest time, in ms, for which the page did not respond.
 * @param {Page} page
 */
async function recordStalls(page) {
  /** @type {{at: number, text: string, ms: number}[]} */
  const log = [];
  await page.context().exposeFunction('__reproStall', (/** @type {number} */ at, /** @type {number} */ ms) => log.push({ at, text: '', ms }));
  await page.context().addInitScript(() => {
    new PerformanceObserver((list) => {
      for (const { startTime, duration } of list.getEntries()) /** @type {any} */ (window).__reproStall(performance.timeOrigin + startTime + duration, duration);
    }).observe({ type: 'longtask' });
  });
  return async (since = 0) => {
    // A page that is still frozen has reported nothing yet.
    const answers = page.evaluate(() => new Promise((resolve) => setTimeout(resolve))).then(() => 0, () => 0);
    const frozen = await Promise.race([answers, sleep(10_000).then(() => 10_000)]);
    return Math.floor(Math.max(frozen, ...entries(log, since).map(({ ms }) => ms)));
  };
}

/**
 * Compares two values. The answer is null when either could not be read, which never counts as a pass.
 * @param {Value} value @param {'is' | 'is not' | 'contains' | 'lacks' | 'more than' | 'less than'} op @param {Value} other
 */
function compare(value, op, other, tolerance = 0) {
  if (value === null || other === null) return null;
  const [got, want] = [String(value), String(other)];
  if (op === 'contains' || op === 'lacks') return got.includes(want) === (op === 'contains');
  const excess = got.trim() && want.trim() ? Number(got) - Number(want) : NaN;
  if (op === 'more than' || op === 'less than') return Number.isNaN(excess) ? null : (op === 'more than' ? excess : -excess) > tolerance;
  const same = typeof value === 'number' && !Number.isNaN(excess) ? Math.abs(excess) <= tolerance : got === want;
  return same === (op === 'is');
}

/** @param {Value} value @param {RegExp} wording */
function matches(value, wording) {
  return value === null ? null : wording.test(String(value));
}

/** @param {Value} value @param {RegExp} wording */
function omits(value, wording) {
  return value === null ? null : !wording.test(String(value));
}

/**
 * Waits for something that should be so at this point of the test.
 * @param {string} says @param {() => Value | Promise<Value>} subject @param {{good: Condition, bad: Condition}} sides
 */
async function expectation(says, subject, { good, bad }) {
  if (await poll(4000, async () => good(await subject()))) return;
  const value = await subject();
  expectRight({ state: (await bad(value)) ? 'bug' : 'unknown', value }, `This does not hold: ${says}`);
}

/** @param {Value} value @param {number} offset */
function plus(value, offset) {
  return typeof value === 'number' ? value + offset : value;
}

/**
 * Waits for something that is true with or without the bug. If it never is, the test says nothing about the bug.
 * @param {string} says @param {() => Promise<boolean | null>} holds
 */
async function guard(says, holds) {
  if (!(await poll(4000, holds))) throw new Error(`Cannot tell whether the bug is there: the run did not get to where ${says}`);
}

/**
 * Measures the subject after the last step, and returns the sample that decides.
 * - settled: at rest; unless that shows the state that the steps should lead to, again after timers of up to `wait` ms.
 * - ever: any bad sample within `wait` ms is the bug. throughout: it takes all of them.
 * @typedef {(value: Value) => boolean | null | Promise<boolean | null>} Condition
 * @param {Page} page @param {() => Value | Promise<Value>} subject
 * @param {{bad: Condition, good?: Condition, when: string, wait: number, appears?: boolean}} check
 */
async function observe(page, subject, { bad, good = () => true, when, wait, appears }) {
  /** @type {{state: string, value: Value}[]} */
  const samples = [];
  const decisive = when === 'ever' || (when === 'settled' && appears) ? 'bug' : 'right';
  const enough = async () => {
    const value = await subject();
    const isBad = await bad(value);
    const state = isBad ? 'bug' : isBad !== null && (await good(value)) ? 'right' : 'unknown';
    samples.push({ state, value });
    return state === decisive;
  };
  if (when === 'settled') {
    for (const horizon of [1000, wait]) {
      await settle(page, horizon);
      if (await enough()) break;
    }
  } else {
    await poll(wait, enough);
  }
  const precedence = { ever: ['bug', 'right'], throughout: ['right', 'unknown'] }[when] ?? [];
  return precedence.flatMap((wanted) => samples.filter(({ state }) => state === wanted))[0] ?? samples[samples.length - 1];
}

/** @param {{state: string, value: Value}} sample @param {string} complaint */
function expectRight({ state, value }, complaint) {
  const measured = `Measured: ${JSON.stringify(value)}`;
  if (state === 'unknown') throw new Error(`Cannot tell whether the bug is there: the page shows neither it nor what is expected.\n${measured}`);
  expect(state, `${complaint}\n${measured}`).toBe('right');
}

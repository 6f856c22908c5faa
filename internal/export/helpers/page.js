/**
 * The state of the run in progress.
 * @type {{windows: Page[], pointer: typeof mouse, at?: Point, sent: number, dialog: {dismiss?: boolean, text?: string},
 *   loading: Map<object, number>, loads: number, delays: {from: number, delay: number}[]}}
 */
let run;

/**
 * Opens the app. Native dialogs are accepted unless a step says otherwise.
 * @param {Page} page @param {string} url
 */
async function start(page, url, pointer = mouse) {
  run = { windows: [page], pointer, sent: 0, dialog: {}, loading: new Map(), loads: 0, delays: [] };
  const context = page.context();
  context.on('page', (opened) => run.windows.push(opened));
  context.on('dialog', (dialog) => {
    const { dismiss, text } = run.dialog;
    (dismiss ? dialog.dismiss() : dialog.accept(text || dialog.defaultValue())).catch(() => {});
  });
  context.on('request', (request) => /document|script|stylesheet/.test(request.resourceType()) && run.loading.set(request, Date.now()));
  context.on('requestfinished', (request) => run.loading.delete(request) && run.loads++);
  context.on('requestfailed', (request) => run.loading.delete(request) && run.loads++);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']).catch(() => {});
  await context.addInitScript(installQuiet);
  await context.addInitScript(installActions);
  await load(page, () => page.goto(url, { waitUntil: 'commit' }));
  await settle(page);
  run.sent = Date.now();
}

/**
 * Navigates, and gives the document a few seconds to load.
 * @param {Page} page @param {() => Promise<unknown>} navigation
 */
async function load(page, navigation) {
  await navigation();
  await page.waitForLoadState('load', { timeout: 5000 }).catch(() => {});
}

/**
 * Waits until no frame is changing and no request, animation or short timer is pending, following any navigation.
 * @param {Page} page
 */
async function settle(page, horizon = 1000) {
  const deadline = Date.now() + Math.max(8000, 2 * horizon);
  const loading = () => Date.now() - Math.max(...run.loading.values()) < 5000;
  for (let moved = true; moved && Date.now() < deadline; ) {
    await poll(deadline - Date.now(), async () => !loading());
    if (page.isClosed()) page = run.windows[0];
    const [limit, frames, loads] = [deadline - Date.now(), page.frames(), run.loads];
    const quiet = Promise.allSettled(frames.map((frame) =>
      frame.evaluate(async ([horizon, limit]) => '__reproQuiet' in window && await __reproQuiet(horizon, limit), [horizon, limit])));
    const outcomes = await Promise.race([quiet, sleep(limit).then(() => [])]);
    moved = outcomes.some(({ status }) => status === 'rejected') || page.frames().some((frame) => !frames.includes(frame));
    moved ||= loads !== run.loads || loading();
    if (moved) await sleep(25);
  }
}

/** @param {number} ms */
async function sleep(ms) {
  if (ms > 0) await new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Tries until `done` says so, and tells whether it did within the limit.
 * @param {number} limit @param {() => Promise<unknown>} done
 */
async function poll(limit, done) {
  for (const deadline = Date.now() + limit; !(await done()); await sleep(25)) {
    if (Date.now() > deadline) return false;
  }
  return true;
}

/**
 * Waits until `ms` after the previous step was sent, whether or not the page has settled.
 * @param {number} ms
 */
async function due(ms) {
  await sleep(run.sent + ms - Date.now());
}

/**
 * Picks among a locator and its fallbacks. A fallback counts only if nothing matches the first, and one element matches it.
 * @param {Target} target
 */
async function pick(target) {
  if (!Array.isArray(target)) return target;
  for (const locator of target) {
    const count = await locator.count().catch(() => 0);
    if (locator === target[0] ? count > 0 : count === 1) return locator;
  }
  return target[0];
}

/**
 * Waits until exactly one element matches, and `ready` has no complaint about it.
 * @param {Target} target @param {(locator: Locator) => Promise<string>} ready
 */
async function locate(target, ready = async () => '') {
  let [locator, complaint] = [[target].flat()[0], ''];
  await poll(4000, async () => {
    locator = await pick(target);
    const count = await locator.count().catch(() => 0);
    complaint = count === 1 ? await ready(locator).catch((error) => error.message) : `${count} elements match`;
    return !complaint;
  });
  if (complaint) throw new Error(`The step could not be performed on ${locator}: ${complaint}`);
  return locator;
}

/**
 * Waits until something matches, or with `gone` until nothing does.
 * @param {Target} target
 */
async function waitFor(target, { gone = false } = {}) {
  const happened = await poll(20_000, async () => ((await (await pick(target)).count().catch(() => 0)) === 0) === gone);
  if (!happened) throw new Error(`The step could not be performed: ${[target].flat()[0]} did not ${gone ? 'go' : 'appear'}`);
}

/**
 * Returns the window that opened nth, from 1.
 * @param {number} n
 */
async function switchWindow(n) {
  if (!(await poll(4000, async () => run.windows.length >= n))) throw new Error('The step could not be performed: no new window opened');
  await run.windows[n - 1].bringToFront();
  return run.windows[n - 1];
}

/** @param {string} variable */
function secret(variable) {
  const value = process.env[variable];
  if (!value) throw new Error(`This test logs in: set ${variable}`);
  return value;
}

/**
 * Starts the page's clock at that time.
 * @param {Page} page @param {string} time
 */
async function setClock(page, time) {
  await page.context().addInitScript(shiftClock, Date.parse(time) - Date.now());
}

/**
 * Delays every response by `latency` ms, and slows the processor by a factor.
 * @param {Page} page
 */
async function throttle(page, { latency = 0, cpu = 1 }) {
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', { offline: false, latency, downloadThroughput: -1, uploadThroughput: -1 });
  await session.send('Emulation.setCPUThrottlingRate', { rate: Math.max(1, cpu) });
}

/**
 * Runs the steps up to three times, each in a fresh context, since one lucky run does not clear a race.
 * A run that wrote to the app is the last, because the next would not start from the same data.
 * @param {import('@playwright/test').Browser} browser @param {(page: Page) => Promise<void>} steps
 */
async function repeatForRace(browser, steps) {
  for (let attempt = 1, wrote = false; attempt <= 3 && !wrote; attempt++) {
    const context = await browser.newContext();
    context.on('request', (request) => {
      const logsIn = /\/(log[-_]?in|sign[-_]?in|sessions?|auth|authenticate|token)(\.\w+)?\/?($|\?)/i.test(request.url());
      wrote ||= !['GET', 'HEAD', 'OPTIONS'].includes(request.method()) && !logsIn;
    });
    await steps(await context.newPage());
    await context.close();
  }
}

/**
 * Raw pointer input. Playwright's own actions wait for a target to be enabled and at rest, which hides many bugs.
 * @type {{move(page: Page, to: Point): Promise<void>} & Record<'press' | 'release', (page: Page, button: any, clickCount: number) => Promise<void>>}
 */
const mouse = {
  move: (page, to) => page.mouse.move((run.at = to).x, to.y),
  press: (page, button, clickCount) => page.mouse.down({ button, clickCount }),
  release: (page, button, clickCount) => page.mouse.up({ button, clickCount }).catch((error) => {
    if (!page.isClosed()) throw error;
  }),
};

/**
 * A pointer whose left button is a finger, so that clicks are taps and drags are swipes.
 * @returns {typeof mouse}
 */
function finger() {
  const sessions = new Map();
  let down = false;
  /** @param {Page} page @param {string} type */
  const touch = async (page, type) => {
    if (!sessions.has(page)) sessions.set(page, await page.context().newCDPSession(page));
    down = type !== 'touchEnd';
    await sessions.get(page).send('Input.dispatchTouchEvent', { type, touchPoints: down ? [run.at] : [] });
  };
  return {
    async move(page, to) {
      run.at = to;
      if (down) await touch(page, 'touchMove');
    },
    press: (page, button, n) => (button === 'left' ? touch(page, 'touchStart') : mouse.move(page, run.at ?? { x: 0, y: 0 }).then(() => mouse.press(page, button, n))),
    release: (page, button, n) => (button === 'left' ? touch(page, 'touchEnd') : mouse.release(page, button, n)),
  };
}

/**
 * Waits until input can land on the target, at the fractions `at` of its box, and returns the point.
 * A step that is due `after` the previous one does not wait for the target to come to rest.
 * @param {Target} target @param {{at?: Point, after?: number, evenIfCovered?: boolean}} options
 */
async function aim(target, { at, after, evenIfCovered } = {}) {
  let point = { x: 0, y: 0 };
  /** @param {Locator} locator */
  const look = async (locator) => {
    const seen = await sight(locator, at);
    if (!seen.scroll) return seen;
    // A page that closes its menus on scrolling must hear of it before the click that opens one.
    await locator.evaluateAll(([el], at) => (__reproAct.revealElement(el, at ?? null) || window !== parent) && __reproQuiet(0, 150), at);
    return sight(locator, at);
  };
  await due((after ?? -Infinity) - 40);
  await locate(target, async (locator) => {
    const first = await look(locator);
    const { x, y, cover } = after === undefined ? await look(locator) : first;
    point = { x, y };
    if (cover && !evenIfCovered) return `it is covered by ${cover}`;
    return x === first.x && y === first.y ? '' : 'it keeps moving';
  });
  await due(after ?? -Infinity);
  return point;
}

/**
 * Hit-tests an element, and returns the point on it in the top window, what covers it, and whether scrolling may help.
 * @param {Locator} locator @param {Point | undefined} at
 */
async function sight(locator, at) {
  const { points: [point], cover, scroll, framed } = await locator.evaluateAll(([el], at) =>
    ({ ...__reproAct.aimAt(el, at ?? null), framed: window !== parent && el.getBoundingClientRect().toJSON() }), at);
  const box = framed && (await locator.boundingBox({ timeout: 1000 }));
  if (!box) return { ...point, cover, scroll };
  const scale = box.width / framed.width || 1;
  const [x, y] = [box.x + (point.x - framed.x) * scale, box.y + (point.y - framed.y) * scale];
  const inView = await locator.page().evaluate(([x, y]) => !!document.elementFromPoint(x, y), [x, y]);
  return { x, y, cover: cover || (inView ? '' : 'the edge of the window'), scroll: scroll || !inView };
}

/**
 * Keeps keys down while `act` runs.
 * @param {Page} page @param {string[]} keys @param {() => Promise<unknown>} act
 */
async function holding(page, keys, act) {
  for (const key of keys) await page.keyboard.down(key);
  await act();
  for (const key of [...keys].reverse()) await page.keyboard.up(key);
}

/**
 * Calls `once` `count` times, `gap` ms apart.
 * @param {number} count @param {number} gap @param {(n: number) => Promise<void>} once
 */
async function burst(count, gap, once) {
  for (let n = 1, previous = -Infinity; n <= count; n++) {
    await sleep(previous + gap - Date.now());
    previous = Date.now();
    await once(n);
  }
}

/**
 * Clicks where a person would, even on a disabled element. Repeats land on the same point.
 * @param {Target} target
 * @param {{at?: Point, after?: number, button?: string, modifiers?: string[], count?: number, gap?: number, hold?: number}} options
 */
async function click(target, { button = 'left', modifiers = [], count = 1, gap = 0, hold = 0, ...where } = {}) {
  const [page, point] = [[target].flat()[0].page(), await aim(target, where)];
  await holding(page, modifiers, async () => {
    await run.pointer.move(page, point);
    await burst(count, gap, async (n) => {
      await run.pointer.press(page, button, n);
      await sleep(hold);
      await run.pointer.release(page, button, n);
      // Input overtakes a page's queued work, so on a busy machine the page is given its turn before the next click.
      if (n < count && gap >= 80) await Promise.race([page.evaluate(() => scheduler.postTask(() => {}, { priority: 'background' })).catch(() => {}), sleep(500)]);
    });
  });
}

/** @param {Target} target @param {{at?: Point, after?: number, modifiers?: string[]}} options */
async function hover(target, { modifiers = [], ...where } = {}) {
  const [page, point] = [[target].flat()[0].page(), await aim(target, where)];
  await holding(page, modifiers, () => run.pointer.move(page, point));
}

/**
 * Replaces a field's text, key by key.
 * @param {Target} target @param {string} text @param {{at?: Point, after?: number}} where
 */
async function fill(target, text, where = {}) {
  // A click may change what the locator matches, so the element is held on to.
  const locator = await locate(target);
  const field = await locator.elementHandle({ timeout: 4000 });
  await click(target, where);
  const { keyboard } = locator.page();
  if (await field?.evaluate((el) => __reproAct.focusElement(el, true))) await keyboard.press('ControlOrMeta+a');
  await (text ? keyboard.type(text) : keyboard.press('Backspace'));
}

/** @param {Page} page @param {string} chord @param {{modifiers?: string[], count?: number, gap?: number}} options */
async function press(page, chord, { modifiers = [], count = 1, gap = 0 } = {}) {
  await holding(page, modifiers, () => burst(count, gap, () => page.keyboard.press(chord)));
}

/**
 * Pastes the text, or with none whatever the clipboard holds.
 * @param {Page} page @param {string} text
 */
async function paste(page, text) {
  if (text) await page.evaluate((text) => __reproAct.copyText(text), text);
  await press(page, 'ControlOrMeta+v');
}

/**
 * Gives a native select the option with this label, or a date, time, colour or range input this value.
 * @param {Target} target @param {string} value
 */
async function setValue(target, value) {
  await (await locate(target)).evaluate((el, value) => __reproAct.setNativeValue(el, value), value);
}

/**
 * Selects the first occurrence of the text in an element or field, or all of it.
 * @param {Target} target
 */
async function selectText(target, text = '') {
  await (await locate(target)).evaluate((el, text) => __reproAct.markText(el, text), text);
}

/**
 * Turns the wheel with the pointer on a point.
 * @param {Page} page @param {Point} point @param {Point} by
 */
async function wheel(page, point, by, modifiers = /** @type {string[]} */ ([])) {
  await holding(page, modifiers, async () => {
    await mouse.move(page, point);
    await page.mouse.wheel(by.x, by.y);
  });
}

/**
 * Drags onto another element or by a distance, in small, paced moves, since drop zones react to a stream of them.
 * @param {Target} target
 * @param {{at?: Point, after?: number, to?: Target, toAt?: Point, by?: Point, hold?: number, modifiers?: string[]}} options
 */
async function drag(target, { to, toAt = { x: 0.5, y: 0.5 }, by = { x: 0, y: 0 }, hold = 0, modifiers = [], ...where }) {
  const page = [target].flat()[0].page();
  let from = await aim(target, where);
  if (to) {
    const end = await aim(to, { at: toAt, evenIfCovered: true });
    from = await aim(target, { at: where.at }); // bringing the end into view may have moved the start
    by = { x: end.x - from.x, y: end.y - from.y };
  }
  await holding(page, modifiers, async () => {
    await run.pointer.move(page, from);
    await run.pointer.press(page, 'left', 1);
    await sleep(hold);
    for (let i = 1; i <= (to ? 18 : 12); i++) {
      const along = Math.min(i / 12, 1);
      await run.pointer.move(page, { x: from.x + by.x * along + (i > 12 ? i % 2 : 0), y: from.y + by.y * along });
      await sleep(i > 12 ? 60 : 16);
    }
    await run.pointer.release(page, 'left', 1);
  });
}

/**
 * Gives files to a file input, or to the chooser that clicking the target opens.
 * @param {Target} target @param {{name: string, mimeType: string, buffer: any}[]} files
 */
async function upload(target, files) {
  const locator = await locate(target);
  if (await locator.evaluate((el) => el.matches('input[type=file]'))) {
    await locator.setInputFiles(files);
  } else {
    const [chooser] = await Promise.all([locator.page().waitForEvent('filechooser', { timeout: 8000 }), click(target)]);
    await chooser.setFiles(files);
  }
}

/**
 * Holds back the answers to the fetch and XHR requests that begin from now on, or from `after` ms past the previous step.
 * @param {Page} page @param {number} delay @param {{after?: number}} options
 */
async function delayAnswers(page, delay, { after } = {}) {
  const { delays } = run;
  if (delays.push({ from: after === undefined ? Date.now() : run.sent + after, delay }) > 1) return;
  await page.context().route('**', async (route) => {
    const wait = /fetch|xhr/.test(route.request().resourceType()) && delays.findLast(({ from }) => from <= Date.now())?.delay;
    if (!wait) return route.continue();
    const [response] = await Promise.all([route.fetch().catch(() => null), sleep(wait)]);
    await (response ? route.fulfill({ response }) : route.abort()).catch(() => {}); // the test may be over
  });
}

/** Matches the visible elements that Playwright's locator of the same name matches exactly. */
interface Locator {
  role?: string; name?: string; label?: string; placeholder?: string; title?: string; text?: string; test_id?: string; css?: string;
  partial?: boolean; hidden?: boolean; has_text?: string; within?: Locator; nth?: number; fallbacks?: Locator[];
}

/** A measurement. Null means that it could not be read, which never counts as a pass. */
type Value = string | number | boolean | null;
type Subject = (win: Window) => Value;
type Condition = (value: Value) => boolean | null;
type Sample = { state: 'bug' | 'right' | 'unknown'; value: Value };

/** What the page script defines. */
type AppWindow = Window & {
  __reproQuiet?(horizonMs: number, limitMs: number): Promise<void>;
  __reproTest?: {
    resolveLocator(locator: Locator): HTMLElement[];
    read(locator: Locator | null, property: string, name: string): Value;
    setNativeValue(el: HTMLElement, value: string): void;
    markText(el: HTMLElement, text: string): void;
  };
};

/** The page's exceptions, console errors and native dialogs. */
const happenings: { at: number; kind: string; text: string }[] = [];

/** Opens the app. Its exceptions are recorded, and fail the test only if the check is about them. */
function start(url: string, clock = '') {
  const note = (kind: string, text: unknown) => void happenings.push({ at: Date.now(), kind, text: String(text) });
  const offset = Date.parse(clock) - Date.now();
  cy.on('uncaught:exception', () => false);
  cy.on('window:alert', (text) => note('dialogs', text));
  cy.on('window:confirm', (text) => note('dialogs', text));
  cy.on('window:before:load', (win) => {
    win.eval(pageScript + (clock && `__reproTest.shiftClock(${offset});`));
    win.addEventListener('error', (event) => note('errors', event.error ?? event.message));
    win.addEventListener('unhandledrejection', (event) => note('errors', event.reason));
    const { error } = win.console;
    win.console.error = (...parts: unknown[]) => (note('console', parts.map(String).join(' ')), error(...parts));
  });
  cy.visit(url, { failOnStatusCode: false });
  settle();
}

function sleep(ms: number) {
  return new Promise<void>((resolve) => setTimeout(resolve, ms));
}

/** Resolves once nothing changes and no request, animation or timer of up to `horizon` ms is pending. */
function atRest(win: AppWindow, horizon: number) {
  const limit = Math.max(8000, 2 * horizon);
  const left = new Promise((resolve) => win.addEventListener('pagehide', resolve));
  return Promise.race([win.__reproQuiet?.(horizon, limit), left, sleep(limit)]);
}

function settle(horizon = 1000) {
  cy.window({ log: false }).then({ timeout: 10_000 + 2 * horizon }, async (win) => void (await atRest(win, horizon)));
}

function matching(win: AppWindow, locator: Locator) {
  return win.__reproTest?.resolveLocator(locator) ?? [];
}

/** Yields the one element that matches. */
function element(locator: Locator) {
  return cy.window({ log: false })
    .should((win) => expect(matching(win, locator).length, `The step needs one match for ${JSON.stringify(locator)}`).to.equal(1))
    .then((win) => cy.wrap(Cypress.$(matching(win, locator)[0])));
}

/** Waits until something matches, or with `gone` until nothing does. */
function waitFor(locator: Locator, { gone = false } = {}) {
  cy.window({ timeout: 20_000 }).should((win) => expect(matching(win, locator).length === 0, `The step waits for ${JSON.stringify(locator)}`).to.equal(gone));
}

/** Yields what has the focus, which may be the body. */
function focused() {
  return cy.document({ log: false }).then((doc) => cy.wrap(Cypress.$((doc.activeElement ?? doc.body) as HTMLElement)));
}

/** Replaces a field's text, key by key. */
function fill(locator: Locator, text: string, { log = true } = {}) {
  element(locator).clear();
  if (text) focused().type(text, { parseSpecialCharSequences: false, log });
}

/** Fills in a secret, which is given to Cypress as CYPRESS_ and then its name. */
function fillSecret(locator: Locator, variable: string) {
  cy.env([variable], { log: false }).then((values) => {
    if (!values[variable]) throw new Error(`This test logs in: set CYPRESS_${variable}`);
    fill(locator, String(values[variable]), { log: false });
  });
}

/** Clicks `gap` ms apart. Cypress's own clicks wait in between, which hides a race. */
function clickRepeatedly(locator: Locator, count: number, gap: number) {
  element(locator).scrollIntoView().then({ timeout: 4000 + count * gap }, async ([el]) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    const view = el.ownerDocument.defaultView as Cypress.AUTWindow;
    for (let detail = 1; detail <= count; detail++) {
      if (detail > 1) await sleep(gap);
      const init = { bubbles: true, cancelable: true, composed: true, view, detail, clientX: x + width / 2, clientY: y + height / 2 };
      const hit = el.ownerDocument.elementFromPoint(init.clientX, init.clientY);
      if (!hit || hit.closest(':disabled')) continue;
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', ...(detail === 2 ? ['dblclick'] : [])]) {
        hit.dispatchEvent(new (type.startsWith('pointer') ? view.PointerEvent : view.MouseEvent)(type, init));
      }
    }
  });
}

/** Gives a date, time, colour or range input this value. */
function setValue(locator: Locator, value: string) {
  element(locator).then(([el]) => (el.ownerDocument.defaultView as AppWindow).__reproTest?.setNativeValue(el, value));
}

/** Selects the first occurrence of the text, or all of it. */
function selectText(locator: Locator, text: string) {
  element(locator).then(([el]) => (el.ownerDocument.defaultView as AppWindow).__reproTest?.markText(el, text));
}

/** Measures a property of what the locator matches, or with null of the page. */
function reading(locator: Locator | null, property: string, name = ''): Subject {
  return (win: AppWindow) => win.__reproTest?.read(locator, property, name) ?? null;
}

/** Lists the errors or dialogs that contain `name`, one a line. With a name, console errors count too. */
function logged(kind: string, name: string, since = () => 0): Subject {
  return () => happenings
    .filter((entry) => entry.kind === kind || (entry.kind === 'console' && kind === 'errors' && name))
    .filter(({ at, text }) => at >= since() && text.toLowerCase().includes(name.toLowerCase()))
    .map(({ text }) => text).join('\n');
}

/** Waits for something that is true with or without the bug. If it never is, the test says nothing about the bug. */
function guard(says: string, subject: Subject, holds: Condition) {
  cy.window({ log: false }).should((win) => {
    expect(holds(subject(win)), `Cannot tell whether the bug is there: the run did not get to where ${says}`).to.equal(true);
  });
}

/**
 * Measures the subject, and gives `done` the sample that decides.
 * - settled: at rest; unless that shows the state that the steps should lead to, again after timers of up to `wait` ms.
 * - ever: any bad sample within `wait` ms is the bug. throughout: it takes all of them.
 */
function observe(subject: Subject, check: { bad: Condition; good?: Condition; when: string; wait: number; appears?: boolean }, done: (sample: Sample) => void) {
  const { bad, good = () => true, when, wait, appears } = check;
  const samples: Sample[] = [];
  const enough = (win: Window) => {
    const value = subject(win);
    const state = bad(value) ? 'bug' : bad(value) !== null && good(value) ? 'right' : 'unknown';
    samples.push({ state, value });
    return state === (when === 'ever' || appears ? 'bug' : 'right');
  };
  if (when === 'settled') settle();
  cy.window({ log: false }).then({ timeout: 10_000 + 2 * wait }, async (win) => {
    if (when !== 'settled') {
      for (const deadline = Date.now() + wait; !enough(win) && Date.now() < deadline; ) await sleep(25);
    } else if (!enough(win)) {
      await atRest(win, wait);
      enough(win);
    }
    const precedence = when === 'ever' ? ['bug', 'right'] : when === 'throughout' ? ['right', 'unknown'] : [];
    done(precedence.flatMap((wanted) => samples.filter(({ state }) => state === wanted))[0] ?? samples[samples.length - 1]);
  });
}

function expectRight({ state, value }: Sample, complaint: string) {
  const measured = `Measured: ${JSON.stringify(value)}`;
  if (state === 'unknown') throw new Error(`Cannot tell whether the bug is there: the page shows neither it nor what is expected.\n${measured}`);
  expect(state, `${complaint}\n${measured}`).to.equal('right');
}

/* global process, axe */
import { test as base, expect } from '@playwright/test';
import axeCore from 'axe-core';

/** @import { Locator, Page } from '@playwright/test' */

export { expect };
export const { EMPTY, SEEDED, LIVE, APP, TOKEN, MARKUP, SCREENSHOTS } = process.env;

/** A test that also fails on an exception, or on anything that the content-security policy refused. */
export const test = base.extend({
  page: async ({ page }, use) => {
    /** @type {string[]} */
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content Security Policy|Trusted/i.test(message.text()) && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** @param {Page | Locator} within @param {string} name */
export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Reaches a control with the Tab key alone. @param {Locator} control */
export async function tabTo(control) {
  await expect(control).toBeVisible();
  await control.page().waitForLoadState();
  for (let presses = 0; presses < 100 && !(await control.evaluate((element) => element === document.activeElement)); presses++) {
    await control.page().keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
}

/** @param {Locator} control */
export async function enter(control) {
  await tabTo(control);
  await control.page().keyboard.press('Enter');
}

/** @type {['light' | 'dark', number][]} */
const looks = [['dark', 390], ['light', 1280]];
if (SCREENSHOTS) looks.unshift(['light', 390], ['dark', 1280]);

/**
 * Checks the page as it stands, on a phone and a desktop, in dark and light: it fits, axe-core finds nothing serious,
 * and no text has become markup. With SCREENSHOTS it saves a picture of each in that folder.
 * @param {Page} page @param {string} name
 */
export async function inspect(page, name) {
  await page.waitForLoadState();
  await page.evaluate(axeCore.source);
  for (const [colorScheme, width] of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}-${colorScheme}-${width}.png`, fullPage: true, caret: 'initial' });
    const found = await page.evaluate(async () => ({
      overflow: document.documentElement.scrollWidth > window.innerWidth,
      ran: 'ran' in window || !!document.querySelector('.planted'),
      serious: (await axe.run({ preload: false, resultTypes: ['violations'] })).violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    }));
    expect.soft(found, `${name}, ${colorScheme}, ${width} px`).toEqual({ overflow: false, ran: false, serious: [] });
  }
}

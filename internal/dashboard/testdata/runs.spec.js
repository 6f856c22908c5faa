import { APP, LIVE, button, enter, expect, inspect, tabTo, test } from './helpers.js';

/** @import { Page } from '@playwright/test' */

// One report's life, in real runs. Each test goes on from the one before.
test.describe.configure({ mode: 'serial' });

const REPORT = `# The total is not a number

1. Type "3" into the Quantity field
2. Click "Update cart"

Expected: the total is $15
Actual: the total shows "NaN"`;

/** @param {Page} page @param {number} run @param {string} status */
async function arrivesAt(page, run, status) {
  await expect(page).toHaveURL(`${LIVE}/runs/${run}`);
  await expect(page.locator('#state')).toHaveText(status);
  await page.waitForLoadState();
}

test('a report is pasted, its plan confirmed and its run watched, by keyboard', async ({ page }) => {
  await page.goto(`${LIVE}/new`);
  await inspect(page, 'new');
  await tabTo(page.getByLabel('Bug report'));
  await page.keyboard.insertText(REPORT);
  await tabTo(page.getByLabel('Target'));
  await page.keyboard.type('ftp://example.com');
  await enter(button(page, 'Start run'));
  await expect(page.getByRole('alert')).toContainText('must start with http://');
  await page.getByLabel('Target').fill(APP);

  await enter(button(page, 'Review the plan first'));
  const value = page.getByRole('group', { name: 'Step 1' }).getByLabel('Value');
  await expect(value).toHaveValue('3');
  await tabTo(value);
  await page.keyboard.type('7');
  await expect(page.locator('#validity')).toHaveText('The plan is valid.');
  await inspect(page, 'plan');
  await enter(button(page, 'Start run'));

  await arrivesAt(page, 1, 'Running');
  await expect(page.locator('#progress')).toContainText(/Type "7"[^]*Update cart/);
  await inspect(page, 'running');
  await page.request.post(`${APP}/end`);
  await arrivesAt(page, 1, 'Reproduced');
  await expect(page.locator('#history')).toContainText('Followed a confirmed plan');
});

test('the report, the steps, the video and the logs keep in step', async ({ page }) => {
  await page.goto(`${LIVE}/runs/1`);
  const current = page.locator('.steps li:has([aria-current])');
  const second = () => page.locator('video').evaluate((/** @type {HTMLVideoElement} */ video) => (video.readyState > 1 ? video.currentTime : NaN));
  await expect(page.locator('.observed')).toContainText('NaN');
  await expect.poll(second).toBeGreaterThan(0);
  await inspect(page, 'run');

  // It opens on the symptom, and plays from the start.
  const end = await second();
  await enter(button(page, 'Play'));
  await expect.poll(second).toBeLessThan(end);
  await page.getByRole('tab', { name: 'After' }).click();
  await expect(button(page, 'Play')).toBeVisible();
  await page.getByRole('tab', { name: 'Video' }).click();

  await enter(page.getByRole('link', { name: /Quantity field/ }));
  await expect(current).toContainText(/Type "7"[^]*Found by/);
  await expect(page.locator('#console tr', { hasText: 'updating' })).toHaveClass(/ahead/);
  await expect.poll(second).toBeGreaterThanOrEqual(0);
  const early = await second();

  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await timeline.click({ position: { x: await timeline.evaluate((element) => element.clientWidth - 3), y: 20 } });
  await expect.poll(second).toBeGreaterThan(early);
  await expect(current).toContainText('Update cart');
  await expect(page.locator('#console tr', { hasText: 'updating' })).not.toHaveClass(/ahead/);

  const pictures = [];
  await page.getByRole('tab', { name: 'Video' }).focus();
  for (const name of ['Before', 'After']) {
    await page.keyboard.press('ArrowRight');
    pictures.push(await page.getByRole('tabpanel', { name }).locator('image').getAttribute('href'));
  }
  expect(pictures[0]).not.toEqual(pictures[1]);

  await page.getByRole('tab', { name: 'Network' }).click();
  await expect(page.locator('#network tr', { hasText: '/price' })).toContainText('200');
  await page.getByRole('tab', { name: 'Downloads' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'report.html' }).click();
  const file = test.info().outputPath('report.html');
  await (await download).saveAs(file);
  await page.goto(`file://${file}`);
  await expect.poll(second).toBeGreaterThan(0);
  await inspect(page, 'report');
});

test('a run is started again and cancelled', async ({ page }) => {
  await page.goto(`${LIVE}/runs/1`);
  await button(page, 'Run again').click();
  await arrivesAt(page, 2, 'Running');
  await button(page, 'Cancel run').click();
  await arrivesAt(page, 2, 'Cancelled');
  await expect(page.locator('.crumbs')).toContainText('The report is Reproduced');
});

test('a replay on another URL leaves the status alone', async ({ page }) => {
  await page.goto(`${LIVE}/runs/1`);
  await button(page, 'Replay…').click();
  await page.getByRole('dialog').getByLabel('Target').fill(`${APP}/preview`);
  await button(page, 'Replay').click();
  await arrivesAt(page, 3, 'Not reproduced');
  await expect(page.locator('.crumbs')).toContainText('The report is Reproduced');
  await expect(page.locator('#history .status')).toHaveText(['Not reproduced', 'Cancelled', 'Reproduced']);
});

test('steps, locators and the check are edited, with validation', async ({ page }) => {
  await page.goto(`${LIVE}/runs/1/edit`);
  const [step, check] = ['Step 2', 'Check'].map((name) => page.getByRole('group', { name }));
  await step.getByLabel('Find by').selectOption('css');
  await step.getByLabel('Locator').fill('');
  await expect(page.locator('#validity')).toContainText('Step 2');
  await button(page, 'Replay with these changes').click();
  await expect(page.getByRole('alert')).toContainText('Step 2');
  await inspect(page, 'edit');

  await step.getByLabel('Locator').fill('#update');
  await check.getByLabel('Called').fill('the sum');
  await button(page, 'Add a step').click();
  await page.getByRole('group', { name: 'Step 3' }).getByLabel('Locator').fill('Cart');
  await button(page, 'Move up: step 3').click();
  await expect(check.getByLabel('Trigger step')).toHaveValue('3');
  await expect(page.locator('#validity')).toHaveText('The script is valid.');
  await button(page, 'Replay with these changes').click();
  await arrivesAt(page, 4, 'Reproduced');
  await expect(page.locator('#finding')).toContainText('the sum');
  await expect(page.locator('#step-3')).toContainText('#update');
});

test('a proposed heal is rejected, and another accepted', async ({ page }) => {
  await page.request.post(`${APP}/redesign`);
  await page.goto(`${LIVE}/runs/4`);
  const propose = async () => {
    await page.waitForLoadState();
    await button(page, 'Heal…').click();
    await button(page, 'Look for repairs').click();
    await expect(page.locator('.repair')).toContainText(/#update[^]*Update Cart/);
    await page.waitForLoadState();
  };
  await propose();
  await inspect(page, 'heal');
  await button(page, 'Reject').click();
  await expect(page.locator('.heal')).toHaveCount(0);
  await propose();
  await button(page, 'Accept and replay').click();
  await arrivesAt(page, 5, 'Reproduced');
  await expect(page.locator('#step-3')).toContainText('Update Cart');
});

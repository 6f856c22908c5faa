import { EMPTY, MARKUP, SEEDED, TOKEN, button, enter, expect, inspect, tabTo, test } from './helpers.js';

test('signing in leads to the page that was asked for, and empty pages say what to do', async ({ page }) => {
  await page.goto(`${EMPTY}/trends`);
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('That is not the token.');
  await inspect(page, 'sign-in');
  await page.getByLabel('Token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No runs in the last 30 days')).toBeVisible();
  await inspect(page, 'trends-empty');
  await page.goto(EMPTY);
  await expect(page.getByText('No reports yet')).toBeVisible();
  await inspect(page, 'board-empty');
  await page.goto(`${EMPTY}/runs/1`);
  await inspect(page, 'not-found');
  await button(page, 'Sign out').click();
  await expect(page).toHaveURL(`${EMPTY}/sign-in`);
  await page.goto(EMPTY);
  await expect(page.getByLabel('Token')).toBeVisible();
});

test('markup stays text on every page', async ({ page }) => {
  await page.goto(`${SEEDED}/?q=${encodeURIComponent(MARKUP)}`);
  await expect(page.getByRole('searchbox')).toHaveValue(MARKUP);
  // These rows come by a live update.
  await page.getByRole('searchbox').fill('');
  await expect(page.locator('li.row')).toHaveCount(9);
  await expect(page.locator('#report-1')).toHaveText(MARKUP);
  await inspect(page, 'board');

  await page.goto(`${SEEDED}/runs/8`);
  await expect(page.locator('#progress li')).toContainText([MARKUP, MARKUP, MARKUP]);
  await inspect(page, 'markup-running');

  await page.goto(`${SEEDED}/runs/1/edit`);
  await expect(page.getByLabel('Caption')).toHaveValue(MARKUP);
  await inspect(page, 'markup-edit');

  await page.request.put(`${SEEDED}/api/runs/1/dispute`, { data: { note: MARKUP } });
  await page.goto(`${SEEDED}/issues/acme/shop/1`);
  await expect(page).toHaveTitle(`Reproduced: ${MARKUP} · repro`);
  for (const part of ['h1', '.notice', '.heal', '.observed', '.prose', '.caption', '#console', '#decisions']) await expect(page.locator(part)).toContainText(MARKUP);
  await inspect(page, 'markup-run');
  await page.request.delete(`${SEEDED}/api/runs/1/dispute`);

  await page.route('**/report.html', async (route) => route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).body() }));
  await page.goto(`${SEEDED}/api/runs/1/files/report.html`);
  await expect(page.locator('h1')).toHaveText(MARKUP);
  await inspect(page, 'markup-report');
});

test('the board filters, searches and groups, and keeps that in the URL', async ({ page }) => {
  const titles = page.locator('.row .title');
  await page.goto(SEEDED);
  await enter(page.getByRole('link', { name: /^Reproduced/ }));
  await expect(titles).toHaveCount(3);
  await tabTo(page.getByLabel('Group duplicates'));
  await page.keyboard.press('Space');
  await expect(titles).toHaveCount(2);
  await page.keyboard.press('/');
  await page.keyboard.type('pay');
  await expect(titles).toHaveText(['Cannot pay']);
  await expect(page).toHaveURL(`${SEEDED}/?q=pay&status=reproduced&group=true`);
  await page.reload();
  await enter(page.getByRole('link', { name: '1 duplicate' }));
  await expect(titles).toHaveText(['Cannot pay', 'Checkout crashes']);
  await page.waitForLoadState();
  for (const key of ['j', 'j', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveURL(`${SEEDED}/runs/2`);

  await page.goto(`${SEEDED}/?q=zebra`);
  await expect(page.getByText('No report matches')).toBeVisible();
  await inspect(page, 'board-no-match');
});

test('the board follows changes, and keeps the focus', async ({ page }) => {
  await page.goto(SEEDED);
  await page.locator('#report-2').focus();
  await page.request.post(`${SEEDED}/api/runs/9/cancel`);
  await expect(page.locator('li.row').first()).toContainText(/Dates are a day early[^]*Cancelled/);
  await expect(page.locator('#report-2')).toBeFocused();
});

test('a verdict is marked wrong by keyboard, and the mark taken back', async ({ page }) => {
  await page.goto(`${SEEDED}/runs/4`);
  await enter(button(page, 'Mark wrong…'));
  await page.keyboard.type('It needs a full cart.');
  await inspect(page, 'dialog');
  await enter(button(page, 'Mark wrong'));
  await expect(page.locator('.notice')).toContainText('It needs a full cart.');
  await expect(page.getByAltText('repro: inconclusive')).toBeVisible();
  await enter(button(page, 'Undo'));
  await expect(page.getByAltText('repro: not reproduced')).toBeVisible();
});

test('an inconclusive run asks its question, and the trends count it', async ({ page }) => {
  await page.goto(`${SEEDED}/runs/5`);
  await expect(page.locator('.question')).toContainText('Where is the button?');
  await inspect(page, 'run-needs-info');
  await page.getByRole('link', { name: 'Trends' }).click();
  await expect(page.locator('.charts h2')).toContainText(['Verdicts', 'Reasons for inconclusive', 'Time to verdict', 'Model calls a run', 'Memory hit rate']);
  await expect(page.locator('.chart rect')).toHaveCount(3);
  await expect(page.locator('.reasons')).toHaveText('Step failed1');
  await enter(page.locator('summary'));
  await expect(page.getByRole('cell', { name: '100%' })).toBeVisible();
  await inspect(page, 'trends');
});

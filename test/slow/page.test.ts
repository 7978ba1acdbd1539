import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { launchChromium, seriousFindings, watchForTrouble } from '../support/browser.ts';
import { scratchFolders } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { QUICK_SETTINGS, SMALL_SAMPLE } from '../support/served.ts';

const SCRIPT = '<script>alert(1)</script>';
const scratch = scratchFolders();
const browser = await launchChromium();
afterAll(() => browser.close());

async function openPage(options = {}, args = []) {
  const store = scratch();
  mkdirSync(join(store, 'settings'));
  writeFileSync(join(store, 'settings/default.json'), JSON.stringify(QUICK_SETTINGS));
  const { url } = await startServe(['--store', store, ...args]);
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(60_000);
  const trouble = await watchForTrouble(context, url);
  const page = await context.newPage();
  await page.goto(url);
  return { page, url, trouble };
}

async function train(page, name, csv) {
  await page.getByLabel('Drop a CSV').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await page.getByRole('button', { name: 'Train', exact: true }).click();
}

async function openReport(page, link) {
  const [report] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await report.waitForLoadState();
  return report;
}

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

it('uploads the sample, follows the run, opens the report and scores a patient by keyboard', async () => {
  const { page, url, trouble } = await openPage();
  await page.getByLabel('Drop a CSV').waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  const dataTransfer = await page.evaluateHandle((csv) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], 'sample.csv'));
    return transfer;
  }, sampleCsv());
  await page.dispatchEvent('#drop-zone', 'drop', { dataTransfer });
  await page.keyboard.press('Enter');
  await page.getByRole('progressbar').waitFor();
  await page.getByText('is now served').waitFor();
  await page.getByRole('table', { name: 'Runs' }).getByText('Finished').waitFor();

  const { version, threshold, fields } = await (await fetch(`${url}/v1/models/default`)).json();
  const report = await openReport(page, page.getByRole('table', { name: 'Versions' }).getByRole('link'));
  expect(await report.textContent('body')).toContain(version);
  expect(await seriousFindings(report)).toEqual([]);
  await report.close();

  const patient = Object.fromEntries(fields.map(({ name, levels }) => [name, levels?.at(-1) ?? null]));
  Object.assign(patient, { age: '79', avg_glucose_level: '210' });
  await page.getByLabel(fields[0].name).focus();
  for (const value of Object.values(patient)) {
    await page.keyboard.type(value ?? '');
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  const body = JSON.stringify({ patients: [patient] });
  const answer = await (await fetch(`${url}/v1/models/default/predictions`, { method: 'POST', body })).json();
  expect(await page.textContent('#risk')).toBe(`${(100 * answer.predictions[0].risk).toFixed(1)}%`);
  const result = await page.textContent('#result');
  for (const text of ['Flagged', `threshold of ${(100 * threshold).toFixed(1)}%`, 'Imputed: bmi', 'not causes']) {
    expect(result).toContain(text);
  }
  expect(await page.locator('#contributions tr').allTextContents()).toHaveLength(fields.length);
  expect(await page.locator('#contributions tr').first().textContent()).toMatch(/^age 79\+\d/);
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByLabel('age', { exact: true }).fill('700');
  expect(await page.locator('#risk').count()).toBe(0);
  expect(trouble).toEqual([]);
  await page.keyboard.press('Enter');
  await page.getByText('Not scored').waitFor();
  expect(await page.getByLabel('age', { exact: true }).getAttribute('aria-invalid')).toBe('true');
  expect(await seriousFindings(page)).toEqual([]);
});

it('on a phone, shows a refusal, asks about a doubted column, and keeps odd names as text', async () => {
  const { page, trouble } = await openPage({ viewport: { width: 360, height: 740 } });
  const random = createRandom(1, 'proxy');
  const [header, ...rows] = sampleCsv(SMALL_SAMPLE).trim().split('\n');
  const csv = [
    `${header.replace('bmi', '__proto__').replace('work_type', SCRIPT).replace('stroke', 'event')},rehabilitation`,
    ...rows.map((row) => `${row.replace('Private', SCRIPT)},${random.float() < 0.02 ? 1 - row.at(-1) : row.at(-1)}`),
  ].join('\n');

  await train(page, `${SCRIPT}.csv`, csv);
  expect(await page.locator('#run .bad').textContent()).toMatch(/Not trained.*event/);
  // Chromium itself logs every answer with a 4xx status.
  expect(trouble.splice(0)).toEqual([expect.stringContaining('422')]);

  await page.getByLabel('Outcome column').fill('event');
  await page.keyboard.press('Enter');
  await page.getByText('was held back').waitFor();
  await (await openReport(page, page.getByRole('link', { name: 'Open the report' }))).close();
  expect([await page.isVisible('#scoring'), await overflows(page)]).toEqual([false, false]);
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('group', { name: 'rehabilitation' }).getByLabel('No, leave it out').check();
  await page.getByRole('button', { name: 'Train again' }).click();

  await page.getByLabel('__proto__').fill('31.5');
  await page.getByLabel(SCRIPT).selectOption(SCRIPT);
  await page.getByRole('button', { name: 'Score patient' }).click();
  await page.locator('#risk').waitFor();
  const bars = await page.locator('#contributions th').allTextContents();
  expect(bars).toEqual(expect.arrayContaining(['__proto__ 31.5', `${SCRIPT} ${SCRIPT}`]));
  expect(bars.join()).not.toContain('rehabilitation');
  expect(await overflows(page)).toBe(false);
  expect(await seriousFindings(page)).toEqual([]);
  expect(trouble).toEqual([]);
});

it('takes the token as a password, and cannot be called by a page of another origin', async () => {
  const password = 'a-long-enough-secret';
  const { page, url } = await openPage({ httpCredentials: { username: 'anyone', password } }, ['--token', password]);
  await page.getByLabel('Drop a CSV').waitFor();

  const [target, other] = await Promise.all([1, 2].map(() => startServe(['--store', scratch()])));
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const visitor = await context.newPage();
  await visitor.goto(`${other.url}/health`);
  const [answer] = await Promise.all([
    visitor.waitForResponse(`${target.url}/page/uploads`),
    visitor.evaluate(
      (to) => void fetch(to, { method: 'POST', mode: 'no-cors', body: 'a' }),
      `${target.url}/page/uploads`,
    ),
  ]);
  expect([answer.status(), (await fetch(url)).status]).toEqual([403, 401]);
});

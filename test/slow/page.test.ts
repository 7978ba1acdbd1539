import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { launchChromium } from '../support/browser.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { startBucket } from '../support/loopback.ts';
import { expectPresentable, filesUnder, LIGHT, lightStore, openPage } from '../support/page.ts';
import { startServe } from '../support/serve.ts';
import { SMALL_SAMPLE, trainSample } from '../support/served.ts';

const scratch = scratchFolders();
const browser = await launchChromium();
afterAll(() => browser.close());

const rowsOf = (csv) => Papa.parse(csv.trim(), { header: true }).data;
const edited = (csv, edit) => Papa.unparse(rowsOf(csv).map(edit));
const get = async (url) => (await fetch(url)).json();
const servedBy = async (url, name = 'default') => (await get(`${url}/v1/models/${name}`)).version;

/** A hospital's export, whose outcome has a name and values of its own, and with a column that gives it away. */
function hospitalExport(seed, options = {}) {
  const random = createRandom(seed, 'rehabilitation');
  return edited(sampleCsv({ ...SMALL_SAMPLE, seed, ...options }), ({ stroke, id, ...patient }) => ({
    id: `private-${seed}-${id}`,
    ...patient,
    rehabilitation: random.float() < 0.02 ? 1 - stroke : stroke,
    ending: stroke === '1' ? 'infarct' : 'well',
  }));
}

it('leads from an export to a served model, scored files, a second version, a check and a rollback', async () => {
  const store = lightStore(scratch(), 'default');
  const { url, log } = await startServe(['--store', store, '--threads', '1']);
  const user = await openPage(browser, url);
  const { page, view, see, go, drop, press, pick, type } = user;
  await see('Drop an export here');
  await expectPresentable(page, 'empty');

  await drop('january.csv', hospitalExport(1));
  await view.getByRole('button', { name: 'ending', exact: true }).waitFor();
  await expectPresentable(page, 'no outcome');
  await pick('Outcome', 'ending');
  await pick('Event', 'infarct');
  await see('To settle before the run');
  await expectPresentable(page, 'question');
  await view
    .getByRole('group', { name: 'known when the prediction is made' })
    .getByRole('button', { name: /^No/ })
    .click();
  await see('Left out: ignored');
  await press('Edit avg_glucose_level');
  await type('Readable name', 'Mean glucose');

  await page.reload();
  await drop('january.csv', hospitalExport(1));
  await see('Left out: ignored');
  await press('Train');
  await user.expectInSight(view.getByText('is now served'));
  const first = await servedBy(url);
  expect(await user.openReport()).toContain(first);
  await expectPresentable(page, 'first version');

  await go('One patient');
  await view.getByLabel('age', { exact: true }).focus();
  for (const key of ['7', '9', 'Tab', '1', 'Tab', 'Shift+Tab', 'Shift+Tab', 'Enter']) await page.keyboard.press(key);
  const { fields } = await get(`${url}/v1/models/default`);
  const unknown = Object.fromEntries(fields.map(({ name }) => [name, null]));
  const body = JSON.stringify({ patients: [{ ...unknown, age: 79, hypertension: 1 }] });
  const [scored] = (await (await fetch(`${url}/v1/models/default/predictions`, { method: 'POST', body })).json())
    .predictions;
  const [risk, low, high] = [scored.risk, scored.riskLow, scored.riskHigh].map((each) => `${(100 * each).toFixed(1)}%`);
  expect(await view.locator('.risk').textContent()).toBe(risk);
  await see(`95% interval: ${low} to ${high}`);
  await see('The risk by age');
  expect(await view.getByRole('table', { name: 'Contributions' }).textContent()).toContain('Mean glucose not known');
  await expectPresentable(page, 'patient');
  await view.getByLabel('Field to vary').selectOption('hypertension');
  expect(await view.getByRole('row', { name: 'this patient' }).textContent()).toBe(`1 this patient${risk}`);
  await expectPresentable(page, 'patient by level');

  await go('Score a file');
  const clinic = edited(hospitalExport(2, { rows: 50 }), ({ ending: _, ...row }, at) =>
    at === 3 ? { ...row, age: 'old' } : row,
  );
  await drop('clinic.csv', clinic);
  await see('49 of 50 rows scored');
  expect(await view.getByRole('table').getByRole('row').last().textContent()).toMatch(
    /^5private-2-.*"age" must be a number/,
  );
  const path = join(scratch(), 'clinic.csv');
  writeFileSync(path, clinic);
  const byCommand = await strokecast(['predict', path, '--store', store]);
  expect(await user.download('Download the risks')).toBe(byCommand.stdout);
  await expectPresentable(page, 'scores');

  await go('Train');
  await drop('february.csv', hospitalExport(3));
  await see('whose saved choices are the start');
  await see('Left out: ignored');
  await press('Train');
  await see('waits for you');
  await see('would change flag');
  expect(await servedBy(url)).toBe(first);
  await expectPresentable(page, 'side by side');
  await type('Reason for serving it', 'Newer patients');
  await type('Your name', 'The registrar');
  await press(/^Serve version/);
  await user.expectInSight(view.getByText('is now served'));
  await expect.poll(() => servedBy(url)).not.toBe(first);
  const second = await servedBy(url);

  await go('Check a model');
  await drop('elsewhere.csv', hospitalExport(4, { logOddsShift: 3 }));
  await press('Monitor');
  await see('Open the report');
  await expectPresentable(page, 'monitored');
  await press('Validate');
  await see(/risks are too low/);
  expect(await user.openReport()).toContain(second);
  await press('Recalibrate');
  await see(`${second}, recalibrated on elsewhere.csv`);
  expect(await servedBy(url)).toBe(second);
  await expectPresentable(page, 'recalibrated');

  await go('Versions');
  await press(`Review version ${first}`);
  await drop('clinic.csv', clinic);
  await see('Newly flagged');
  await expectPresentable(page, 'versions');
  await press(`Undo: serve ${first} again`);
  await see(`Undid the change to version ${second}`);
  await expect.poll(() => servedBy(url)).toBe(first);
  expect(await view.getByRole('table', { name: 'History' }).textContent()).toContain(
    `${second}The registrarNewer patients`,
  );

  const kept = [
    log(),
    ...filesUnder(store).values(),
    await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])),
  ];
  expect(kept.filter((content) => content.includes('private-'))).toEqual([]);
  expect([...filesUnder(store).keys()].filter((key) => /^work\/.+\//.test(key))).toEqual([]);
  expect(user.trouble).toEqual([]);
});

it('trains the sample with one click, and a risk within a period from lists', async () => {
  const store = lightStore(scratch(), 'sample', 'default');
  const { url } = await startServe(['--store', store, '--threads', '1']);
  const { page, view, see, go, drop, press, pick, type, trouble } = await openPage(browser, url);
  await press('Try the sample');
  await see('of "sample" is now served');

  await drop('followed.csv', sampleCsv({ rows: 1500, logOddsShift: 1.5, deaths: true, sites: 4 }));
  await see('This begins the model "default"');
  await pick('Event', '1');
  await pick('Follow-up time', 'years');
  await type('Period', '10');
  await view.getByLabel('died', { exact: true }).check();
  await pick('Hospital or site', 'hospital');
  await see('4, from "hospital"');
  await view.getByText('More choices').click();
  await expectPresentable(page, 'follow-up');
  await press('Train');
  await see('of "default" is now served');
  const saved = JSON.parse(readFileSync(join(store, 'settings/default.json'), 'utf8'));
  expect(saved).toEqual({
    ...LIGHT,
    target: 'stroke',
    positive: '1',
    time: 'years',
    horizon: 10,
    competing: ['died'],
    site: 'hospital',
  });

  await go('One patient');
  await view.getByLabel('age', { exact: true }).fill('70');
  await press('Score patient');
  await see(/^Risk of .*10/);
  expect(trouble).toEqual([]);
});

it('does all but training on a bucket', async () => {
  const trained = await trainSample(scratch(), LIGHT);
  const objects = filesUnder(trained.store);
  const { url } = await startServe(['--store', 's3://clinic'], { env: await startBucket(objects) });
  const { page, view, see, go, drop, press, pick, download, trouble } = await openPage(browser, url);
  const { version } = trained.model;
  const other = sampleCsv({ ...SMALL_SAMPLE, seed: 2, logOddsShift: 3 });

  await view.getByLabel('age', { exact: true }).fill('70');
  await press('Score patient');
  await see('the threshold of');
  await go('Score a file');
  await drop('other.csv', other);
  expect(rowsOf(await download('Download the risks'))).toHaveLength(SMALL_SAMPLE.rows);

  await go('Check a model');
  await drop('other.csv', other);
  await press('Validate');
  await press('Recalibrate');
  await view.getByLabel('Reason for serving it').fill('Our patients');
  await page.keyboard.press('Enter');
  await press(`Undo: serve ${version} again`);
  await see('was served earlier');
  const log = [...objects].filter(([key]) => key.includes('/log/')).map(([, entry]) => JSON.parse(entry));
  expect(log).toMatchObject([{ version }, { reason: 'Our patients' }, { version }]);

  await go('Train');
  await drop('other.csv', other);
  await pick('Use of bmi', 'ignore');
  await press('Save the choices');
  await see('s3://clinic/uploads/default/');
  await expectPresentable(page, 'bucket');
  expect(JSON.parse(objects.get('settings/default.json')).ignore).toEqual(['bmi']);
  expect((await fetch(`${url}/page/runs`, { method: 'POST', body: other })).status).toBe(404);
  expect(trouble).toEqual([]);
});

it('takes the token as a password, and cannot be called by a page of another origin', async () => {
  const password = 'a-long-enough-secret';
  const { url } = await startServe(['--store', scratch(), '--token', password]);
  const { drop, see } = await openPage(browser, url.replace('//', `//anyone:${password}@`));
  await drop('cohort.csv', sampleCsv(SMALL_SAMPLE));
  await see('How the file is read');

  const [target, other] = await Promise.all([1, 2].map(() => startServe(['--store', scratch()])));
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const visitor = await context.newPage();
  await visitor.goto(`${other.url}/health`);
  const runs = `${target.url}/page/runs`;
  const [answer] = await Promise.all([
    visitor.waitForResponse(runs),
    visitor.evaluate((to) => void fetch(to, { method: 'POST', mode: 'no-cors', body: 'a' }), runs),
  ]);
  expect([answer.status(), (await fetch(url)).status]).toEqual([403, 401]);
});

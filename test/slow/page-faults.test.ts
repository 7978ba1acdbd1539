import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { createPredictor } from '../../shared/predict/predictor.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { openStore } from '../../shared/store/open.ts';
import { launchChromium } from '../support/browser.ts';
import { scratchFolders } from '../support/cli.ts';
import { startProxy } from '../support/loopback.ts';
import { expectPresentable, LIGHT, lightStore, openPage } from '../support/page.ts';
import { startServe } from '../support/serve.ts';
import { keepAndPromote, SMALL_SAMPLE, trainSample, variantOf } from '../support/served.ts';

const SCRIPT = '<script>alert(1)</script>';
const scratch = scratchFolders();
const browser = await launchChromium();
afterAll(() => browser.close());
const trained = await trainSample(scratch(), LIGHT);

it('follows a run through a lost answer, a cut network and a reload, and then says what is served', async () => {
  const store = lightStore(scratch(), 'default');
  const { url } = await startServe(['--store', store, '--threads', '1']);
  const proxy = await startProxy(url);
  const { page, view, see, drop, press, expectInSight } = await openPage(browser, proxy.url);
  await drop('cohort.csv', sampleCsv(SMALL_SAMPLE));

  let uploads = 0;
  proxy.fault = ({ method, url: path }) => {
    if (method === 'POST' && path.startsWith('/page/runs')) return ++uploads <= 2 ? 'lost answer' : undefined;
    return uploads > 2 ? 'cut' : undefined;
  };
  await press('Train');
  await page.getByText('The server does not answer').waitFor();
  await expectPresentable(page, 'cut');
  await sleep(1000);
  expect(await view.textContent()).not.toContain('Not trained');
  proxy.fault = () => undefined;
  await expectInSight(view.getByText('is now served'));
  await page.getByText('The server does not answer').waitFor({ state: 'detached' });
  expect((await (await fetch(`${url}/v1/runs`)).json()).runs).toHaveLength(1);

  await page.reload();
  await see('is now served');
  await keepAndPromote(await openStore(store), variantOf(trained.model, { threshold: 0.5 }));
  await see('was served earlier, and is not now');
  expect(await view.textContent()).not.toContain('is now served');
});

it("names a proxy's 502 and a mistyped model, and never shows a risk as its threshold", async () => {
  const patient = Object.fromEntries(trained.model.fields.map(({ name }) => [name, name === 'age' ? 60 : null]));
  const [{ risk }] = createPredictor(trained.model).predict([patient]);
  const store = scratch();
  await keepAndPromote(await openStore(store), variantOf(trained.model, { threshold: risk + 1e-6 }));
  const proxy = await startProxy((await startServe(['--store', store])).url);
  const { page, view, see, press, type } = await openPage(browser, `${proxy.url}/?model=defualt`);
  await page.getByText('There is no model named "defualt".').waitFor();
  expect(await page.locator('option', { hasText: 'defualt' }).count()).toBe(0);

  await type('age', '60');
  await press('Score patient');
  const shown = Number.parseFloat(await view.locator('.risk').textContent());
  const threshold = Number(/[\d.]+/.exec(await view.getByText('Below the threshold').textContent()));
  expect(shown).toBeLessThan(threshold);
  expect(shown).toBeCloseTo(100 * risk, 2);

  await type('age', 'sixty');
  expect(await view.locator('.risk').count()).toBe(0);
  await press('Score patient');
  await see('Not scored');
  expect(await view.getByLabel('age', { exact: true }).getAttribute('aria-invalid')).toBe('true');

  proxy.fault = () => '502';
  await page.getByText('A proxy cannot reach the server (502)').waitFor();
  expect(await page.textContent('body')).not.toContain('JSON');
  await expectPresentable(page, 'proxy');
});

it('asks before it scores a changed unit, and has no store to show for a model file', async () => {
  const { url } = await startServe(['--model', trained.summary.paths.model]);
  const { page, see, go, drop, press } = await openPage(browser, url);
  await go('Score a file');
  expect(await page.getByRole('navigation').textContent()).not.toMatch(/Train|Versions/);
  const [header, ...rows] = sampleCsv({ rows: 200 }).trim().split('\n');
  const at = header.split(',').indexOf('avg_glucose_level');
  const inMillimoles = rows.map((row) =>
    row.split(',').map((cell, column) => (column === at ? (cell / 18).toFixed(1) : cell)),
  );
  await drop('abroad.csv', [header, ...inMillimoles].join('\n'));
  await see('No patient was scored');
  await expectPresentable(page, 'changed unit');
  await press('Score them as they are');
  await see('Download the risks');
});

it('holds 100 columns with long and odd names, puts the important first, and shows every contribution', async () => {
  const random = createRandom(1, 'wide');
  const long = (text) => text.padEnd(80, '_of_the_second_admission');
  const names = [SCRIPT, '__proto__', ...Array.from({ length: 98 }, (_, index) => long(`value_${index}`))];
  const rows = Array.from({ length: 400 }, () => {
    const values = names.map(() => 400_000 + Math.round(50_000 * random.normal()));
    const event = (values[90] - 400_000) / 40_000 + random.normal() > 0.5;
    return [long(random.float() < 0.5 ? 'W' : SCRIPT), ...values.slice(1), Number(event)];
  });
  const { url } = await startServe(['--store', lightStore(scratch(), 'default'), '--threads', '1']);
  const { page, view, see, go, drop, press, pick, type, trouble } = await openPage(browser, url);
  await drop(`${long(SCRIPT)}.csv`, [[...names, long('outcome')], ...rows].join('\n'));
  await pick('Outcome', long('outcome'));
  await view.getByLabel('Find a column').fill('value_88');
  await press(`Edit ${names[90]}`);
  await type('Unit', 'mg');
  await expectPresentable(page, 'wide setup');
  await press('Train');
  await see('is now served');
  await expectPresentable(page, 'wide result');

  await go('One patient');
  expect(await view.locator('label').first().textContent()).toBe(`${names[90]} (mg)`);
  await type(`${names[90]} (mg)`, '450000');
  await view.getByText('Fields that matter less (88)').click();
  await type('__proto__', '400000');
  await press('Score patient');
  await see('89 other fields');
  await view.getByText('Fields that matter less').click();
  await expectPresentable(page, 'wide patient');
  await press('Show all 100');
  const bars = await view.getByRole('table', { name: 'Contributions' }).locator('th').allTextContents();
  expect(bars).toHaveLength(100);
  expect(bars).toEqual(expect.arrayContaining(['__proto__ 400000', `${SCRIPT} not known`]));
  await go('Versions');
  await expectPresentable(page, 'wide versions');
  expect(trouble).toEqual([]);
});

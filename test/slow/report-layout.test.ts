import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { launchChromium, seriousFindings } from '../support/browser.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { misplacedText } from '../support/layout.ts';

const folder = scratchFolders()();
const long = (start) => start.padEnd(80, '_measured');
const NUMBERS = [...range(98)].map((column) => long(`x${column}`));
const [TIME, SITE, SCORE, WARD] = ['time', 'site', 'score', '<script>alert(1)</script>'].map(long);
// The printable part of an A4 sheet, in pixels.
const SHEET = { width: 672, height: 1002 };

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

/** 100 predictors with long names, among them numbers near 0.0002 and near 400,000, and every optional column. */
function wideTable(seed) {
  const random = createRandom(seed, 'wide table');
  const rows = Array.from(range(900), (row) => {
    const normals = NUMBERS.map(() => random.normal());
    const signal = normals[0] + normals[1] - normals[2];
    const hasEvent = random.float() < sigmoid(signal - 1);
    const numbers = normals.map((value, column) => ((4 + value) * [5e-5, 1e5, 1][Math.min(column, 2)]).toPrecision(4));
    const date = new Date(Date.UTC(2015, 0, row)).toISOString().slice(0, 10);
    const time = 1 + random.int(hasEvent ? 400_000 : 1_200_000);
    const score = Math.round(signal + 2 * random.normal());
    return [
      ...numbers,
      30 + random.int(60),
      long(`ward${random.int(3)}`),
      long(`site${row % 4}`),
      date,
      score,
      time,
      Number(hasEvent),
    ];
  });
  return save(`wide-${seed}.csv`, [[...NUMBERS, 'age', WARD, SITE, 'seen', SCORE, TIME, 'stroke'], ...rows].join('\n'));
}

async function run(...args) {
  const { status, stdout, stderr } = await strokecast([...args, '--json'], { cwd: folder });
  expect([0, 3], stderr).toContain(status);
  return JSON.parse(stdout);
}

async function study(name, ...args) {
  await run(...args, '--threads', '1', '--out', name);
  return join(folder, name, 'report.html');
}

const quick = { folds: 2, repeats: 1, impute: 'mean', search: { population: 4, iterations: 3 }, promotion: 'manual' };
const columns = { time: TIME, horizon: 400_000, site: SITE, date: 'seen', baseline: SCORE, subgroups: [WARD] };
const config = [
  '--config',
  save('wide.json', JSON.stringify({ ...quick, ...columns, members: ['shallow-boosting', 'splines'] })),
];
const sample = save('sample.csv', sampleCsv({ rows: 400, logOddsShift: 1.5 }));
const trained = await run('train', wideTable(1), ...config, '--threads', '1');
const reports = {
  training: trained.paths.report,
  validation: (await run('validate', wideTable(2), '--model', trained.paths.model, ...config)).paths.report,
  simple: (await run('train', 'wide-1.csv', ...config, '--simple', '--name', 'simple', '--threads', '1')).paths.report,
  comparison: await study(
    'compare',
    'compare',
    'wide-1.csv',
    ...config,
    '--learners',
    'ridge,splines',
    '--selectors',
    'none,bpso,mutual-information',
  ),
  reproduction: await study('reproduce', 'reproduce', 'bpso-forest', sample, '--methods', 'naive-bayes,tree'),
};
const browser = await launchChromium();
afterAll(() => browser.close());

describe.each(Object.keys(reports))('the %s page', (kind) => {
  const address = pathToFileURL(reports[kind]).href;

  async function open(options) {
    const page = await browser.newPage(options);
    await page.goto(address);
    return page;
  }

  test('fetches nothing and runs nothing', async () => {
    const page = await browser.newPage();
    const events = [];
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    page.on('dialog', (dialog) => events.push(dialog.message()));
    await page.goto(address);
    expect(events).toEqual([address]);
  });

  test('has nothing clipped or overlapping from 320 to 1,280 pixels', async () => {
    const page = await open();
    for (const width of [320, 480, 641, 768, 929, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await misplacedText(page), `${width} pixels`).toEqual([]);
    }
  });

  test('fits a sheet, and keeps nothing together that would leave most of one empty', async () => {
    const page = await open({ viewport: SHEET });
    await page.emulateMedia({ media: 'print' });
    expect(await misplacedText(page)).toEqual([]);
    const tallest = await page.evaluate(`Math.max(...[...document.querySelectorAll('main *')]
      .filter((element) => getComputedStyle(element).breakInside === 'avoid').map((element) => element.getBoundingClientRect().height))`);
    expect(tallest).toBeLessThan(SHEET.height / 2);
  });

  test.each([
    ['light', 320, 'rgb(255, 255, 255)'],
    ['dark', 1280, 'rgb(18, 24, 31)'],
  ])('passes axe in the %s theme, %d pixels wide', async (colorScheme, width, paper) => {
    const page = await open({ colorScheme, viewport: { width, height: 800 } });
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(paper);
    expect(await seriousFindings(page)).toEqual([]);
  });
});

test('folded parts open by keyboard', async () => {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(reports.training).href);
  for (let stop = 0; stop <= (await page.locator('nav a').count()); stop++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await page.getByText('Further predictors').isVisible()).toBe(true);
});

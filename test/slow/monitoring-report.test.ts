import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { monitor } from '../../dist/index.js';
import { launchChromium, seriousFindings } from '../support/browser.ts';
import { scratchFolders } from '../support/cli.ts';
import { changed, tableOf, trainOn, ward } from '../support/drift.ts';
import { misplacedText } from '../support/layout.ts';

const store = scratchFolders()();
const LONG_NAME = `<b>${'years_of_age_'.repeat(6)}`.slice(0, 80);
const renamed = (patients) => patients.map(({ age, ...others }) => ({ [LONG_NAME]: age, ...others }));

await trainOn(renamed(ward(2000, 1, { logOddsShift: 1 })), store);
const recent = changed(ward(3000, 2, { logOddsShift: 1, ageShift: 8 }), (_, row) => ({
  seen: `${2030 + (row % 3)}-${String(1 + (row % 11)).padStart(2, '0')}-15`,
  ...(row % 2 === 0 && { pressure: '' }),
  ...(row < 3 && { wing: 'west' }),
}));
const { paths, counts } = await monitor(tableOf(renamed(recent)), { store, settings: { date: 'seen' } });
const browser = await launchChromium();
afterAll(() => browser.close());

it.each([
  [320, 'light'],
  [768, 'light'],
  [1280, 'dark'],
])('has nothing clipped or overlapping at %d pixels, and passes axe in the %s theme', async (width, colorScheme) => {
  const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
  await page.goto(pathToFileURL(paths.report).href);
  expect(await page.locator('#verdict').innerText()).toContain(LONG_NAME);
  expect(await misplacedText(page)).toEqual([]);
  expect(await seriousFindings(page)).toEqual([]);
});

it('hides a small count, and rounds the others', () => {
  const { totals, calendar } = JSON.parse(readFileSync(paths.figures, 'utf8'));
  expect([counts.refused, totals.refused, totals.scored]).toEqual([3, { low: 0, high: 7 }, 2995]);
  expect(calendar.periods.map(({ rows }) => rows % 5)).toEqual(Array(12).fill(0));
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { launchChromium, seriousFindings } from '../support/browser.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';

const newFolder = scratchFolders();

function save(content) {
  const path = join(newFolder(), 'table.csv');
  writeFileSync(path, content);
  return path;
}

async function run(...args) {
  const { status, stdout, stderr } = await strokecast([...args, '--json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe('in a browser', async () => {
  const store = newFolder();
  const table = (rows) =>
    save(
      sampleCsv({ rows, logOddsShift: 1.5 })
        .replace('work_type', '<script>alert(1)</script>')
        .replace('avg_glucose_level', 'a_long_name_'.repeat(8)),
    );
  const reports = {
    training: (await run('train', table(800), '--store', store)).paths.report,
    validation: (await run('validate', table(1600), '--store', store)).paths.report,
  };
  const browser = await launchChromium();
  afterAll(() => browser.close());

  test.each([
    ['training', 1200],
    ['training', 360],
    ['validation', 1200],
    ['validation', 360],
  ])('a %s report, %d pixels wide, is accessible, fits and fetches nothing', async (kind, width) => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    const address = pathToFileURL(reports[kind]).href;
    const events = [];
    page.on('request', (request) => events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    page.on('dialog', (dialog) => events.push(dialog.message()) && dialog.dismiss());
    await page.goto(address);
    expect(events).toEqual([address]);
    expect(await page.locator('#cohort').innerText()).toContain('<script>alert(1)</script>');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    expect(await seriousFindings(page)).toEqual([]);
  });
});

describe.skipIf(noRealCohorts)('validating a model of the stroke table', () => {
  const quick = save(JSON.stringify({ folds: 2, selector: 'none', members: ['splines'] }));
  const overlapWarning = ({ warnings }) => warnings.find(({ code }) => code === 'overlaps-training');

  test('warns of the patients that the other public stroke tables share with it', async () => {
    const store = newFolder();
    await run('train', realCohort('stroke-spd.csv'), '--store', store, '--config', quick);
    const smaller = await run('validate', realCohort('stroke-bsd.csv'), '--store', store);
    expect(overlapWarning(smaller).message).toMatch(/^4,981 of 4,981 rows/);
    const { overlap } = await run('validate', realCohort('stroke-43k.csv'), '--store', store);
    expect(Math.abs(overlap.rows - 5110)).toBeLessThanOrEqual(1);
    // The other patients have a third of the event rate.
    expect(overlap.metrics.observedToExpected.high).toBeLessThan(0.5);
  });

  test('does not warn on the other half', async () => {
    const [header, ...rows] = readFileSync(realCohort('stroke-spd.csv'), 'utf8').trim().split('\n');
    const half = (side) => save([header, ...rows.filter((_, row) => row % 2 === side)].join('\n'));
    const store = newFolder();
    await run('train', half(0), '--store', store, '--config', quick);
    const other = await run('validate', half(1), '--store', store);
    expect(overlapWarning(other)).toBeUndefined();
    expect(other.overlap.checked).toBe(true);
  });
});

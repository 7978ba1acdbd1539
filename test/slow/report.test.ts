import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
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

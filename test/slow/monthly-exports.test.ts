import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sampleCsv, train } from '../../dist/index.js';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { scratchFolders } from '../support/cli.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';

const scratch = scratchFolders();
// A short search makes the selected columns vary more from month to month, which the gate must not mind.
const settings = { folds: 3, search: { population: 4, iterations: 2 }, members: ['forest', 'splines'] };

async function expectTwelvePromotions(csv) {
  const [header, ...lines] = csv.trim().split(/\r?\n/);
  shuffle(lines, createRandom(1, 'arrival'));
  const store = scratch();
  const versions = new Set();
  for (let month = 1; month <= 12; month++) {
    const content = [header, ...lines.slice(0, Math.round((lines.length * (month + 2)) / 14))].join('\n');
    const { heldBack, promoted, version } = await train({ name: `${month}.csv`, content }, { store, settings });
    expect({ month, heldBack, promoted }).toEqual({ month, heldBack: [], promoted: true });
    versions.add(version);
  }
  expect(versions.size).toBe(12);
}

describe('twelve monthly exports of a growing cohort are all promoted', () => {
  it('on the sample', () => expectTwelvePromotions(sampleCsv({ rows: 2800 })));
  it.skipIf(noRealCohorts)('on the stroke table', () =>
    expectTwelvePromotions(readFileSync(realCohort('stroke-spd.csv'), 'utf8')),
  );
});

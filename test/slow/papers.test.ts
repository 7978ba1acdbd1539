import { describe, expect, test } from 'vitest';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';

const scratch = scratchFolders();

async function rowsOf(study, method) {
  const files = ['stroke-spd.csv', 'stroke-bsd.csv'].map(realCohort);
  const { stdout } = await strokecast(['reproduce', study, ...files, '--methods', method, '--json'], {
    cwd: scratch(),
  });
  return JSON.parse(stdout).rows;
}

describe.skipIf(noRealCohorts)("on the papers' tables", () => {
  test('the swarm and forest reach the published accuracy only with the leak', async () => {
    const rows = await rowsOf('bpso-forest', 'bpso-forest');
    expect(rows.map(({ published }) => published.accuracy)).toEqual([0.9613, 0.9607]);
    for (const { published, reproduced, leakFree } of rows) {
      expect(Math.abs(reproduced.accuracy - published.accuracy)).toBeLessThan(0.025);
      expect(leakFree.recall).toBeLessThan(0.3);
    }
  });

  test('the hybrid reaches 0.99 only with copies, and has published figures only for its own table', async () => {
    const [spd, bsd] = await rowsOf('hybrid-ensemble', 'hybrid');
    expect([spd.published.accuracy, bsd.published]).toEqual([0.997, null]);
    expect(spd.reproduced.accuracy).toBeGreaterThanOrEqual(0.99);
    expect(Math.max(spd.asDescribed.recall, spd.leakFree.recall)).toBeLessThan(0.3);
  });
});

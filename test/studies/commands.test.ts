import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const cwd = scratchFolders()();
// Named as the papers' table is, which must not bring their figures.
const FILE = 'stroke-spd.csv';
writeFileSync(join(cwd, FILE), sampleCsv({ rows: 400, logOddsShift: 1.5 }).replace('bmi', '<script>bmi'));

async function json(...args) {
  const { status, stdout, stderr } = await strokecast([...args, '--json'], { cwd });
  expect(status, stderr).toBe(0);
  const result = JSON.parse(stdout);
  return { ...result, page: readFileSync(result.paths.report, 'utf8') };
}

describe('reproduce', () => {
  test('gives each protocol its figures, writes a page, and leaves no model', async () => {
    const { rows, page } = await json('reproduce', 'bpso-forest', FILE, '--methods', 'boruta-forest,naive-bayes');
    expect(rows.map(({ file, method, published }) => [file, method, published])).toEqual([
      [FILE, 'boruta-forest', null],
      [FILE, 'naive-bayes', null],
    ]);
    const { reproduced, leakFree } = rows[0];
    expect(reproduced.recall).toBeGreaterThan(leakFree.recall + 0.2);
    expect(Object.values(leakFree.confusion).reduce((a, b) => a + b)).toBe(400);
    expect(leakFree.selections.map(({ selected }) => selected.includes('age'))).toEqual(Array(5).fill(true));
    expect(page).toContain('&lt;script&gt;bmi');
    expect(page).not.toMatch(/<script|NaN|undefined|Published/);
    expect(readdirSync(join(cwd, '.strokecast'))).toEqual(['studies']);
  });

  test('also runs the second paper as its text says', async () => {
    const { stdout } = await strokecast(['reproduce', 'hybrid-ensemble', FILE, '--methods', 'hybrid'], { cwd });
    expect(stdout).toMatch(/hybrid +Reproduced \(leaky\) +0\.9.*\n +As described +0\..*\n +Leak-free +0\./);
  });
});

describe('compare', () => {
  const args = ['compare', FILE, '--learners', 'tree,logistic', '--selectors', 'none,mutual-information'];

  test('measures every combination against logistic regression, whatever the threads', async () => {
    const [one, two] = [await json(...args, '--threads', '1'), await json(...args, '--threads', '2')];
    expect(two).toEqual(one);
    const [baseline, ...others] = one.rows;
    expect(baseline).toMatchObject({ learner: 'logistic', selector: 'none', resampler: 'none', baseline: true });
    expect(baseline.difference.auc).toEqual({ value: 0, low: 0, high: 0 });
    expect(others).toHaveLength(3);
    for (const { metrics, difference } of others)
      expect(difference.auc.value).toBeCloseTo(metrics.auc.value - baseline.metrics.auc.value, 12);
    // Pairing takes out the luck of the patients, which two like models share.
    const { metrics, difference } = others.find(({ learner }) => learner === 'logistic');
    expect(difference.auc.high - difference.auc.low).toBeLessThan(metrics.auc.high - metrics.auc.low);
    expect(one.page).toContain('&lt;script&gt;bmi');
    expect(one.page).not.toMatch(/<script|NaN|undefined/);
  });

  test('gains nothing from copying rows of an outcome that is noise', async () => {
    const lines = sampleCsv({ rows: 600 }).trim().split('\n');
    const noise = lines.map((line, row) => (row === 0 ? line : line.replace(/\d$/, `${+(row % 6 === 0)}`)));
    writeFileSync(join(cwd, 'noise.csv'), noise.join('\n'));
    const { rows } = await json('compare', 'noise.csv', '--learners', 'forest', '--resamplers', 'copy');
    expect(rows[1].metrics.auc.value).toBeLessThan(0.6);
  });
});

test.each([
  [['reproduce', 'constructor', FILE], /no study "constructor". Choose from bpso-forest, hybrid-ensemble/],
  [['reproduce', 'hybrid-ensemble', FILE, '--methods', 'cnn'], /no method "cnn". Choose from hybrid, forest/],
  [['compare', FILE, '--selectors', ','], /No selector is named. Choose from bpso/],
  [['compare', 'absent.csv'], /no such file/],
])('%j is refused with its remedy', async (args, message) => {
  expect(await strokecast(args, { cwd })).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

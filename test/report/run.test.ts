import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { markHeldBack } from '../../shared/report/held-back.ts';
import { renderReport } from '../../shared/report/report.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { shortPercent } from '../../shared/text/figures.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const SCRIPT = '<script>alert(1)</script>';
const folder = scratchFolders()();
const store = join(folder, 'store');
const read = (path) => readFileSync(path, 'utf8');

const [header, ...patients] = sampleCsv({ rows: 1200, logOddsShift: 1.5 }).trim().split('\n');
const names = header.split(',');

/** The sample, with names and levels that would do harm if they were taken for code. `ward` has no events in "calm". */
function save(name, lines, arrange = (cells) => cells) {
  const rows = lines.map((line, row) => {
    const cells = line.replace('Private', SCRIPT).replace('Govt_job', '__proto__').split(',');
    return [...cells, row % 10 === 0 && cells[names.indexOf('stroke')] === '0' ? 'calm' : SCRIPT];
  });
  const titles = [...header.replace('work_type', SCRIPT).replace('avg_glucose_level', '__proto__').split(','), 'ward'];
  writeFileSync(join(folder, name), [titles, ...rows].map((cells, row) => arrange(cells, row).join(',')).join('\n'));
  return join(folder, name);
}

async function run(...args) {
  const { status, stdout, stderr } = await strokecast([...args, '--json'], { cwd: folder });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const codes = ({ warnings }) => warnings.map(({ code }) => code);

function expectPlainText(page) {
  expect(page).toContain('&lt;script&gt;alert(1)&lt;/script&gt;');
  expect(page).toContain('__proto__');
  expect(page).not.toMatch(/<script|synthetic-1-|NaN|undefined|Infinity|\[object|https?:/);
}

const config = join(folder, 'settings.json');
const settings = {
  folds: 3,
  repeats: 1,
  columns: { bmi: { label: 'Body mass index' } },
  members: ['forest', 'splines'],
  search: { population: 4, iterations: 3 },
  outcome: { meaning: `a stroke ${SCRIPT}`, period: 'within five years' },
  ignore: ['ward'],
  subgroups: [SCRIPT, '__proto__', 'ward'],
};
writeFileSync(config, JSON.stringify(settings));
const summary = await run('train', save('first.csv', patients.slice(0, 600)), '--config', config, '--store', store);
const fresh = await run('validate', save('second.csv', patients.slice(600)), '--store', store, '--config', config);

describe("a run's report", () => {
  const stored = (file) => read(join(store, 'runs', summary.runId, file));

  test('is made from its JSON alone, which agrees with the summary', () => {
    const figures = JSON.parse(stored('report.json'));
    expect(renderReport(figures)).toBe(stored('report.html'));
    expect(figures.performance.metrics).toEqual(summary.metrics);
    expect(figures.logistic.metrics).toEqual(summary.logistic);
  });

  test('has tiles and a row of its table for the served threshold', () => {
    const { performance } = JSON.parse(stored('report.json'));
    const served = performance.thresholds.find(({ threshold }) => threshold === summary.threshold);
    expect(stored('report.html')).toContain(`<b>${performance.perThousand.flagged}</b> are flagged`);
    expect(Math.abs(performance.perThousand.flagged - 1000 * served.flagged)).toBeLessThanOrEqual(1);
    expect(stored('report.html')).toContain(`${shortPercent(summary.threshold)} (served)`);
  });

  test('gives the ensemble one AUC, says what a simple model would lose, and uses labels', () => {
    const { performance, ensemble } = JSON.parse(stored('report.json'));
    const splines = ensemble.members.find(({ name }) => name === 'splines');
    expect(ensemble.overSimple.auc.value).toBeCloseTo(performance.metrics.auc.value - splines.auc.value, 12);
    expect(stored('report.html')).toMatch(/One printable equation .* would lose/);
    expect(stored('report.html')).toContain('The model uses all 10 predictors');
    expect(stored('report.html')).toContain('<th scope="row">Body mass index</th>');
  });

  test.each([
    ['possible-site', /at these sites.*for these sites only.*--site hospital_id/s],
    ['unequal-follow-up', /The risk has no fixed period/],
    ['unit-change', /<h2>These figures cannot be trusted/],
  ])('answers the warning %s in its verdict', (code, words) => {
    const figures = JSON.parse(stored('report.json'));
    expect(renderReport(figures)).not.toMatch(words);
    expect(renderReport({ ...figures, warnings: [{ code, message: '', columns: ['hospital_id'] }] })).toMatch(words);
  });

  test('names a group in which nearly everyone is flagged', () => {
    expect(stored('report.html')).toMatch(/Where age is 75 and over, nearly everyone is flagged/);
  });

  test('can be marked as held back, once, and unmarked', () => {
    const page = markHeldBack(stored('report.html'), []);
    const marked = markHeldBack(markHeldBack(page, [{ message: 'first' }]), [{ message: `$& ${SCRIPT}` }]);
    expect(marked.match(/held this version back/g)).toHaveLength(1);
    expectPlainText(marked);
    expect(markHeldBack(marked, [])).toBe(page);
  });

  test("keeps the table's text as text, and shows no identifier", () => {
    expectPlainText(stored('report.html'));
    expect(stored('report.json')).not.toContain('synthetic-1-');
  });

  test('says what is predicted, and that it is no medical device', () => {
    expect(stored('report.html')).toMatch(/<h1>Risk of a stroke .* within five years<\/h1>/);
    expect(stored('report.html')).toContain('not a medical device');
  });

  test('splits by sex, age and the named columns, one of them no predictor and one group without events', () => {
    const { subgroups } = JSON.parse(stored('report.json'));
    expect(subgroups.map(({ column }) => column)).toEqual(['gender', 'age', SCRIPT, '__proto__', 'ward']);
    expect(subgroups.at(-1).groups.find(({ label }) => label === 'calm').metrics).toBeNull();
    expect(stored('report.html')).toContain('too few events to judge');
  });

  test.each([
    [{ auc: { value: 0.58, low: 0.49, high: 0.67 } }, 'not shown to do better than chance'],
    [{ observedToExpected: { value: 0.5, low: 0.4, high: 0.6 } }, 'but its risks are too high'],
    [{ calibrationSlope: { value: 0.5, low: 0.4, high: 0.6 } }, 'but its risks are too extreme'],
  ])('gives a plain verdict on %j', (metrics, verdict) => {
    const figures = JSON.parse(stored('report.json'));
    expect(renderReport(figures)).not.toContain(verdict);
    Object.assign(figures.performance.metrics, metrics);
    expect(renderReport(figures)).toContain(verdict);
  });
});

describe('validate', () => {
  test('scores new patients as predict does, and finds no overlap', async () => {
    const { stdout } = await strokecast(['predict', join(folder, 'second.csv'), '--store', store]);
    const rows = stdout.trim().split('\n').slice(1);
    const expected = rows.reduce((total, row) => total + Number(row.split(',')[1]), 0);
    expect(fresh.metrics.observedToExpected.value).toBeCloseTo(fresh.data.events / expected, 4);
    expect(fresh.overlap).toEqual({ checked: true, rows: 0, metrics: null });
    expect(codes(fresh)).not.toContain('overlaps-training');
  });

  test('writes the report and its figures, with the differences from training', () => {
    const figures = JSON.parse(read(fresh.paths.figures));
    expect(renderReport(figures)).toBe(read(fresh.paths.report));
    expectPlainText(read(fresh.paths.report));
    expect(figures.shift).toHaveLength(summary.data.predictors.length);
    for (const { difference } of figures.shift) expect(Math.abs(difference)).toBeLessThan(0.25);
  });

  test('recognises training patients in another export, and gives the figures without them', async () => {
    const exported = (cells, row) =>
      cells
        .slice(1)
        .map((cell) => (row > 0 && cell === 'N/A' ? '28.9' : cell))
        .reverse();
    const mixed = await run('validate', save('mixed.csv', patients.slice(400), exported), '--store', store);
    const others = await run('validate', save('others.csv', patients.slice(600), exported), '--store', store);
    expect(mixed.warnings[0]).toMatchObject({
      code: 'overlaps-training',
      message: expect.stringMatching(/^200 of 800 /),
    });
    expect(mixed.overlap).toEqual({ checked: true, rows: 200, metrics: others.metrics });
    const [ofMixed, ofOthers] = [mixed, others].map(({ paths }) => JSON.parse(read(paths.figures)));
    expect(ofMixed.performance).toEqual(ofOthers.performance);
    expect(read(mixed.paths.report)).toMatch(/not an independent test.*Of 1,000 new patients/s);
  });

  test('says so where no new patient is left', async () => {
    const { status, stdout } = await strokecast(['validate', join(folder, 'first.csv'), '--store', store]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/600 of 600 rows match .* too few other patients are left/);
  });

  test('checks overlap for a model file only where its store is named', async () => {
    const args = ['validate', join(folder, 'first.csv'), '--model', summary.paths.model, '--out', join(folder, 'out')];
    const alone = await run(...args);
    expect(codes(alone)).toContain('overlap-not-checked');
    expect(alone.paths.report).toBe(join(folder, 'out', 'report.html'));
    expect(codes(await run(...args, '--store', store))).toContain('overlaps-training');
  });

  test('refuses a cohort without events', async () => {
    const healthy = patients.filter((line) => line.endsWith(',0'));
    const { status, stderr } = await strokecast(['validate', save('healthy.csv', healthy), '--store', store]);
    expect(status).toBe(2);
    expect(stderr).toContain('"stroke"');
  });
});

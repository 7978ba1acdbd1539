import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadModel, monitor, recalibrate, validate } from '../../dist/index.js';
import { auc } from '../../shared/core/metrics.ts';
import { logit, mean } from '../../shared/core/numbers.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { changed, codesOf, csvOf, tableOf, trainOn, unlabelled, ward } from '../support/drift.ts';

const scratch = scratchFolders();
const store = scratch();
const training = ward(2500, 1, { logOddsShift: 0.7 });
const recent = ward(1000, 2, { logOddsShift: 0.7 });
const { model } = await trainOn(training, store, { sensitivity: 0.9 });

const inFahrenheit = changed(recent, ({ temperature }) => ({ temperature: 32 + 1.8 * temperature }));
const watch = (patients, settings = {}) => monitor(tableOf(patients), { store, settings });
const check = (patients, options = {}) => validate(tableOf(patients), { store, ...options });

function command(name, patients, ...flags) {
  const file = join(scratch(), 'ward.csv');
  writeFileSync(file, csvOf(patients));
  return strokecast([name, file, '--store', store, ...flags]);
}

describe('predict', () => {
  it('refuses a changed unit before any output, unless the column is kept', async () => {
    const refused = await command('predict', inFahrenheit);
    expect(refused).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/°F.*--keep temperature/) });
    const kept = await command('predict', inFahrenheit, '--keep', 'temperature');
    expect([kept.status, kept.stdout.split('\n').length]).toEqual([0, 1002]);
  });

  it("prints the library's predictions, faults and identifiers included", async () => {
    const blank = Object.fromEntries(model.fields.map(({ name }) => [name, null]));
    const patients = changed(recent.slice(0, 4), (_, row) => [{}, { age: null }, { wing: 'west' }, blank][row]);
    const { stdout, status } = await command('predict', patients, '--json', '--version', model.version);
    const { predictions } = JSON.parse(stdout);
    expect([status, predictions]).toEqual([2, (await loadModel({ store })).predict(patients)]);
    expect(predictions).toMatchObject([
      { id: patients[0].id, riskLow: expect.any(Number), riskHigh: expect.any(Number) },
      { imputed: ['age'], warnings: [expect.stringMatching(/"age" is missing.*flag/)] },
      { risk: null, riskLow: null, faults: [{ field: 'wing' }] },
      { risk: null, error: expect.stringContaining('no values') },
    ]);
  });
});

describe('monitor', () => {
  it('exits 0 on unchanged patients, and 3 with a remedy on a finding', async () => {
    const quiet = await command('monitor', unlabelled(recent));
    expect(quiet).toMatchObject({ status: 0, stdout: expect.stringContaining('No change that matters') });
    const { status, stdout } = await command('monitor', inFahrenheit, '--json');
    const { warnings, paths } = JSON.parse(stdout);
    expect([status, codesOf(warnings)]).toEqual([3, ['unit-change temperature']]);
    expect(readFileSync(paths.report, 'utf8')).toContain('Convert them');
  });

  it("counts and averages what the model's predictions give", async () => {
    const patients = changed(recent, (_, row) => [{ age: null }, { wing: 'west' }, { height: 230 }][row % 100] ?? {});
    const scored = (await loadModel({ store })).predict(patients).filter(({ risk }) => risk !== null);
    const { counts, risk } = await watch(unlabelled(patients));
    const flagged = scored.filter((prediction) => prediction.flagged).length;
    expect(counts).toMatchObject({ scored: 990, refused: 10, imputed: 10, flagged });
    expect(counts.outOfRange).toBeGreaterThanOrEqual(10);
    expect(risk.mean).toBeCloseTo(mean(scored.map((prediction) => prediction.risk)), 9);
  });

  it('ranks shifts by their effect, and alarms only on those that matter', async () => {
    const shifted = changed(recent, ({ age, height }) => ({ age: age + 6, height: height + 6, wing: 'north' }));
    const { findings, shifts } = await watch(unlabelled(shifted));
    expect(codesOf(findings)).toEqual(['input-shift age']);
    const { predict } = await loadModel({ store });
    const levelOf = (patients) => logit(mean(predict(patients).map(({ risk }) => risk)));
    const meanAge = (patients) => mean(patients.map(({ age }) => age));
    const excess = meanAge(shifted) - meanAge(training);
    const effect = levelOf(shifted) - levelOf(changed(shifted, ({ age }) => ({ age: age - excess })));
    expect([shifts[0].name, shifts[0].effect / effect]).toEqual(['age', expect.closeTo(1, 0.5)]);
  });

  it.each([
    ['gaps that matter', () => ({ age: '', height: '' }), ['input-shift age']],
    ['a category', () => ({ smoker: 'yes' }), ['input-shift smoker']],
    ['refusals', (_, row) => (row % 10 ? {} : { wing: 'west' }), ['refused-rows wing']],
    [
      'a unit in which every row is refused',
      ({ height }) => ({ height: height / 100 }),
      ['unit-change height', 'refused-rows height'],
    ],
  ])('finds %s', async (_, change, codes) => {
    expect(codesOf((await watch(unlabelled(changed(recent, change)))).findings)).toEqual(codes);
  });

  it('judges calibration and ranking where there are outcomes, and does without them otherwise', async () => {
    expect(await watch(recent)).toMatchObject({ changed: false, metrics: { auc: { value: expect.closeTo(0.75, 1) } } });
    expect(codesOf((await watch(ward(1000, 3, { logOddsShift: -0.3 }))).findings)).toEqual(['miscalibrated']);
    expect(codesOf((await watch(ward(1000, 3, { logOddsShift: 1.1, slope: 0 }))).findings)).toContain('lower-auc');
    const pending = await watch(changed(recent, () => ({ stroke: '' })));
    expect([pending.changed, pending.metrics, codesOf(pending.warnings)]).toEqual([false, null, ['outcomes-not-used']]);
  });

  it('charts months, and finds a change that is only in the latest', async () => {
    const year = changed(ward(2400, 4, { logOddsShift: 0.7 }), ({ age }, row) => ({
      seen: `${(row % 28) + 1}/${Math.floor(row / 200) + 1}/2030`,
      age: row >= 2200 ? age + 10 : age,
    }));
    expect((await watch(unlabelled(year))).findings).toEqual([]);
    const { findings, paths } = await watch(unlabelled(year), { date: 'seen' });
    expect(findings).toMatchObject([{ columns: ['age'], message: expect.stringMatching(/^From 2030-12 on/) }]);
    const { unit, periods } = JSON.parse(readFileSync(paths.figures, 'utf8')).calendar;
    expect([unit, periods.length, periods[2]]).toMatchObject(['month', 12, { label: '2030-03', rows: 200 }]);
    await expect(watch(recent, { date: 'wing' })).rejects.toThrow(/"wing" is no date/);
  });
});

describe('validate', () => {
  it('warns of a changed unit and of a shift, and prints its verdict', async () => {
    expect(codesOf((await check(inFahrenheit)).warnings)).toContain('unit-change temperature');
    const inMetres = changed(recent, ({ height }, row) => ({ height: row % 5 ? height : height / 100 }));
    expect(codesOf((await check(inMetres)).warnings)).toContain('unit-change height');
    const older = ward(1000, 5, { logOddsShift: 0.7, ageShift: 8 });
    const { verdict, warnings } = await check(older);
    expect(codesOf(warnings)).toContain('input-shift age');
    expect((await command('validate', older)).stdout).toContain(verdict);
  });

  it('knows a later visit by its identifier, and leads with the new patients', async () => {
    const laterVisits = changed(ward(400, 6), (_, row) => ({ id: training[row].id }));
    const { overlap, data } = await check([...laterVisits, ...recent]);
    expect([overlap.rows, data.rows]).toEqual([400, 1400]);
    expect(overlap.metrics.auc.value).toBeCloseTo((await check(recent)).metrics.auc.value, 9);
    expect((await command('validate', [...laterVisits, ...recent])).stdout).toMatch(/New patients only +All rows/);
  });

  it('goes on without fingerprints that are damaged, and names their file', async () => {
    const { version } = await recalibrate(tableOf(recent), { store, as: 'damaged' });
    const file = join(store, 'private', 'damaged', version, 'fingerprints');
    writeFileSync(file, readFileSync(file).subarray(0, 500));
    const [warning] = (await check(recent, { name: 'damaged' })).warnings;
    expect(warning).toMatchObject({
      code: 'overlap-not-checked',
      message: expect.stringContaining(`${file} is damaged`),
    });
  });
});

describe('recalibrate', () => {
  const abroad = (rows, seed) => ward(rows, seed, { logOddsShift: 1.7, ageShift: 6 });
  const local = abroad(1200, 7);
  const risksOf = async (name, patients) =>
    (await loadModel({ store, name })).predict(patients).map(({ risk }) => risk);

  it('serves a version that names its parent, fits new patients and ranks them as before', async () => {
    const { stdout } = await command('recalibrate', local, '--as', 'abroad', '--json');
    const summary = JSON.parse(stdout);
    expect(summary).toMatchObject({ name: 'abroad', parent: model.version, promoted: true });
    expect(summary.before.observedToExpected.low).toBeGreaterThan(1.4);
    // The parent was trained for a sensitivity of 90%, and nothing else says so.
    expect(summary.metrics.recall.value).toBeCloseTo(0.9, 1.5);

    const fresh = abroad(4000, 8);
    const [before, after] = [await risksOf('default', fresh), await risksOf('abroad', fresh)];
    const outcomes = fresh.map(({ stroke }) => stroke);
    expect(mean(outcomes) / mean(after)).toBeCloseTo(1, 0.7);
    expect(auc(outcomes, after)).toBeCloseTo(auc(outcomes, before), 12);
    expect(logit(after[0])).toBeCloseTo(summary.line.intercept + summary.line.slope * logit(before[0]), 9);
    expect((await monitor(tableOf(fresh), { store, name: 'abroad' })).findings).toEqual([]);
    expect((await check([...training.slice(0, 300), ...local], { name: 'abroad' })).overlap.rows).toBe(1500);
  });

  it('leaves out the patients of training, and refuses a table that has no others', async () => {
    const alone = await recalibrate(tableOf(local), { store, as: 'alone' });
    const mixed = await recalibrate(tableOf([...training, ...local]), { store, as: 'mixed' });
    expect([mixed.line, mixed.data.rows, mixed.warnings[0].code]).toEqual([alone.line, 1200, 'overlaps-training']);
    await expect(recalibrate(tableOf(training), { store })).rejects.toThrow(/2,500 of 2,500 rows match/);
  });

  it('refuses a changed unit', async () => {
    await expect(recalibrate(tableOf(inFahrenheit), { store })).rejects.toThrow(/changed its unit/);
  });

  it('sets the threshold by the rule that it is given, and honours manual promotion', async () => {
    const offer = (settings) => recalibrate(tableOf(local), { store, as: 'rules', settings });
    const { threshold } = await offer({ flagShare: 0.1 });
    expect((await risksOf('rules', local)).filter((risk) => risk >= threshold - 1e-12)).toHaveLength(120);
    expect(await offer({ threshold: 0.3, promotion: 'manual' })).toMatchObject({ threshold: 0.3, promoted: false });
  });
});

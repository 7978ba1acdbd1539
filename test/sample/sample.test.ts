import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fitLine } from '../../shared/core/line.ts';
import { auc } from '../../shared/core/metrics.ts';
import { logit, mean } from '../../shared/core/numbers.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const scratch = scratchFolders();

describe('the synthetic sample', () => {
  it('draws outcomes from its true risks, about as often and as predictably as the stroke table', () => {
    const { patients, trueRisks } = createSample({ rows: 40_000 });
    const outcome = patients.map(({ stroke }) => stroke);
    expect(mean(outcome)).toBeCloseTo(0.05, 2);
    expect(mean(outcome) / mean(trueRisks)).toBeCloseTo(1, 1);
    const logOdds = trueRisks.map((risk) => logit(risk));
    expect(fitLine(outcome, logOdds).slope).toBeCloseTo(1, 1);
    expect(auc(outcome, trueRisks)).toBeCloseTo(0.85, 1);
  });

  it("has the stroke table's columns and quirks", () => {
    const [header, ...lines] = sampleCsv().trimEnd().split('\n');
    const count = (cell) => lines.filter((line) => line.split(',').includes(cell)).length;
    expect(header).toBe(
      'id,gender,age,hypertension,heart_disease,ever_married,work_type,Residence_type,avg_glucose_level,bmi,smoking_status,stroke',
    );
    expect(count('Other')).toBe(1);
    expect(count('N/A') / lines.length).toBeCloseTo(0.04, 1);
    expect(count('Unknown') / lines.length).toBeCloseTo(0.3, 1);
    expect(lines.every((line) => line.startsWith('synthetic-'))).toBe(true);
  });

  it('grows without changing its earlier patients, and differs by seed', () => {
    expect(sampleCsv({ rows: 80 }).startsWith(sampleCsv({ rows: 50 }))).toBe(true);
    const ages = (seed) => createSample({ rows: 20, seed }).patients.map(({ age }) => age);
    expect(ages(2)).not.toEqual(ages(1));
  });
});

describe('strokecast sample', () => {
  it('prints the table alone on standard output', async () => {
    const { status, stdout, stderr } = await strokecast(['sample', '--rows', '30', '--seed', '4']);
    expect([status, stdout]).toEqual([0, sampleCsv({ rows: 30, seed: 4 })]);
    expect(stderr).toContain('synthetic');
  });

  it('can be repeated, but never replaces another file', async () => {
    const file = join(scratch(), 'cohort.csv');
    for (const _ of [1, 2]) expect((await strokecast(['sample', file, '--rows', '5'])).status).toBe(0);
    writeFileSync(file, 'real patients');
    expect(await strokecast(['sample', file])).toMatchObject({ status: 2, stderr: expect.stringContaining('exists') });
    expect(readFileSync(file, 'utf8')).toBe('real patients');
  });
});

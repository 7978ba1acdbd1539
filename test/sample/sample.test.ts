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

describe('the additions to the sample', () => {
  /** The Aalen-Johansen estimate of the incidence of stroke at ten years. */
  function incidence(patients) {
    let [free, total] = [1, 0];
    for (const [index, { years, stroke }] of patients.toSorted((a, b) => a.years - b.years).entries()) {
      if (years > 10 || stroke === 0) continue;
      const ended = free / (patients.length - index);
      if (stroke === 1) total += ended;
      free -= ended;
    }
    return total;
  }

  it.each([{ followUp: true }, { deaths: true }])('have the ten-year incidence of their true risks: %o', (options) => {
    const { patients } = createSample({ rows: 60_000, trueRisk: true, ...options });
    // Leaving depends on age, which a narrow band all but fixes.
    const old = patients.filter(({ age }) => age >= 72);
    expect(incidence(old) / mean(old.map((patient) => patient.true_risk))).toBeCloseTo(1, 1);
    expect(old.some(({ stroke }) => stroke === 'died')).toBe('deaths' in options);
    const leftEarly = (group) => mean(group.map(({ years, stroke }) => Number(stroke === 0 && years < 5)));
    expect(leftEarly(old)).toBeGreaterThan(2 * leftEarly(patients.filter(({ age }) => age < 20)));
  });

  it("leave the patients as they were, and move the log-odds by their hospital's effect", () => {
    const plain = createSample({ rows: 60 });
    const { patients, trueRisks } = createSample({ rows: 60, sites: 3, dates: true });
    expect(patients).toMatchObject(plain.patients.map(({ stroke, ...person }) => person));
    const effects = { 'Hospital 1': -0.5, 'Hospital 2': 0, 'Hospital 3': 0.5 };
    for (const [row, { hospital, enrolled }] of patients.entries()) {
      expect(logit(trueRisks[row]) - logit(plain.trueRisks[row])).toBeCloseTo(effects[hospital], 6);
      expect(enrolled).toMatch(/^20(0[5-9]|10)-\d\d-\d\d$/);
    }
  });
});

describe('strokecast sample', () => {
  it('adds the columns that it is asked for', async () => {
    const { stdout } = await strokecast(['sample', '--rows', '9', '--deaths', '--sites', '--dates', '--true-risk']);
    expect(stdout).toBe(sampleCsv({ rows: 9, deaths: true, sites: 8, dates: true, trueRisk: true }));
    expect(stdout).toContain('smoking_status,hospital,enrolled,years,stroke,true_risk\n');
  });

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

import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { equationOf } from '../../shared/equation/equation.ts';
import { printEquation } from '../../shared/equation/print.ts';
import { decodeModel } from '../../shared/model/file.ts';
import type { Model } from '../../shared/model/model.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { createPatientReader } from '../../shared/table/patient.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { awkwardPatients, NAMES, trainAwkward } from './support.ts';

const cwd = scratchFolders()();
let model: Model;
beforeAll(async () => {
  const { paths } = await trainAwkward(cwd);
  model = decodeModel(readFileSync(paths.model), paths.model);
}, 60_000);

/** As the printed note defines it. */
function soft(x, a, b) {
  const s = (b - a) / 6;
  if (x > b) return b + s * Math.log(1 + (x - b) / s);
  return x < a ? a - s * Math.log(1 + (a - x) / s) : x;
}

/** Works a printed formula out, as a reader with a calculator would. */
function calculate(formula, name, value) {
  const code = formula
    .replaceAll('−', '-')
    .replaceAll('×', '*')
    .replace(/\(([^()]*)\)₊/g, 'max($1, 0)')
    .replaceAll('³', '**3')
    .replaceAll('ln(', 'log(')
    .replace(/\b(max|min|log|asinh|exp)\(/g, 'Math.$1(');
  return new Function(name, 'soft', `return ${code}`)(value, soft);
}

function pointsFromPrint({ lines }, field, value) {
  if (field.kind === 'number') return lines.reduce((x, line) => calculate(line.replace('x ← ', ''), 'x', x), value);
  const [, , points] = lines
    .map((line) => /^(.*): (.*)$/.exec(line))
    .find(([, levels]) => levels.split(', ').includes(field.levels[value]));
  return calculate(points, 'x');
}

function riskFromPrint({ rows: [intercept, ...rows], closing }, values) {
  const points = model.fields.map((field, index) => pointsFromPrint(rows[index], field, values[index]));
  const total = points.reduce((sum, each) => sum + each, calculate(intercept.points, 'x'));
  return calculate(/^Risk = (.*?)\. The/.exec(closing[0])[1], 'total', total);
}

const riskOf = (scored, values) => createScorer(scored).risks(Array.from(values, (value) => [value]))[0];

describe('the printed equation', () => {
  it.each([
    ['as trained', undefined],
    ['recalibrated', { intercept: -0.7, slope: 0.8 }],
  ])("gives the model's risks, %s, far into the tails", (_, recalibration) => {
    const scored = { ...model, recalibration };
    const printed = printEquation(scored);
    const read = createPatientReader(model.fields);
    const patients = awkwardPatients(40, 2);
    patients.push({ ...patients[0], age: 145, [NAMES.change]: -14, [NAMES.crp]: 400 });
    for (const { values, faults } of patients.map(read)) {
      expect(faults).toEqual([]);
      expect(riskFromPrint(printed, values)).toBeCloseTo(riskOf(scored, values), 3);
    }
  });

  it("has a worked patient whose points and risk are the model's", () => {
    const { rows, closing } = printEquation(model);
    const values = model.fields.map(({ kind, levels }, index) => {
      const { example } = rows[index + 1];
      return kind === 'number' ? calculate(example, 'x') : levels.indexOf(example);
    });
    for (const [index, field] of model.fields.entries()) {
      const row = rows[index + 1];
      expect(calculate(row.points, 'x')).toBeCloseTo(pointsFromPrint(row, field, values[index]), 3);
    }
    const risk = riskOf(model, values);
    expect(calculate(rows.at(-1).points, 'x')).toBeCloseTo(Math.log(risk / (1 - risk)), 3);
    expect(closing[0]).toContain(`a risk of ${Number((100 * risk).toPrecision(3))}%`);
  });

  it('does not exist for a vote', () => {
    expect(equationOf({ ...model, ensemble: { ...model.ensemble, stackShare: 0.9 } })).toBeUndefined();
  });
});

describe('strokecast export', () => {
  it('prints the served version in the language that is asked for', async () => {
    const { status, stdout } = await strokecast(['export', '--format', 'python'], { cwd });
    expect([status, stdout]).toEqual([0, expect.stringMatching(`version ${model.version}[^]*def risk\\(patient\\)`)]);
  });

  it('refuses an ensemble, and names --simple', async () => {
    const store = 'test/fixtures/stores/0.1.0/store';
    const refusal = await strokecast(['export', '--format', 'sql', '--store', store]);
    expect(refusal).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('--simple') });
  });
});

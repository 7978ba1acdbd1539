import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, describe, expect, it } from 'vitest';
import { csvCell } from '../../shared/predict/formats.ts';
import { BIN, scratchFolders, strokecast } from '../support/cli.ts';
import { cellsOf, parquetOf, workbookOf } from './saved-as.ts';
import { csvOf, patients, read, sample } from './support.ts';

const folder = scratchFolders()();
const store = ['--store', join(folder, 'store')];
const recordsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const cohortFile = saved('cohort.csv', csvOf(patients));

describe('inspect', () => {
  it('prints the data and the warnings as JSON', async () => {
    const { data, warnings } = await read(patients, { ignore: ['bmi'] });
    const { stdout } = await strokecast(['inspect', cohortFile, '--ignore', 'bmi', '--json', ...store]);
    expect(JSON.parse(stdout)).toEqual({ data, warnings });
  });

  it('prints a table, with nothing in it that a terminal would obey', async () => {
    const { stdout } = await strokecast([
      'inspect',
      saved('colours.csv', csvOf(patients).replace('gender', 'sex\x1b[2J')),
      ...store,
    ]);
    expect(stdout).toMatch(/^ever_married +category +0 +No, Yes$/m);
    expect(stdout).not.toContain('\x1b');
  });

  it('exits 2 with one line for a file that is no table', async () => {
    const bytes = Buffer.from(Array.from({ length: 5000 }, (_, at) => (at * at * 31 + at) % 256));
    expect(await strokecast(['inspect', saved('noise.csv', bytes), ...store])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^.*Save it as CSV.*\n$/),
    });
  });
});

describe('predict', () => {
  let model: string[];
  let whole: Record<string, string>[];
  const predict = (name, content, ...options) => strokecast(['predict', saved(name, content), ...model, ...options]);

  beforeAll(async () => {
    const config = saved('quick.json', JSON.stringify({ folds: 2, selector: 'none', members: ['splines'] }));
    const { stdout } = await strokecast([
      'train',
      cohortFile,
      '--config',
      config,
      '--threads',
      '1',
      '--json',
      ...store,
    ]);
    model = ['--model', JSON.parse(stdout).paths.model];
    whole = recordsOf((await predict('whole.csv', csvOf(patients))).stdout);
  });

  it('writes one line per patient, in order', () => {
    expect(Object.keys(whole[0]).join()).toBe('id,risk,flagged,threshold,version,notes,error,risk_low,risk_high');
    expect(whole.map(({ id }) => id)).toEqual(patients.map(({ id }) => id));
    expect(whole.map(({ flagged }) => flagged)).toEqual(
      whole.map(({ risk, threshold }) => String(Number(risk) >= Number(threshold))),
    );
    expect(whole.map(({ notes }) => notes.includes('bmi'))).toEqual(patients.map(({ bmi }) => bmi === 'N/A'));
  });

  it('gives the same risks from a workbook and from Parquet', async () => {
    const typed = patients.map((patient) => ({ ...patient, bmi: patient.bmi === 'N/A' ? null : patient.bmi }));
    const types = { age: 'DOUBLE', avg_glucose_level: 'DOUBLE', bmi: 'FLOAT' };
    for (const content of [workbookOf(cellsOf(typed)), parquetOf(typed, { types })]) {
      expect(recordsOf((await predict('saved', content)).stdout)).toEqual(whole);
    }
  });

  it('keeps going past bad rows, and exits 2 at the end', async () => {
    const rows = csvOf([patients[0], { ...patients[1], age: 700 }, { ...patients[2], id: '=cmd()' }]);
    const { status, stdout, stderr } = await predict('bad.csv', `${rows}short,row\n`);
    expect(recordsOf(stdout).map(({ id, risk, error }) => [id, risk, error])).toEqual([
      [patients[0].id, whole[0].risk, ''],
      [patients[1].id, '', expect.stringMatching(/"age".*unit/)],
      ["'=cmd()", whole[2].risk, ''],
      ['short', '', expect.stringMatching(/Line 5 has 2 cells/)],
    ]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/2 rows of 4.*line 3/)]);
  });

  it('gives one patient the same risk alone, with contributions that add up to it', async () => {
    const { id, stroke, ...fields } = patients[3];
    const [row] = recordsOf((await predict('one.csv', csvOf([fields]), '--explain')).stdout);
    expect([Object.keys(row)[0], row.risk]).toEqual(['risk', whole[3].risk]);
    const total = Object.keys(fields).reduce(
      (sum, name) => sum + Number(row[`contribution_${name}`]),
      Number(row.baseline),
    );
    expect(total).toBeCloseTo(Number(row.risk), 9);
  });

  it('prints one JSON value', async () => {
    const { stdout } = await predict('two.csv', csvOf([patients[0], { ...patients[1], gender: 'x' }]), '--json');
    expect(JSON.parse(stdout).predictions).toMatchObject([
      { id: patients[0].id, risk: Number(whole[0].risk) },
      { risk: null, error: expect.stringContaining('"gender"') },
    ]);
  });

  it('writes nothing where a needed column is absent', async () => {
    const result = await predict('absent.csv', csvOf(patients).replace('bmi', 'bim'));
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/needs "bmi".*"bim"/) });
  });

  it('ends quietly when its reader goes away', async () => {
    const child = spawn(process.execPath, [BIN, 'predict', saved('long.csv', csvOf(sample(10_000))), ...model]);
    child.stdout.once('data', () => child.stdout.destroy());
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([errors.join(''), status]).toEqual(['', 0]);
  });

  it.each([
    ['=1+1', "'=1+1"],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['-2+3', "'-2+3"],
    ['a;+b', "a;'+b"],
    ['-12', '-12'],
    ['a "b", c', '"a ""b"", c"'],
  ])('writes %s as %s', (text, cell) => expect(csvCell(text)).toBe(cell));
});

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createSample, isInputError, loadModel, sampleCsv, train } from '../../dist/index.js';
import type { Summary } from '../../shared/results/summary.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const scratch = scratchFolders();
const store = scratch();
const { patients } = createSample({ rows: 6, seed: 3 });
const progress = [];
let summary: Summary;

beforeAll(async () => {
  const table = { name: 'cohort.csv', content: sampleCsv({ rows: 600, logOddsShift: 1.5 }) };
  const settings = { folds: 3, search: { iterations: 2 }, members: ['forest', 'splines'] };
  summary = await train(table, { store, settings, threads: 1, onProgress: (text) => progress.push(text) });
});

describe('the library', () => {
  it('trains, and tells of its progress', () => {
    expect(summary).toMatchObject({ promoted: true, data: { rows: 600 } });
    expect(progress.length).toBeGreaterThan(3);
  });

  it('gives the risks of the command, from a store, a pinned version or a file, alone or in a list', async () => {
    const file = join(scratch(), 'patients.csv');
    writeFileSync(file, sampleCsv({ rows: 6, seed: 3 }));
    const lines = (await strokecast(['predict', file, '--store', store])).stdout.trim().split('\n');
    const printed = lines.slice(1).map((line) => expect.closeTo(Number(line.split(',')[1]), 5));
    for (const source of [{ store }, { store, version: summary.version }, summary.paths.model]) {
      const { predict } = await loadModel(source);
      expect(predict(patients).map(({ risk }) => risk)).toEqual(printed);
      expect(predict(patients[2])).toEqual(predict(patients)[2]);
    }
  });

  it('explains a risk in parts that add up to it', async () => {
    const model = await loadModel({ store });
    const { baseline, contributions } = model.explain(patients[0]);
    expect(Object.keys(contributions)).toEqual(model.fields.map(({ name }) => name));
    const total = Object.values(contributions).reduce((sum, part) => sum + part, baseline);
    expect(total).toBeCloseTo(model.predict(patients[0]).risk, 9);
  });

  it('refuses a patient without throwing', async () => {
    const model = await loadModel({ store });
    expect(model.predict({ ...patients[0], age: 'old' })).toMatchObject({ risk: null, faults: [{ field: 'age' }] });
  });

  it.each([
    ['a missing model file', () => loadModel(join(store, 'absent')), /no such file/],
    ['a name that has no model', () => loadModel({ store, name: 'other' }), /"other"/],
    ['a version that was never served', () => loadModel({ store, version: 'abc' }), /never been served/],
    ['a missing table', () => train(join(store, 'absent.csv'), { store, threads: 1 }), /no such file/],
  ])('rejects %s as the input at fault', async (_, attempt, message) => {
    const error = await attempt().catch((thrown) => thrown);
    expect([isInputError(error), error.message]).toEqual([true, expect.stringMatching(message)]);
  });

  it('scores without loading the AWS SDK or the training code', () => {
    // The debugger lists every script that a process has loaded, and a bundle names its sources in comments.
    const program = `
      import { Session } from 'node:inspector';
      import { loadModel } from 'strokecast';
      (await loadModel({ store: process.argv[1] })).explain(JSON.parse(process.argv[2]));
      const session = new Session();
      session.connect();
      const urls = [];
      session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url));
      session.post('Debugger.enable');
      session.disconnect();
      console.log(urls.join('\\n'));`;
    const args = ['--input-type=module', '-e', program, store, JSON.stringify(patients[0])];
    const loaded = execFileSync(process.execPath, args, { encoding: 'utf8' }).match(/^file:.*\/dist\/.*$/gm);
    const sources = loaded.flatMap((url) => readFileSync(new URL(url), 'utf8').match(/^\/\/ \S+\.[cm]?[jt]s$/gm) ?? []);
    expect(sources).toContain('// shared/model/scorer.ts');
    expect(
      sources.filter((source) =>
        /aws|smithy|zod|-stages?\.ts|shared\/(select|resample|evaluate|learners(?!\/scoring|\/fitted))\//.test(source),
      ),
    ).toEqual([]);
  });
});

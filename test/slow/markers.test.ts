import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { cohort, rounded } from '../audit/cohorts.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { csvOf } from '../table/support.ts';

const MARK = 'zqxj';
const cwd = scratchFolders()();
const numbers = new Set();

/** Every patient has texts with the mark in them, and numbers that are remembered. Every fifth comes back twice. */
function markedPatients(seed) {
  const random = createRandom(seed, 'markers');
  const personal = (start) => {
    const number = start + random.int(100_000_000);
    numbers.add(number);
    return number;
  };
  const patients = cohort(random, 500, (row) => {
    const own = `${MARK}${seed}n${row}`;
    const strayed = (value, every) => (row % every === 7 ? `see ${own}` : value);
    return {
      record: own,
      card: personal(4_100_000_000),
      reach: row % 3 === 0 ? '' : personal(7_700_000_000),
      who: `Ann ${own}`,
      remarks: `daughter ${own} rang`,
      comments: row % 12 === 0 ? `lives with ${own}` : 'none',
      smoking: strayed(['never', 'former', 'current'][random.int(3)], 100),
      weight: strayed(rounded(78 + 12 * random.normal()), 200),
      diabetes: strayed(random.int(2), 250),
      centre: strayed(['North', 'South', 'East'][row % 3], 240),
      seen: strayed(`20${15 + (row % 8)}-0${1 + (row % 9)}-2${row % 7}`, 260),
      score: strayed(random.int(7), 270),
      effect: 0.7,
    };
  });
  const again = (patient) => ({ ...patient, sbp: patient.sbp + random.int(20) - 10 });
  return patients.flatMap((patient, row) => (row % 5 === 2 ? [patient, again(patient), again(patient)] : [patient]));
}

/** The marks in some bytes: as text, as digits, and as the doubles and integers of a binary file. */
function marksIn(content) {
  const bytes = Buffer.from(content);
  const text = bytes.toString('latin1');
  const found = text.match(new RegExp(`.{0,60}${MARK}.{0,20}`, 'gi')) ?? [];
  const spelled = text.match(/\d[\d,]{9,}/g) ?? [];
  found.push(...spelled.filter((digits) => numbers.has(Number(digits.replaceAll(',', '')))));
  for (let at = 0; at + 8 <= bytes.length; at++) {
    const readings = [
      bytes.readDoubleLE(at),
      bytes.readDoubleBE(at),
      bytes.readUInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4),
    ];
    found.push(...readings.filter((reading) => reading > 1e9 && numbers.has(reading)));
  }
  return found;
}

const [first, later] = [markedPatients(1), markedPatients(2)];
const changed = (change) => csvOf(later.map((patient, row) => ({ ...patient, ...change(patient, row) })));
const lines = csvOf(later).split('\n');
const INPUTS = {
  'first.csv': csvOf(first),
  'later.csv': csvOf([...later, ...first.slice(0, 200)]),
  'headless.csv': lines.slice(1).join('\n'),
  'ragged.csv': lines.map((line, at) => (at % 3 === 1 ? `${line},${MARK},${MARK}` : line)).join('\n'),
  'shifted.csv': changed(({ remarks, card }) => ({ sbp: remarks, sex: card })),
  'noted.csv': changed(({ stroke, remarks }, row) => ({ stroke: row % 90 === 5 ? remarks : stroke })),
  'one-noted.csv': changed(({ stroke, comments }) => ({ stroke: stroke ? comments : 0 })),
  'quick.json': JSON.stringify({ folds: 2, repeats: 1, selector: 'none', members: ['splines', 'shallow-boosting'] }),
  'split.json': JSON.stringify({
    folds: 2,
    repeats: 1,
    selector: 'none',
    members: ['splines'],
    subgroups: ['comments', 'smoking'],
  }),
};
const TRAIN = '--config quick.json --threads 1';
const run = (command) => strokecast(command.split(' '), { cwd });
const withoutEcho = (text) => text.replace(new RegExp(`(^|"id": ?")${MARK}\\d+n\\d+`, 'gm'), '$1');

beforeAll(async () => {
  for (const [name, content] of Object.entries(INPUTS)) writeFileSync(join(cwd, name), content);
  const { stdout, stderr } = await run(`train first.csv ${TRAIN} --json`);
  expect(marksIn(stdout + stderr)).toEqual([]);
  expect(JSON.parse(stdout)).toMatchObject({ promoted: true, data: { identifier: 'record', group: 'record' } });
});

describe("a patient's notes and identifiers", () => {
  it('would be noticed', () => {
    const { card } = first[0];
    const forms = [`x${MARK.toUpperCase()}`, card.toLocaleString('en-US'), Float64Array.of(0, card).buffer];
    expect(forms.map((form) => marksIn(form).length)).toEqual([1, 1, 1]);
  });

  it.each([
    [0, 'inspect first.csv'],
    [0, 'inspect first.csv --keep comments --json'],
    [2, 'inspect first.csv --target remarks'],
    [2, 'inspect first.csv --site record'],
    [2, 'inspect first.csv --date remarks'],
    [2, 'inspect first.csv --baseline comments'],
    [2, 'inspect first.csv --time weight --horizon 70'],
    [2, 'inspect headless.csv'],
    [2, 'inspect ragged.csv'],
    [2, 'inspect noted.csv'],
    [2, 'inspect noted.csv --time age --horizon 60'],
    [0, 'inspect noted.csv --time age --horizon 60 --positive 1 --json'],
    [2, 'inspect noted.csv --time age --horizon 60 --positive 1 --competing 2'],
    [2, 'inspect one-noted.csv'],
    [0, 'train first.csv --config split.json --threads 1 --name parts --site centre --date seen --baseline score'],
    [2, `train headless.csv ${TRAIN}`],
    [2, 'predict later.csv --explain'],
    [2, 'predict later.csv --json'],
    [2, 'predict shifted.csv'],
    [2, 'predict headless.csv'],
    [2, 'predict ragged.csv'],
    [0, 'validate later.csv --site centre --baseline score'],
    [2, 'validate shifted.csv'],
    [2, 'validate noted.csv'],
    [2, 'validate headless.csv'],
    [0, 'monitor later.csv --json'],
    [3, 'monitor shifted.csv'],
    [2, 'monitor headless.csv'],
    [0, 'recalibrate later.csv --as local --json'],
    [0, 'runs --json'],
    [0, 'models --json'],
  ])('are in no output, with status %i, of %s', async (expected, command) => {
    const { status, stdout, stderr } = await run(command);
    const answer = command.startsWith('predict') ? withoutEcho(stdout) : stdout;
    expect(marksIn(answer + stderr)).toEqual([]);
    expect(status, stderr).toBe(expected);
  });

  it("are in none of the API's responses, nor in its log", async () => {
    const { url, log } = await startServe([], { cwd });
    const post = (body) =>
      fetch(`${url}/v1/models/default/predictions`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      });
    const patients = later.slice(0, 12);
    const responses = [
      await post(JSON.stringify({ patients, explain: true })),
      await post(
        JSON.stringify({ patients: patients.map((patient) => ({ ...patient, age: patient.card, sex: patient.who })) }),
      ),
      await post(JSON.stringify({ patients }).slice(0, 200).replace('"record":', '')),
      await post(JSON.stringify({ patients: patients.map(({ remarks }) => remarks) })),
    ];
    for (const path of ['v1/models/default', 'v1/models/default/report', 'v1/runs', 'openapi.json', 'metrics']) {
      responses.push(await fetch(`${url}/${path}`));
    }
    expect(responses.map(({ status }) => status).slice(0, 3)).toEqual([200, 422, 400]);
    for (const response of responses) expect(marksIn(withoutEcho(await response.text()))).toEqual([]);
    expect(marksIn(log())).toEqual([]);
  });

  it('are in no file that those have stored or written', () => {
    const files = readdirSync(cwd, { recursive: true })
      .filter((path) => !(path in INPUTS) && !/^\.strokecast.(?:work|uploads)\b/.test(path))
      .filter((path) => statSync(join(cwd, path)).isFile());
    expect(files.join()).toMatch(/model\.strokecast/);
    expect(files.flatMap((path) => marksIn(readFileSync(join(cwd, path))).map((mark) => `${path}: ${mark}`))).toEqual(
      [],
    );
  });
});

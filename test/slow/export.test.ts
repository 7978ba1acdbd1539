import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ENGINES } from '../equation/engines.ts';
import { awkwardPatients, csvOf, NAMES, trainAwkward } from '../equation/support.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const cwd = scratchFolders()();
const patients = awkwardPatients(120, 2);
const [usual] = patients;
const withEach = (name, cells) => cells.map((cell) => ({ ...usual, [name]: cell }));

const TYPED = [...patients, { ...usual, age: 145, [NAMES.change]: -14, [NAMES.crp]: 400 }].map((patient) => ({
  ...patient,
  [NAMES.smoker]: patient[NAMES.smoker] === 'Yes',
}));
const asText = (patient) =>
  Object.fromEntries(Object.entries(patient).map(([name, cell]) => [name, cell === null ? null : String(cell)]));
const RESPELT = [
  ...withEach(NAMES.change, [' -2.5 ', '+1', '.5', '1.', '-1.5E0', '1e-05']),
  ...withEach(NAMES.smoker, ['YES', ' no ', '1', '0.0', 'true', 'n']),
  ...withEach(NAMES.ward, ["o'neil", 'BACK\\SLASH']),
  ...withEach(NAMES.pressure, ['120 / 80']),
].map(asText);
const UNSCORABLE = [
  ...Object.values(NAMES).flatMap((name) => withEach(name, [null, '', 'N/A', 'nonsense'])),
  ...withEach(NAMES.age, [99, 151, -1]),
  ...withEach(NAMES.change, ['.', '-', '--1', '1-2', '1.2.3', 'e5', '1e', '1e999', '1 2', 'NaN', 'Infinity', '0x1']),
  ...withEach(NAMES.pressure, ['120', '120/', '/80', '120//80', '120/80/60']),
].map(asText);

async function predicted(rows) {
  writeFileSync(join(cwd, 'patients.csv'), csvOf(rows));
  const { status, stdout, stderr } = await strokecast(['predict', 'patients.csv', '--json'], { cwd });
  expect(status, stderr).toBe(0);
  const answer = JSON.parse(stdout);
  return (answer.predictions ?? answer).map(({ risk }) => expect.closeTo(risk, 6));
}

const expected = {};
beforeAll(async () => {
  const { fields } = await trainAwkward(cwd);
  expect(fields).toHaveLength(8);
  expected.typed = await predicted(TYPED);
  expected.text = await predicted([...patients, ...RESPELT]);
}, 120_000);

describe.each(ENGINES)('exported code in $name', ({ format, isSkipped, risks }) => {
  const exported = async () => (await strokecast(['export', '--format', format], { cwd })).stdout;

  it.skipIf(isSkipped)("gives predict's risks for typed columns", async () => {
    expect(risks(await exported(), [...TYPED, { ...TYPED[0], age: null }])).toEqual([...expected.typed, null]);
  });

  it.skipIf(isSkipped)('gives them for text too, and none for a missing, unknown or refused value', async () => {
    const found = risks(await exported(), [...patients.map(asText), ...RESPELT, ...UNSCORABLE]);
    expect(found).toEqual([...expected.text, ...UNSCORABLE.map(() => null)]);
  });
});

// Makes this release's stored fixture: a small store, and the risks that every later release must give from it.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createSample, loadModel, sampleCsv, train } from 'strokecast';
import packageJson from '../package.json' with { type: 'json' };
import { keys } from '../shared/store/keys.ts';
import { toJson } from '../shared/store/store.ts';

const folder = join('test/fixtures/stores', packageJson.version);
const store = join(folder, 'store');

if (existsSync(folder) && !process.argv.includes('--overwrite')) {
  console.error(
    `${folder} exists, and a released fixture must never change. Before a release only, add "-- --overwrite".`,
  );
  process.exit(2);
}
await rm(folder, { recursive: true, force: true });
await mkdir(folder, { recursive: true });

// The log would otherwise name this account and machine.
process.env.STROKECAST_USER = 'fixture';
const table = { name: 'synthetic.csv', content: sampleCsv({ rows: 600, logOddsShift: 1.5 }) };
const summary = await train(table, { store });
if (!summary.promoted) throw new Error(`The fixture's model was held back: ${toJson(summary.heldBack)}`);

const { patients } = createSample({ rows: 40, seed: 2 });
const risks = (await loadModel({ store })).predict(patients).map(({ risk }) => risk);
await writeFile(join(folder, 'expected.json'), toJson({ version: summary.version, patients, risks }));

// A store hides itself from git, and its summary names this machine's folders.
await rm(join(store, '.gitignore'));
const summaryFile = join(store, keys.summary(summary.runId));
await writeFile(summaryFile, (await readFile(summaryFile, 'utf8')).replaceAll(`${process.cwd()}/`, ''));
// No release reads a report back, so the fixture does without their bulk.
for (const key of [
  keys.runReport(summary.runId),
  keys.runFigures(summary.runId),
  keys.report('default', summary.version),
]) {
  await rm(join(store, key));
}
console.error(`Wrote ${folder}.`);

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeModel, sealModel } from '../../shared/model/file.ts';
import { keepVersion, promoteVersion } from '../../shared/registry/registry.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { strokecast } from './cli.ts';

export const SMALL_SAMPLE = { rows: 600, logOddsShift: 1.5 };
export const QUICK_SETTINGS = { folds: 2, repeats: 1, search: { population: 4, iterations: 2 } };
export const ONE_MEMBER = { folds: 2, repeats: 1, members: ['splines'], selector: 'none' };

/** Patients whom a model of the small sample can score, with their identifiers and outcomes as extra members. */
export const { patients } = createSample(SMALL_SAMPLE);

/** Trains on the small sample with the built command, and gives the model and where everything is. */
export async function trainSample(folder, settings = {}) {
  const [table, config, store] = ['sample.csv', 'settings.json', 'store'].map((name) => join(folder, name));
  writeFileSync(table, sampleCsv(SMALL_SAMPLE));
  writeFileSync(config, JSON.stringify({ ...QUICK_SETTINGS, ...settings }));
  const run = await strokecast(['train', table, '--config', config, '--store', store, '--threads', '1', '--json']);
  if (run.status !== 0) throw new Error(run.stderr);
  const summary = JSON.parse(run.stdout);
  return { table, store, summary, model: decodeModel(readFileSync(summary.paths.model), summary.paths.model) };
}

/** Another version of a model, without training again. */
export function variantOf({ version: _, metrics, ...trained }, changes) {
  return sealModel({ ...trained, ...changes }, metrics);
}

export function keep(store, model, name = 'default') {
  const origin = { runId: 'run', file: 'sample.csv', uploadedAt: new Date().toISOString() };
  return keepVersion(store, name, model, { ...origin, report: `<p>${model.version}</p>` });
}

export async function keepAndPromote(store, model, name = 'default') {
  await keep(store, model, name);
  await promoteVersion(store, name, model.version);
}

import { randomUUID } from 'node:crypto';
import { createMatrix } from '../../shared/core/matrix.ts';
import { FORMAT, sealModel } from '../../shared/model/file.ts';
import { METRIC_NAMES } from '../../shared/results/summary.ts';
import { handovers, openWork } from '../../shared/run/work.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { keys } from '../../shared/store/keys.ts';
import { openRun } from '../../shared/store/runs.ts';

export const estimate = (low, high) => ({ value: (low + high) / 2, low, high });
export const number = (name, low, high, more = {}) => ({
  name,
  kind: 'number',
  seen: [low, high],
  allowed: [low / 5, high * 5],
  ...more,
});
export const category = (name, ...levels) => ({ name, kind: 'category', levels });

export const AGE = number('age', 1, 82);
export const GLUCOSE = number('glucose', 55, 272);
export const GENDER = category('gender', 'Female', 'Male');

/** The description of a sound model, with some of it changed. */
export function described({ metrics, outcome, ...changed } = {}) {
  return {
    version: 'a1',
    file: 'cohort.csv',
    outcome: { target: 'stroke', positive: '1', negative: '0', meaning: null, period: null, ...outcome },
    fields: [AGE, GLUCOSE, GENDER],
    selected: ['age'],
    threshold: 0.05,
    training: { rows: 5000, events: 250 },
    metrics: {
      ...Object.fromEntries(METRIC_NAMES.map((name) => [name, estimate(0.5, 0.6)])),
      auc: estimate(0.82, 0.86),
      calibrationSlope: estimate(0.9, 1.1),
      observedToExpected: estimate(0.9, 1.1),
      ...metrics,
    },
    ...changed,
  };
}

export function candidate({ settings = {}, warnings = [], ...changed } = {}) {
  const version = described({ version: 'b2', ...changed });
  return { version, settings: parseSettings(settings), warnings, data: { predictors: version.fields } };
}

/** A model file that the registry can keep. It has nothing to score with. */
export function modelOf(changed = {}) {
  const { version, file, metrics, ...rest } = described(changed);
  return sealModel(
    { ...rest, format: FORMAT, identifier: null, background: createMatrix(0, 0), preparation: {}, ensemble: {} },
    metrics,
  );
}

/** Leaves in the store what the stages before Promote would, for an upload made on a given day of January 2020. */
export async function finishedRun(store, day, options = {}) {
  const { settings = {}, warnings = [], name = 'default', status, comparisons, ...changed } = options;
  const work = openWork(store, randomUUID());
  const model = modelOf({ training: { rows: 5000 + day, events: 250 }, ...changed });
  const uploadedAt = new Date(Date.UTC(2020, 0, day)).toISOString();
  const data = { predictors: model.fields };
  await work.once(handovers.input, () => ({
    name,
    file: `day-${day}.csv`,
    uploadedAt,
    settings: parseSettings(settings),
    data,
  }));
  await work.once(handovers.evaluated, () => ({ model, logistic: model.metrics, warnings, ...comparisons }));
  await work.once(handovers.cohort, () => ({ fields: [], columns: [] }));
  if (status) await openRun(store, { id: work.runId, ...status });
  await store.write(keys.runReport(work.runId), `<main>day ${day}`);
  return { ...work, version: model.version };
}

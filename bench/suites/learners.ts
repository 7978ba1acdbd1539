import { auc } from '../../shared/core/metrics.ts';
import { mean } from '../../shared/core/numbers.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import type { Arrays } from '../data/arrays.ts';
import { splitCohort } from '../data/cohorts.ts';
import { generated, oversampled, prepared, real, SMALL, WIDE } from '../data/tables.ts';
import { fixed, type Row, section, verdict } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { OURS, outputsOf } from '../harness/race.ts';
import { SPLITS, type Suite, splitCount, wanted } from '../harness/suite.ts';
import type { Fit } from '../ours/tasks.ts';

const MAX_AUC_BELOW = 0.01;
const LIBRARIES: Record<string, string> = {
  xgboost: 'XGBoost',
  'shallow-boosting': 'XGBoost',
  'deep-boosting': 'CatBoost',
  lightgbm: 'LightGBM',
  catboost: 'CatBoost',
  svm: 'scikit-learn, exact SVC',
  cnn: 'scikit-learn, MLP without convolution',
};

/** A learner at its defaults, with the library that has its counterpart in peers/learners.py. */
export function counterpart(learner: string): Fit & { library: string } {
  return { learner, settings: LEARNERS[learner].defaults, library: LIBRARIES[learner] ?? 'scikit-learn' };
}

/** Each learner's held-out AUC: ours, then the peer's. */
async function aucsOf(learners: string[], arrays: Arrays): Promise<[string, number[]][]> {
  const settings = { fits: learners.map(counterpart) };
  const outputs = await outputsOf(
    [OURS, 'Python'].map((library) => ({ library, task: 'fit-each', settings })),
    arrays,
  );
  const { rows } = arrays.test;
  return learners.map((learner, index) => [
    learner,
    outputs.map((scores) => auc(arrays.testOutcome, scores.subarray(index * rows, (index + 1) * rows))),
  ]);
}

export const learners: Suite = async (options) => {
  const cohorts = real('stroke-spd', 'hypothyroid', 'infarction-wide');
  const tables = cohorts.length > 0 && !options.quick ? cohorts : [SMALL, generated(5000, 20), WIDE];
  const names = Object.keys(LEARNERS);
  const learningFrom = (kind: string): string[] => names.filter((name) => LEARNERS[name].learnsFrom === kind);
  const rows = names.map((name): Row => ({ Learner: name, Counterpart: counterpart(name).library }));
  const behind = new Set<string>();
  for (const { name: table, load } of wanted(tables, options)) {
    progress(`learners, ${table}`);
    const cohort = await load();
    const found: [string, number[]][] = [];
    for (let split = 0; split < splitCount(options); split++) {
      const arrays = prepared(splitCohort(cohort, split));
      const parts = [aucsOf(learningFrom('real'), arrays), aucsOf(learningFrom('oversampled'), oversampled(arrays))];
      found.push(...(await Promise.all(parts)).flat());
    }
    for (const row of rows) {
      const splits = found.filter(([learner]) => learner === row.Learner);
      const [ours, theirs] = [0, 1].map((side) => mean(splits.map(([, aucs]) => aucs[side])));
      row[table] = `${fixed(ours)}; ${fixed(theirs)}`;
      if (!(ours >= theirs - MAX_AUC_BELOW)) behind.add(row.Learner);
    }
  }
  const method = `Held-out AUC, ours then the counterpart's, with our default settings and the rows that the learner
    gets as a member. Means over ${splitCount(options)} of ${SPLITS} folds. Target: at most ${MAX_AUC_BELOW} below, on
    every table.`;
  return section(
    'Learners beside their counterparts',
    method,
    rows.map((row) => ({ ...row, Result: verdict(!behind.has(row.Learner)) })),
  );
};

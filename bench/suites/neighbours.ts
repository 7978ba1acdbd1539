import { plainDataset, viewOf } from '../../shared/core/dataset.ts';
import { auc } from '../../shared/core/metrics.ts';
import { mean, where } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { logistic } from '../../shared/learners/logistic.ts';
import type { Arrays } from '../data/arrays.ts';
import { type Split, splitCohort } from '../data/cohorts.ts';
import { generated, prepared, real, SMALL, shapeOf, WIDE } from '../data/tables.ts';
import { fixed, type Row, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { OURS, race, raceRows } from '../harness/race.ts';
import { type Suite, wanted } from '../harness/suite.ts';

const HIDDEN_SHARE = 0.1;
const MAX_HIDDEN_COLUMNS = 5;

/** Both sides put the real rows first, and add rows of the rarer class. */
function aucAfterResampling({ train, test, testOutcome }: Arrays, values: Float32Array): number {
  const x = { rows: values.length / test.width, width: test.width, values };
  const outcome = new Uint8Array(x.rows).fill(Number(mean(train.outcome) < 0.5));
  outcome.set(train.outcome);
  const fitted = logistic.fit(viewOf(plainDataset(x, outcome)), logistic.defaults, createRandom(1));
  return auc(testOutcome, score(fitted, test));
}

export const smote: Suite = async (options) => {
  const tables = [SMALL, ...real('stroke-spd', 'stroke-43k', 'infarction-wide'), generated(100_000, 20), WIDE];
  const entries = [OURS, 'imbalanced-learn', 'imbalanced-learn on oneDAL'].map((library) => ({
    library,
    task: 'smote',
  }));
  const rows: Row[] = [];
  for (const { name, load } of wanted(tables, options)) {
    progress(`SMOTE, ${name}`);
    const arrays = prepared(splitCohort(await load()));
    const judging = {
      quality: 'Held-out AUC',
      qualityOf: (x: Float32Array) => aucAfterResampling(arrays, x),
    };
    rows.push(...raceRows({ Table: name, Rows: shapeOf(arrays) }, await race(entries, arrays, options), judging));
  }
  const method = `Five neighbours, until the classes are even. The peers run plain SMOTE, which is faster than their
    SMOTE-NC; ours keeps categories valid, and approximates neighbours in a large class. The AUC is that of one logistic
    regression on each side's rows.`;
  return section('SMOTE', method, rows);
};

/** Blanks some measured values of the first number columns, and returns where they were and what they were. */
function hideValues({ train }: Split, arrays: Arrays): [place: number, value: number][] {
  const random = createRandom(1, 'hidden');
  const { rows, width, values } = arrays.train.x;
  const numbers = where(train.fields.length, (field) => train.fields[field].kind === 'number');
  const places = [...numbers.slice(0, MAX_HIDDEN_COLUMNS)].flatMap((field) => {
    const hidden = where(rows, (row) => !Number.isNaN(train.columns[field][row]) && random.float() < HIDDEN_SHARE);
    return Array.from(hidden, (row) => row * width + arrays.train.columns[field].features[0]);
  });
  const truth = places.map((place): [number, number] => [place, values[place]]);
  for (const place of places) values[place] = Number.NaN;
  return truth;
}

export const impute: Suite = async (options) => {
  const tables = [SMALL, ...real('stroke-spd', 'infarction-wide'), generated(15_000, 20), WIDE];
  const libraries = [OURS, 'KNNImputer', 'scikit-learn', 'oneDAL'];
  const entries = libraries.map((library) => ({ library, task: 'impute' }));
  const rows: Row[] = [];
  for (const { name, load } of wanted(tables, options)) {
    progress(`imputation, ${name}`);
    const split = splitCohort(await load());
    const arrays = prepared(split, 'mean');
    const truth = hideValues(split, arrays);
    const errorOf = (x: Float32Array): number =>
      Math.sqrt(mean(truth.map(([place, value]) => (x[place] - value) ** 2)));
    const ofMeans = fixed(errorOf(new Float32Array(arrays.train.x.values.length)));
    const heading = { Table: name, Rows: shapeOf(arrays), 'Error of the mean': ofMeans };
    rows.push(...raceRows(heading, await race(entries, arrays, options), { quality: 'Error', qualityOf: errorOf }));
  }
  const method = `${100 * HIDDEN_SHARE}% of the values of up to ${MAX_HIDDEN_COLUMNS} number columns are hidden, then
    learned and filled. The error is the root mean square on those values, in standard deviations. Ours searches
    averaged centres; the scikit-learn and oneDAL rows fit a \`KNeighborsRegressor\` for each column.`;
  return section('Neighbour imputation', method, rows);
};

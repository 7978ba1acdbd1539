import { readFileSync } from 'node:fs';
import { RandomForestClassifier } from 'ml-random-forest';
import { type Dataset, type DatasetView, viewOf } from '../../shared/core/dataset.ts';
import type { Matrix } from '../../shared/core/matrix.ts';
import { mean, range, take, where } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { binView } from '../../shared/learners/trees/bins.ts';
import { type ForestSettings, growForest } from '../../shared/learners/trees/grow-forest.ts';
import { decodeModel } from '../../shared/model/file.ts';
import { createPredictor } from '../../shared/predict/predictor.ts';
import { fitImputer } from '../../shared/prepare/fit-imputer.ts';
import { type Encoding, fillGaps } from '../../shared/prepare/preparation.ts';
import { RESAMPLERS } from '../../shared/resample/registry.ts';
import { bpso } from '../../shared/select/bpso.ts';
import { maskCost } from '../../shared/select/fitness.ts';
import { columnsOf, type Mask, type SearchSettings } from '../../shared/select/selector.ts';
import type { Arrays } from '../data/arrays.ts';

/** Only `run` is timed. */
interface Task<Made = unknown> {
  run(): Made;
  /** Default: `run`. */
  warm?(): void;
  output(made: Made): ArrayLike<number>;
}

export interface Fit {
  learner: string;
  settings: object;
}

const task = <Made>(parts: Task<Made>): Task => parts;

function everyRow(data: Dataset): DatasetView {
  return { ...viewOf(data), rows: range(data.x.rows) };
}

function fitLearner({ train, test }: Arrays, { learner, settings }: Fit): Task {
  return task({
    run: () => LEARNERS[learner].fit(everyRow(train), settings, createRandom(1)),
    output: (fitted) => score(fitted, test),
  });
}

function mlRandomForest({ train, test }: Arrays, { trees }: ForestSettings): Task {
  const nested = ({ rows, width, values }: Matrix): number[][] =>
    Array.from({ length: rows }, (_, row) => [...values.subarray(row * width, (row + 1) * width)]);
  const [x, y] = [nested(train.x), [...train.outcome]];
  const grow = (nEstimators: number): RandomForestClassifier => {
    const maxFeatures = Math.floor(Math.sqrt(test.width));
    const forest = new RandomForestClassifier({ nEstimators, maxFeatures, seed: 1, noOOB: true });
    forest.train(x, y);
    return forest;
  };
  return task({
    run: () => grow(trees),
    warm: () => grow(2),
    output: (forest) => forest.predictProbability(nested(test), 1),
  });
}

const UNSCALED = { kind: 'number', absence: null, knee: null, centre: 0, spread: 1, usual: null } as const;

/** Learns each incomplete feature's neighbours, and fills its gaps. */
function imputeAll(withGaps: Matrix): Matrix {
  const { rows, width } = withGaps;
  const x = { rows, width, values: withGaps.values.slice() };
  const features = range(width);
  const gapsOf = Array.from(features, (): number[] => []);
  const { values } = x;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) gapsOf[at % width].push((at / width) | 0);
  const columns = gapsOf.map((gaps, feature) => {
    const measured = where(gaps.length > 0 ? rows : 0, (row) => !Number.isNaN(x.values[row * width + feature]));
    const places = measured.map((row) => row * width + feature);
    const means = [mean(take(x.values, places))];
    for (const row of gaps) x.values[row * width + feature] = means[0];
    const encoding: Encoding = { ...UNSCALED, feature, means };
    return { encoding, measured, gaps };
  });
  const imputers = columns.map(({ encoding, measured }) =>
    fitImputer(encoding, x, measured, features, createRandom(1)),
  );
  const preparation = { width, imputers, encodings: columns.map(({ encoding }) => encoding) };
  return fillGaps(preparation, x, gapsOf);
}

/** Its output is, for every particle of every iteration, the mask's bits and then its held-out error. */
function swarm({ train, test, testOutcome }: Arrays, settings: SearchSettings & { trees: number }): Task {
  const search = (iterations: number): number[] => {
    const binned = binView(everyRow(train));
    const errors = new Map<Mask, number>();
    const errorOf = (mask: Mask): number => {
      if (!mask.includes('1')) return 1;
      const usable = Int32Array.from(columnsOf(mask));
      const forest = growForest(binned, { ...FULL_FOREST, trees: settings.trees }, createRandom(1), { usable });
      return mean(score(forest, test).map((logOdds, row) => Math.abs(Number(logOdds > 0) - testOutcome[row])));
    };
    const random = createRandom(1, 'swarm');
    const visited: number[] = [];
    let particles = bpso.start(train, settings, random);
    for (let iteration = 0; iteration < iterations; iteration++) {
      const costs = bpso.ask(particles).map((mask) => {
        const error = errors.get(mask) ?? errorOf(mask);
        errors.set(mask, error);
        visited.push(...Array.from(mask, Number), error);
        return maskCost(error, mask);
      });
      particles = bpso.tell(particles, costs, random) ?? particles;
    }
    return visited;
  };
  return task({ run: () => search(settings.iterations), warm: () => search(1), output: (visited) => visited });
}

function predictOne(_: Arrays, files: { model: string; patients: string }): Task {
  const { predict } = createPredictor(decodeModel(readFileSync(files.model), files.model));
  const patients: object[] = JSON.parse(readFileSync(files.patients, 'utf8'));
  let next = 0;
  return task({
    run: () => predict([patients[next++ % patients.length]]),
    output: () => predict(patients).map(({ risk }) => risk ?? 0),
  });
}

export const TASKS: Record<string, (arrays: Arrays, settings: never, library: string) => Task> = {
  fit: (arrays, job: Fit, library) =>
    library === 'ml-random-forest' ? mlRandomForest(arrays, job.settings as ForestSettings) : fitLearner(arrays, job),
  'fit-each': (arrays, { fits }: { fits: Fit[] }) =>
    task({
      run: () => fits.map((job) => fitLearner(arrays, job)).flatMap(({ run, output }) => Array.from(output(run()))),
      output: (scores) => scores,
    }),
  smote: ({ train }) => task({ run: () => RESAMPLERS.smote(train, createRandom(1)), output: ({ x }) => x.values }),
  impute: ({ train }) => task({ run: () => imputeAll(train.x), output: (x) => x.values }),
  swarm,
  'predict-one': predictOne,
};

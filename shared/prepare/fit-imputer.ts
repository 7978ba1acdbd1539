import { cellMeans, MIN_PATIENTS_PER_AVERAGE, patientCells } from '../core/cells.ts';
import { plainDataset, viewOf } from '../core/dataset.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { range } from '../core/numbers.ts';
import { type Random, sampleRows } from '../core/random.ts';
import { FULL_FOREST } from '../learners/forest.ts';
import { binView } from '../learners/trees/bins.ts';
import { growForest } from '../learners/trees/grow-forest.ts';
import type { ForestImputer, Imputer, NeighbourImputer } from './imputer.ts';
import type { Encoding } from './preparation.ts';

const MAX_SOURCES = 8;
const MAX_CENTRES = 256;
const MAX_PATIENTS = 4096;
const PATIENTS_TO_FIND_SOURCES = 1024;
// In standard errors. A weaker correlation is as likely to be chance.
const MIN_CORRELATION = 3;
const TREES = 8;

/** The candidates that correlate best with any of the targets, with their squared correlations. */
function findSources(x: Matrix, patients: Int32Array, targets: number[], candidates: Int32Array): [number, number][] {
  const { width, values } = x;
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  const products = targets.map(() => new Float64Array(width));
  for (const row of patients) {
    const start = row * width;
    for (let feature = 0; feature < width; feature++) {
      sums[feature] += values[start + feature];
      squares[feature] += values[start + feature] ** 2;
    }
    for (let target = 0; target < targets.length; target++) {
      const value = values[start + targets[target]];
      const product = products[target];
      if (value !== 0)
        for (let feature = 0; feature < width; feature++) product[feature] += value * values[start + feature];
    }
  }
  const count = patients.length;
  const variation = (feature: number): number => squares[feature] - sums[feature] ** 2 / count + 1e-6;
  const strength = (feature: number): number =>
    Math.max(
      ...targets.map((target, index) => {
        const covariation = products[index][feature] - (sums[feature] * sums[target]) / count;
        return covariation ** 2 / (variation(feature) * variation(target));
      }),
    );
  return Array.from(candidates, (feature): [number, number] => [feature, strength(feature)])
    .filter(([feature, squared]) => !targets.includes(feature) && squared * count > MIN_CORRELATION ** 2)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_SOURCES);
}

function fitNeighbours(x: Matrix, patients: Int32Array, target: number, found: [number, number][]): NeighbourImputer {
  const sources = Int32Array.from(found, ([feature]) => feature);
  const weights = Float64Array.from(found, ([, squared]) => squared / found[0][1]);
  const weighted = matrixRows(x, patients, sources);
  const scales = weights.map(Math.sqrt);
  for (let at = 0; at < weighted.values.length; at++) weighted.values[at] *= scales[at % sources.length];
  const cells = patientCells(weighted, range(patients.length), range(sources.length), MAX_CENTRES);
  const centres = cellMeans(
    x,
    cells.map((cell) => cell.map((place) => patients[place])),
    [...sources, target],
  );
  return { kind: 'neighbours', sources, weights, centres };
}

function fitForests(
  x: Matrix,
  patients: Int32Array,
  targets: number[],
  sources: Int32Array,
  random: Random,
): ForestImputer {
  const binned = binView(viewOf(plainDataset(matrixRows(x, patients, sources), new Uint8Array(patients.length))), 32);
  const settings = { ...FULL_FOREST, trees: TREES, minLeaf: 20, maxDepth: 6, triesPerSplit: 4, maxDraws: 1500 };
  const forests = targets.map((target) => {
    const outcome = binned.outcome.map((_, place) => x.values[patients[place] * x.width + target]);
    return growForest({ ...binned, outcome }, settings, random);
  });
  return { kind: 'forest', sources, forests };
}

/**
 * Learns from `patients`, one row each, in whom the field was measured, and only from the `candidates` among their
 * features. `null` where nothing says more than the mean does.
 */
export function fitImputer(
  encoding: Encoding,
  x: Matrix,
  patients: Int32Array,
  candidates: Int32Array,
  random: Random,
): Imputer | null {
  if (patients.length < 4 * MIN_PATIENTS_PER_AVERAGE) return null;
  const targets = encoding.means.map((_, slot) => encoding.feature + slot);
  const sample = sampleRows(patients, MAX_PATIENTS, random);
  const found = findSources(x, sampleRows(sample, PATIENTS_TO_FIND_SOURCES, random), targets, candidates);
  if (found.length === 0) return null;
  if (encoding.kind === 'number') return fitNeighbours(x, sample, encoding.feature, found);
  return fitForests(
    x,
    sample,
    targets,
    Int32Array.from(found, ([feature]) => feature),
    random,
  );
}

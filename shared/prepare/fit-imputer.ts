import { cellMeans, MIN_PATIENTS_PER_AVERAGE, patientCells } from '../core/cells.ts';
import { plainDataset, viewOf } from '../core/dataset.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { rankOrder } from '../core/metrics.ts';
import { range, take } from '../core/numbers.ts';
import { type Random, sampleRows } from '../core/random.ts';
import { FULL_FOREST } from '../learners/forest.ts';
import { binView } from '../learners/trees/bins.ts';
import { growForest } from '../learners/trees/grow-forest.ts';
import type { ForestImputer, Imputer, NeighbourImputer } from './imputer.ts';
import { type Encoding, imputedFeatures } from './preparation.ts';
import { findSources } from './sources.ts';

const MAX_SOURCES = 8;
const MAX_CENTRES = 128;
const MAX_PATIENTS = 4096;
const PATIENTS_TO_FIND_SOURCES = 1024;
const TREES = 8;

function fitNeighbours(x: Matrix, patients: Int32Array, target: number, found: [number, number][]): NeighbourImputer {
  const sources = Int32Array.from(found, ([feature]) => feature);
  const weights = Float64Array.from(found, ([, squared]) => squared / found[0][1]);
  const weighted = matrixRows(x, patients, sources);
  const scales = weights.map(Math.sqrt);
  for (let at = 0; at < weighted.values.length;)
    for (let source = 0; source < scales.length; source++) weighted.values[at++] *= scales[source];
  const cells = patientCells(weighted, range(patients.length), range(sources.length), MAX_CENTRES);
  const centres = cellMeans(
    x,
    cells.map((cell) => take(patients, cell)),
    Int32Array.of(...sources, target),
  );
  const order = rankOrder(matrixRows(centres, range(centres.rows), [0]).values);
  return { kind: 'neighbours', sources, weights, centres: matrixRows(centres, order) };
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
  const targets = imputedFeatures(encoding);
  const sample = sampleRows(patients, MAX_PATIENTS, random);
  const found = findSources(x, sampleRows(sample, PATIENTS_TO_FIND_SOURCES, random), targets, candidates, MAX_SOURCES);
  if (found.length === 0) return null;
  if (encoding.kind === 'number') return fitNeighbours(x, sample, encoding.feature, found);
  const sources = Int32Array.from(found, ([feature]) => feature);
  return { ...fitForests(x, sample, targets, sources, random), isPartial: encoding.slots.includes(-1) };
}

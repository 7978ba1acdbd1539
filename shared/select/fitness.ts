import { byOutcome, type Dataset, knownPatients, viewOf } from '../core/dataset.ts';
import { fitLine } from '../core/line.ts';
import { logLoss } from '../core/metrics.ts';
import { clamp, logit, range } from '../core/numbers.ts';
import { createRandom, type Random, sampleRows } from '../core/random.ts';
import { eventRate } from '../core/target.ts';
import { FULL_FOREST } from '../learners/forest.ts';
import { type Binned, binView } from '../learners/trees/bins.ts';
import { probeForest } from '../learners/trees/grow-forest.ts';
import { columnsOf, type Mask } from './selector.ts';

/** What masks are scored on: real patients, one row each, binned once. */
export interface FitnessTable {
  binned: Binned;
  featuresOfColumn: number[][];
  /** Every mask's forest draws the same bags, so that costs differ by their columns and not by luck. */
  seed: number;
}

// What a table can say of a column is bounded by its rarer class, so most of the commoner one adds only time.
const COMMONER_PER_RARER = 4;
export const MAX_FITNESS_PATIENTS = 3000;
const TREES = 32;
const BINS = 32;
const MIN_SHARE = 0.01;

/** The first paper's weighing of error against the share of columns. */
export function maskCost(error: number, mask: Mask): number {
  return 0.99 * error + (0.01 * columnsOf(mask).length) / mask.length;
}

export function createFitnessTable(data: Dataset, random: Random, maxPatients = MAX_FITNESS_PATIENTS): FitnessTable {
  const patients = knownPatients(data);
  const [rarer, commoner] = byOutcome(patients, data.outcome).sort((a, b) => a.length - b.length);
  const few = sampleRows(rarer, Math.floor(maxPatients / 3), random);
  const many = sampleRows(commoner, clamp(COMMONER_PER_RARER * few.length, 400, maxPatients - few.length), random);
  const view = { ...viewOf(data, { rows: Int32Array.from([...few, ...many]) }), features: range(data.x.width) };
  return {
    binned: binView(view, BINS),
    featuresOfColumn: data.columns.map(({ features }) => features),
    seed: random.seed(),
  };
}

/**
 * The error is the log loss of a small forest's recalibrated out-of-bag risks, as a share of the loss of knowing
 * nothing. Plain error would reward calling everyone healthy.
 */
export function costOfMask({ binned, featuresOfColumn, seed }: FitnessTable, mask: Mask): number {
  const { outcome, weight } = binned;
  const usable = Int32Array.from(columnsOf(mask).flatMap((column) => featuresOfColumn[column]));
  const settings = {
    ...FULL_FOREST,
    trees: TREES,
    minLeaf: Math.max(5, Math.round(outcome.length / 80)),
    maxDraws: Math.ceil(0.7 * outcome.length),
    triesPerSplit: Math.ceil(Math.sqrt(usable.length)),
  };
  const { outOfBag } = probeForest(binned, settings, createRandom(seed), { usable });
  const rate = clamp(eventRate(binned), 1e-6, 1 - 1e-6);
  const scores = new Float64Array(outcome.length);
  for (let row = 0; row < scores.length; row++)
    scores[row] = logit(Number.isNaN(outOfBag[row]) ? rate : outOfBag[row], MIN_SHARE);
  const { intercept, slope } = fitLine(outcome, scores, {
    weights: weight,
    start: { intercept: 0, slope: 1 },
    prior: { slope: 1, precision: 1 },
  });
  if (slope <= 0) return maskCost(1, mask);
  for (let row = 0; row < scores.length; row++) scores[row] = intercept + slope * scores[row];
  return maskCost(logLoss(outcome, scores, weight) / -(rate * Math.log(rate) + (1 - rate) * Math.log(1 - rate)), mask);
}

import { where } from '../core/numbers.ts';
import { createPrinter, type Fingerprints, type Inputs, oncePerPatient } from './fingerprints.ts';
import { matchIdentifiers } from './identifiers.ts';

const SIGNIFICANCE = 0.001;
/** A view that omits columns is believed only where at most this share of the matches it adds is chance. */
const MAX_CHANCE_MATCHES = 0.1;
/** With fewer unique rows than this share, finding no overlap shows nothing. */
const MIN_UNIQUE = 0.2;

interface Comparison {
  /** Prints that both tables hold. */
  shared: Set<number>;
  /** Prints that each table holds exactly once. */
  crossPairs: Set<number>;
  /** Prints that one table holds twice and the other not at all. */
  innerPairs: number;
  uniqueInTraining: number;
}

function compare(training: Float64Array, here: Float64Array): Comparison {
  const found: Comparison = { shared: new Set(), crossPairs: new Set(), innerPairs: 0, uniqueInTraining: 0 };
  for (let left = 0, right = 0; left < training.length || right < here.length;) {
    const print = Math.min(training[left] ?? Infinity, here[right] ?? Infinity);
    let [inTraining, inHere] = [0, 0];
    for (; training[left] === print; left++) inTraining++;
    for (; here[right] === print; right++) inHere++;
    if (inTraining === 1) found.uniqueInTraining++;
    if (inTraining > 0 && inHere > 0) found.shared.add(print);
    if (inTraining === 1 && inHere === 1) found.crossPairs.add(print);
    else if (inTraining + inHere === 2) found.innerPairs++;
  }
  return found;
}

/** Chernoff's bound on the chance of at least so many successes, which is exact where all trials succeed. */
function tailBound(successes: number, failures: number, chance: number): number {
  const trials = successes + failures;
  if (successes <= trials * chance) return 1;
  const term = (count: number, share: number): number => (count === 0 ? 0 : count * Math.log((trials * share) / count));
  return Math.exp(term(successes, chance) + term(failures, 1 - chance));
}

/**
 * The rows of patients who are also in the training table: by identifier, and by their values where more match than
 * chance explains. `undefined` where there are no identifiers and the table is too coarse to tell.
 *
 * Two strangers who happen to look alike are as likely to sit in one table as in both, in proportion to the tables'
 * sizes. So the pairs within the tables say how many pairs across them to expect, however coarse the columns are.
 */
export function findOverlap({ key, views, identifiers }: Fingerprints, inputs: Inputs): Int32Array | undefined {
  const { columns, groups } = inputs;
  const printsWithout = createPrinter(key, columns);
  const known = identifiers && matchIdentifiers(key, identifiers, inputs);
  const patients = new Set(known?.map((row) => groups[row]));
  let tooCoarse = false;
  for (const { omitted, prints: training } of views) {
    const prints = printsWithout(omitted);
    const here = oncePerPatient(prints, groups);
    const { shared, crossPairs, innerPairs, uniqueInTraining } = compare(training, here);
    const across = (2 * training.length * here.length) / (training.length + here.length) ** 2;
    const isWhole = omitted.length === 0;
    if (isWhole) tooCoarse = uniqueInTraining < MIN_UNIQUE * training.length;
    if (tailBound(crossPairs.size, innerPairs, across) > SIGNIFICANCE) continue;
    const matches = isWhole ? shared : crossPairs;
    const added = groups.filter((patient, row) => matches.has(prints[row]) && !patients.has(patient));
    const byChance = (innerPairs * across) / (1 - across);
    if (isWhole || byChance <= MAX_CHANCE_MATCHES * added.length) for (const patient of added) patients.add(patient);
  }
  return tooCoarse && !known && patients.size === 0
    ? undefined
    : where(groups.length, (row) => patients.has(groups[row]));
}

import { range } from '../../core/numbers.ts';
import { createRandom } from '../../core/random.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { type Tally, tally } from '../hashing.ts';
import { type Jury, weigh } from './evidence.ts';
import { type Likeness, likenessIn, type Pairs, pairsOf, sampleOf, type Witness } from './likeness.ts';
import { arePeople } from './people.ts';

/** Stretches of consecutive rows that are one patient's. */
export interface Runs extends Tally {
  rows: Int32Array;
  alikeIn: RawColumn[];
}

/** A year or two of age is no change of patient. */
const MAX_DRIFT = 0.05;
/** Age in days is all but equal from one test to the next. */
const MAX_DRIFT_OF_EQUAL = 0.01;
/** Where one row in twelve follows another of its patient's, a steady value is this alike between consecutive rows. */
const MIN_LIKENESS = 0.08;
const SHARE_OF_STEADIEST = 0.8;

function consecutivePairs(rows: Int32Array): Pairs {
  const random = createRandom(0, 'runs');
  const places = Array.from(sampleOf(range(rows.length - 1)));
  const strangers = places.map(() => rows[random.int(rows.length)]);
  return {
    rows: places.map((at) => rows[at]),
    partners: places.map((at) => rows[at + 1]),
    neighbours: strangers,
    strangers,
  };
}

/** The witnesses as a yes or no: whether two rows are further apart than `drift`. */
function changesBeyond(drift: number, witnesses: Witness[], pairs: Pairs): Likeness[] {
  return witnesses
    .map((witness) => {
      const distance = (row: number, other: number): number => Math.ceil(witness.distance(row, other) - drift);
      return likenessIn({ ...witness, distance }, pairs);
    })
    .filter(({ isTelling, value }) => isTelling && value >= MIN_LIKENESS);
}

/** The columns that stay the same from row to row about as often as the steadiest measurement does. */
function steadyWitnesses(rows: Int32Array, witnesses: Witness[]): Witness[] {
  const pairs = consecutivePairs(rows);
  const measurements = witnesses.filter(({ isMeasurement }) => isMeasurement);
  // Strangers who were sorted by their diagnosis have near values, but not equal ones.
  if (changesBeyond(MAX_DRIFT_OF_EQUAL, measurements, pairs).length === 0) return [];
  const likenesses = changesBeyond(MAX_DRIFT, witnesses, pairs);
  const steadiest = Math.max(...likenesses.filter(({ witness }) => witness.isMeasurement).map(({ value }) => value));
  if (steadiest < 0) return [];
  return likenesses.filter(({ value }) => value >= SHARE_OF_STEADIEST * steadiest).map(({ witness }) => witness);
}

/** Finds the patients of a table that has lost its identifier, but still has each one's rows together. */
export function findRuns(rows: Int32Array, jury: Jury): Runs | undefined {
  const steady = steadyWitnesses(rows, jury.witnesses);
  if (steady.length === 0) return undefined;
  const numbers = new Int32Array(rows.length);
  for (let at = 1; at < rows.length; at++) {
    const hasChanged = steady.some(({ distance }) => distance(rows[at - 1], rows[at]) > 0);
    numbers[at] = numbers[at - 1] + Number(hasChanged);
  }
  const runs = tally(numbers);
  const groups = runs.counts.length;
  if (groups < 2) return undefined;
  // In a table that is merely sorted, the next run is as like a row as its own is.
  const evidence = weigh(pairsOf(rows, runs, range(groups)), jury);
  const grouping = { name: '', standing: 'open', groups, size: rows.length / groups } as const;
  if (!arePeople(grouping, evidence)) return undefined;
  return { rows, ...runs, alikeIn: evidence.alike.flatMap(({ witness }) => witness.column ?? []) };
}

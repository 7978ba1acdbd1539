import { rankOrder } from '../../core/metrics.ts';
import { quantile, range } from '../../core/numbers.ts';
import { createRandom, sampleRows, shuffle } from '../../core/random.ts';
import { isTraitName } from '../columns/names.ts';
import { type RawColumn, UNLISTED } from '../columns/raw-column.ts';
import type { Tally } from '../hashing.ts';
import { createKeyReader, type Labels, labelsOf } from './labels.ts';

/** A column in which two rows are compared. */
export interface Witness {
  column?: RawColumn;
  /** Numbers of many values, which unrelated rows seldom share. */
  isMeasurement: boolean;
  /** Age or sex. */
  isTrait: boolean;
  /** From 0 for equal values to 1 for unrelated ones. NaN where either is missing. */
  distance(row: number, other: number): number;
}

/** Some rows, each with a partner of the same label, a row of the next label in order, and a row of any other. */
export type Pairs = Record<'rows' | 'partners' | 'neighbours' | 'strangers', number[]>;

export interface Likeness {
  witness: Witness;
  /** 1 where partners always agree, and 0 where they differ as strangers do. A correlation of 0.5 gives about 0.3. */
  value: number;
  error: number;
  /** Whether it is beyond chance, and comes of the label itself. Of a measurement, the next value is as alike. */
  isTelling: boolean;
}

/** Enough evidence, and little enough to try on each of 2,000 columns. */
const MAX_SAMPLE = 2000;
const MAX_PAIRS = 400;
const MAX_WITNESSES = 30;
const MIN_VALUES_OF_MEASUREMENT = 13;
const MIN_PAIRS = 8;
const MIN_Z = 4;

export function sampleOf(rows: Int32Array): Int32Array {
  return sampleRows(rows, MAX_SAMPLE, createRandom(0, 'likeness'));
}

function witnessOf(column: RawColumn, sample: Int32Array): Witness | undefined {
  const keyOf = createKeyReader(column);
  const { rows, counts, numbers } = labelsOf(column, sample, keyOf);
  // A row's own number differs even between copies.
  const isUnique = counts.length === rows.length && numbers.every(Number.isInteger);
  if (counts.length < 2 || isUnique) return undefined;
  const isMeasurement = numbers.length >= MIN_VALUES_OF_MEASUREMENT;
  const sorted = numbers.toSorted();
  const spread = isMeasurement ? quantile(sorted, 0.9) - quantile(sorted, 0.1) : Number.EPSILON;
  const distance = (row: number, other: number): number => Math.min(1, Math.abs(keyOf(row) - keyOf(other)) / spread);
  return { column, isMeasurement, isTrait: isTraitName(column.name), distance };
}

export function witnessesOf(columns: RawColumn[], sample: Int32Array): Witness[] {
  const witnesses: Witness[] = [];
  for (const column of columns) {
    const witness = (witnesses.length < MAX_WITNESSES || isTraitName(column.name)) && witnessOf(column, sample);
    if (witness) witnesses.push(witness);
  }
  return witnesses;
}

export function outcomeWitness(outcome: Uint8Array): Witness {
  return { isMeasurement: false, isTrait: false, distance: (row, other) => Number(outcome[row] !== outcome[other]) };
}

/** The labels by size or alphabet, which is how the bands of a measurement follow each other. */
export function orderOf({ column, rows, firsts }: Labels): Int32Array {
  const { codes, numbers, words } = column;
  const placeOfWord = new Map(words.toSorted().map((word, place) => [word, place]));
  const placeOf = (row: number): number =>
    codes[row] >= UNLISTED ? numbers[row] : (placeOfWord.get(words[codes[row]]) as number);
  return rankOrder(Float64Array.from(firsts, (first) => placeOf(rows[first])));
}

/** Pairs from each group that repeats, about as many from each, so that no large group decides. */
export function pairsOf(rows: Int32Array, { ids, counts }: Tally, order: Int32Array): Pairs {
  const starts = new Int32Array(counts.length + 1);
  for (let id = 0; id < counts.length; id++) starts[id + 1] = starts[id] + counts[id];
  const members = new Int32Array(rows.length);
  const nextFree = starts.slice();
  for (let at = 0; at < rows.length; at++) members[nextFree[ids[at]]++] = rows[at];

  const random = createRandom(0, 'pairs');
  const anyOf = (id: number): number => members[starts[id] + random.int(counts[id])];
  const repeated = range(order.length).filter((place) => counts[order[place]] > 1);
  const places = sampleRows(repeated, MAX_PAIRS, random);
  const pairs: Pairs = { rows: [], partners: [], neighbours: [], strangers: [] };
  for (const place of places) {
    const id = order[place];
    const own = members.subarray(starts[id], starts[id + 1]);
    const drawn = 2 * Math.min(own.length >> 1, Math.ceil(MAX_PAIRS / places.length));
    shuffle(own, random, drawn);
    for (let at = 0; at < drawn; at += 2) {
      pairs.rows.push(own[at]);
      pairs.partners.push(own[at + 1]);
      pairs.neighbours.push(anyOf(order[place + 1] ?? order[place - 1]));
      pairs.strangers.push(anyOf(order[(place + 1 + random.int(order.length - 1)) % order.length]));
    }
  }
  return pairs;
}

/** Copies agree in everything, and so are no evidence for any one column. */
export function withoutCopies(pairs: Pairs, witnesses: Witness[]): Pairs {
  const differs = pairs.rows.map((row, at) => witnesses.some(({ distance }) => distance(row, pairs.partners[at]) > 0));
  const kept = (rows: number[]): number[] => rows.filter((_, at) => differs[at]);
  const { rows, partners, neighbours, strangers } = pairs;
  return { rows: kept(rows), partners: kept(partners), neighbours: kept(neighbours), strangers: kept(strangers) };
}

function distances(
  { distance }: Witness,
  rows: number[],
  others: number[],
): Record<'count' | 'mean' | 'variance', number> {
  let [count, total, squares] = [0, 0, 0];
  for (let at = 0; at < rows.length; at++) {
    const apart = distance(rows[at], others[at]);
    if (Number.isNaN(apart)) continue;
    count++;
    total += apart;
    squares += apart * apart;
  }
  const mean = total / count;
  return { count, mean, variance: Math.max(0, squares / count - mean * mean) };
}

export function likenessIn(witness: Witness, pairs: Pairs): Likeness {
  const partners = distances(witness, pairs.rows, pairs.partners);
  const strangers = distances(witness, pairs.rows, pairs.strangers);
  const gain = strangers.mean - partners.mean;
  const noise = Math.sqrt(partners.variance / partners.count + strangers.variance / strangers.count);
  const isTelling =
    gain > MIN_Z * noise &&
    partners.count >= MIN_PAIRS &&
    distances(witness, pairs.rows, pairs.neighbours).mean - partners.mean >= gain / 2;
  return { witness, value: gain / strangers.mean, error: noise / strangers.mean, isTelling };
}

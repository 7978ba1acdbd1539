import type { CategoryField, Field } from '../core/cohort.ts';
import { mean, quantile, take, where } from '../core/numbers.ts';
import { sortedValues } from '../table/columns/sorted.ts';
import { nameKey } from '../table/words.ts';
import { MIN_PATIENTS, rounded } from './disclosure.ts';
import { edgesReached } from './ladder.ts';
import { countPatients, rowsByPart } from './scored.ts';

interface Part {
  label: string;
  rows: Int32Array;
}

type IsTiny = (rows: Int32Array) => boolean;

export const AGE = /^(patient ?|baseline ?)?age( ?\(?(in )?(years?|yrs?|y|group|band|category|at .*)\)?)?$/;
const AGE_EDGES = [45, 65, 75];
const MAX_SCALE_VALUES = 6;

/** The rows of each part. Those without a value are in none. */
function rowsByValue(column: Float64Array, parts: number, partOf: (value: number) => number): Int32Array[] {
  const partOfRow = column.map((value) => (Number.isNaN(value) ? parts : partOf(value)));
  return rowsByPart(partOfRow, parts + 1).slice(0, parts);
}

function joined(parts: Int32Array[]): Int32Array {
  return Int32Array.from(parts.flatMap((rows) => [...rows]));
}

/** The values of a short scale, or nothing for a number that has more. */
function scaleOf(sorted: Float64Array): number[] | undefined {
  const values: number[] = [];
  for (let place = 0; place < sorted.length; place = edgesReached(sorted, sorted[place])) {
    if (values.length === MAX_SCALE_VALUES) return undefined;
    values.push(sorted[place]);
  }
  return values;
}

/** The usual age bands where they split the cohort, and otherwise thirds. */
function edgesOf(name: string, sorted: Float64Array): number[] {
  const [low, high] = [quantile(sorted, 0.1), quantile(sorted, 0.9)];
  if (AGE.test(nameKey(name)) && AGE_EDGES.some((edge) => low < edge && edge < high)) return AGE_EDGES;
  return [...new Set([1, 2].map((third) => rounded(quantile(sorted, third / 3))))];
}

/** A tiny band joins its neighbour. `name` is given the first and the last of the bands that a part covers. */
function joinNeighbours(bands: Int32Array[], isTiny: IsTiny, name: (first: number, last: number) => string): Part[] {
  const parts = bands.map((rows, band) => ({ first: band, last: band, rows }));
  while (parts.length > 1) {
    const tiny = parts.findIndex(({ rows }) => isTiny(rows));
    if (tiny < 0) break;
    const place = Math.min(tiny, parts.length - 2);
    const [lower, upper] = parts.slice(place);
    parts.splice(place, 2, { first: lower.first, last: upper.last, rows: joined([lower.rows, upper.rows]) });
  }
  return parts.map(({ first, last, rows }) => ({ label: name(first, last), rows }));
}

function eitherOf(labels: (string | number)[]): (first: number, last: number) => string {
  return (first, last) => labels.slice(first, last + 1).join(' or ');
}

function between(edges: number[]): (first: number, last: number) => string {
  return (first, last) => {
    const [from, to] = [edges[first - 1], edges[last]];
    if (from === undefined) return to === undefined ? 'any value' : `under ${to}`;
    return to === undefined ? `${from} and over` : `${from} to under ${to}`;
  };
}

function partsOfNumber(name: string, column: Float64Array, isTiny: IsTiny): Part[] {
  const sorted = sortedValues(column);
  const scale = scaleOf(sorted);
  const edges = scale ? scale.slice(1) : edgesOf(name, sorted);
  const bands = rowsByValue(column, edges.length + 1, (value) => edgesReached(edges, value));
  return joinNeighbours(bands, isTiny, scale ? eitherOf(scale) : between(edges));
}

/** Ages written as bands, such as "<45", "45-64" and "65+", are in order of the mean of their numbers. */
function partsOfCategory({ name, levels }: CategoryField, column: Float64Array, isTiny: IsTiny): Part[] {
  const rows = rowsByValue(column, levels.length, (level) => level);
  const parts = levels.map((label, level) => ({ label, rows: rows[level] }));
  const middle = ({ label }: Part): number => mean((label.match(/\d+/g) ?? []).map(Number));
  if (!AGE.test(nameKey(name)) || parts.map(middle).some(Number.isNaN)) return parts;
  const bands = parts.filter((part) => part.rows.length > 0).sort((a, b) => middle(a) - middle(b));
  return joinNeighbours(
    bands.map((band) => band.rows),
    isTiny,
    eitherOf(bands.map((band) => band.label)),
  );
}

/** Tiny levels are pooled, with the largest if they are still too few, so that every patient is in some group. */
function poolTinyParts(parts: Part[], isTiny: IsTiny): Part[] {
  const tiny = new Set(parts.filter((part) => isTiny(part.rows)));
  const kept = parts.filter((part) => !tiny.has(part));
  const rows = joined([...tiny].map((part) => part.rows));
  if (rows.length === 0 || kept.length === 0) return kept;
  if (!isTiny(rows)) return [...kept, { label: '(rare values)', rows }];
  const largest = kept.reduce((a, b) => (b.rows.length > a.rows.length ? b : a));
  const pooled = { label: `${largest.label} (and a few others)`, rows: joined([largest.rows, rows]) };
  return kept.map((part) => (part === largest ? pooled : part));
}

/** A column's rows in groups of at least ten patients. */
export function partsOf(field: Field, column: Float64Array, groups: Int32Array): Part[] {
  const isTiny: IsTiny = (rows) => rows.length < MIN_PATIENTS || countPatients(take(groups, rows)) < MIN_PATIENTS;
  const parts =
    field.kind === 'number' ? partsOfNumber(field.name, column, isTiny) : partsOfCategory(field, column, isTiny);
  const missing = { label: '(missing)', rows: where(column.length, (row) => Number.isNaN(column[row])) };
  return poolTinyParts([...parts, missing], isTiny);
}

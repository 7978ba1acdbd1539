import type { Cohort, Field } from '../core/cohort.ts';
import { quantile, take } from '../core/numbers.ts';
import { sortedValues } from '../table/columns/sorted.ts';
import { nameKey } from '../table/words.ts';
import { MIN_PATIENTS, rounded } from './disclosure.ts';
import { type Group, measureGroup, shownGroup } from './group.ts';
import { edgesReached } from './ladder.ts';
import { countPatients, rowsByPart, type Scored, scoredRows } from './scored.ts';

export interface Subgroups {
  column: string;
  /** The column's readable name. */
  label: string;
  groups: Group[];
}

interface Part {
  label: string;
  rows: Int32Array;
}

type IsTiny = (rows: Int32Array) => boolean;

const SEX = /^(patient ?|is ?)?(sex|gender|male|female)( at birth| code)?$/;
const AGE = /^(patient ?|baseline ?)?age( ?\(?(in )?(years?|yrs?|y|group|band|category|at .*)\)?)?$/;
const AGE_EDGES = [45, 65, 75];
const MAX_SCALE_VALUES = 6;

/** The rows of each part, and last those without a value. */
function split(column: Float64Array, parts: number, partOf: (value: number) => number): Int32Array[] {
  return rowsByPart(
    column.map((value) => (Number.isNaN(value) ? parts : partOf(value))),
    parts + 1,
  );
}

function labelled(labels: string[], rows: Int32Array[]): Part[] {
  return [...labels, '(missing)'].map((label, part) => ({ label, rows: rows[part] }));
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

/** `from` is `undefined` for the lowest band, and `to` for the highest. */
function bandLabel(from: number | undefined, to: number | undefined, scale: number[] | undefined): string {
  if (scale) return scale.filter((value) => value >= (from ?? value) && value < (to ?? Infinity)).join(' or ');
  if (from === undefined) return to === undefined ? 'any value' : `under ${to}`;
  return to === undefined ? `${from} and over` : `${from} to under ${to}`;
}

/** A tiny band joins its neighbour, by losing the edge between them. */
function bandsOf(name: string, column: Float64Array, isTiny: IsTiny): Part[] {
  const sorted = sortedValues(column);
  const scale = scaleOf(sorted);
  let edges = scale ? scale.slice(1) : edgesOf(name, sorted);
  for (;;) {
    const rows = split(column, edges.length + 1, (value) => edgesReached(edges, value));
    const tiny = rows.slice(0, -1).findIndex(isTiny);
    if (tiny < 0 || edges.length === 0) {
      const labels = [undefined, ...edges].map((from, band) => bandLabel(from, edges[band], scale));
      return labelled(labels, rows);
    }
    edges = edges.toSpliced(Math.min(tiny, edges.length - 1), 1);
  }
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

function partsOf(field: Field, column: Float64Array, groups: Int32Array): Part[] {
  const isTiny: IsTiny = (rows) => rows.length < MIN_PATIENTS || countPatients(take(groups, rows)) < MIN_PATIENTS;
  if (field.kind === 'number') return poolTinyParts(bandsOf(field.name, column, isTiny), isTiny);
  const rows = split(column, field.levels.length, (level) => level);
  return poolTinyParts(labelled(field.levels, rows), isTiny);
}

/** Performance by sex and age band, where the table has them, and by each column that is named. */
export function assessSubgroups(
  scored: Scored,
  { fields, columns, strata, groups: patients }: Cohort,
  settings: { subgroups: string[]; seed: number },
): Subgroups[] {
  const named = settings.subgroups.map(nameKey);
  const allColumns = [...columns, ...(strata?.columns ?? [])];
  return [...fields, ...(strata?.fields ?? [])].flatMap((field, index) => {
    const name = nameKey(field.name);
    if (!SEX.test(name) && !AGE.test(name) && !named.includes(name)) return [];
    const groups = partsOf(field, allColumns[index], patients).map(({ label, rows }) => {
      const own = scoredRows(scored, rows);
      return shownGroup(label, own, measureGroup(own, settings.seed));
    });
    return groups.length > 0 ? [{ column: field.name, label: field.label ?? field.name, groups }] : [];
  });
}

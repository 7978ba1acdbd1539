import { correlation, firstAtLeast, mean, where } from '../core/numbers.ts';
import { encipher } from './cipher.ts';
import type { Inputs } from './fingerprints.ts';

/** The first columns' traits are kept, each in one of a print's lowest bits. */
const TRAITS = 8;
const STEP = 2 ** TRAITS;
/** How far beyond chance the patients behind shared serial numbers must be alike, in one trait, and how much. */
const MIN_Z = 4;
const MIN_LIKENESS = 0.5;

/** Keyed hashes of a table's identifiers. */
export interface IdentifierPrints {
  /** Sorted, one per patient. */
  prints: Float64Array;
  /** A trait is whether a patient's value in a column is above this. */
  cuts: number[];
  /** Whether the identifiers count up, as those of any other table may. */
  serial: boolean;
}

/** Each row's print, with room for its traits. NaN for a row without an identifier. */
function barePrints(key: Uint8Array, identifiers: Float64Array): Float64Array {
  const blocks = new Float64Array(2 * identifiers.length);
  for (const [row, identifier] of identifiers.entries()) blocks[2 * row] = identifier;
  return encipher(key, blocks).map((print, row) =>
    Number.isNaN(identifiers[row]) ? Number.NaN : print - (print % STEP),
  );
}

function traitsOf(columns: Float64Array[], cuts: number[], row: number): number {
  return cuts.reduce((traits, cut, trait) => traits | (Number(columns[trait][row] > cut) << trait), 0);
}

export function printIdentifiers(key: Uint8Array, inputs: Inputs): IdentifierPrints | undefined {
  const { columns, identifiers, serialIdentifiers = false } = inputs;
  if (!identifiers) return undefined;
  const cuts = columns.slice(0, TRAITS).map((column) => Number(mean(column.filter(Number.isFinite)).toPrecision(3)));
  const all = barePrints(key, identifiers).map((print, row) => print + traitsOf(columns, cuts, row));
  const sorted = all.filter(Number.isFinite).sort();
  const prints = sorted.filter((print, at) => Math.floor(print / STEP) !== Math.floor(sorted[at - 1] / STEP));
  return { prints, cuts, serial: serialIdentifiers };
}

/** Each pair is one patient's traits then and now. Strangers' would be unrelated. */
function areAlike(pairs: [then: number, now: number][]): boolean {
  return Array.from({ length: TRAITS }).some((_, trait) => {
    const [then, now] = [0, 1].map((side) => pairs.map((pair) => (pair[side] >> trait) & 1));
    const likeness = correlation(then, now);
    return likeness >= Math.max(MIN_LIKENESS, MIN_Z / Math.sqrt(pairs.length));
  });
}

/** The rows whose identifier was in the table. `undefined` where these have none. */
export function matchIdentifiers(key: Uint8Array, known: IdentifierPrints, inputs: Inputs): Int32Array | undefined {
  const { columns, identifiers, serialIdentifiers } = inputs;
  if (!identifiers) return undefined;
  const prints = barePrints(key, identifiers);
  const traitsThen = prints.map((print) => known.prints[firstAtLeast(known.prints, print)] - print);
  const rows = where(prints.length, (row) => traitsThen[row] < STEP);
  if (!known.serial && !serialIdentifiers) return rows;

  const byPatient = new Map<number, [number, number]>();
  for (const row of rows) byPatient.set(prints[row], [traitsThen[row], traitsOf(columns, known.cuts, row)]);
  return areAlike([...byPatient.values()]) ? rows : new Int32Array(0);
}

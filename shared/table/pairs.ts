/** Two numbers in one cell, as blood pressure is written. */

import type { Field } from '../core/cohort.ts';
import { isMissingWord, wordKey } from './words.ts';

/** A leading zero or four digits would make it a month and a year. */
const PAIR = /^\s*((?:0|[1-9]\d{0,2})(?:[.,]\d+)?)\s*\/\s*((?:0|[1-9]\d{0,2})(?:[.,]\d+)?)\s*(?:mm ?hg\s*)?$/i;

const MIN_DIASTOLIC = 30;

export function splitPair(text: string): [string, string] | undefined {
  const parts = PAIR.exec(text);
  return parts ? [parts[1], parts[2]] : undefined;
}

/** One part of a cell that should hold a pair, as a cell of its own. */
export function partOfPair(text: string, part: 0 | 1): string {
  const pair = splitPair(text);
  if (pair) return pair[part];
  const halves = text.split('/');
  const hasGap = halves.length === 2 && halves.some((half) => isMissingWord(wordKey(half)));
  if (hasGap) return halves[part];
  // A lone number could be either part, so it must read as neither.
  return /\d/.test(text) ? `${text}/` : text;
}

export function isPressure(text: string): boolean {
  const [first, second] = (splitPair(text) ?? []).map(Number);
  return first > second && second >= MIN_DIASTOLIC;
}

/** The names of the two columns that a column of pairs becomes. */
export function partNames(name: string, cells: string[]): [string, string] {
  return cells.filter(isPressure).length >= 0.8 * cells.filter(splitPair).length
    ? [`${name} systolic`, `${name} diastolic`]
    : [`${name} 1`, `${name} 2`];
}

export function pairOf(field: Field): { name: string; part: 0 | 1 } | undefined {
  return field.kind === 'number' ? field.pair : undefined;
}

/** Every name under which a file may hold these fields. */
export function sourceNames(fields: Field[]): string[] {
  return fields.flatMap((field) => [field.name, pairOf(field)?.name ?? []].flat());
}

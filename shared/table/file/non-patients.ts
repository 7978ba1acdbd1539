/** Rows that are no patients: labels, units and types under the header, and totals at the foot. */

import type { Notice } from '../../results/summary.ts';
import { onLines } from '../../text/messages.ts';
import { isMeasurement } from '../qualifiers.ts';
import { isMissingWord, isNoAnswer, isSpreadsheetError, wordKey } from '../words.ts';
import { isFilled, type Row } from './csv.ts';

const MAX_ROWS_UNDER_HEADER = 4;
export const MAX_ROWS_AT_FOOT = 20;
/** So many rows show a column's levels, and that a lone word is no slip in a first patient. */
const MIN_ROWS_TO_JUDGE = 20;
const MAX_UNIT_LENGTH = 14;
const TOTAL = /^(?:(?:grand )?totals?|sum|mean|average|median):?$/;
/** Alone, these could be a patient's name or value. */
const STATISTIC = /^(?:min(?:imum)?|max(?:imum)?|sd|std?(?:\.? ?dev)?|standard deviation|count|n):?$/;

/** Whether a cell is like those below it, is unlike them, or says nothing either way. */
function likenessOf(cell: string, below: string[]): 'like' | 'unlike' | undefined {
  const key = wordKey(cell);
  if (isMissingWord(key) || isNoAnswer(key) || isSpreadsheetError(key)) return undefined;
  const values = below.filter((other) => !isMissingWord(wordKey(other)));
  if (values.length === 0) return undefined;
  if (isMeasurement(cell) || values.some((other) => wordKey(other) === key)) return 'like';
  if (values.filter((other) => isMeasurement(other)).length >= 0.9 * values.length) return 'unlike';
  const hasFewLevels = values.length >= MIN_ROWS_TO_JUDGE && new Set(values).size <= values.length / 10;
  return hasFewLevels ? 'unlike' : undefined;
}

function isPatient({ cells }: Row, below: Row[]): boolean {
  let unlike = 0;
  for (const [column, cell] of cells.entries()) {
    if (!isFilled(cell)) continue;
    const likeness = likenessOf(
      cell,
      below.map((row) => row.cells[column] ?? ''),
    );
    if (likeness === 'like') return true;
    if (likeness === 'unlike') unlike++;
  }
  const isLoneWord = cells.filter(isFilled).length === 1 && below.length >= MIN_ROWS_TO_JUDGE;
  return unlike < (isLoneWord ? 1 : 2);
}

/** The first rows, as long as they have words where the patients have values, and nothing that a patient has. */
export function rowsAbovePatients(rows: Row[]): Row[] {
  const hasEnough = rows.length > MAX_ROWS_UNDER_HEADER + MIN_ROWS_TO_JUDGE;
  const candidates = rows.slice(0, Math.min(MAX_ROWS_UNDER_HEADER, rows.length - 1));
  const below = (at: number): Row[] => rows.slice(hasEnough ? MAX_ROWS_UNDER_HEADER : at + 1, 5 * MIN_ROWS_TO_JUDGE);
  const firstPatient = candidates.findIndex((row, at) => isPatient(row, below(at)));
  return firstPatient < 0 ? candidates : candidates.slice(0, firstPatient);
}

/** One row that names the units of some columns is a part of the header, and needs no notice. */
export function labelRowNotices(rows: Row[]): Notice[] {
  const holdsUnits = ({ cells }: Row): boolean =>
    !cells.every(isFilled) && cells.every((cell) => cell.length <= MAX_UNIT_LENGTH);
  if (rows.length <= 1 && rows.every(holdsUnits)) return [];
  const message = `Labels or types under the header are no patients, and were left out (${onLines(rows.map((row) => row.line))}).`;
  return [{ code: 'label-rows', message }];
}

/** A row of formulas, or of a label that no patient has followed only by numbers. */
function isSummary(row: Row, label: RegExp, patients: Row[]): boolean {
  const [first, ...rest] = row.cells.filter(isFilled);
  const isFormula = (cell: string): boolean => /^=[A-Z.]+\(/i.test(cell);
  if (row.isTotal || (rest.length > 0 ? rest : [first]).every(isFormula)) return true;
  return (
    label.test(wordKey(first)) &&
    rest.every((cell) => isMeasurement(cell, '%') || isSpreadsheetError(wordKey(cell))) &&
    !patients.some((other) => other !== row && other.cells.includes(first))
  );
}

/** The last rows, if they sum up the others. `sample` holds the first rows of the table. */
export function rowsOfTotals(last: Row[], sample: Row[]): Row[] {
  const isTotal = (row: Row): boolean => isSummary(row, TOTAL, sample);
  const foot = last.slice(last.findLastIndex((row) => !isTotal(row) && !isSummary(row, STATISTIC, sample)) + 1);
  return foot.some(isTotal) ? foot : [];
}

export function totalsNotice(rows: Row[]): Notice {
  const message = `Totals or formulas at the foot are no patients, and were left out (${onLines(rows.map((row) => row.line))}).`;
  return { code: 'totals-row', message };
}

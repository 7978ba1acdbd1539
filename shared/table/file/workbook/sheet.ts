import { firstAtLeast } from '../../../core/numbers.ts';
import { checkShape, type Limits } from '../../limits.ts';
import { storedNumeral } from '../../numerals.ts';
import { isFilled, type Row } from '../csv.ts';
import type { NumberFormat } from './number-formats.ts';
import { cellString, walkXml } from './xml.ts';

export interface SheetContext {
  strings: string[];
  formats: NumberFormat[];
  limits: Limits;
  /** Release 0.1.0 read an error, and all but the first cell of a merged range, as blank. */
  isFormat1?: boolean;
}

interface OpenCell {
  column: number;
  type: string;
  style: number;
  value: string;
  formula?: string;
}

/** A range down one column, as in `SUM(C2:C601)`, or the function that a table's row of totals uses. */
const COLUMN_RANGE = /(?<![!\w$])\$?([A-Z]{1,3})\$?\d+:\$?\1\$?\d+|^SUBTOTAL\(/;
const LETTER_A = 'A'.charCodeAt(0);

/** The column in a reference such as `C7`, from 0. */
function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= LETTER_A; at++)
    number = number * 26 + reference.charCodeAt(at) - LETTER_A + 1;
  return number - 1;
}

function textOf({ type, style, value }: OpenCell, { strings, formats, isFormat1 }: SheetContext): string {
  if (value === '') return '';
  if (type === 'n') return (formats[style] ?? storedNumeral)(Number(value));
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return String(value === '1' || value === 'true');
  return type === 'e' && isFormat1 ? '' : cellString(value);
}

function sumsItsColumn({ formula = '', column }: OpenCell): boolean {
  const range = COLUMN_RANGE.exec(formula);
  return range !== null && (range[1] === undefined || columnOf(range[1]) === column);
}

/** A cell that is merged down several rows, as an identifier over a patient's visits, belongs to each of them. */
function fillDown(rows: Row[], ranges: string[]): void {
  const lines = rows.map((row) => row.line);
  for (const range of ranges) {
    const [first, last] = range.split(':').map((reference) => Number(reference.replace(/\D/g, '')));
    const [column, top] = [columnOf(range), firstAtLeast(lines, first)];
    const text = lines[top] === first ? rows[top].cells[column] : '';
    for (let at = top + 1; text && lines[at] <= last; at++) {
      const filled = rows[at].filledDown ?? [...rows[at].cells];
      // Ranges never overlap in a sound workbook, and the work is bounded by that.
      if (filled[column]) break;
      filled[column] = text;
      rows[at].filledDown = filled;
    }
  }
}

/** A sheet's rows that are not empty, with the cells that Excel would write to a CSV file. */
export function readSheet(part: Uint8Array | undefined, context: SheetContext): Row[] {
  const rows: Row[] = [];
  const mergedRanges: string[] = [];
  let row: Row = { line: 0, cells: [] };
  let cell: OpenCell = { column: -1, type: 'n', style: 0, value: '' };
  let holds = { typedNumber: false, formula: false, total: false };
  let inside: 'value' | 'formula' | undefined;
  let isPhonetic = false;
  let width = 0;

  function open(name: string, attributes: () => Record<string, string>): void {
    if (name === 'c') {
      // A reference is optional; without one, a cell follows the last.
      const { r, t = 'n', s = '0' } = attributes();
      cell = { column: r ? columnOf(r) : cell.column + 1, type: t, style: Number(s), value: '' };
    } else if (name === 'v' || (name === 't' && !isPhonetic)) inside = 'value';
    else if (name === 'f') [inside, cell.formula] = ['formula', ''];
    else if (name === 'rPh') isPhonetic = true;
    else if (name === 'mergeCell') mergedRanges.push(attributes().ref ?? '');
    else if (name === 'row') {
      row = { line: Number(attributes().r ?? row.line + 1), cells: [] };
      holds = { typedNumber: false, formula: false, total: false };
      cell.column = -1;
    }
  }

  function closeCell(): void {
    const text = textOf(cell, context);
    if (cell.formula !== undefined) {
      holds.formula = true;
      holds.total ||= sumsItsColumn(cell);
    } else holds.typedNumber ||= cell.type === 'n' && text !== '';
    if (text === '') return;
    if (cell.column >= width) checkShape(rows.length, cell.column + 1, context.limits);
    width = Math.max(width, cell.column + 1);
    while (row.cells.length < cell.column) row.cells.push('');
    row.cells[cell.column] = text;
  }

  function closeRow(): void {
    if (!row.cells.some(isFilled)) return;
    const followsTotal = holds.formula && rows.at(-1)?.isTotal;
    if (!holds.typedNumber && (holds.total || followsTotal)) row.isTotal = true;
    rows.push(row);
    checkShape(rows.length - 1, width, context.limits);
  }

  walkXml(part, {
    open,
    text(text) {
      if (inside) cell[inside] += text;
    },
    close(name) {
      inside = undefined;
      if (name === 'c') closeCell();
      else if (name === 'row') closeRow();
      else if (name === 'rPh') isPhonetic = false;
    },
  });
  for (const { cells } of rows) while (cells.length < width) cells.push('');
  if (!context.isFormat1) fillDown(rows, mergedRanges);
  return rows;
}

import { type DecimalMark, isNumeral, type NumberStyle, provenDecimal, unitBeside } from '../numerals.ts';
import { isMissingWord, wordKey } from '../words.ts';
import type { Row } from './csv.ts';

/** With fewer different values, `5 mg` and `10 mg` serve as well as levels. */
const LEAST_MEASURED_VALUES = 13;

/** The one unit that is typed beside a column's numbers, or beside many of them. */
function commonUnit(cells: string[]): string | undefined {
  const unit = cells.slice(0, 50).map(unitBeside).find(Boolean);
  if (!unit) return undefined;
  const filled = cells.filter((cell) => !isMissingWord(wordKey(cell)) && !isNumeral(cell));
  const withUnit = filled.filter((cell) => unitBeside(cell)?.toLowerCase() === unit.toLowerCase());
  return withUnit.length >= 0.9 * filled.length && new Set(withUnit).size >= LEAST_MEASURED_VALUES ? unit : undefined;
}

function commonerMark(marks: (DecimalMark | undefined)[]): DecimalMark | undefined {
  const lead = marks.reduce((total, mark) => total + (mark === '.' ? 1 : mark === ',' ? -1 : 0), 0);
  return lead > 0 ? '.' : lead < 0 ? ',' : undefined;
}

/** How each column writes numbers. Its own cells decide the decimal mark, then the other columns, then `usual`. */
export function findStyles(rows: Row[], width: number, usual?: DecimalMark): NumberStyle[] {
  const styles = Array.from({ length: width }, (_, column) => {
    const cells = rows.map((row) => row.cells[column] ?? '');
    const unit = commonUnit(cells);
    return { unit, decimal: commonerMark(cells.map((cell) => provenDecimal(cell, unit))) };
  });
  const fileMark = commonerMark(styles.map((style) => style.decimal)) ?? usual;
  return styles.map(({ unit, decimal }) => ({ unit, decimal: decimal ?? fileMark }));
}

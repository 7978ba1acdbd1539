import Papa from 'papaparse';
import { InputError } from '../../core/errors.ts';
import { checkLines, type Limits } from '../limits.ts';
import { isNumeral } from '../numerals.ts';

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  cells: string[];
  /** In a workbook: the cells with those that are merged down from a row above. */
  filledDown?: string[];
  /** In a workbook: whether its formulas sum up the rows above. */
  isTotal?: boolean;
}

/** What a row may measure, in characters and in the lines of its quoted cells. */
const MAX_ROW_LENGTH = 1 << 22;
const MAX_LINES_IN_ROW = 500;

/** Batches of lines, whatever ends them. */
export async function* splitLines(texts: AsyncIterable<string>, limits: Limits): AsyncGenerator<string[]> {
  let count = 0;
  let unfinished = '';
  let heldReturn = '';
  for await (const next of texts) {
    // A CR at the end of a chunk may be half of a CRLF.
    const text = heldReturn + next;
    heldReturn = text.endsWith('\r') ? '\r' : '';
    const whole = heldReturn ? text.slice(0, -1) : text;
    const lines = whole.split(whole.includes('\r') ? /\r\n?|\n/ : '\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    count += lines.length;
    checkLines(count, limits);
    if (lines.length > 0) yield lines;
    if (unfinished.length > MAX_ROW_LENGTH) {
      throw new InputError(
        'A line is past the limit of 4 million characters. Save the table as CSV, one patient a line.',
      );
    }
  }
  if (unfinished) yield [unfinished];
}

/**
 * Whether lines that two quotes would join are rows in their own right, as after `"dizzy spells` and up to `scar of 2"`.
 * They then have as many cells as the row before, and numbers in the same places, as the lines of a note do not.
 */
function areRows(lines: string[], separator: string, width: number): boolean {
  const [first, ...others] = lines.filter(isFilled).map((line) => line.split(separator));
  const numbered = [...first.keys()].filter((column) => isNumeral(first[column]));
  const isAlike = (cells: string[]): boolean =>
    cells.length === first.length &&
    2 * numbered.filter((column) => isNumeral(cells[column])).length >= numbered.length;
  const minCells = numbered.length > 0 ? 3 : 5;
  return first.length === width && width >= minCells && 2 * others.filter(isAlike).length > others.length;
}

/**
 * Turns lines into rows, and leaves out empty ones. It works line by line so that a stray quote spoils one row,
 * where a parser of the whole text would swallow every row up to the next quote.
 */
export function createRowParser(separator: string): (lines: string[], isLast: boolean) => Row[] {
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
  const paddedQuote = new RegExp(`(^|[${separator}]) +"`, 'g');
  let waiting: string[] = [];
  let linesDone = 0;
  let width = 0;

  function parse(text: string): string[] | 'open' | 'malformed' {
    const unpadded = text.includes(' "') ? text.replace(paddedQuote, '$1"') : text;
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(`${unpadded}\n`, 0, false);
    if (errors.length === 0) return data[0];
    return errors[0].code === 'MissingQuotes' ? 'open' : 'malformed';
  }

  /** The cells of a row with quotes and the lines that it spans; nothing if it may end in lines yet to come. */
  function quotedRow(lines: string[], start: number, isLast: boolean): [string[], number] | undefined {
    let text = lines[start];
    let cells = parse(text);
    let span = 1;
    for (; cells === 'open' && span < MAX_LINES_IN_ROW && text.length < MAX_ROW_LENGTH; span++) {
      const line = lines[start + span];
      if (line === undefined && !isLast) return undefined;
      if (line === undefined) break;
      text += `\n${line}`;
      // Doubled quotes are text, so only an odd one can close the cell.
      if (line.replaceAll('""', '').includes('"')) cells = parse(text);
    }
    const isStray = span > 1 && areRows(lines.slice(start, start + span), separator, width);
    return Array.isArray(cells) && !isStray ? [cells, span] : [lines[start].split(separator), 1];
  }

  return (more, isLast) => {
    const lines = waiting.length > 0 ? waiting.concat(more) : more;
    const rows: Row[] = [];
    let at = 0;
    while (at < lines.length) {
      const quoted = lines[at].includes('"') ? quotedRow(lines, at, isLast) : null;
      if (quoted === undefined) break;
      const cells = quoted ? quoted[0] : lines[at].split(separator);
      if (cells.some(isFilled)) {
        rows.push({ line: linesDone + at + 1, cells });
        width = cells.length;
      }
      at += quoted ? quoted[1] : 1;
    }
    linesDone += at;
    waiting = lines.slice(at);
    return rows;
  };
}

/** DOS ends a file with Ctrl-Z, and fixed-width exports pad with NUL. */
export function isFilled(cell: string): boolean {
  return cell !== '' && /[^\s\p{Cc}]/u.test(cell);
}

export async function* parseRows(batches: AsyncIterable<string[]>, separator: string): AsyncGenerator<Row[]> {
  const parse = createRowParser(separator);
  for await (const lines of batches) yield parse(lines, false);
  yield parse([], true);
}

import stringWidth from 'string-width';
import type { Notice } from '../shared/results/summary.ts';
import { toJson } from '../shared/store/store.ts';
import { printable } from '../shared/text/messages.ts';
import type { JsonOptions } from './options.ts';

/** Rows of cells as lines of aligned columns. Every cell is made printable. */
export function alignColumns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const padded = (cell: string, column: number): string => cell + ' '.repeat(widths[column] - stringWidth(cell));
  return cells.map((row) => row.map(padded).join('  ').trimEnd());
}

/** A heading with a line for each notice, or nothing where there are none. */
export function noticeLines(heading: string, notices: Notice[]): string[] {
  return notices.length === 0 ? [] : [heading, ...notices.map(({ message }) => `- ${printable(message)}`)];
}

/** Groups of printable lines, with a blank line between those that are not empty. */
export function sections(...groups: string[][]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

/** A command's answer on standard output: one JSON value with `--json`, and otherwise its text. */
export function printResult({ json }: JsonOptions, value: unknown, text: () => string): void {
  process.stdout.write(json ? toJson(value) : text());
}

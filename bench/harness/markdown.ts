export type Row = Record<string, string>;

const ABSENT = '–';

/** The rows' keys are the headings. */
export function table(rows: Row[]): string {
  if (rows.length === 0) return 'Skipped: no table to measure.';
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = [headings, headings.map(() => '---'), ...rows.map((row) => headings.map((key) => row[key] ?? ''))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function section(title: string, method: string, ...tables: Row[][]): string {
  return [`### ${title}`, method.replace(/\s+/g, ' '), ...tables.map(table)].join('\n\n');
}

/** Three significant digits. */
export function figure(value: number, unit = ''): string {
  return Number.isFinite(value) ? `${value.toLocaleString('en', { maximumSignificantDigits: 3 })}${unit}` : ABSENT;
}

export function fixed(value: number, digits = 3): string {
  return Number.isFinite(value) ? value.toFixed(digits) : ABSENT;
}

export function duration(seconds: number): string {
  if (seconds < 1e-3) return figure(seconds * 1e6, ' µs');
  return seconds < 1 ? figure(seconds * 1e3, ' ms') : figure(seconds, ' s');
}

export function verdict(isMet: boolean): string {
  return isMet ? 'met' : '**missed**';
}

function judged(value: number, target: string, isMet: boolean): Row {
  return { Target: target, Result: Number.isNaN(value) ? 'not measured' : verdict(isMet) };
}

export function atLeast(value: number, least: number, unit = ''): Row {
  return judged(value, `≥ ${figure(least, unit)}`, value >= least);
}

export function atMost(value: number, most: number, unit = ''): Row {
  return judged(value, `≤ ${figure(most, unit)}`, value <= most);
}

/** A row of a table whose measures differ in kind. */
export function measured(name: string, value: number, unit: string, judge?: typeof atMost, bound = 0): Row {
  return { Measure: name, Value: figure(value, unit), ...judge?.(value, bound, unit) };
}

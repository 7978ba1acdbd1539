import { type Content, html } from '../../report/page.ts';
import { table } from '../../report/tables.ts';
import type { DataSummary, Notice } from '../../results/summary.ts';

export interface ColumnChoice {
  label: Content;
  /** The names that were selected in each fold. A paper's own choice is one list. */
  folds: string[][];
}

/** In how many folds each selector kept each column. */
export function chosenColumns(caption: string, { predictors }: DataSummary, choices: ColumnChoice[]): Content {
  const cell = ({ folds }: ColumnChoice, name: string): string => {
    const count = folds.filter((names) => names.some((other) => other.toLowerCase() === name.toLowerCase())).length;
    if (count === 0) return '–';
    return folds.length === 1 ? 'kept' : `${count} of ${folds.length}`;
  };
  return (
    choices.length > 0 &&
    table({
      caption,
      head: ['Column', ...choices.map(({ label }) => label)],
      rows: predictors.map(({ name }) => [name, ...choices.map((choice) => cell(choice, name))]),
    })
  );
}

export function auditNotes(warnings: Notice[]): Content {
  return (
    warnings.length > 0 &&
    html`<h3>What the audit of the table found</h3><ul>${warnings.map(({ message }) => html`<li>${message}</li>`)}</ul>`
  );
}

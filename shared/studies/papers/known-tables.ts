import { createHash } from 'node:crypto';
import type { Cohort } from '../../core/cohort.ts';
import type { TableName } from './study.ts';

const TABLES: { name: TableName; rows: number; fingerprint: string }[] = [
  { name: 'SPD', rows: 5110, fingerprint: 'f397b124900347c1161990d2d19f9213' },
  { name: 'BSD', rows: 4981, fingerprint: 'fcc1dc590888fc9e90296e4333de0947' },
];

/** A hash of the predictors and the outcome, whatever the order of the rows and columns or the case of the words. */
export function fingerprintOf({ fields, columns, outcome }: Cohort): string {
  const lines = Array.from(outcome, (event, row) => {
    const cells = fields.map((field, place) => {
      const value = columns[place][row];
      return `${field.name}=${field.kind === 'category' ? field.levels[value] : value}`.toLowerCase();
    });
    return `${cells.sort()},${event}`;
  });
  return createHash('sha256').update(lines.sort().join('\n')).digest('hex').slice(0, 32);
}

/** Which of the papers' tables this is, by its content. A file's name proves nothing. */
export function knownTable(cohort: Cohort): TableName | null {
  const isIt = ({ rows, fingerprint }: (typeof TABLES)[number]): boolean =>
    rows === cohort.outcome.length && fingerprint === fingerprintOf(cohort);
  return TABLES.find(isIt)?.name ?? null;
}

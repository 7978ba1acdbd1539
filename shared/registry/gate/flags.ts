import type { Cohort, Field } from '../../core/cohort.ts';
import { take } from '../../core/numbers.ts';
import type { Model } from '../../model/model.ts';
import { createScorer } from '../../model/scorer.ts';
import { createValueReader } from '../../table/values.ts';
import type { FlagChange } from '../versions.ts';
import { fieldFinder } from './sameness.ts';

export type Patients = Pick<Cohort, 'fields' | 'columns'>;

/** A larger table is represented by this many patients, evenly spaced. */
const MAX_PATIENTS = 100_000;
/** Marks a value that a model refuses, as NaN marks a missing one. */
const REFUSED = Infinity;

/** Scores the offered table with both versions. Patients whom either would refuse are left out. */
export function countFlagChanges(served: Model, next: Model, patients: Patients): FlagChange | undefined {
  const total = patients.columns[0]?.length ?? 0;
  const count = Math.min(total, MAX_PATIENTS);
  const rows = Int32Array.from({ length: count }, (_, index) => Math.floor((index * total) / count));
  const inputs = [served, next].map(({ fields }) => columnsAs(fields, patients, rows));
  const everyColumn = inputs.flat();
  const scorable = [...rows.keys()].filter((index) => everyColumn.every((column) => column[index] !== REFUSED));
  if (scorable.length === 0) return undefined;

  const [before, now] = [served, next].map((model, index) => {
    const risks = createScorer(model).risks(inputs[index].map((column) => take(column, scorable)));
    return Array.from(risks, (risk) => risk >= model.threshold);
  });
  return {
    against: served.version,
    patients: scorable.length,
    gained: now.filter((isFlagged, index) => isFlagged && !before[index]).length,
    lost: before.filter((wasFlagged, index) => wasFlagged && !now[index]).length,
  };
}

/** The rows as a model with these fields would read them. A column that the table lacks is missing. */
function columnsAs(fields: Field[], patients: Patients, rows: Int32Array): Float64Array[] {
  const sourceOf = fieldFinder(patients.fields);
  return fields.map((field) => {
    const source = sourceOf(field.name);
    if (!source) return new Float64Array(rows.length).fill(Number.NaN);
    const read = createValueReader(field);
    return take(patients.columns[patients.fields.indexOf(source)], rows).map((value) => {
      if (Number.isNaN(value)) return value;
      const asRead = read(source.kind === 'category' ? source.levels[value] : value);
      return typeof asRead === 'string' ? REFUSED : asRead;
    });
  });
}

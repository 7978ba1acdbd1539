import { take } from './numbers.ts';

/** What a model knows of one input column. It is stored in the model file, so it is plain data. */
export type Field = NumberField | CategoryField;

interface FieldBase {
  name: string;
  unit?: string;
  /** Spellings that mean "missing" in this column, beyond the usual words. */
  missingCodes?: string[];
}

export interface NumberField extends FieldBase {
  kind: 'number';
  /** The training range, wild values aside. A value beyond it is scored with a warning. */
  seen: [low: number, high: number];
  /** A value beyond this is refused. `null` leaves that side open. */
  allowed: [low: number | null, high: number | null];
}

export interface CategoryField extends FieldBase {
  kind: 'category';
  /** Every level that a caller may send, in an order that does not depend on spelling or row order. */
  levels: string[];
}

/** A table after reading: typed predictors and a yes/no outcome. Nothing in it is imputed or scaled. */
export interface Cohort {
  fields: Field[];
  /** One array per field: the number, or the index of the level. NaN is a missing value. */
  columns: Float64Array[];
  /** 1 for the event. */
  outcome: Uint8Array;
  /** One patient's rows and copied rows share a number, from 0 up, and so share a fold. */
  groups: Int32Array;
  /** Columns that are no predictors, but by which the report splits its figures. */
  strata?: Pick<Cohort, 'fields' | 'columns'>;
}

export function cohortRows(cohort: Cohort, rows: ArrayLike<number>): Cohort {
  return {
    fields: cohort.fields,
    columns: cohort.columns.map((column) => take(column, rows)),
    outcome: take(cohort.outcome, rows),
    groups: take(cohort.groups, rows),
  };
}

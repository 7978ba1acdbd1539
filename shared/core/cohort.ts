import { take } from './numbers.ts';

/** What a model knows of one input column. It is stored in the model file, so it is plain data. */
export type Field = NumberField | CategoryField;

interface FieldBase {
  name: string;
  /** A readable name, for the page and the reports. */
  label?: string;
  /** The only way in which the risk moves as a number rises, or as a flag goes from its first level to its second. */
  direction?: 'rising' | 'falling';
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

/** How a patient's follow-up ended. */
export const ENDING = { censored: 0, event: 1, competing: 2 } as const;

/** What is known of patients who were followed for different times. */
export interface FollowUp {
  /** One per row, as recorded: it may lie beyond the horizon. */
  time: Float64Array;
  /** One `ENDING` per row. */
  ending: Uint8Array;
  /** The risk is that of the event at or before this time. */
  horizon: number;
}

/** A table after reading: typed predictors and a yes/no outcome. Nothing in it is imputed or scaled. */
export interface Cohort {
  fields: Field[];
  /** One array per field: the number, or the index of the level. NaN is a missing value. */
  columns: Float64Array[];
  /** 1 for the event; with follow-up, for one seen by the horizon. Learn and measure through `targetOf`. */
  outcome: Uint8Array;
  followUp?: FollowUp;
  /** Each row's site, as an index into `names`. */
  sites?: { names: string[]; ofRow: Int32Array };
  /** Each row's date, in days from 1970-01-01. */
  dates?: Float64Array;
  /** An existing score, higher for worse. NaN where a patient has none. */
  baseline?: { name: string; scores: Float64Array };
  /** One patient's rows and copied rows share a number, from 0 up, and so share a fold. */
  groups: Int32Array;
  /** Columns that are no predictors, but by which the report splits its figures. */
  strata?: Pick<Cohort, 'fields' | 'columns'>;
}

/** Some rows, with all that a model may learn from or be measured on. */
export function cohortRows({ fields, columns, outcome, groups, followUp }: Cohort, rows: ArrayLike<number>): Cohort {
  return {
    fields,
    columns: columns.map((column) => take(column, rows)),
    outcome: take(outcome, rows),
    groups: take(groups, rows),
    followUp: followUp && { ...followUp, time: take(followUp.time, rows), ending: take(followUp.ending, rows) },
  };
}

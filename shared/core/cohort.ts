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
  /** Spellings with a meaning of their own here, each with its number or level: a blank box is no, and "none" is 0. */
  readAs?: [spelling: string, value: number][];
}

export interface NumberField extends FieldBase {
  kind: 'number';
  /** The training range, wild values aside, rounded outwards. A value beyond it is scored with a warning. */
  seen: [low: number, high: number];
  /** A value beyond this is refused. `null` leaves that side open. */
  allowed: [low: number | null, high: number | null];
  /** For one of the two numbers in a cell such as 120/80: the name of that column, which callers may send instead. */
  pair?: { name: string; part: 0 | 1 };
  /** What an age near 300, which some databases write for over 89, is read as. */
  oldestAge?: number;
}

export interface CategoryField extends FieldBase {
  kind: 'category';
  /** Every level that a caller may send, in an order that does not depend on spelling or row order. */
  levels: string[];
  /**
   * The one level that stands for rare texts, which may be private, and the short hashes by which they are known.
   * Without hashes it stands for any text that is no other level.
   */
  unnamed?: { level: number; hashes?: number[] };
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
  /** Each row's date, in days from 1970-01-01. NaN where it is not recorded. */
  dates?: Float64Array;
  /** A hash of each row's patient identifier, NaN where it is blank. It is not keyed, so it must stay in work/. */
  identifiers?: Float64Array;
  /** Whether those are counted off, as 1, 2, 3 or P001, P002 are, so that unrelated tables share them. */
  serialIdentifiers?: true;
  /** An existing score, higher for worse. NaN where a patient has none. */
  baseline?: { name: string; scores: Float64Array };
  /** One patient's rows and copied rows share a number, from 0 up, and so share a fold. */
  groups: Int32Array;
  /** Columns that are no predictors, but by which the report splits its figures. */
  strata?: Pick<Cohort, 'fields' | 'columns'>;
}

/** Some of a cohort's rows. */
export function cohortRows(cohort: Cohort, rows: ArrayLike<number>): Cohort {
  const { fields, outcome, groups, followUp, sites, dates, baseline, identifiers, strata } = cohort;
  const takeAll = (columns: Float64Array[]): Float64Array[] => columns.map((column) => take(column, rows));
  return {
    fields,
    columns: takeAll(cohort.columns),
    outcome: take(outcome, rows),
    groups: take(groups, rows),
    followUp: followUp && { ...followUp, time: take(followUp.time, rows), ending: take(followUp.ending, rows) },
    sites: sites && { ...sites, ofRow: take(sites.ofRow, rows) },
    dates: dates && take(dates, rows),
    baseline: baseline && { ...baseline, scores: take(baseline.scores, rows) },
    identifiers: identifiers && take(identifiers, rows),
    strata: strata && { ...strata, columns: takeAll(strata.columns) },
  };
}

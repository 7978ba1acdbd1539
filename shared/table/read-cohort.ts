import type { Readable } from 'node:stream';
import type { Cohort, Field } from '../core/cohort.ts';
import type { DataSummary, Notice } from '../core/summary.ts';
import type { ReadingSettings } from './settings.ts';

/** A file that can be read from its start more than once. */
export interface TableSource {
  name: string;
  open(): Readable | Promise<Readable>;
}

export interface ReadCohort {
  cohort: Cohort;
  data: DataSummary;
  warnings: Notice[];
  /** SHA-256 of the parsed table, however it was saved. */
  dataHash: string;
}

/** Reads and audits a table for training. Whatever the user must fix is an `InputError`. */
export async function readCohort(_source: TableSource, _settings: ReadingSettings): Promise<ReadCohort> {
  throw new Error('Not built yet');
}

/** Reads a labelled table by a model's fields. Rows that the model would refuse are left out and counted. */
export async function readCohortAs(
  _source: TableSource,
  _model: { fields: Field[]; outcome: { target: string; positive: string; negative: string } },
  _settings: ReadingSettings,
): Promise<ReadCohort> {
  throw new Error('Not built yet');
}

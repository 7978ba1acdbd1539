import { availableParallelism } from 'node:os';
import { cohortRows } from '../../shared/core/cohort.ts';
import { where } from '../../shared/core/numbers.ts';
import type { Trained } from '../harness/command.ts';
import type { Options } from '../harness/suite.ts';
import { loadCohort, patientsOf, type Source, type Split, splitCohort } from './cohorts.ts';
import { trainOnSplit } from './held-out.ts';
import { strokeSource } from './tables.ts';

export interface StrokeModel extends Trained {
  source: Source;
  split: Split;
  /** The held-out patients, as callers send them. */
  patients: object[];
}

let model: Promise<StrokeModel> | undefined;

async function trainStrokeModel(options: Options): Promise<StrokeModel> {
  const source = strokeSource(options);
  const split = splitCohort(await loadCohort(source));
  const trained = await trainOnSplit(split, [], availableParallelism());
  const [reason] = trained.summary.heldBack;
  if (reason) throw new Error(`The model of ${source.name} is not served: ${reason.message}`);
  // The only patient with some level may have been held out.
  const known = split.train.columns.map((column) => new Set(column));
  const isKnown = (row: number): boolean =>
    split.test.fields.every(({ kind }, field) => kind === 'number' || known[field].has(split.test.columns[field][row]));
  split.test = cohortRows(split.test, where(split.test.outcome.length, isKnown));
  return { ...trained, source, split, patients: patientsOf(split.test) };
}

/** A default model of the stroke table's training side, which the scoring suites of one run share. */
export function strokeModel(options: Options): Promise<StrokeModel> {
  model ??= trainStrokeModel(options);
  return model;
}

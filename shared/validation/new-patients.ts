import type { Cohort } from '../core/cohort.ts';
import { range, where } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { keys } from '../store/keys.ts';
import { grouped } from '../text/figures.ts';
import { counted } from '../text/messages.ts';
import { decodeFingerprints, type Fingerprints } from './fingerprints.ts';
import { findOverlap } from './overlap.ts';
import type { CheckRequest } from './request.ts';

export interface NewPatients {
  checked: boolean;
  /** The rows of patients whom the model has not seen; all of them where that could not be checked. */
  rows: Int32Array;
  /** How many rows that leaves out. */
  shared: number;
  /** Why it could not be checked. */
  notices: Notice[];
}

/** A version's fingerprints, or why there are none. */
export async function readFingerprints({ model, name, store }: CheckRequest): Promise<Fingerprints | string> {
  if (!store) return 'a model file holds no fingerprints. Add --store and --name to say where it was trained.';
  const key = keys.fingerprints(name, model.version);
  const stored = await store.read(key);
  if (!stored) return `the store has no fingerprints for version ${model.version} of "${name}".`;
  return decodeFingerprints(stored) ?? `${store.locate(key)} is damaged. Restore it from a backup.`;
}

function unchecked(cohort: Cohort, cause: string): NewPatients {
  const message = `Overlap with the training table was not checked: ${cause} If the model was trained on some of these patients, the figures flatter it.`;
  const notices = [{ code: 'overlap-not-checked', message }];
  return { checked: false, rows: range(cohort.outcome.length), shared: 0, notices };
}

export function findNewPatients(fingerprints: Fingerprints | string, cohort: Cohort): NewPatients {
  if (typeof fingerprints === 'string') return unchecked(cohort, fingerprints);
  const matches = [fingerprints, ...(fingerprints.recalibrations ?? [])].map((table) => findOverlap(table, cohort));
  if (!matches[0]) return unchecked(cohort, 'its rows are too alike to tell one patient from another.');
  const seen = new Set(matches.flatMap((rows) => [...(rows ?? [])]));
  return { checked: true, rows: where(cohort.outcome.length, (row) => !seen.has(row)), shared: seen.size, notices: [] };
}

/** `consequence` says what was done about the shared patients. */
export function overlapNotices({ rows, shared, notices }: NewPatients, consequence: string): Notice[] {
  if (shared === 0) return notices;
  const message = `${grouped(shared)} of ${counted(shared + rows.length, 'row')} match patients in the training table, by identifier or by more values than chance explains. ${consequence}`;
  return [{ code: 'overlaps-training', message }];
}

import { createRandom } from '../core/random.ts';
import type { TrainedModel } from '../model/model.ts';
import { dateKey } from '../table/dates.ts';
import type { PatientFile, PatientRow } from '../table/read-patients.ts';
import { addCounts, countPatient, noCounts, type PredictionCounts } from './counts.ts';

/** A sample of this size shows a shift of a twentieth of a standard deviation, which is far below any that matters. */
const MAX_SAMPLE = 10_000;
const MAX_SAMPLED_CELLS = 1_000_000;
const MAX_REMEMBERED_DATES = 10_000;

export interface Totals extends PredictionCounts {
  riskSum: number;
}

export interface SampledPatient extends Pick<PatientRow, 'values' | 'faults' | 'id'> {
  /** `null` for a patient who was refused. */
  risk: number | null;
  day: number;
}

/** Sees each patient of a table once, and keeps a bounded summary. */
export interface Watcher {
  /** The column of dates. */
  date?: string;
  add(file: PatientFile, patients: PatientRow[], risks: (number | null)[]): void;
  /** The table, once it has shown a patient. */
  file?: PatientFile;
  /** By `dateKey`, which is NaN without a date. Only all of them show whether the day or the month comes first. */
  days: Map<number, Totals>;
  /** Every patient has the same chance to be here. */
  sample: SampledPatient[];
}

export function totalOf(parts: Iterable<Totals>): Totals {
  const total = { ...noCounts(), riskSum: 0 };
  for (const part of parts) addCounts(total, part);
  return total;
}

export function createWatcher({ fields, threshold }: TrainedModel, { date }: { date?: string } = {}): Watcher {
  const size = Math.min(MAX_SAMPLE, Math.ceil(MAX_SAMPLED_CELLS / fields.length));
  const random = createRandom(1, 'watcher');
  const watcher: Watcher = { date, add, days: new Map(), sample: [] };
  const keysOfDates = new Map<string, number>();
  let seen = 0;

  function dayOf(text = ''): number {
    const day = keysOfDates.get(text) ?? dateKey(text);
    if (keysOfDates.size >= MAX_REMEMBERED_DATES) keysOfDates.clear();
    keysOfDates.set(text, day);
    return day;
  }

  function totalsOn(day: number): Totals {
    const totals = watcher.days.get(day) ?? totalOf([]);
    watcher.days.set(day, totals);
    return totals;
  }

  function add(file: PatientFile, patients: PatientRow[], risks: (number | null)[]): void {
    watcher.file = file;
    for (const [at, patient] of patients.entries()) {
      const risk = risks[at];
      const day = date === undefined ? Number.NaN : dayOf(patient.extra);
      const totals = totalsOn(day);
      countPatient(totals, patient, risk !== null && risk >= threshold);
      totals.riskSum += risk ?? 0;

      seen++;
      const place = seen <= size ? seen - 1 : random.int(seen);
      if (place >= size) continue;
      // A cell's text is a slice of the file's, and would keep all of that in memory.
      const id = Buffer.from(patient.id).toString();
      watcher.sample[place] = { values: patient.values, faults: patient.faults, risk, id, day };
    }
  }
  return watcher;
}

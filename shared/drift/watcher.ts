import { createRandom } from '../core/random.ts';
import type { TrainedModel } from '../model/model.ts';
import type { PatientFile, PatientRow } from '../table/read-patients.ts';
import { addCounts, countPatient, noCounts, type PredictionCounts } from './counts.ts';

/** A sample of this size shows a shift of a twentieth of a standard deviation, which is far below any that matters. */
const MAX_SAMPLE = 10_000;
const MAX_SAMPLED_CELLS = 1_000_000;
/** A column with more different days than this holds no dates, and its reader will say so. */
const MAX_DAYS = 100_000;
const TIME_OF_DAY = /[ T]\d{1,2}:\d{2}.*$/;

export interface Totals extends PredictionCounts {
  riskSum: number;
}

export interface SampledPatient extends Pick<PatientRow, 'values' | 'faults' | 'id'> {
  /** `null` for a patient who was refused. */
  risk: number | null;
  day: string;
}

/** Sees each patient of a table once, and keeps a bounded summary. */
export interface Watcher {
  /** The column of dates. */
  date?: string;
  add(file: PatientFile, patients: PatientRow[], risks: (number | null)[]): void;
  /** The table, once it has shown a patient. */
  file?: PatientFile;
  /** By the day as it is written, which is empty without a date. Only all of them show how they are to be read. */
  days: Map<string, Totals>;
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
  let seen = 0;

  function totalsOn(day: string): Totals {
    let totals = watcher.days.get(day);
    if (totals) return totals;
    if (watcher.days.size >= MAX_DAYS && day !== '') return totalsOn('');
    totals = totalOf([]);
    watcher.days.set(structuredClone(day), totals);
    return totals;
  }

  function add(file: PatientFile, patients: PatientRow[], risks: (number | null)[]): void {
    watcher.file = file;
    for (const [at, patient] of patients.entries()) {
      const risk = risks[at];
      const day = date ? ((patient as { extra?: string }).extra ?? '').replace(TIME_OF_DAY, '') : '';
      const totals = totalsOn(day);
      countPatient(totals, patient, risk !== null && risk >= threshold);
      totals.riskSum += risk ?? 0;

      seen++;
      const place = seen <= size ? seen - 1 : random.int(seen);
      if (place >= size) continue;
      // A cell's text is a slice of the file's, and would keep all of that in memory.
      const texts = structuredClone({ id: patient.id, day });
      watcher.sample[place] = { values: patient.values, faults: patient.faults, risk, ...texts };
    }
  }
  return watcher;
}

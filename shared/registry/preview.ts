import type { Notice } from '../results/summary.ts';
import type { Settings } from '../settings/settings.ts';
import type { Store } from '../store/store.ts';
import type { ReadCohort } from '../table/read-cohort.ts';
import { clashes, warningsAgainst } from './gate/clashes.ts';
import { servedEntry } from './served.ts';
import { openVersion } from './versions.ts';

/** The gate as a dry run: the reasons for holding back that are known before training. It writes nothing. */
export async function previewGate(
  store: Store,
  name: string,
  { cohort, data, warnings }: Pick<ReadCohort, 'cohort' | 'data' | 'warnings'>,
  settings: Settings,
): Promise<Notice[]> {
  const { target, positive, followUp, rows, events } = data;
  const outcome = { target, positive, followUp, meaning: null, period: null, ...settings.outcome };
  const version = { outcome, fields: cohort.fields, training: { rows, events } };
  const entry = await servedEntry(store, name);
  const served = entry && (await openVersion(store, name, entry.version));
  const table = { settings, data, warnings, patients: cohort };
  return clashes({ ...table, version, warnings: warningsAgainst(table, served) }, served);
}

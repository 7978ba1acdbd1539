import { Readable } from 'node:stream';
import { DEFAULT_NAME, DEFAULT_STORE } from '../cli/defaults.ts';
import { fileSource } from '../cli/inputs.ts';
import type { Store } from '../shared/store/store.ts';
import type { TableSource } from '../shared/table/file/bytes.ts';
import type {
  MonitorSummary,
  RecalibrationSummary,
  ReportPaths,
  ValidationSummary,
} from '../shared/validation/summaries.ts';
import type { CheckOptions, RecalibrateOptions, Table } from './options.ts';

// The work is imported when it is asked for, so that a program which only scores never loads it.

async function sourceOf(table: Table): Promise<TableSource> {
  if (typeof table === 'string') return fileSource(table);
  const bytes = Buffer.from(table.content);
  return { name: table.name, open: () => Readable.from([bytes]) };
}

async function open(table: Table, options: CheckOptions) {
  const { openCheck, keepReport } = await import('../cli/validate/check.ts');
  const { store = DEFAULT_STORE, name = DEFAULT_NAME, settings = {} } = options;
  const chosen = { ...options, store, name };
  const storeIsNamed = options.store !== undefined || options.name !== undefined;
  return { request: await openCheck(await sourceOf(table), chosen, settings, storeIsNamed), chosen, keepReport };
}

/** Scores a model on another labelled cohort, and writes its report. */
export async function validate(
  table: Table,
  options: CheckOptions = {},
): Promise<ValidationSummary & { paths: ReportPaths }> {
  const { validateModel } = await import('../shared/validation/validate.ts');
  const { request, chosen, keepReport } = await open(table, options);
  const validation = await validateModel(request);
  return { ...validation.summary, paths: await keepReport('validations', validation, chosen) };
}

/** Compares recent patients with those of training, and writes its report. A finding resolves too: check `changed`. */
export async function monitor(
  table: Table,
  options: CheckOptions = {},
): Promise<MonitorSummary & { paths: ReportPaths }> {
  const { monitorModel } = await import('../shared/validation/monitor.ts');
  const { request, chosen, keepReport } = await open(table, options);
  const monitoring = await monitorModel(request);
  return { ...monitoring.summary, paths: await keepReport('monitoring', monitoring, chosen) };
}

/** Adjusts a model to labelled local patients, and resolves also when the new version is held back. */
export async function recalibrate(table: Table, options: RecalibrateOptions = {}): Promise<RecalibrationSummary> {
  const { recalibrateModel } = await import('../shared/validation/recalibrate.ts');
  const { request } = await open(table, { ...options, store: options.store ?? DEFAULT_STORE });
  return recalibrateModel({ ...request, store: request.store as Store, as: options.as });
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { SettingsInput } from '../../shared/settings/settings.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf, openStore } from '../../shared/store/open.ts';
import { toJson } from '../../shared/store/store.ts';
import type { TableSource } from '../../shared/table/file/bytes.ts';
import { type CheckRequest, checkSettings } from '../../shared/validation/request.ts';
import type { ReportPaths } from '../../shared/validation/summaries.ts';
import { DEFAULT_STORE } from '../defaults.ts';
import { chosenModel } from '../inputs.ts';
import type { ModelOptions } from '../options.ts';

// What validate, monitor and recalibrate have in common, as commands and in the library.

export interface CheckOptions extends ModelOptions {
  version?: string;
  /** The folder for the report. */
  out?: string;
}

/** With a model file, the store is consulted only where the user named it. */
export async function openCheck(
  source: TableSource,
  options: CheckOptions,
  overrides: SettingsInput,
  storeIsNamed: boolean,
): Promise<CheckRequest> {
  const name = checkModelName(options.name);
  const model = await chosenModel(options);
  const store = options.model === undefined || storeIsNamed ? await openStore(options.store) : undefined;
  return { source, model, name, store, settings: await checkSettings(store, name, overrides, model) };
}

interface Checked {
  figures: { name: string; version: string; dataHash?: string };
  report: string;
}

/** A report is opened in a browser, so it stays on this machine when the store is a bucket. */
export async function keepReport(
  folder: 'validations' | 'monitoring',
  { figures, report }: Checked,
  options: CheckOptions,
): Promise<ReportPaths> {
  const json = toJson(figures);
  const { name, version, dataHash = createHash('sha256').update(json).digest('hex') } = figures;
  const home = bucketOf(options.store) ? DEFAULT_STORE : options.store;
  const out = await openStore(options.out ?? join(home, folder, name, version, dataHash.slice(0, 12)));
  await Promise.all([out.write('report.html', report), out.write('report.json', json)]);
  return { report: out.locate('report.html'), figures: out.locate('report.json') };
}

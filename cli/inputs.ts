import type { Model } from '../shared/model/model.ts';
import type { Settings } from '../shared/pipeline/settings.ts';
import type { TableSource } from '../shared/table/read-cohort.ts';
import type { ModelOptions, SettingsOptions } from './options.ts';

/** A file on disk. A missing or unreadable one is an `InputError`. */
export async function fileSource(_path: string): Promise<TableSource> {
  throw new Error('Not built yet');
}

/** The store's `settings/NAME.json` where a store is given, then `--config`, then the flags. */
export async function loadSettings(_options: SettingsOptions & { store?: string; name?: string }): Promise<Settings> {
  throw new Error('Not built yet');
}

/** `--model`, or the store's served version. */
export async function chosenModel(_options: ModelOptions): Promise<Model> {
  throw new Error('Not built yet');
}

import { createReadStream, type Stats } from 'node:fs';
import { access, constants, readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { InputError } from '../shared/core/errors.ts';
import type { Model } from '../shared/model/model.ts';
import { mergeSettings, settingsText, storedSettings } from '../shared/settings/layers.ts';
import type { Settings, SettingsInput } from '../shared/settings/settings.ts';
import { checkModelName } from '../shared/store/names.ts';
import { openStore } from '../shared/store/open.ts';
import type { TableSource } from '../shared/table/read-cohort.ts';
import { DEFAULT_NAME } from './defaults.ts';
import { type ModelOptions, SETTING_FLAG_NAMES, type SettingsOptions } from './options.ts';

const REMEDIES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  ENOTDIR: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Give the path of a file',
  EACCES: 'you have no permission to read it. Change that, or use a copy',
};

function unreadable(path: string, { code = '', message }: Partial<NodeJS.ErrnoException>): never {
  throw new InputError(`Cannot read ${path}: ${REMEDIES[code] ?? message}.`);
}

function readWhole(path: string): Promise<Buffer> {
  return readFile(path).catch((error) => unreadable(path, error));
}

/** Refuses a missing or unreadable file, and a folder, without using up a pipe. */
export async function checkReadable(path: string): Promise<Stats> {
  const stats = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch((error) => unreadable(path, error));
  return stats.isDirectory() ? unreadable(path, { code: 'EISDIR' }) : stats;
}

/** A file on disk. A missing or unreadable one is an `InputError`. */
export async function fileSource(path: string): Promise<TableSource> {
  const name = basename(path);
  const first = await checkReadable(path);
  if (!first.isFile()) {
    // A pipe can be read only once.
    const bytes = await readWhole(path);
    return { name, open: () => Readable.from([bytes]) };
  }
  async function* read(): AsyncGenerator<Buffer> {
    yield* createReadStream(path);
    const { mtimeMs, size } = await checkReadable(path);
    if (mtimeMs === first.mtimeMs && size === first.size) return;
    throw new InputError(`${path} changed while it was being read. Wait until it is saved, then try again.`);
  }
  return { name, open: () => Readable.from(read(), { objectMode: false }) };
}

/** `--config` with the flags laid over it: only what the user said, without defaults, and not yet checked. */
export async function settingsOverrides(options: SettingsOptions): Promise<SettingsInput> {
  const { config } = options;
  const flags = Object.fromEntries(SETTING_FLAG_NAMES.map((name) => [name, options[name]]));
  const file = config === undefined ? [] : [await settingsText(config, await readWhole(config))];
  return mergeSettings(file, flags);
}

/** The store's `settings/NAME.json` where a store is given, then `--config`, then the flags. */
export async function loadSettings(options: SettingsOptions & { store?: string; name?: string }): Promise<Settings> {
  const { store, name = DEFAULT_NAME } = options;
  const { parseSettings } = await import('../shared/settings/settings.ts');
  const stored = store === undefined ? [] : await storedSettings(await openStore(store), checkModelName(name));
  return parseSettings(mergeSettings(stored, await settingsOverrides(options)));
}

/** `--model`, or a version that the store has served: by default the one that it serves now. */
export async function chosenModel(options: ModelOptions & { version?: string }): Promise<Model> {
  if (options.model === undefined) {
    const { servedModel } = await import('../shared/registry/served.ts');
    return servedModel(await openStore(options.store), checkModelName(options.name), options.version);
  }
  if (options.version !== undefined) throw new InputError('A model file has one version. Give --model or --version.');
  const { decodeModel } = await import('../shared/model/file.ts');
  return decodeModel(await readWhole(options.model), options.model);
}

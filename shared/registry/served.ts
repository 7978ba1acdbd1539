import { InputError } from '../core/errors.ts';
import { decodeModel } from '../model/file.ts';
import type { Model } from '../model/model.ts';
import { keys } from '../store/keys.ts';
import { isValidName } from '../store/names.ts';
import { readJson, type Store } from '../store/store.ts';
import { listVersions, readHeldBack } from './versions.ts';

/** One line of a model's log. The highest entry is served. */
export interface LogEntry {
  number: number;
  version: string;
  /** The upload's time, or a manual promotion's, so that an older run cannot undo a newer choice. */
  asOf: string;
  /** `null` for a manual promotion. */
  runId: string | null;
  /** When the entry was written. */
  at: string;
  /** Who promoted the version, or started its run. Release 0.1.0 did not record it. */
  by: string | null;
  reason: string | null;
  /** The codes with which the gate had held the version back. */
  overridden: string[];
}

/** File managers and editors leave files of their own beside the entries. */
const ENTRY_KEY = /\/(\d{6})\.json$/;

async function entryKeys(store: Store, name: string): Promise<string[]> {
  return isValidName(name) ? (await store.list(keys.log(name))).filter((key) => ENTRY_KEY.test(key)) : [];
}

async function readEntry(store: Store, key: string): Promise<LogEntry> {
  const entry = (await readJson<LogEntry>(store, key)) as LogEntry;
  // Entries of release 0.1.0 lack these.
  const { at = entry.asOf, by = null, reason = null, overridden = [] } = entry;
  return { ...entry, at, by, reason, overridden };
}

/** The number of the highest entry, or 0. */
export async function logLength(store: Store, name: string): Promise<number> {
  return Number(ENTRY_KEY.exec((await entryKeys(store, name)).at(-1) ?? '')?.[1] ?? 0);
}

export async function servedEntry(store: Store, name: string): Promise<LogEntry | undefined> {
  const highest = (await entryKeys(store, name)).at(-1);
  return highest === undefined ? undefined : readEntry(store, highest);
}

/** Every entry, oldest first. */
export async function readLog(store: Store, name: string): Promise<LogEntry[]> {
  const log: LogEntry[] = [];
  for (const key of await entryKeys(store, name)) log.push(await readEntry(store, key));
  return log;
}

/** Whether the version is, or once was, the served one. */
export async function hasBeenServed(store: Store, name: string, version: string): Promise<boolean> {
  if (!isValidName(name) || !isValidName(version) || !(await store.has(keys.model(name, version)))) return false;
  // Callers mostly pin a recent version, so the search starts from the top.
  for (const key of (await entryKeys(store, name)).reverse()) {
    if ((await readEntry(store, key)).version === version) return true;
  }
  return false;
}

export async function readModel(store: Store, name: string, version: string): Promise<Model | undefined> {
  if (!isValidName(name) || !isValidName(version)) return undefined;
  const key = keys.model(name, version);
  const bytes = await store.read(key);
  return bytes && decodeModel(bytes, store.locate(key));
}

/** The served version, or one that has been served. An `InputError` says why there is none. */
export async function servedModel(store: Store, name: string, pinned?: string): Promise<Model> {
  if (pinned !== undefined && !(await hasBeenServed(store, name, pinned))) {
    throw new InputError(
      `Version ${JSON.stringify(pinned)} of "${name}" has never been served. "strokecast models" lists the versions.`,
    );
  }
  const version = pinned ?? (await servedEntry(store, name))?.version;
  if (version === undefined) throw new InputError(await whyNothingIsServed(store, name));
  const model = await readModel(store, name, version);
  if (model) return model;
  const file = store.locate(keys.model(name, version));
  throw new InputError(
    `The served model's file, ${file}, is gone. Restore it, promote another version or train again.`,
  );
}

/** Why nothing is served under this name, and what to do. */
export async function whyNothingIsServed(store: Store, name: string): Promise<string> {
  const [newest] = await listVersions(store, name);
  if (!newest) {
    return `No model named ${JSON.stringify(name)} has been trained in this store. Train one with "strokecast train FILE", or check the name and the store.`;
  }
  const reasons = (await readHeldBack(store, name, newest.version)).map(({ message }) => message);
  return [
    `No version of "${name}" is served yet. The newest, ${newest.version}, ${reasons.length > 0 ? 'was held back' : 'has not been promoted'}.`,
    ...reasons,
    `To serve it as it is, run "strokecast promote ${newest.version}${name === 'default' ? '' : ` --name ${name}`}" on this store.`,
  ].join(' ');
}

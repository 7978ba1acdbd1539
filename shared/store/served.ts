import type { Model } from '../model/model.ts';
import type { Store } from './store.ts';

/** One line of a model's log. The highest entry is served. */
export interface LogEntry {
  number: number;
  version: string;
  /** The upload's time, or a manual promotion's, so that an older run cannot undo a newer choice. */
  asOf: string;
  /** `null` for a manual promotion. */
  runId: string | null;
}

/** The served entry. With `known`, only the log above that entry is listed. */
export async function servedEntry(_store: Store, _name: string, _known?: LogEntry): Promise<LogEntry | undefined> {
  throw new Error('Not built yet');
}

/** Whether the version is, or once was, the served one. */
export async function hasBeenServed(_store: Store, _name: string, _version: string): Promise<boolean> {
  throw new Error('Not built yet');
}

export async function readModel(_store: Store, _name: string, _version: string): Promise<Model | undefined> {
  throw new Error('Not built yet');
}

/** Why nothing is served under this name, and what to do. */
export async function whyNothingIsServed(_store: Store, _name: string): Promise<string> {
  throw new Error('Not built yet');
}

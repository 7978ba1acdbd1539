import { mergeSettings, type SettingsText, storedSettings } from '../settings/layers.ts';
import { parseSettings, type Settings } from '../settings/settings.ts';
import { keys } from '../store/keys.ts';
import { openRun, type RunStatus } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { TableSource } from '../table/read-cohort.ts';
import { type Artifact, openWork, type RunInput, type Work } from './work.ts';

type RunOrigin = Pick<RunInput, 'name' | 'file' | 'uploadedAt'>;

/** What a run is asked to do, ready for Preprocess. */
export interface RunRequest extends RunOrigin {
  source: TableSource;
  settings: Settings;
}

/** A table that was uploaded to the store. */
export interface Upload extends RunOrigin {
  key: string;
  /** The object version that started the run, so that a later upload to the same key does not change it. */
  version?: string;
  /** JSON settings that override `settings/NAME.json`. */
  overrides?: string;
}

const uploadRequest = 'request' as Artifact<Upload & { settings: SettingsText[] }>;

/**
 * Takes the snapshot of an upload's settings and records its run, whose execution then needs only `{ runId }`.
 * Safe to repeat. Settings are checked later, by Preprocess, so that a mistake in them ends in a status.
 */
export async function requestRun(
  store: Store,
  runId: string,
  upload: Upload,
  status: Pick<RunStatus, 'executionArn' | 'progress' | 'startedBy'> = {},
): Promise<void> {
  if (await store.has(keys.status(runId))) return;
  const { name, file, uploadedAt, overrides } = upload;
  await openWork(store, runId).once(uploadRequest, async () => {
    const sent = overrides ? [{ origin: "The upload's settings metadata", json: overrides }] : [];
    return { ...upload, settings: [...(await storedSettings(store, name)), ...sent] };
  });
  await openRun(store, { id: runId, name, file, startedAt: uploadedAt, ...status });
}

export async function readRequest(work: Work): Promise<RunRequest> {
  const { name, file, uploadedAt, key, version, settings } = await work.read(uploadRequest);
  const source = { name: file, open: () => work.store.stream(key, version) };
  return { name, file, uploadedAt, source, settings: parseSettings(mergeSettings(settings)) };
}

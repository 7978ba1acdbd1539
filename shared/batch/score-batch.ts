import { addAbortSignal } from 'node:stream';
import { InputError } from '../core/errors.ts';
import { type ScoredTable, scoreTable } from '../predict/score-table.ts';
import { servedModel } from '../registry/served.ts';
import { mergeSettings } from '../settings/layers.ts';
import { parseSettings } from '../settings/settings.ts';
import { checkModelName } from '../store/names.ts';
import type { Store } from '../store/store.ts';
import { type Results, settleBatch } from './attempts.ts';
import { type Batch, type BatchStatus, batchKeys } from './status.ts';

export interface BatchHost {
  store: Store;
  /** Leaves nothing at the key if `text` throws. */
  writeStream(key: string, text: AsyncIterable<string>): Promise<void>;
  /** Fires while there is still time to record an ending. */
  deadline: AbortSignal;
}

/** A row that cannot be scored has its reason in the output, but a table of such rows is a failure. */
async function* unlessAllRefused({ text, counts, failures }: ScoredTable): AsyncGenerator<string> {
  yield* text;
  if (counts.scored === 0)
    throw new InputError(`No patient could be scored. Line ${failures[0].line}: ${failures[0].error}`);
}

/** Scores a batch with the served version, and gives its status however it ends. */
export function scoreBatch({ store, writeStream, deadline }: BatchHost, batch: Batch): Promise<BatchStatus> {
  const { name, file, key, objectVersion, overrides } = batch;
  const keys = batchKeys(batch);
  const source = { name: file, open: async () => addAbortSignal(deadline, await store.stream(key, objectVersion)) };

  async function attempt(results: Results): Promise<void> {
    const model = await servedModel(store, checkModelName(name));
    results.version = model.version;
    const settings = parseSettings(
      mergeSettings(overrides ? [{ origin: "The batch's settings metadata", json: overrides }] : []),
    );
    const scored = await scoreTable(source, model, { ...settings, format: 'csv' });
    await writeStream(keys.risks, unlessAllRefused(scored));
    results.scores = store.locate(keys.risks);
    results.counts = scored.counts;
    results.notices = scored.notices.map(({ message }) => message);
  }

  return settleBatch(store, batch, deadline, attempt);
}

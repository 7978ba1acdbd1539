import { addAbortSignal } from 'node:stream';
import { InputError } from '../core/errors.ts';
import { createWatcher, type Watcher } from '../drift/watcher.ts';
import { type ScoredTable, scoreTable } from '../predict/score-table.ts';
import { servedModel } from '../registry/served.ts';
import { mergeSettings } from '../settings/layers.ts';
import { checkModelName } from '../store/names.ts';
import { type Store, toJson } from '../store/store.ts';
import { OpenQuestion } from '../table/questions.ts';
import { monitorModel } from '../validation/monitor.ts';
import { type CheckRequest, checkSettings } from '../validation/request.ts';
import { type Results, settleBatch } from './attempts.ts';
import { type Batch, type BatchStatus, batchKeys } from './status.ts';

export interface BatchHost {
  store: Store;
  /** Leaves nothing at the key if `text` throws. */
  writeStream(key: string, text: AsyncIterable<string>): Promise<void>;
  /** Fires while there is still time to record an ending. */
  deadline: AbortSignal;
}

async function requestOf({ store, deadline }: BatchHost, batch: Batch): Promise<CheckRequest> {
  const { name, file, key, objectVersion, overrides } = batch;
  const model = await servedModel(store, checkModelName(name));
  const sent = mergeSettings([{ origin: "The batch's settings metadata", json: overrides || '{}' }]);
  const settings = await checkSettings(store, name, sent, model);
  const open = async () => addAbortSignal(deadline, await store.stream(key, objectVersion));
  return { model, source: { name: file, open }, settings, name, store };
}

/** A row that cannot be scored has its reason in the output, but a table of only such rows is a failure. */
async function* unlessAllRefused({ text, counts, failures }: ScoredTable): AsyncGenerator<string> {
  yield* text;
  if (counts.scored > 0) return;
  const [{ line, error }] = failures;
  throw new InputError(`No patient could be scored. Line ${line}: ${error}`);
}

async function attempt(host: BatchHost, batch: Batch, results: Results): Promise<void> {
  const { store, writeStream } = host;
  const keys = batchKeys(batch);
  const request = await requestOf(host, batch);
  const { model, source, settings } = request;
  results.version = model.version;

  async function monitor(watched?: Watcher): Promise<void> {
    const { summary, report } = await monitorModel(request, watched);
    await store.write(keys.figures, toJson(summary));
    await store.write(keys.report, report);
    results.findings = [...new Set(summary.findings.map(({ code }) => code))];
  }

  const watcher = createWatcher(model, settings);
  const scored = await scoreTable(source, model, { ...settings, format: 'csv', watcher }).catch(async (error) => {
    // A table that can be read, but is refused for a changed unit, is just what monitoring is for.
    if (error instanceof OpenQuestion) await monitor();
    throw error;
  });
  await writeStream(keys.risks, unlessAllRefused(scored));
  results.scores = store.locate(keys.risks);
  results.counts = scored.counts;
  await monitor(watcher);
}

/** Scores and monitors a batch with the served version, and gives its status however it ends. */
export function scoreBatch(host: BatchHost, batch: Batch): Promise<BatchStatus> {
  return settleBatch(host.store, batch, host.deadline, (results) => attempt(host, batch, results));
}

import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { executeWorkflow } from '../../cli/runner/interpreter.ts';
import { recordFailure } from '../../shared/pipeline/ending.ts';
import { requestRun } from '../../shared/run/request.ts';
import { openWork } from '../../shared/run/work.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { newRunId, readRun } from '../../shared/store/runs.ts';
import { scratchFolders } from '../support/cli.ts';
import { QUICK_SETTINGS } from '../support/training.ts';

// The handlers as Lambda calls them: no local context, and the store named by the environment.
process.env.STROKECAST_STORE = scratchFolders()();
const store = createDiskStore(process.env.STROKECAST_STORE);
const invoke = async (stage, event) => (await import(`../../functions/stages/${stage}.ts`)).handler(event, {});

async function upload(name, csv, overrides = undefined) {
  const uploadedAt = new Date().toISOString();
  const request = { name, file: 'cohort.csv', uploadedAt, key: `uploads/${name}/cohort.csv`, overrides };
  const runId = newRunId(uploadedAt);
  await store.write(request.key, csv);
  await requestRun(store, runId, request);
  return { runId, request };
}

test('every task can be repeated, the last included, and the run keeps the settings that it began with', async () => {
  await store.write('settings/clinic.json', JSON.stringify({ ...QUICK_SETTINGS, seed: 3 }));
  const { runId, request } = await upload('clinic', sampleCsv({ rows: 600, logOddsShift: 1.5 }), '{"seed": 4}');
  await store.write('settings/clinic.json', 'changed since');
  const states = [];
  async function perform(stage, event) {
    const result = await invoke(stage, event);
    expect(await invoke(stage, event)).toEqual(result);
    states.push(JSON.stringify([event, result]).replaceAll(runId, ''));
    return result;
  }
  await executeWorkflow({ runId, concurrency: 1, perform });
  await requestRun(store, runId, request);

  expect(await readRun(store, runId)).toMatchObject({ state: 'succeeded', promoted: true });
  expect(JSON.parse(await store.read(`runs/${runId}/settings.json`))).toMatchObject({ folds: 2, seed: 4 });
  expect(await store.list(`work/${runId}/`)).toEqual([]);
  expect(states.join()).not.toMatch(/[:[,]"[^"]+"[,\]}]/);
});

test("a refusal reaches the status, but neither the workflow's state nor a log", async () => {
  const outcomes = ['yes', 'no', 'ask-mrs-private'];
  const rows = Array.from({ length: 90 }, (_, row) => `${row % 47},${outcomes[row % 3]}`);
  const { runId } = await upload('refused', ['age,stroke', ...rows].join('\n'));
  const error = await executeWorkflow({ runId, concurrency: 1, perform: invoke }).catch((error) => error);

  expect(error.name).toBe('InputError');
  expect(inspect(error, { showHidden: true })).not.toContain('private');
  const { state, cause } = await readRun(store, runId);
  expect({ state, ...cause }).toEqual({ state: 'failed', kind: 'input', message: expect.stringContaining('private') });
  expect(await store.list(`work/${runId}/`)).toEqual([]);
});

test('a malformed event is rejected', async () => {
  await expect(invoke('prepare', { runId: '../models', fold: 0 })).rejects.toThrow(/runId/);
});

test.each([
  ['AccessDenied', '{"errorType":"AccessDenied","errorMessage":"No.","trace":["at x"]}', /^AccessDenied: No\.$/],
  ['Sandbox.Timedout', '{"errorMessage":"Task timed out after 900.00 seconds"}', /ran out of time/],
  ['Lambda.Unknown', 'Returned payload: {"errorMessage":"Task timed out after 900.00 seconds"}', /ran out of time/],
  ['Runtime.ExitError', '{"errorMessage":"Runtime exited with error: signal: killed"}', /ran out of memory/],
  ['Lambda.TooManyRequestsException', 'Rate Exceeded.', /concurrency quota/],
])('the failure %s is put in words', async (name, text, message) => {
  const { runId } = await upload('failing', '');
  await recordFailure(openWork(store, runId), { Error: name, Cause: text });
  expect((await readRun(store, runId)).cause).toEqual({ kind: 'system', message: expect.stringMatching(message) });
});

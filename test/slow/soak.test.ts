import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createPredictor } from '../../shared/predict/predictor.ts';
import { promoteVersion } from '../../shared/registry/registry.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { keep, patients, trainSample } from '../support/served.ts';

const CONNECTIONS = 16;
const MALFORMED = [
  '{"patients": [',
  '',
  'null',
  '{"patients": {}}',
  '{"patients": [null, 7]}',
  '{"patients": [{"age": {"__proto__": []}}], "explain": true}',
  Buffer.from([0xff, 0xfe, 0, 1]),
];
const HEAP_PROBE = "process.on('message', () => { gc(); gc(); process.send(process.memoryUsage().heapUsed); });";
const scratch = scratchFolders();

it('answers 100,000 requests during promotions with no 5xx, no mixed answer and no leak', async () => {
  const trained = await Promise.all(
    [1, 2].map((seed) => trainSample(scratch(), { seed, members: ['splines', 'shallow-boosting'] })),
  );
  const models = trained.map(({ model }) => model);
  const store = await openStore(trained[0].store);
  await keep(store, models[1]);
  const expected = new Map(
    models.map((model) => [model.version, { ...model, predictions: createPredictor(model).predict(patients) }]),
  );
  const [one, other] = expected.values();
  expect(one.predictions[0].risk).not.toBe(other.predictions[0].risk);

  const probe = join(scratch(), 'heap.cjs');
  writeFileSync(probe, HEAP_PROBE);
  const { url, child, log } = await startServe(['--store', trained[0].store], {
    node: ['--expose-gc', '--require', probe],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  async function collectedHeap() {
    child.send('measure');
    return (await once(child, 'message'))[0];
  }

  const agent = new Agent({ keepAlive: true });
  async function post(body) {
    const sent = request(`${url}/v1/models/default/predictions`, { method: 'POST', agent });
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, answer: await json(response) };
  }

  const answersOf = new Map(models.map(({ version }) => [version, 0]));
  async function call(number) {
    if (number % 10 === 0) {
      expect([400, 422]).toContain((await post(MALFORMED[(number / 10) % MALFORMED.length])).status);
      return;
    }
    // Some batches are long enough to be under way while the served version changes.
    const [from, to] = number % 500 === 1 ? [0, patients.length] : [number % 600, (number % 600) + 1];
    const { status, answer } = await post(JSON.stringify({ patients: patients.slice(from, to) }));
    expect(status).toBe(200);
    const { version, threshold, predictions } = expected.get(answer.version);
    expect(JSON.stringify(answer)).toBe(
      JSON.stringify({ version, threshold, predictions: predictions.slice(from, to) }),
    );
    answersOf.set(version, answersOf.get(version) + 1);
  }

  let sent = 0;
  async function callUntil(total) {
    const caller = async () => {
      while (sent < total) await call(sent++);
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, caller));
  }

  let promoting = true;
  const promotions = (async () => {
    for (let turn = 1; promoting; turn++) {
      await promoteVersion(store, 'default', models[turn % 2].version);
      await sleep(200);
    }
  })();
  try {
    await callUntil(20_000);
    const warm = await collectedHeap();
    await callUntil(100_000);
    expect((await collectedHeap()) - warm).toBeLessThan(10e6);
  } finally {
    promoting = false;
    await promotions;
    agent.destroy();
  }
  expect(Math.min(...answersOf.values())).toBeGreaterThan(10_000);
  expect(log()).not.toContain('strokecast:');
});

import { beforeAll, expect, it, vi } from 'vitest';
import { apiGatewayEvent } from '../../bench/api-gateway-event.ts';
import { measureLambdaStart, standInForS3 } from '../../bench/lambda-start.ts';
import { train } from '../../dist/index.js';
import { SECURITY_SCHEMES } from '../../functions/inference/security-schemes.ts';
import { createApp } from '../../shared/api/app.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { listenOnLoopback } from '../aws/support/gateway.ts';
import { patients, QUICK, table } from '../aws/support/tables.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders()();
const store = createDiskStore(folder);
const app = createApp({ store, securityScheme: SECURITY_SCHEMES.iam });
const lambda = async (event) => (await import('../../dist/functions/inference/inference.mjs')).handler(event);
const PREDICTIONS = '/v1/models/default/predictions';

beforeAll(async () => {
  await train({ name: 'é.csv', content: table() }, { store: folder, settings: QUICK, threads: 1 });
  const s3 = standInForS3(store);
  vi.stubEnv('AWS_ENDPOINT_URL', await listenOnLoopback(s3));
  vi.stubEnv('POWERTOOLS_METRICS_DISABLED', 'true');
  vi.stubEnv('STROKECAST_STORE', 's3://bucket');
  return () => s3.close().closeAllConnections();
});

// The bundle has its own small Headers and Response, so every kind of answer is compared with the real thing.
it.each([
  [200, 'POST', PREDICTIONS, { patients: patients({ rows: 3 }), explain: true }],
  [422, 'POST', PREDICTIONS, { patients: [{ âge: 1 }] }],
  [400, 'POST', PREDICTIONS, undefined],
  [413, 'POST', PREDICTIONS, 'x'.repeat(5e6)],
  [405, 'GET', PREDICTIONS, undefined],
  [200, 'GET', '/v1/models/default', undefined],
  [404, 'GET', '/v1/models/default?version=a+b%26c', undefined],
  [404, 'GET', '/v1/models/..%2Fuploads', undefined],
  [200, 'GET', '/v1/models/default/report', undefined],
  [200, 'GET', '/v1/runs?model=default', undefined],
  [200, 'GET', '/openapi.json', undefined],
  [200, 'HEAD', '/health', undefined],
])('the inference bundle answers %i to %s %s, as the application does', async (statusCode, method, path, body) => {
  const response = await app.request(path, { method, body: JSON.stringify(body) });
  expect(await lambda(apiGatewayEvent(method, path, body))).toEqual({
    statusCode,
    headers: Object.fromEntries(response.headers),
    body: await response.text(),
    isBase64Encoded: false,
  });
});

it('takes a body in base64, and an event without headers', async () => {
  const event = apiGatewayEvent('POST', PREDICTIONS, { patients: patients({ rows: 1 }) });
  const encoded = { ...event, headers: null, body: btoa(event.body), isBase64Encoded: true };
  expect(await lambda(encoded)).toEqual({ ...(await lambda(event)), statusCode: 200 });
});

it("answers under a custom domain's base path", async () => {
  const model = apiGatewayEvent('GET', '/v1/models/default');
  const health = { ...apiGatewayEvent('GET', '/health'), resource: '/health', pathParameters: null };
  for (const event of [model, health]) {
    const answer = await lambda({ ...event, path: `/risk/v2${event.path}` });
    expect(answer).toEqual({ ...(await lambda(event)), statusCode: 200 });
  }
});

it('predicts from a cold start, and is far under a megabyte', async () => {
  const { bundleBytes } = await measureLambdaStart(folder, patients({ rows: 1 })[0], 1);
  expect(bundleBytes).toBeLessThan(250_000);
});

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { openStore } from '../shared/store/open.ts';
import type { Store } from '../shared/store/store.ts';
import { apiGatewayEvent } from './api-gateway-event.ts';

const BUNDLE = new URL('../dist/functions/inference/', import.meta.url);

export interface LambdaStart {
  /** Every file of the inference asset, those that a prediction never loads included. */
  bundleBytes: number;
  /** Medians, from spawning the process to its exit. */
  bareMs: number;
  firstPredictionMs: number;
  ratio: number;
}

/** Answers S3's GetObject and ListObjectsV2 from a store. */
export function standInForS3(store: Store): Server {
  return createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url as string, 'http://s3');
    const prefix = searchParams.get('prefix');
    if (prefix) {
      const keys = await store.list(prefix);
      const contents = keys.map((key) => `<Contents><Key>${key}</Key></Contents>`).join('');
      return response.end(`<ListBucketResult>${contents}</ListBucketResult>`);
    }
    const bytes = await store.read(decodeURIComponent(pathname).replace('/bucket/', ''));
    return bytes ? response.end(bytes) : response.writeHead(404).end('<Error><Code>NoSuchKey</Code></Error>');
  });
}

/** Times the inference bundle from a cold start to its first answer, beside a Node that does nothing. */
export async function measureLambdaStart(storeFolder: string, patient: object, repeats = 15): Promise<LambdaStart> {
  const server = standInForS3(await openStore(storeFolder));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    STROKECAST_STORE: 's3://bucket',
    AWS_ENDPOINT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const event = apiGatewayEvent('POST', '/v1/models/default/predictions', { patients: [patient] });
  const predict = `import('${BUNDLE}inference.mjs').then(async ({ handler }) => {
    const { statusCode, body } = await handler(${JSON.stringify(event)}, {});
    if (statusCode !== 200) throw new Error(body);
    process.exit();
  })`;
  async function time(script: string): Promise<number> {
    const start = performance.now();
    await promisify(execFile)(process.execPath, ['-e', script], { env });
    return performance.now() - start;
  }

  const [bare, cold]: number[][] = [[], []];
  try {
    for (let repeat = 0; repeat < repeats; repeat++) {
      bare.push(await time('0'));
      cold.push(await time(predict));
    }
  } finally {
    server.close();
  }
  const [bareMs, firstPredictionMs] = [bare, cold].map((times) => times.sort((a, b) => a - b)[repeats >> 1]);
  const bundleBytes = readdirSync(BUNDLE).reduce((sum, file) => sum + statSync(new URL(file, BUNDLE)).size, 0);
  return { bundleBytes, bareMs, firstPredictionMs, ratio: firstPredictionMs / bareMs };
}

import { createServer } from 'node:http';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { createS3Client } from '../../shared/store/s3.ts';
import { createS3Reader } from '../../shared/store/s3-reader.ts';
import { listenOnLoopback } from '../aws/support/gateway.ts';

afterEach(() => vi.unstubAllEnvs());

/** A reader whose requests get these answers in turn. */
async function readerAnswering(...answers) {
  const requests = [];
  const server = createServer((request, response) => answers[requests.push(request) - 1](response));
  vi.stubEnv('AWS_ENDPOINT_URL', await listenOnLoopback(server));
  onTestFinished(() => server.close().closeAllConnections());
  return { reader: createS3Reader('bucket'), requests };
}

const ok = (body) => (response) => response.end(body);
const fault = (status, code) => (response) => response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
function page(token, ...keys) {
  const sequel = token ? `<NextContinuationToken>${token}</NextContinuationToken>` : '';
  const contents = keys.map((key) => `<Key>${key}</Key>`).join('');
  return ok(`<R><KeyCount>2</KeyCount><IsTruncated>${Boolean(token)}</IsTruncated>${sequel}${contents}</R>`);
}

it('signs as the SDK does, since no emulator checks a signature', async () => {
  vi.stubEnv('AWS_SESSION_TOKEN', 'token');
  const { reader, requests } = await readerAnswering(ok(''), page('a/b+c=', 'models/a/log/000001.json'), page());
  await reader.read('models/a/versions/1/model.strokecast');
  await reader.list('models/a/log/');
  const signer = await createS3Client().config.signer();
  expect(requests).toHaveLength(3);
  for (const { url, headers } of requests) {
    const { pathname: path, searchParams } = new URL(url, 'http://s3');
    const { authorization, connection: _, ...signed } = headers;
    const signingDate = new Date(headers['x-amz-date'].replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'));
    const request = { method: 'GET', path, query: Object.fromEntries(searchParams), headers: signed };
    expect(authorization).toBe((await signer.sign(request, { signingDate })).headers.authorization);
    expect(headers['x-amz-security-token']).toBe('token');
  }
});

it('lists across pages, an empty one included', async () => {
  const pages = [page('1/+=', 'runs/a', 'runs/b+%2B'), page('2'), page(undefined, 'runs/c')];
  const { reader, requests } = await readerAnswering(...pages);
  expect(await reader.list('runs/')).toEqual(['runs/a', 'runs/b +', 'runs/c']);
  const tokens = requests.map(({ url }) => new URL(url, 'http://s3').searchParams.get('continuation-token'));
  expect(tokens).toEqual([null, '1/+=', '2']);
});

it('tries again after throttling or a body that breaks off', async () => {
  const cutShort = (response) =>
    response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy());
  const { reader } = await readerAnswering(fault(503, 'SlowDown'), cutShort, ok('whole'));
  expect(String(await reader.read('key'))).toBe('whole');
});

it('gives up on a lasting fault, and does not take a refusal for an absent key', async () => {
  const { reader } = await readerAnswering(...Array(3).fill(fault(500, 'InternalError')), fault(403, 'AccessDenied'));
  await expect(reader.read('key')).rejects.toThrow('500 InternalError');
  await expect(reader.read('key')).rejects.toThrow('403 AccessDenied');
});

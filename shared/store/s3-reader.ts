import { once } from 'node:events';
import type * as Http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsV4Signer } from 'aws4fetch';
import type { Store } from './store.ts';

const MAX_ATTEMPTS = 3;
/** Of silence on the socket. Every attempt must fit in API Gateway's 29 seconds. */
const TIMEOUT_MS = 5000;

interface Reply {
  status: number;
  body: Buffer;
}

const tagged = (xml: string, tag: string): string[] =>
  Array.from(xml.matchAll(new RegExp(`<${tag}>([^<]*)</${tag}>`, 'g')), ([, text]) => text);

async function signedGet(url: string): Promise<Reply> {
  const { AWS_ACCESS_KEY_ID = '', AWS_SECRET_ACCESS_KEY = '', AWS_SESSION_TOKEN, AWS_REGION } = process.env;
  const credentials = {
    accessKeyId: AWS_ACCESS_KEY_ID,
    secretAccessKey: AWS_SECRET_ACCESS_KEY,
    sessionToken: AWS_SESSION_TOKEN,
  };
  const { headers } = await new AwsV4Signer({ url, service: 's3', region: AWS_REGION, ...credentials }).sign();
  // `fetch` would first compile an HTTP parser of its own.
  const { get } = process.getBuiltinModule(url.startsWith('https:') ? 'node:https' : 'node:http') as typeof Http;
  const request = get(url, { headers: Object.fromEntries(headers), timeout: TIMEOUT_MS });
  request.on('timeout', () => request.destroy(new Error('S3 did not answer in time.')));
  // A fault after the headers also ends the body, where it is heard.
  request.on('error', () => {});
  const [response]: Http.IncomingMessage[] = await once(request, 'response');
  return { status: response.statusCode as number, body: Buffer.concat(await response.toArray()) };
}

/** `undefined` for a missing key. Broken connections and S3's own faults are tried again. */
async function getWithRetries(url: string): Promise<Buffer | undefined> {
  for (let attempt = 1; ; attempt++) {
    const reply = await signedGet(url).catch((error) => {
      if (attempt === MAX_ATTEMPTS) throw error;
    });
    if (reply?.status === 200) return reply.body;
    if (reply && (reply.status < 500 || attempt === MAX_ATTEMPTS)) {
      const [code] = tagged(reply.body.toString(), 'Code');
      if (code === 'NoSuchKey') return undefined;
      throw new Error(`S3 answered ${reply.status} ${code} for ${url}`);
    }
    await sleep(Math.random() * 50 * 2 ** attempt);
  }
}

/**
 * The reading half of the S3 store, for inference, with the credentials that Lambda puts in the environment.
 * Loading the SDK's client would take longer than all the rest of a cold start.
 */
export function createS3Reader(bucket: string): Store {
  const { AWS_ENDPOINT_URL: emulator, AWS_REGION: region } = process.env;
  const root = emulator ? new URL(bucket, emulator).href : `https://${bucket}.s3.${region}.amazonaws.com`;
  const read = (key: string) => getWithRetries(`${root}/${key.split('/').map(encodeURIComponent).join('/')}`);
  const unsupported = () => Promise.reject(new Error('This store only reads whole objects.'));

  async function list(prefix: string): Promise<string[]> {
    const keys: string[] = [];
    const firstPage = `${root}/?list-type=2&encoding-type=url&prefix=${encodeURIComponent(prefix)}`;
    for (let url = firstPage; ;) {
      // With URL-encoded keys and a token in base64, the XML needs no parser.
      const page = String(await getWithRetries(url));
      keys.push(...tagged(page, 'Key').map((key) => decodeURIComponent(key.replaceAll('+', ' '))));
      // Among many deleted keys a page may be empty and still have a sequel.
      const [token] = tagged(page, 'NextContinuationToken');
      if (!token) return keys;
      url = `${firstPage}&continuation-token=${encodeURIComponent(token)}`;
    }
  }

  return {
    locate: (key) => `s3://${bucket}/${key}`,
    read,
    has: async (key) => (await read(key)) !== undefined,
    list,
    stream: unsupported,
    write: unsupported,
    create: unsupported,
    clear: unsupported,
  };
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Context } from 'hono';
import { isRecord } from '../predict/predictor.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { faultAt, Problem, type RequestFault } from './responses.ts';

const EXAMPLE = '{ "patients": [{ "age": 67 }] }';
const SPLIT_IT = 'Send the patients in several requests.';
const MAX_UNKNOWN_MEMBERS = 10;
const utf8 = new TextDecoder();

export interface PredictionRequest {
  patients: unknown[];
  explain: boolean;
}

/** Node's own request and response, under `serve`. Going through web streams would cost more than a prediction. */
function nodeExchange(context: Context): { incoming?: IncomingMessage; outgoing?: ServerResponse } {
  return context.env ?? {};
}

export function callerHasGone(context: Context): boolean {
  return nodeExchange(context).outgoing?.destroyed ?? context.req.raw.signal.aborted;
}

function tooLarge(maxBytes: number, remedy: string): Problem {
  return new Problem(413, `The body is larger than ${maxBytes / 1e6} MB. ${remedy}`);
}

/** A body that is too large is refused as soon as that is known. */
export async function readBody(context: Context, maxBytes: number, remedy: string): Promise<Uint8Array> {
  const { incoming } = nodeExchange(context);
  const declared = Number(incoming ? incoming.headers['content-length'] : context.req.header('content-length'));
  const chunks: Uint8Array[] = [];
  let size = 0;
  if (!(declared > maxBytes)) {
    // Destroying the request would close the connection before the refusal is sent.
    const source = incoming?.iterator({ destroyOnReturn: false }) ?? context.req.raw.body ?? [];
    try {
      for await (const chunk of source as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (size > maxBytes) break;
        chunks.push(chunk);
      }
    } catch {
      throw new Problem(400, 'The connection closed before the whole body had arrived.');
    }
    if (size <= maxBytes) return Buffer.concat(chunks);
  }
  throw tooLarge(maxBytes, remedy);
}

/** Goes by the bytes, since a gateway may have unpacked the body and left the header. */
async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const { gunzipSync } = await import('node:zlib');
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BODY_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(MAX_BODY_BYTES, SPLIT_IT);
    throw new Problem(400, 'The gzip body is damaged or cut short. Compress it again, or send it plain.');
  }
}

function parseJson(bytes: Uint8Array, context: Context): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    if (/deflate|br|zstd|compress/i.test(context.req.header('content-encoding') ?? '')) {
      throw new Problem(415, 'The body is compressed in a way that is not read here. Send it plain, or as gzip.');
    }
    // The parser's own words may quote a patient's values.
    const place = / at position \d+/.exec((error as Error).message) ?? '';
    throw new Problem(400, `The body is not valid JSON${place}. A request looks like ${EXAMPLE}.`);
  }
}

export async function readPredictionRequest(context: Context): Promise<PredictionRequest> {
  const bytes = await readBody(context, MAX_BODY_BYTES, SPLIT_IT);
  const body = parseJson(await unpacked(bytes), context);
  const errors = faultsOfShape(body);
  if (errors.length > 0) {
    const detail = `${errors.map((error) => error.detail).join(' ')} A request looks like ${EXAMPLE}.`;
    throw new Problem(422, detail, { errors });
  }
  const { patients, explain } = body as Partial<PredictionRequest>;
  return { patients: patients as unknown[], explain: explain === true };
}

function faultsOfShape(body: unknown): RequestFault[] {
  if (!isRecord(body)) return [faultAt([], 'The body must be a JSON object.')];
  const faults = Object.keys(body)
    .filter((member) => member !== 'patients' && member !== 'explain')
    .slice(0, MAX_UNKNOWN_MEMBERS)
    .map((member) => member.slice(0, 100))
    .map((member) => faultAt([member], `"${member}" is not part of a request.`));
  if (!Array.isArray(body.patients) || body.patients.length === 0) {
    faults.unshift(faultAt(['patients'], '"patients" must be a list of at least one patient.'));
  }
  if (typeof (body.explain ?? false) !== 'boolean')
    faults.push(faultAt(['explain'], '"explain" must be true or false.'));
  return faults;
}

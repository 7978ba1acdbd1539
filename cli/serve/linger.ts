import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';

const MAX_LINGER_MS = 20_000;
const MAX_DISCARDED_BYTES = 1_000_000_000;

/**
 * Sends a refusal at once, but ends it only when the caller has finished sending. Closing on unread data resets the
 * connection, and a client that reads only after it has written, such as Python's urllib, would never see the answer.
 */
export async function lingering(refusal: Response, incoming: IncomingMessage): Promise<Response> {
  const bytes = new Uint8Array(await refusal.arrayBuffer());
  const headers = new Headers(refusal.headers);
  headers.set('content-length', String(bytes.length));
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(bytes),
    pull: (controller) => discard(incoming).then(() => controller.close()),
  });
  return new Response(body, { status: refusal.status, headers });
}

async function discard(incoming: IncomingMessage): Promise<void> {
  let discarded = 0;
  incoming.on('data', (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > MAX_DISCARDED_BYTES) incoming.destroy();
  });
  await finished(incoming.resume(), { signal: AbortSignal.timeout(MAX_LINGER_MS) }).catch(() => incoming.destroy());
}

import type { APIGatewayProxyEvent, APIGatewayProxyResult } from 'aws-lambda';
import { createApp } from '../../shared/api/app.ts';
import { createS3Reader } from '../../shared/store/s3-reader.ts';
import { Headers, type Response } from './buffered-fetch.ts';

// Made once, so that the models it caches outlive a request.
const app = createApp({ store: createS3Reader(new URL(process.env.STROKECAST_STORE as string).host) });

/** What the application reads of a `Request`. The event's path has no stage in it. */
function requestOf({ httpMethod, path, queryStringParameters, headers, body, isBase64Encoded }: APIGatewayProxyEvent) {
  const query = new URLSearchParams((queryStringParameters ?? {}) as Record<string, string>);
  return {
    method: httpMethod,
    url: `https://api${path}?${query}`,
    headers: new Headers(headers ?? {}),
    body: [Buffer.from(body ?? '', isBase64Encoded ? 'base64' : 'utf8')],
    signal: { aborted: false },
  };
}

/** Not wrapped in middy, which would have no middleware to run and loads web streams. */
export async function handler(event: APIGatewayProxyEvent): Promise<APIGatewayProxyResult> {
  const { status, headers, content } = (await app.fetch(requestOf(event) as unknown as Request)) as unknown as Response;
  // Every answer is UTF-8 text.
  const body = content instanceof Uint8Array ? new TextDecoder().decode(content) : (content ?? '');
  return { statusCode: status, headers: Object.fromEntries(headers), body, isBase64Encoded: false };
}

import type { APIGatewayProxyEvent, APIGatewayProxyResult } from 'aws-lambda';
import { createApp } from '../../shared/api/app.ts';
import { createS3Reader } from '../../shared/store/s3-reader.ts';
import { publishCounts } from '../metrics.ts';
import { Headers, type Response } from './buffered-fetch.ts';
import { SECURITY_SCHEMES } from './security-schemes.ts';

const { STROKECAST_STORE = '', STROKECAST_AUTHORISATION = 'iam' } = process.env;

/** Joins a line of this log to the access log's. An instance takes one request at a time. */
let requestId: string | undefined;

// Made once, so that the models it caches outlive a request.
const app = createApp({
  store: createS3Reader(new URL(STROKECAST_STORE).host),
  securityScheme: SECURITY_SCHEMES[STROKECAST_AUTHORISATION],
  onPredictions: ({ name, version, patients, counts }) =>
    publishCounts({ model: name, source: 'api' }, counts, { version, patients, requestId }),
});

/** The event's own `path` starts with a custom domain's base path. */
function routeOf({ resource, pathParameters }: APIGatewayProxyEvent): string {
  return pathParameters?.proxy ? `/${pathParameters.proxy}` : resource;
}

/** What the application reads of a `Request`. */
function requestOf(event: APIGatewayProxyEvent) {
  const { httpMethod, queryStringParameters, headers, body, isBase64Encoded } = event;
  const query = new URLSearchParams((queryStringParameters ?? {}) as Record<string, string>);
  return {
    method: httpMethod,
    url: `https://api${routeOf(event)}?${query}`,
    headers: new Headers(headers ?? {}),
    body: [Buffer.from(body ?? '', isBase64Encoded ? 'base64' : 'utf8')],
    signal: { aborted: false },
  };
}

/** Not wrapped in middy, which would have no middleware to run and loads web streams. */
export async function handler(event: APIGatewayProxyEvent): Promise<APIGatewayProxyResult> {
  requestId = event.requestContext?.requestId;
  const { status, headers, content } = (await app.fetch(requestOf(event) as unknown as Request)) as unknown as Response;
  // Every answer is UTF-8 text.
  const body = content instanceof Uint8Array ? new TextDecoder().decode(content) : (content ?? '');
  return { statusCode: status, headers: Object.fromEntries(headers), body, isBase64Encoded: false };
}

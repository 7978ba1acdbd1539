import type { RequestFault } from '../../../shared/api/responses.ts';

const MAX_ATTEMPTS = 8;
const RETRY_MS = 1000;

/** The server, or a proxy before it, said no. */
export class Refusal extends Error {
  readonly faults: RequestFault[];

  constructor(detail: string, faults: RequestFault[] = []) {
    super(detail);
    this.faults = faults;
  }
}

/** The server was not heard from, which says nothing of what it did. */
export class Outage extends Error {}

async function failureOf(response: Response): Promise<Error> {
  const { status, headers } = response;
  if (headers.get('content-type') === 'application/problem+json') {
    const { detail, errors } = await response.json();
    return new Refusal(detail, errors);
  }
  if (status === 502 || status === 503) {
    return new Outage(`A proxy cannot reach the server (${status}). Check that "strokecast serve" is still running.`);
  }
  return new Refusal(
    `A proxy answered in the server's place (${status}). Sign in again, or have its limits on size and time raised.`,
  );
}

/** One attempt. An answer is a line of JSON, which a file may follow. */
export async function exchange<Answer>(path: string, init?: RequestInit): Promise<{ answer: Answer; file: Blob }> {
  const silence = (): never => {
    throw new Outage('The server does not answer. Check the network, and that "strokecast serve" is still running.');
  };
  // The page's own address may hold the token as a password, which `fetch` would refuse.
  const response = await fetch(new URL(path, location.origin + location.pathname), init).catch(silence);
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) throw await failureOf(response);
  const body = await response.blob().catch(silence);
  const length = Number(response.headers.get('json-length') ?? body.size);
  return { answer: JSON.parse(await body.slice(0, length).text()), file: body.slice(length) };
}

/** Sits out a short outage. Every route of the page is safe to repeat. */
export async function send<Answer>(path: string, init: RequestInit): Promise<{ answer: Answer; file: Blob }> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await exchange<Answer>(path, { method: 'POST', ...init });
    } catch (error) {
      if (!(error instanceof Outage) || init.signal?.aborted || attempt === MAX_ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export async function post<Answer>(path: string, request: object, signal?: AbortSignal): Promise<Answer> {
  return (await send<Answer>(path, { body: JSON.stringify(request), signal })).answer;
}

/** The file stays in the browser, and goes with each request that needs it: the server keeps none. */
export async function sendFile<Answer>(
  path: string,
  file: File,
  request: object,
  signal?: AbortSignal,
): Promise<{ answer: Answer; file: Blob }> {
  // A browser will not read a file that was saved again after it was chosen, and reports that as a network fault.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal(`${file.name} has changed or cannot be read. Choose it again.`)));
  const json = new Blob([JSON.stringify({ ...request, file: file.name })]);
  return send<Answer>(path, { body: new Blob([json, file]), headers: { 'json-length': String(json.size) }, signal });
}

export async function postFile<Answer>(...request: Parameters<typeof sendFile>): Promise<Answer> {
  return (await sendFile<Answer>(...request)).answer;
}

/** One version of one model. */
export interface Pinned {
  name: string;
  version: string;
}

export function versionPath({ name, version }: Pinned, part: string): string {
  return `page/models/${name}/${version}/${part}`;
}

import type { ProblemDocument, RequestFault } from './shapes.ts';

export type { RequestFault };

const TITLES = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  409: 'Conflict',
  413: 'Content Too Large',
  415: 'Unsupported Media Type',
  422: 'Unprocessable Content',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
} as const;

export function faultAt(path: (string | number)[], detail: string): RequestFault {
  const escaped = path.map((part) => String(part).replaceAll('~', '~0').replaceAll('/', '~1'));
  const last = path.at(-1);
  return {
    // Going through bytes mends a lone surrogate, which has no percent-encoding.
    pointer: ['#', ...escaped.map((part) => encodeURIComponent(Buffer.from(part).toString()))].join('/'),
    field: typeof last === 'string' ? last : undefined,
    detail,
  };
}

/** Thrown by a route, and sent as an RFC 9457 problem document. The detail gives cause and remedy. */
export class Problem extends Error {
  readonly status: keyof typeof TITLES;
  readonly extras: { errors?: RequestFault[]; headers?: Record<string, string> };

  constructor(status: Problem['status'], detail: string, extras: Problem['extras'] = {}) {
    super(detail);
    this.status = status;
    this.extras = extras;
  }

  toResponse(): Response {
    const { status, message: detail } = this;
    const { errors, headers } = this.extras;
    const document: ProblemDocument = { type: 'about:blank', title: TITLES[status], status, detail, errors };
    return respond(JSON.stringify(document), 'application/problem+json', { status, headers });
  }
}

/** Answers are about patients or change with a promotion, so nothing may keep a copy. */
export function respond(
  body: string | Uint8Array,
  type: string,
  { status = 200, headers }: { status?: number; headers?: Record<string, string> } = {},
): Response {
  return new Response(body as BodyInit, {
    status,
    headers: { 'content-type': type, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', ...headers },
  });
}

export function respondJson(value: unknown, status?: number): Response {
  return respond(JSON.stringify(value), 'application/json', { status });
}

/** A report is static, and the policy keeps it so whatever its table's column names say. */
export function respondReport(html: Uint8Array): Response {
  const policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
  return respond(html, 'text/html; charset=utf-8', { headers: { 'content-security-policy': policy } });
}

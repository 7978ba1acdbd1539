import { ResponseType, type RestApi } from 'aws-cdk-lib/aws-apigateway';

interface GatewayProblem {
  status: number;
  title: string;
  types: ResponseType[];
  /** Default: the gateway's own message. */
  detail?: string;
  retryAfterSeconds?: number;
}

/** A template cannot name its response's status, so each status has its own, and the defaults are given one. */
const PROBLEMS: GatewayProblem[] = [
  { status: 400, title: 'Bad Request', types: [ResponseType.DEFAULT_4XX] },
  { status: 401, title: 'Unauthorized', types: [ResponseType.UNAUTHORIZED] },
  {
    status: 403,
    title: 'Forbidden',
    types: [
      ResponseType.ACCESS_DENIED,
      ResponseType.EXPIRED_TOKEN,
      ResponseType.INVALID_API_KEY,
      ResponseType.INVALID_SIGNATURE,
      ResponseType.MISSING_AUTHENTICATION_TOKEN,
      ResponseType.WAF_FILTERED,
    ],
  },
  { status: 404, title: 'Not Found', types: [ResponseType.RESOURCE_NOT_FOUND] },
  {
    status: 413,
    title: 'Content Too Large',
    types: [ResponseType.REQUEST_TOO_LARGE],
    detail: 'The body is too large. Send the patients in several requests.',
  },
  { status: 415, title: 'Unsupported Media Type', types: [ResponseType.UNSUPPORTED_MEDIA_TYPE] },
  {
    status: 429,
    title: 'Too Many Requests',
    types: [ResponseType.THROTTLED, ResponseType.QUOTA_EXCEEDED],
    detail: 'The API is taking more requests than it allows. Send this one again after a pause.',
    retryAfterSeconds: 1,
  },
  {
    // A call that Lambda throttles ends here. It has no type of its own, and would be a 500.
    status: 503,
    title: 'Service Unavailable',
    types: [ResponseType.DEFAULT_5XX],
    detail: 'The service is busy, or failed. Send the request again after a pause, and wait longer each time.',
    retryAfterSeconds: 1,
  },
  {
    status: 504,
    title: 'Gateway Timeout',
    types: [ResponseType.INTEGRATION_TIMEOUT],
    detail: 'The request took too long. Send it again with fewer patients.',
  },
];

/** Gives the gateway's own refusals the same form as the application's. */
export function addGatewayProblems(api: RestApi): void {
  for (const { status, title, types, detail, retryAfterSeconds } of PROBLEMS) {
    const quotedDetail = detail ? JSON.stringify(detail) : '$context.error.messageString';
    const document = `{"type":"about:blank","title":"${title}","status":${status},"detail":${quotedDetail}}`;
    const responseHeaders: Record<string, string> = { 'Content-Type': "'application/problem+json'" };
    if (retryAfterSeconds) responseHeaders['Retry-After'] = `'${retryAfterSeconds}'`;
    for (const type of types) {
      api.addGatewayResponse(type.responseType, {
        type,
        statusCode: String(status),
        responseHeaders,
        templates: { 'application/json': document },
      });
    }
  }
}

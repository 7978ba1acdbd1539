/** A REST API's proxy event, as API Gateway sends it to Lambda. */
export function apiGatewayEvent(method: string, address: string, body?: unknown): object {
  const { pathname: path, searchParams } = new URL(address, 'https://api.invalid');
  const query = [...searchParams];
  const headers = Object.entries({ Host: 'api.invalid', 'Content-Type': 'application/json' });
  const single = (pairs: string[][]) => (pairs.length > 0 ? Object.fromEntries(pairs) : null);
  const multiple = (pairs: string[][]) =>
    pairs.length > 0 ? Object.fromEntries(pairs.map(([name, value]) => [name, [value]])) : null;
  return {
    resource: '/{proxy+}',
    path,
    httpMethod: method,
    headers: single(headers),
    multiValueHeaders: multiple(headers),
    queryStringParameters: single(query),
    multiValueQueryStringParameters: multiple(query),
    pathParameters: { proxy: path.slice(1) },
    requestContext: { stage: 'prod', path: `/prod${path}`, httpMethod: method, domainName: 'api.invalid' },
    body: body === undefined ? null : JSON.stringify(body),
    isBase64Encoded: false,
  };
}

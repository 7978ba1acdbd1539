import { once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { isAllowed } from './iam.ts';
import { permissionsFor } from './permissions.ts';

const DENIED = '<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>';

export async function listenOnLoopback(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Sits between the functions and moto, which checks no policy, and refuses what a function's role does not allow.
 * It also answers Lambda's Invoke API, for moto's state machine.
 */
export async function startGateway(template) {
  const server = createServer(async (request, response) => {
    const invoked = /^\/2015-03-31\/functions\/(.+)\/invocations/.exec(request.url);
    try {
      const body = await buffer(request);
      await (invoked ? invoke(decodeURIComponent(invoked[1]), body, response) : forward(request, body, response));
    } catch (error) {
      response.destroy(error);
    }
  });
  server.keepAliveTimeout = 0;

  function permits(caller, roleArn, permission) {
    const allowed = isAllowed(template, roleArn, permission);
    if (!allowed)
      gateway.denied.push(
        `${caller}: ${permission.action} on ${permission.resource} ${JSON.stringify(permission.context ?? '')}`,
      );
    return allowed;
  }

  async function invoke(arn, body, response) {
    const [{ RoleArn }] = template.ofType('StepFunctions::StateMachine');
    if (!permits('workflow', RoleArn, { action: 'lambda:InvokeFunction', resource: arn }))
      return response.writeHead(403).end();
    const { result, error, throttled } = await gateway.lambdas.invoke(gateway.lambdas.nameOf(arn), JSON.parse(body));
    if (throttled)
      return response
        .writeHead(429, { 'x-amzn-errortype': 'TooManyRequestsException' })
        .end('{"message":"Rate Exceeded."}');
    response.writeHead(200, error ? { 'x-amz-function-error': 'Unhandled' } : {}).end(JSON.stringify(error ?? result));
  }

  async function forward(request, body, response) {
    const [, caller] = /Credential=([^/]+)/.exec(request.headers.authorization);
    const allows = (permission) => permits(caller, gateway.lambdas.functions.get(caller).Role, permission);
    const permissions = permissionsFor(request, body);
    gateway.calls.push({ caller, action: permissions[0].action });
    if (!permissions.every(allows)) return response.writeHead(403).end(DENIED);

    const { expect: _, ...headers } = request.headers;
    const upstream = httpRequest(gateway.emulator + request.url, { method: request.method, headers, agent: false });
    const [answer] = await once(upstream.end(body), 'response');
    const content = await buffer(answer);
    const [{ ifMissing }] = permissions;
    if (answer.statusCode === 404 && ifMissing && !allows(ifMissing)) return response.writeHead(403).end(DENIED);
    const { connection: __, ...answerHeaders } = answer.headers;
    response.writeHead(answer.statusCode, answerHeaders).end(content);
  }

  const gateway = {
    url: await listenOnLoopback(server),
    /** Both are set once they exist, since each needs the gateway's address. */
    emulator: undefined,
    lambdas: undefined,
    calls: [],
    denied: [],
    stop: () => server.close().closeAllConnections(),
  };
  return gateway;
}

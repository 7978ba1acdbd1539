import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { App } from '../../shared/api/app.ts';
import { Problem } from '../../shared/api/responses.ts';
import { InputError } from '../../shared/core/errors.ts';
import type { Guard } from './guard.ts';
import { lingering } from './linger.ts';

/** Longer than any request within the limits takes, and shorter than the 30 seconds that orchestrators allow. */
const CLOSING_MS = 25_000;
/** Longer than a load balancer's usual 60 seconds, so that it never reuses a connection that is being closed. */
const KEEP_ALIVE_MS = 65_000;

export interface Listening {
  url: string;
  /** Takes no new connection, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

export async function listen(app: App, guard: Guard, port: number, host: string): Promise<Listening> {
  function route(request: Request, bindings: HttpBindings): Response | Promise<Response> {
    const { incoming } = bindings;
    const response = guard(incoming)?.toResponse() ?? app.fetch(request, bindings);
    if (incoming.method === 'GET' || incoming.method === 'HEAD') return response;
    return Promise.resolve(response).then((ready) =>
      ready.ok || incoming.complete ? ready : lingering(ready, incoming),
    );
  }

  const answer = getRequestListener((request, bindings) => route(request, bindings as HttpBindings), {
    errorHandler: () => new Problem(400, 'The address or the Host header is not valid.').toResponse(),
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    // Otherwise a busy caller could keep its connection, and the server, open for ever.
    if (!server.listening) response.setHeader('connection', 'close');
    answer(request, response);
  });
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw cannotListen(error, port, host);
  });

  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`,
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

function cannotListen({ code }: NodeJS.ErrnoException, port: number, host: string): InputError {
  if (code === 'EADDRINUSE') return new InputError(`Port ${port} is in use. Choose another with --port.`);
  if (code === 'EACCES') return new InputError(`You may not listen on port ${port}. Choose a higher one with --port.`);
  return new InputError(`Cannot listen on "${host}" (${code}). Give an address of this machine with --host.`);
}

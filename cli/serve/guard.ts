import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIPv4 } from 'node:net';
import { Problem } from '../../shared/api/responses.ts';
import { InputError } from '../../shared/core/errors.ts';

const TOKEN = /^[\x21-\x7e]{16,}$/;
const MAKE_TOKEN = 'Set STROKECAST_TOKEN to a secret, such as the output of "openssl rand -hex 16"';

/** Says why a request is refused, if it is. */
export type Guard = (request: Pick<IncomingMessage, 'method' | 'url' | 'headers'>) => Problem | undefined;

function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'));
}

/** Keeps out other sites in the user's browser and, with a token, everyone who lacks it. */
export function createGuard(host: string, token?: string): Guard {
  if (token && !TOKEN.test(token)) {
    throw new InputError(`The token must be at least 16 ASCII characters, with no spaces. ${MAKE_TOKEN}.`);
  }
  if (!token && !isLoopback(host)) {
    throw new InputError(`--host ${host} lets other machines in, so it needs a token. ${MAKE_TOKEN}, or give --token.`);
  }
  const expected = token && digest(token);

  return (request) => {
    const { host = '', authorization } = request.headers;
    if (comesFromAnotherSite(request)) {
      return new Problem(403, 'Pages of other sites may not call this server. Call it from your own back end.');
    }
    if (!expected) {
      // A site can point its own name at 127.0.0.1, and then counts as the same origin.
      if (isLoopback(host.replace(/:\d+$/, ''))) return undefined;
      return new Problem(403, 'Without a token, this server answers only as localhost or a loopback address.');
    }
    if (request.url === '/health' || timingSafeEqual(digest(offeredToken(authorization)), expected)) return undefined;
    return new Problem(401, 'Send "Authorization: Bearer TOKEN". In a browser, give the token as the password.', {
      headers: { 'www-authenticate': 'Basic realm="strokecast", Bearer realm="strokecast"' },
    });
  };
}

function comesFromAnotherSite({ method, headers }: Parameters<Guard>[0]): boolean {
  const { origin, host, 'sec-fetch-site': site = 'none' } = headers;
  if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host?.toLowerCase()) return true;
  // Images, scripts and frames send no Origin. A link is harmless, since the other site cannot read what it opens.
  const followsLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  return site !== 'none' && site !== 'same-origin' && !followsLink;
}

/** Programs send a bearer token. A browser asks its user, and sends the answer as a password. */
function offeredToken(authorization = ''): string {
  const [scheme, credentials = ''] = authorization.split(/ +/);
  if (scheme.toLowerCase() === 'bearer') return credentials;
  if (scheme.toLowerCase() !== 'basic') return '';
  const userAndPassword = Buffer.from(credentials, 'base64').toString();
  return userAndPassword.slice(userAndPassword.indexOf(':') + 1);
}

/** Digests have one length, which a comparison in constant time needs. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

import { describe, expect, it } from 'vitest';
import { createGuard } from '../../cli/serve/guard.ts';

const TOKEN = 'correct:horse-battery';
const basic = (text) => `Basic ${Buffer.from(text).toString('base64')}`;
const statusOf = (guard, headers, request = {}) =>
  guard({ method: 'POST', url: '/v1/runs', headers: { host: '127.0.0.1:8080', ...headers }, ...request })?.status ??
  200;

describe('on loopback', () => {
  const guard = createGuard('127.0.0.1');

  it.each([
    [200, {}],
    [200, { host: 'LocalHost:9000' }],
    [200, { host: '[::1]:8080' }],
    [200, { origin: 'http://127.0.0.1:8080', 'sec-fetch-site': 'same-origin' }],
    [403, { host: 'other.example:8080', origin: 'http://other.example:8080' }],
    [403, { host: '127.0.0.1.other.example' }],
    [403, { host: 'localhost.other.example' }],
    [403, { host: undefined }],
    [403, { origin: 'https://other.example' }],
    [403, { origin: 'http://127.0.0.1:3000' }],
    [403, { origin: 'null' }],
    [403, { 'sec-fetch-site': 'same-site' }],
    [403, { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }],
  ])('answers %i to a POST with %j', (status, headers) => {
    expect(statusOf(guard, headers)).toBe(status);
  });

  it('lets another site link to the page, but not frame or load it', () => {
    const get = (use) => statusOf(guard, { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': use }, { method: 'GET' });
    expect(['document', 'iframe', 'script', 'image'].map(get)).toEqual([200, 403, 403, 403]);
  });
});

describe('beyond loopback', () => {
  it.each(['0.0.0.0', '::', '', '192.0.2.1', '127.example'])('--host "%s" needs a token', (host) => {
    expect(() => createGuard(host)).toThrow(/needs a token/);
    expect(() => createGuard(host, '')).toThrow(/needs a token/);
  });

  it('refuses a token that could be guessed', () => {
    expect(() => createGuard('0.0.0.0', 'secret')).toThrow(/at least 16/);
  });

  const guard = createGuard('0.0.0.0', TOKEN);
  it.each([
    [200, `Bearer ${TOKEN}`],
    [200, `bearer ${TOKEN}`],
    [200, basic(`anyone:${TOKEN}`)],
    [401, undefined],
    [401, 'Bearer'],
    [401, `Bearer ${TOKEN}x`],
    [401, basic('anyone:')],
    [401, TOKEN],
  ])('answers %i to the authorization %j', (status, authorization) => {
    expect(statusOf(guard, { host: 'clinic.example', authorization })).toBe(status);
  });

  it('leaves /health open', () => {
    expect(statusOf(guard, { host: 'clinic.example' }, { method: 'GET', url: '/health' })).toBe(200);
  });

  it('refuses another site although the browser sends the token', () => {
    expect(statusOf(guard, { origin: 'https://other.example', authorization: basic(`a:${TOKEN}`) })).toBe(403);
  });
});

import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on a free loopback port, for the length of the current test. */
async function listen(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** A proxy whose `fault(request)` may give "cut", "502" or "lost answer". */
export async function startProxy(target) {
  const proxy = { fault: () => undefined };
  proxy.url = await listen((incoming, outgoing) => {
    const fault = proxy.fault(incoming);
    if (fault === 'cut') return incoming.socket.destroy();
    if (fault === '502') return outgoing.writeHead(502, { 'content-type': 'text/html' }).end('<h1>Bad Gateway</h1>');
    const { url, method, headers } = incoming;
    const passed = request(target + url, { method, headers }, (answer) => {
      if (fault === 'lost answer') return incoming.socket.destroy();
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  return proxy;
}

/** As much of S3 as a `Store` uses, over a map of keys to bytes. The result is the environment that leads to it. */
export async function startBucket(objects) {
  const endpoint = await listen(async (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    const body = await buffer(incoming);
    const refuse = (status, code) => outgoing.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);

    if (searchParams.has('list-type')) {
      const keys = [...objects.keys()].filter((each) => each.startsWith(searchParams.get('prefix'))).sort();
      const contents = keys.map((each) => `<Contents><Key>${each}</Key></Contents>`).join('');
      return outgoing.end(`<ListBucketResult><IsTruncated>false</IsTruncated>${contents}</ListBucketResult>`);
    }
    if (incoming.method !== 'PUT') return objects.has(key) ? outgoing.end(objects.get(key)) : refuse(404, 'NoSuchKey');
    if (incoming.headers['if-none-match'] && objects.has(key)) return refuse(412, 'PreconditionFailed');
    objects.set(key, body);
    outgoing.end();
  });
  return { ...process.env, AWS_ENDPOINT_URL: endpoint };
}

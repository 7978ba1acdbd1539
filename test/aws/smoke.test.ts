import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { codeBlocks } from '../support/manual.ts';
import { onLocalStack, useCloud } from './support/cloud.ts';
import { listenOnLoopback } from './support/gateway.ts';

const folder = scratchFolders();

async function serve(listener) {
  const server = createServer(listener);
  onTestFinished(() => server.close().closeAllConnections());
  return listenOnLoopback(server);
}

describe.skipIf(onLocalStack)('strokecast smoke', () => {
  const cloud = useCloud();

  /** Runs it against the inference function, whose answers pass through `alter`. */
  async function smoke(alter = (answer) => answer) {
    const signatures = [];
    const api = await serve(async (request, response) => {
      signatures.push(request.headers.authorization);
      const sent = await text(request);
      if (sent && !request.headers.authorization) return response.writeHead(403).end();
      const answer = await cloud.request(
        request.method,
        request.url.replace('/prod', ''),
        sent ? JSON.parse(sent) : undefined,
      );
      const { status, body } = alter({ status: answer.status, body: await answer.json() });
      response.writeHead(status).end(JSON.stringify(body));
    });
    const where = ['--store', `s3://${cloud.bucket}`, '--api', `${api}/prod`];
    const { status, stdout, stderr } = await strokecast(['smoke', ...where, '--threads', '1', '--json']);
    return { status, stderr, signatures, ...JSON.parse(stdout) };
  }

  it('passes on a stack that works', async () => {
    const { status, stderr, passed, steps, signatures } = await smoke();
    expect({ status, passed }, stderr).toEqual({ status: 0, passed: true });
    expect(steps.at(-1).step).toBe('Score a batch');
    expect(signatures).toEqual([undefined, expect.stringContaining('/us-east-1/execute-api/aws4_request'), undefined]);
  });

  it('fails where the API gives other risks than this machine does', async () => {
    const { status, stderr, passed } = await smoke((answer) => {
      if (answer.body.predictions) answer.body.predictions[3].risk += 0.001;
      return answer;
    });
    expect({ status, passed }).toEqual({ status: 1, passed: false });
    expect(stderr).toMatch(/"Compare with a local run" failed. The risks differ/);
  });

  it('names the step and the remedy where the API refuses', async () => {
    const { status, steps } = await smoke(() => ({ status: 403, body: {} }));
    expect(status).toBe(1);
    expect(steps.at(-1)).toEqual({ step: 'Reach the API', passed: false, detail: expect.stringMatching(/403.*stage/) });
  });

  it('exits 2 where there is no such stack', async () => {
    const { status, stderr } = await strokecast(['smoke', '--stack', 'Absent']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/"Find the stack" failed.*"Absent".*--store and --api/);
  });
});

describe("the manual's curl call", () => {
  const { code } = codeBlocks('docs/deploy.md').find((block) => block.code.includes('--aws-sigv4'));

  it.each([
    ['long-term keys', undefined],
    ['a session token', 'to/ken+1='],
  ])("signs for the API's region and only what it sends, with %s and no AWS_REGION", async (_, token) => {
    let headers = {};
    const address = await serve((request, response) => {
      headers = request.headers;
      response.end();
    });
    const cwd = folder();
    writeFileSync(join(cwd, 'patients.json'), '{}');
    const exported = `AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test ${token ? `AWS_SESSION_TOKEN=${token}` : ''}`;
    const standIns = [
      `aws() { echo "export ${exported}"; }`,
      `curl() { command curl -q --connect-to ::${new URL(address).host} "$@"; }`,
    ];
    const env = { PATH: process.env.PATH, API: 'http://abc123.execute-api.eu-west-2.invalid/prod/' };
    await promisify(execFile)('bash', ['-ec', [...standIns, code].join('\n')], { cwd, env });

    expect(headers.authorization).toContain('/eu-west-2/execute-api/aws4_request');
    expect(headers['x-amz-security-token']).toBe(token);
    const signed = /SignedHeaders=([^,]+)/.exec(headers.authorization)[1].split(';');
    expect(Object.keys(headers)).toEqual(expect.arrayContaining(signed));
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { BIN } from './cli.ts';

/** Starts the built `serve` on a free port, for the length of the current test. */
export async function startServe(args, { node = [], ...options } = {}) {
  const child = spawn(process.execPath, [...node, BIN, 'serve', '--port', '0', ...args], options);
  const exited = once(child, 'close').then(([status, signal]) => status ?? signal);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const [url] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then((status) => Promise.reject(new Error(`serve exited with ${status}: ${log}`))),
  ]);
  return { url, child, exited, log: () => log };
}

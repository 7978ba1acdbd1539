import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { NODE_BUNDLE } from '../../scripts/build/package.ts';
import { quantile } from '../../shared/core/numbers.ts';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const KEPT_ERROR_CHARACTERS = 3000;

const running = new Set<ChildProcess>();
let scratch: string | undefined;

/** However the benchmark ends, it leaves no process and no file behind. */
function createScratch(): string {
  const folder = mkdtempSync(join(tmpdir(), 'strokecast-bench-'));
  process.on('exit', () => {
    for (const child of running) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return folder;
}

/** A new folder, which goes when the benchmark ends. */
export function scratchFolder(): string {
  scratch ??= createScratch();
  return mkdtempSync(join(scratch, 'work-'));
}

export function progress(text: string): void {
  console.error(`bench: ${text}`);
}

export function median(values: number[]): number {
  return quantile(Float64Array.from(values).sort(), 0.5);
}

/** Plain JSON would turn an unbounded setting into `null`. Both sides read 1e999 as infinity. */
export function jobText(job: object): string {
  return JSON.stringify(job, (_, value) => (value === Infinity ? '∞' : value)).replaceAll('"∞"', '1e999');
}

export interface Started {
  child: ChildProcess;
  /** Rejects, with the end of its standard error, unless it exits with an accepted status. */
  ended: Promise<void>;
  /** The next line of its standard output. */
  nextLine(): Promise<string>;
}

export function start(program: string, args: string[], options: SpawnOptions = {}, accepted = [0]): Started {
  const child = spawn(program, args, options);
  running.add(child);
  let errors = '';
  child.stderr?.on('data', (chunk) => {
    errors = (errors + chunk).slice(-KEPT_ERROR_CHARACTERS);
  });
  // `ended` says why a child has stopped reading.
  child.stdin?.on('error', () => {});
  const ended = once(child, 'close').then(([status, signal]) => {
    running.delete(child);
    if (!accepted.includes(status)) throw new Error(`${args.join(' ')} ended with ${status ?? signal}:\n${errors}`);
  });
  // It may fail before anyone waits for it.
  ended.catch(() => {});
  let lines: AsyncIterator<string> | undefined;
  async function nextLine(): Promise<string> {
    lines ??= createInterface(child.stdout as Readable)[Symbol.asyncIterator]();
    const { done, value } = await lines.next();
    if (!done) return value;
    await ended;
    throw new Error(`${args.join(' ')} ended without an answer.`);
  }
  return { child, ended, nextLine };
}

const bundles = new Map<string, Promise<string>>();

/** Builds a file of bench/ as the product is built, so that what is timed is a bundle too. */
export function bundled(entry: string): Promise<string> {
  if (!bundles.has(entry)) {
    const outfile = join(scratchFolder(), 'bundle.mjs');
    const entryPoints = [join(ROOT, 'bench', entry)];
    bundles.set(
      entry,
      build({ ...NODE_BUNDLE, entryPoints, outfile }).then(() => outfile),
    );
  }
  return bundles.get(entry) as Promise<string>;
}

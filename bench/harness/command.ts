import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import type { Summary } from '../../shared/results/summary.ts';
import type { Probed } from './probe.ts';
import { bundled, median, ROOT, scratchFolder, start } from './processes.ts';

export const COMMAND = join(ROOT, 'dist/cli/main.js');

export interface Ran {
  /** From spawning the process to its exit. */
  seconds: number;
  megabytes: number;
  longestTasks: Probed['longestTasks'];
  /** The file that holds its standard output. */
  output: string;
}

/** Runs the built command in a folder of its own, so that no run resumes another. */
export async function strokecast(args: string[], accepted = [0], command = COMMAND): Promise<Ran> {
  const probe = await bundled('harness/probe.ts');
  const cwd = scratchFolder();
  const output = join(cwd, 'output');
  const descriptor = openSync(output, 'w');
  const began = performance.now();
  const { child, ended } = start(
    process.execPath,
    ['--import', probe, command, ...args],
    { cwd, stdio: ['ignore', descriptor, 'pipe', 'pipe'] },
    accepted,
  );
  closeSync(descriptor);
  const [report] = await Promise.all([text(child.stdio[3] as Readable), ended]);
  const seconds = (performance.now() - began) / 1000;
  const { megabytes, longestTasks }: Probed = JSON.parse(report);
  return { seconds, megabytes: megabytes ?? Number.NaN, longestTasks, output };
}

export interface Trained extends Ran {
  summary: Summary;
  store: string;
}

/** Default `train`. `args` are the file and the options that say how to read it. */
export async function train(args: string[], threads: number, command = COMMAND): Promise<Trained> {
  const store = scratchFolder();
  const ran = await strokecast(
    ['train', ...args, '--store', store, '--threads', String(threads), '--json'],
    [0],
    command,
  );
  return { ...ran, store, summary: JSON.parse(readFileSync(ran.output, 'utf8')) };
}

/** The lines that `predict` writes for a file. A patient whom it refuses has an empty risk. */
export async function predictions(file: string, { summary }: Trained): Promise<Record<'risk' | 'flagged', string>[]> {
  const { output } = await strokecast(['predict', file, '--model', summary.paths.model], [0, 2]);
  return Papa.parse<Record<string, string>>(readFileSync(output, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

/** The last run, with the median time and the highest memory of all. */
export function typical<Run extends Ran>(runs: Run[]): Run {
  return {
    ...runs[runs.length - 1],
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}

/** Runs up to `most` times, and starts no further run after `budgetSeconds`. */
export async function repeated<Run extends Ran>(
  run: () => Promise<Run>,
  most: number,
  budgetSeconds: number,
): Promise<Run> {
  const runs: Run[] = [];
  const deadline = performance.now() + 1000 * budgetSeconds;
  do runs.push(await run());
  while (runs.length < most && performance.now() < deadline);
  return typical(runs);
}

export function modelMegabytes({ summary }: Trained): number {
  return statSync(summary.paths.model).size / 1e6;
}

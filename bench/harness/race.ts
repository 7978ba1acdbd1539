import { join } from 'node:path';
import { type Arrays, readFloats, writeArrays } from '../data/arrays.ts';
import { startPython } from './environments.ts';
import { atLeast, duration, figure, fixed, type Row } from './markdown.ts';
import { peakMegabytes } from './memory.ts';
import { bundled, jobText, median, scratchFolder, start } from './processes.ts';
import type { Options } from './suite.ts';

export const OURS = 'strokecast';
const IN_NODE = [OURS, 'ml-random-forest'];
const WARM_UP_SECONDS = 0.3;
/** Quicker work is repeated for this long, and its turn counts as the mean. */
const TURN_SECONDS = 0.05;
const MAX_TURNS = 5;
/** A contestant that has been timed for this long takes no further turn. */
const BUDGET_SECONDS = 2;

/** A task of `ours/tasks.ts` or `peers/tasks.py`, which share their names and settings. */
export interface Entry {
  library: string;
  task: string;
  settings?: object;
}

export interface Job extends Entry {
  arrays: string;
  output: string;
}

/** A contestant answers each order, a line of JSON, with a line: the seconds of one run. */
export type Order = { do: 'warm' | 'time' | 'finish'; seconds?: number };

export interface Result {
  library: string;
  seconds: number;
  megabytes: number;
  /** What the task made, from which the suite computes quality in the same way for every side. */
  output: Float32Array;
}

interface Contestant {
  order(order: Order): Promise<number>;
  finish(): Promise<Omit<Result, 'seconds'>>;
}

async function enter(entry: Entry, arrays: string): Promise<Contestant> {
  const job: Job = { settings: {}, ...entry, arrays, output: join(scratchFolder(), 'output') };
  const { child, ended, nextLine } = IN_NODE.includes(entry.library)
    ? start(process.execPath, [await bundled('ours/contestant.ts'), jobText(job)])
    : startPython('peers', 'contestant.py', job);
  await nextLine();
  async function order(message: Order): Promise<number> {
    child.stdin?.write(`${JSON.stringify(message)}\n`);
    return Number(await nextLine());
  }
  return {
    order,
    async finish() {
      const megabytes = peakMegabytes(child.pid as number);
      await order({ do: 'finish' });
      child.stdin?.end();
      await ended;
      return { library: entry.library, megabytes, output: readFloats(job.output) };
    },
  };
}

function enterAll(entries: Entry[], arrays: Arrays): Promise<Contestant[]> {
  const folder = scratchFolder();
  writeArrays(folder, arrays);
  return Promise.all(entries.map((entry) => enter(entry, folder)));
}

/** Contestants warm up in processes of their own, then take turns, so that drift in the machine hits all alike. */
export async function race(entries: Entry[], arrays: Arrays, { quick }: Options): Promise<Result[]> {
  const contestants = await enterAll(entries, arrays);
  await Promise.all(contestants.map(({ order }) => order({ do: 'warm', seconds: quick ? 0 : WARM_UP_SECONDS })));
  const turns = contestants.map((): number[] => []);
  for (let turn = 0; turn < (quick ? 1 : MAX_TURNS); turn++) {
    for (const [index, { order }] of contestants.entries()) {
      if (turn > 0 && turn * median(turns[index]) > BUDGET_SECONDS) continue;
      turns[index].push(await order({ do: 'time', seconds: TURN_SECONDS }));
    }
  }
  return Promise.all(
    contestants.map(async ({ finish }, index) => ({ ...(await finish()), seconds: median(turns[index]) })),
  );
}

/** What the tasks make, untimed. */
export async function outputsOf(entries: Entry[], arrays: Arrays): Promise<Float32Array[]> {
  const contestants = await enterAll(entries, arrays);
  return Promise.all(contestants.map(async ({ finish }) => (await finish()).output));
}

export interface Judging {
  /** How many times faster than the fastest peer ours should be. */
  target?: number;
  quality: string;
  qualityOf(output: Float32Array): number;
}

/** One row per contestant, ours first. `heading` stands in the first row alone. */
export function raceRows(heading: Row, results: Result[], { target, quality, qualityOf }: Judging): Row[] {
  const [ours, ...peers] = results;
  const fastest = Math.min(...peers.map(({ seconds }) => seconds));
  return results.map(({ library, seconds, megabytes, output }, index) => {
    const ratio = seconds / ours.seconds;
    const least = seconds === fastest && target;
    return {
      ...(index === 0 && heading),
      Library: library,
      Median: duration(seconds),
      'Peak memory': figure(megabytes, ' MB'),
      [quality]: fixed(qualityOf(output)),
      'Speed of ours': index === 0 ? '' : figure(ratio, '×'),
      ...(least ? atLeast(ratio, least, '×') : {}),
    };
  });
}

// The Node side of a race. peers/contestant.py is its twin.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { readArrays } from '../data/arrays.ts';
import type { Job, Order } from '../harness/race.ts';
import { TASKS } from './tasks.ts';

const job: Job = JSON.parse(process.argv[2]);
const task = TASKS[job.task](readArrays(job.arrays), job.settings as never, job.library);
let made: unknown;

function repeat(work: () => void, seconds = 0): number {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    work();
    const elapsed = (performance.now() - start) / 1000;
    if (elapsed >= seconds) return elapsed / runs;
  }
}

function run(): void {
  made = task.run();
}

function finish(): void {
  writeFileSync(job.output, Float32Array.from(task.output(made ?? task.run())));
}

const WORK = { warm: task.warm ?? run, time: run, finish };

console.log('ready');
for await (const line of createInterface(process.stdin)) {
  const order: Order = JSON.parse(line);
  console.log(repeat(WORK[order.do], order.seconds));
}

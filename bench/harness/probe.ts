// Preloaded into the built command, to report its peak memory and its tasks on file descriptor 3.
import { writeSync } from 'node:fs';
import { isMainThread, MessagePort } from 'node:worker_threads';
import { peakMegabytes } from './memory.ts';

export interface Probed {
  /** JSON turns NaN into `null`. */
  megabytes: number | null;
  /** By stage, in seconds. They hold for one thread, where a task lasts until the next is handed to the pool. */
  longestTasks: Record<string, number>;
}

const longestTasks: Probed['longestTasks'] = {};
let current: { stage: string; since: number } | undefined;

function endTask(): void {
  if (!current) return;
  const { stage, since } = current;
  longestTasks[stage] = Math.max(longestTasks[stage] ?? 0, (performance.now() - since) / 1000);
}

if (isMainThread) {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (this: MessagePort, ...args: unknown[]) {
    const stage = (args[0] as { task?: { stage?: string } } | undefined)?.task?.stage;
    if (stage) {
      endTask();
      current = { stage, since: performance.now() };
    }
    Reflect.apply(postMessage, this, args);
  };
  process.on('exit', () => {
    endTask();
    writeSync(3, JSON.stringify({ megabytes: peakMegabytes(process.pid), longestTasks } satisfies Probed));
  });
}

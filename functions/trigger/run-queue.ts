import { readRun } from '../../shared/store/runs.ts';
import { readJson, type Store, toJson } from '../../shared/store/store.ts';

const TICKETS = 'queue/tickets/';
const TURNS = 'queue/turns/';

/**
 * Lets only so many runs train at once, oldest first, so that a burst of uploads leaves Lambdas free for inference.
 *
 * A run has a ticket from its upload until it is closed. Turns are a numbered log of the runs that are admitted.
 * Each is created only if absent, so of two racing callers one admits a run and the other looks again,
 * and there is no lock for a crash to strand.
 */
export interface RunQueue {
  join(runId: string): Promise<void>;
  leave(runId: string): Promise<void>;
  /** The runs that have been admitted and have not left. */
  admitted(): Promise<string[]>;
  /** Admits waiting runs while there is room, and calls `start` for each. Gives those that still wait, oldest first. */
  admit(start: (runId: string) => Promise<void>): Promise<string[]>;
}

export function openRunQueue(store: Store, maxRuns: number): RunQueue {
  async function look(): Promise<{ nextTurn: string; admitted: string[]; waiting: string[] }> {
    const lastTurn = (await store.list(TURNS)).at(-1);
    const lastAdmitted = (lastTurn && (await readJson<string[]>(store, lastTurn))) || [];
    // Listed after the turn is read, so a missing ticket can only mean that its run has left.
    const queued = (await store.list(TICKETS)).map((key) => key.split('/')[2]);
    const number = lastTurn ? Number(lastTurn.slice(TURNS.length)) + 1 : 1;
    return {
      nextTurn: TURNS + String(number).padStart(10, '0'),
      admitted: queued.filter((runId) => lastAdmitted.includes(runId)),
      waiting: queued.filter((runId) => !lastAdmitted.includes(runId)),
    };
  }

  /** A run that has ended takes no room, however late the news of it reaches the closer. */
  async function countTraining(admitted: string[]): Promise<number> {
    const runs = await Promise.all(admitted.map((runId) => readRun(store, runId)));
    return runs.filter((run) => !run?.endedAt).length;
  }

  return {
    join: (runId) => store.write(`${TICKETS}${runId}/ticket`, runId),
    leave: (runId) => store.clear(`${TICKETS}${runId}/`),
    admitted: async () => (await look()).admitted,
    async admit(start) {
      for (;;) {
        const { nextTurn, admitted, waiting } = await look();
        if (waiting.length === 0 || (await countTraining(admitted)) >= maxRuns) return waiting;
        if (await store.create(nextTurn, toJson([...admitted, waiting[0]]))) await start(waiting[0]);
      }
    },
  };
}

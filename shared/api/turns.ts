import { setImmediate } from 'node:timers/promises';
import { MAX_LONG_REQUESTS } from './limits.ts';
import { Problem } from './responses.ts';

const TURN_MS = 2;

let lastTurn: Promise<void> = Promise.resolve();
let waiting = 0;

/** Long requests queue for turns, so however many there are, the event loop runs only one of them each time round. */
async function nextTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  waiting++;
  await lastTurn;
  waiting--;
}

/** Takes every step, giving way to other callers between turns. Work that fits one turn never waits. */
export async function inTurns<Step>(
  steps: Iterable<Step>,
  take: (step: Step) => void,
  callerHasGone: () => boolean,
): Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  for (const step of steps) {
    take(step);
    if (performance.now() < turnEnds) continue;
    // A request that has had a turn has just left the queue, so only a new one can find it full.
    if (waiting >= MAX_LONG_REQUESTS) {
      throw new Problem(429, `${MAX_LONG_REQUESTS} long requests are under way. Send this one again shortly.`, {
        headers: { 'retry-after': '1' },
      });
    }
    await nextTurn();
    if (callerHasGone()) throw new Problem(400, 'The caller closed the connection.');
    turnEnds = performance.now() + TURN_MS;
  }
}

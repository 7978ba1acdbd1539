import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { MAX_LONG_REQUESTS } from '../../shared/api/limits.ts';
import { inTurns } from '../../shared/api/turns.ts';

let clock = 0;
beforeEach(() => vi.spyOn(performance, 'now').mockImplementation(() => clock));
afterEach(() => vi.restoreAllMocks());

/** A request whose every step uses up a turn. */
function longRequest(steps, onStep = () => {}, hasGone = () => false) {
  const take = () => {
    clock += 10;
    onStep();
  };
  return inTurns(Array(steps).keys(), take, hasGone);
}

it('runs one step of one long request each time round the event loop', async () => {
  let steps = 0;
  const requests = Promise.all([1, 2, 3].map(() => longRequest(5, () => steps++)));
  while (steps < 15) {
    const before = steps;
    await setImmediate();
    expect(steps - before).toBeLessThanOrEqual(1);
  }
  await requests;
});

it('stops when the caller has gone', async () => {
  let steps = 0;
  await expect(
    longRequest(
      100,
      () => steps++,
      () => steps >= 3,
    ),
  ).rejects.toThrow('closed the connection');
  expect(steps).toBe(3);
});

it('refuses one long request too many, but no short one and none that is under way', async () => {
  const underWay = Array.from({ length: MAX_LONG_REQUESTS }, () => longRequest(3));
  await expect(longRequest(3)).rejects.toMatchObject({ status: 429 });
  const short = [];
  await inTurns(
    [1, 2],
    (step) => short.push(step),
    () => false,
  );
  expect(short).toEqual([1, 2]);
  await Promise.all(underWay);
});

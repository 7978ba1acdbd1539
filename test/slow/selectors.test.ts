import { expect, test } from 'vitest';
import { findAmongForty, RIVALS, swarmAgainstEveryMask } from '../select/support.ts';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

test.each(RIVALS)('%s finds at least 4 of 5 informative columns among 40, in most seeds', (selector) => {
  const found = seeds(5).map((seed) => findAmongForty(selector, seed, 1000).found);
  expect(found.filter((count) => count >= 4).length, `found ${found}`).toBeGreaterThanOrEqual(4);
});

test('the swarm comes within 1% of the best of all 1,023 masks in 9 of 10 seeds', () => {
  const ratios = seeds(10).map((seed) => swarmAgainstEveryMask(seed, 600));
  expect(ratios.filter((ratio) => ratio <= 1.01).length, `ratios ${ratios}`).toBeGreaterThanOrEqual(9);
});

import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { createRandom } from '../../shared/core/random.ts';
import { unweighted } from '../../shared/core/target.ts';
import { searchOf } from '../../shared/method/roles.ts';
import { coinTail } from '../../shared/select/boruta.ts';
import { genetic } from '../../shared/select/genetic.ts';
import { information } from '../../shared/select/mutual-information.ts';
import { SELECTORS } from '../../shared/select/registry.ts';
import { bestMask, continueSearch, startSearch } from '../../shared/select/search.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import table from '../fixtures/learners/reference.json';
import reference from '../fixtures/studies/reference.json';
import { datasetOf, generated } from '../support/tables.ts';
import { findAmongForty, fitnessOf, RIVALS, searched } from './support.ts';

const data = generated({ rows: 300, width: 6, logOdds: ([first]) => 2 * first });

describe.each(Object.keys(SELECTORS))('%s', (selector) => {
  test('scores no mask twice, never an empty one, and never gets worse', () => {
    const [fitness, asked] = [fitnessOf(data, 1), []];
    const { convergence } = searched(selector, data, 1, (mask) => asked.push(mask) && fitness(mask));
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked).not.toContain('000000');
    expect(convergence).toEqual(convergence.toSorted((a, b) => b - a));
  });

  test('ends the same when it is saved and read back between rounds', () => {
    const fitness = fitnessOf(data, 1);
    let search = startSearch(selector, data, searchOf(parseSettings({ compact: true })), createRandom(1, 'select'));
    while (search.pending.length > 0) search = continueSearch(fromBytes(toBytes(search)), search.pending.map(fitness));
    expect(search.scored).toEqual(searched(selector, data, 1).scored);
  });

  test.each([1, 5])('keeps a column of %i that say nothing', (width) => {
    expect(bestMask(searched(selector, generated({ rows: 120, width, logOdds: () => 0 }), 1))).toContain('1');
  });
});

test.each(RIVALS)('%s finds informative columns among 40, and drops much of the noise', (selector) => {
  const runs = [1, 2, 3].map((seed) => findAmongForty(selector, seed, 600));
  expect(Math.min(...runs.map(({ found }) => found))).toBeGreaterThanOrEqual(4);
  expect(runs.filter(({ noise }) => noise < 20).length).toBeGreaterThanOrEqual(2);
});

test.each(['boruta', 'mutual-information'])('%s takes a category whole, wherever its features lie', (selector) => {
  const columns = [
    { features: [0], kind: 'number' },
    { features: [1, 2, 3], kind: 'category' },
    { features: [4], kind: 'number' },
  ];
  const masks = Array.from({ length: 10 }, (_, seed) => {
    const random = createRandom(seed);
    const levels = Array.from({ length: 600 }, () => random.int(3));
    const rows = levels.map((level) => [random.normal(), ...[0, 1, 2].map((own) => +(level === own)), random.normal()]);
    const outcome = levels.map((level) => +(random.float() < (level === 2 ? 0.7 : 0.1)));
    return startSearch(selector, { ...datasetOf(rows, outcome), columns }, { iterations: 50 }, random).pending[0];
  });
  expect(masks.filter((mask) => mask[1] !== '1')).toEqual([]);
  // Boruta also confirms a noise column that happens to follow the outcome in the sample.
  expect(masks.filter((mask) => mask === '010').length).toBeGreaterThan(5);
});

test(`mutual information agrees with ${reference.source}`, () => {
  reference.information.forEach((expected, column) => {
    const levels = table.x.map((row) => row[column]);
    expect(information(levels, unweighted(Uint8Array.from(table.y))).observed).toBeCloseTo(expected, 10);
  });
});

test.each(reference.coinTails)('the chance of at most %i heads in %i agrees with SciPy', (heads, tosses, chance) => {
  expect(coinTail(heads, tosses) / chance).toBeCloseTo(1, 9);
});

test('the genetic algorithm keeps its best mask, and flips one bit in twenty', () => {
  const random = createRandom(1);
  expect(genetic.tell(['100', '010', '001'], [3, 1, 2], random)[0]).toBe('010');
  const children = genetic.tell(Array(101).fill('0'.repeat(200)), Array(101).fill(1), random).slice(1);
  expect(children.join('').replaceAll('0', '').length / 20_000).toBeCloseTo(0.05, 2);
});

import { firstMasks, type Mask, maskOf, type Selector } from './selector.ts';

// The two rates are the first paper's. It names no way to choose parents or to cross them.
const CROSSOVER = 0.8;
const MUTATION = 0.05;
const TOURNAMENT = 3;

/** A genetic algorithm with tournaments and uniform crossover. The best mask of a generation lives on unchanged. */
export const genetic: Selector<Mask[]> = {
  start: ({ columns }, { population }, random) => firstMasks(columns.length, population, random),
  ask: (generation) => generation,
  tell(generation, costs, random) {
    const cheapest = (places: number[]): Mask =>
      generation[places.reduce((best, place) => (costs[place] < costs[best] ? place : best))];
    const parent = (): Mask => cheapest(Array.from({ length: TOURNAMENT }, () => random.int(generation.length)));
    const children = generation.slice(1).map(() => {
      const first = parent();
      const second = random.float() < CROSSOVER ? parent() : first;
      return maskOf(first.length, (column) => {
        const inherited = (random.float() < 0.5 ? first : second)[column] === '1';
        return random.float() < MUTATION ? !inherited : inherited;
      });
    });
    return [cheapest([...generation.keys()]), ...children];
  },
};

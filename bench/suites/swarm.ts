import { mean } from '../../shared/core/numbers.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { oversampledCodes, shapeOf, strokeSource } from '../data/tables.ts';
import { atLeast, duration, figure, fixed, type Row, section } from '../harness/markdown.ts';
import { OURS, race } from '../harness/race.ts';
import type { Suite } from '../harness/suite.ts';

interface Visit {
  mask: number[];
  error: number;
}

function evenlySpaced<Item>(items: Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]);
}

export const swarm: Suite = async (options) => {
  const { quick } = options;
  const source = strokeSource(options);
  const arrays = await oversampledCodes(source);
  const settings = { population: 12, iterations: quick ? 3 : 50, trees: FULL_FOREST.trees };
  const [ours] = await race([{ library: OURS, task: 'swarm', settings }], arrays, options);

  const { width } = arrays.test;
  const visits = Array.from({ length: ours.output.length / (width + 1) }, (_, index): Visit => {
    const numbers = ours.output.subarray(index * (width + 1));
    return { mask: [...numbers.subarray(0, width)], error: numbers[width] };
  }).filter(({ mask }) => mask.includes(1));
  const distinct = [...new Map(visits.map((visit) => [visit.mask.join(''), visit])).values()];
  const peers = [
    { library: 'scikit-learn', needs: visits, timed: evenlySpaced(visits, quick ? 2 : 20), least: 20 },
    { library: 'oneDAL', needs: distinct, timed: evenlySpaced(distinct, quick ? 2 : 40), least: 3 },
  ];
  const entries = peers.map(({ library, timed }) => {
    return { library, task: 'score-masks', settings: { forest: FULL_FOREST, masks: timed.map(({ mask }) => mask) } };
  });
  const rows = (await race(entries, arrays, options)).map(({ library, seconds, megabytes, output }, index): Row => {
    const { needs, timed, least } = peers[index];
    const whole = (seconds * needs.length) / timed.length;
    return {
      Library: library,
      Fits: `${needs.length}, of which ${timed.length} timed`,
      Time: duration(whole),
      'Peak memory': figure(megabytes, ' MB'),
      'Held-out error; ours on those masks': `${fixed(mean(output))}; ${fixed(mean(timed.map(({ error }) => error)))}`,
      'Speed of ours': figure(whole / ours.seconds, '×'),
      ...atLeast(whole / ours.seconds, least, '×'),
    };
  });
  const method = `${settings.population} particles and ${settings.iterations} iterations on ${source.name}, oversampled
    (${shapeOf(arrays)}). A mask's fitness is the held-out error of a ${settings.trees}-tree forest. Ours runs the whole
    search. The peers' times are estimates: they score evenly spaced masks of that search, scaled up to every visit for
    the plain scikit-learn loop, and to every distinct mask for oneDAL.`;
  const first = { Library: OURS, Fits: String(distinct.length), Time: duration(ours.seconds) };
  return section("The first paper's BPSO job", method, [
    { ...first, 'Peak memory': figure(ours.megabytes, ' MB') },
    ...rows,
  ]);
};

import { availableParallelism } from 'node:os';
import { argumentsOf, chosenSources, type Source } from '../data/cohorts.ts';
import { predictions, train } from '../harness/command.ts';
import { atMost, measured, type Row, section } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import type { Suite } from '../harness/suite.ts';

const SEEDS = [1, 2, 3];

/** The rows of a table that its own model flags. */
async function flaggedRows(source: Source, seed: number): Promise<Set<number>> {
  progress(`${source.name}, seed ${seed}`);
  const trained = await train([...argumentsOf(source), '--seed', String(seed)], availableParallelism());
  const data = await predictions(source.file, trained);
  return new Set(data.keys().filter((row) => data[row].flagged === 'true'));
}

export const steadiness: Suite = async (options) => {
  const rows: Row[] = [];
  for (const source of chosenSources(options)) {
    const flagged: Set<number>[] = [];
    for (const seed of SEEDS) flagged.push(await flaggedRows(source, seed));
    const ever = flagged.reduce((all, own) => all.union(own));
    const always = flagged.reduce((all, own) => all.intersection(own));
    rows.push(measured(source.name, 100 * (1 - always.size / ever.size), '%', atMost, 3));
  }
  const method = `Of the patients who are flagged under any of the seeds ${SEEDS.join(', ')}, the share who are not
    flagged under all. The target is for cohorts of 1,500 patients or more.`;
  return section('Flags that depend on the seed', method, rows);
};

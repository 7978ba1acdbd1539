import { clamp } from '../core/numbers.ts';
import { artifacts, memberTasks } from '../run/fold-artifacts.ts';
import { MAX_BATCHES } from '../run/history-limit.ts';
import { handovers, type Work } from '../run/work.ts';
import { costOfMask } from '../select/fitness.ts';
import { bestMask, continueSearch, type Search } from '../select/search.ts';
import { columnsOf } from '../select/selector.ts';

// The fitness table is capped, so a mask's cost grows with the root of its columns. A batch of this much work takes
// tens of milliseconds: enough to be worth a task, and far from a Lambda's time limit.
const WORK_PER_BATCH = 100;

function intoBatches(searches: Search[]): { fold: number; mask: string }[][] {
  const masks = searches.flatMap(({ pending }, fold) => pending.map((mask) => ({ fold, mask })));
  const work = masks.reduce((total, { mask }) => total + Math.sqrt(mask.length), 0);
  // An even number keeps two or four workers equally busy.
  const count = Math.min(masks.length, clamp(2 * Math.round(work / WORK_PER_BATCH / 2), 2, MAX_BATCHES));
  const edge = (batch: number): number => Math.round((batch * masks.length) / count);
  return Array.from({ length: count }, (_, batch) => masks.slice(edge(batch), edge(batch + 1)));
}

async function searchesAfter(work: Work, round: number): Promise<Search[]> {
  const [searches, batches] = await Promise.all([
    work.read(artifacts.searches(round)),
    work.read(artifacts.batches(round)),
  ]);
  const costs = (await Promise.all(batches.map((_, batch) => work.read(artifacts.costs(round, batch))))).flat();
  return searches.map((search) => continueSearch(search, costs.splice(0, search.pending.length)));
}

/** Runs every selector on to its next unscored masks. `batches` is empty once all have finished. */
export async function stepSelectors(
  work: Work,
  { round }: { round: number },
): Promise<{ batches: number[]; members: number[] }> {
  const { settings, splits } = await work.read(handovers.input);
  const searches = await (round === 0
    ? Promise.all(splits.map((_, fold) => work.read(artifacts.firstSearch(fold))))
    : searchesAfter(work, round - 1));
  const batches = intoBatches(searches);
  if (batches.length > 0) {
    await Promise.all([
      work.once(artifacts.searches(round), () => searches),
      work.once(artifacts.batches(round), () => batches),
    ]);
    return { batches: [...batches.keys()], members: [] };
  }
  await work.once(artifacts.selections, () =>
    searches.map((search) => ({
      columns: columnsOf(bestMask(search)),
      convergence: search.convergence.length > 1 ? search.convergence : [],
      masksScored: search.scored.length,
    })),
  );
  return { batches: [], members: [...memberTasks(settings, splits.length).keys()] };
}

export async function scoreMasks(work: Work, { round, batch }: { round: number; batch: number }): Promise<void> {
  await work.once(artifacts.costs(round, batch), async () => {
    const costs: number[] = [];
    for (const { fold, mask } of (await work.read(artifacts.batches(round)))[batch]) {
      costs.push(costOfMask(await work.read(artifacts.fitnessTable(fold)), mask));
    }
    return costs;
  });
}

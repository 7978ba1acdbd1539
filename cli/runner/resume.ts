import { createHash } from 'node:crypto';
import { readdir, rename, rm } from 'node:fs/promises';
import { toBytes } from '../../shared/core/bytes.ts';
import type { Accepted } from '../../shared/pipeline/preprocess-stage.ts';
import { handovers } from '../../shared/run/work.ts';
import { keys } from '../../shared/store/keys.ts';
import { failRun, type RunStatus, readRun } from '../../shared/store/runs.ts';
import type { Store } from '../../shared/store/store.ts';

/** How long a stopped run of another model stays ready to resume. */
const KEPT_MS = 24 * 60 * 60 * 1000;

const recipeKey = (runId: string): string => `${keys.work(runId)}recipe`;

/** A hash of all that the stages' results depend on. */
function recipeOf({ cohort, input }: Accepted, code: string): string {
  const { uploadedAt: _, file: __, ...described } = input;
  return createHash('sha256')
    .update(toBytes([code, described, cohort]))
    .digest('hex');
}

/**
 * Takes over the scratch data of a stopped run with the same recipe, and removes what other stopped runs left.
 * Says whether it resumed. Live runs never share a folder, so identical commands cannot disturb each other.
 */
export async function inheritWork(store: Store, runId: string, accepted: Accepted, code: string): Promise<boolean> {
  const recipe = recipeOf(accepted, code);
  const stopped = await stoppedRunsWithWork(store);
  let resumed = false;
  for (const { id, cause } of stopped) {
    if (!cause) continue;
    await failRun(store, id, cause);
    const isSameRecipe = String(await store.read(recipeKey(id))) === recipe;
    if (isSameRecipe && !resumed) resumed = await move(store, id, keys.work(runId));
  }
  // Preprocess writes it again, with this run's time, by which the registry orders runs.
  if (resumed) await rm(store.locate(keys.work(runId) + handovers.input), { force: true });
  await store.create(recipeKey(runId), recipe);

  // Moved before it is removed, so that no other run can take over half of it.
  for (const run of stopped.filter((run) => !isWorthKeeping(run, accepted.input.name))) {
    const bin = `${keys.work(runId)}${run.id}/`;
    const isMoved = await move(store, run.id, bin);
    if (isMoved) await store.clear(bin);
  }
  return resumed;
}

function isWorthKeeping({ state, name, endedAt = '' }: RunStatus, nameInTraining: string): boolean {
  return state === 'failed' && name !== nameInTraining && Math.abs(Date.now() - Date.parse(endedAt)) < KEPT_MS;
}

/** Newest first. A folder that no run accounts for is not ours, and is left alone. */
async function stoppedRunsWithWork(store: Store): Promise<RunStatus[]> {
  const ids = await readdir(store.locate('work/')).catch(() => []);
  const runs = await Promise.all(ids.sort().map((id) => readRun(store, id)));
  return runs.filter((run) => run !== undefined && run.state !== 'running').reverse() as RunStatus[];
}

/** A rename is atomic, so of several runs that want a folder exactly one gets it. */
function move(store: Store, runId: string, prefix: string): Promise<boolean> {
  return rename(store.locate(keys.work(runId)), store.locate(prefix)).then(
    () => true,
    () => false,
  );
}

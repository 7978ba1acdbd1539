import type { Cohort } from '../core/cohort.ts';
import { artifacts, foldTasks } from '../run/fold-artifacts.ts';
import { checkWorkflowLimits } from '../run/history-limit.ts';
import type { RunRequest } from '../run/request.ts';
import { handovers, type RunInput, type Work } from '../run/work.ts';
import { type Split, splitsOf } from '../splits/splits.ts';
import { keys } from '../store/keys.ts';
import { checkModelName } from '../store/names.ts';
import { toJson } from '../store/store.ts';
import { readCohort } from '../table/read-cohort.ts';

/** A table and settings that training can use. */
export interface Accepted {
  cohort: Cohort;
  splits: Split[];
  input: RunInput;
}

/** Reads and checks everything that the user gave, and writes nothing. */
export async function acceptRequest({ source, settings, ...origin }: RunRequest): Promise<Accepted> {
  checkModelName(origin.name);
  const { cohort, data, warnings, dataHash } = await readCohort(source, settings);
  const splits = splitsOf(cohort, settings);
  checkWorkflowLimits(settings, splits.length);
  const kinds = splits.map((split) => ({ kind: split.kind, ...('pass' in split && { pass: split.pass }) }));
  return { cohort, splits, input: { ...origin, settings, data, warnings, dataHash, splits: kinds } };
}

/** Leaves the snapshot from which every later stage works. */
export async function keepSnapshot(work: Work, { cohort, splits, input }: Accepted): Promise<{ folds: number[] }> {
  await Promise.all([
    work.once(handovers.cohort, () => cohort),
    work.once(artifacts.splits, () => splits),
    work.once(handovers.input, () => input),
    work.store.write(keys.runSettings(work.runId), toJson(input.settings)),
  ]);
  return { folds: foldTasks(splits.length) };
}

import type { Cohort } from '../core/cohort.ts';
import type { RunRequest } from '../run/request.ts';
import { handovers, type RunInput, type Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import { checkModelName } from '../store/names.ts';
import { toJson } from '../store/store.ts';
import { readCohort } from '../table/read-cohort.ts';
import { foldNumbers } from './fold-artifacts.ts';
import { checkWorkflowLimits } from './limits.ts';

/** A table and settings that training can use. */
export interface Accepted {
  cohort: Cohort;
  input: RunInput;
}

/** Reads and checks everything that the user gave, and writes nothing. */
export async function acceptRequest({ source, settings, ...origin }: RunRequest): Promise<Accepted> {
  checkModelName(origin.name);
  checkWorkflowLimits(settings);
  const { cohort, data, warnings, dataHash } = await readCohort(source, settings);
  return { cohort, input: { ...origin, settings, data, warnings, dataHash } };
}

/** Leaves the snapshot from which every later stage works. */
export async function keepSnapshot(work: Work, { cohort, input }: Accepted): Promise<{ folds: number[] }> {
  await Promise.all([
    work.once(handovers.cohort, () => cohort),
    work.once(handovers.input, () => input),
    work.store.write(keys.runSettings(work.runId), toJson(input.settings)),
  ]);
  return { folds: foldNumbers(input.settings) };
}

import { InputError } from '../../../shared/core/errors.ts';
import { createPredictor } from '../../../shared/predict/predictor.ts';
import { readModel } from '../../../shared/registry/served.ts';
import { readPatients } from '../../../shared/table/read-patients.ts';
import { grouped } from '../../../shared/text/figures.ts';
import { savedChoices } from '../choices/saved.ts';
import type { Fact } from '../shown.ts';
import type { JobContext } from './context.ts';

/** One per row: `null` where the model refuses it. */
async function flagsBy(
  { source, store }: Required<JobContext>,
  name: string,
  version: string,
): Promise<(boolean | null)[]> {
  const model = await readModel(store, name, version);
  if (!model) throw new InputError('The model file of one of the two is gone from the store. Restore it.');
  const { encoding, decimal } = await savedChoices(store, name);
  const predictor = createPredictor(model);
  const flags: (boolean | null)[] = [];
  for await (const patients of (await readPatients(source, model, { encoding, decimal })).batches) {
    for (const predictions of predictor.predictReadings(patients, [])) {
      for (const { flagged } of predictions) flags.push(flagged);
    }
  }
  return flags;
}

/** How the flags of two versions differ on a file of the user's choosing. Each reads it as its callers would find. */
export async function compareFlags(
  context: JobContext,
  { name, version, served }: { name: string; version: string; served: string },
): Promise<Fact[]> {
  const before = await flagsBy(context as Required<JobContext>, name, served);
  const now = await flagsBy(context as Required<JobContext>, name, version);
  const count = (test: (was: boolean | null, is: boolean | null) => boolean): string =>
    grouped(before.filter((was, row) => test(was, now[row])).length);
  return [
    ['Newly flagged', count((was, is) => was === false && is === true)],
    ['No longer flagged', count((was, is) => was === true && is === false)],
    ['Flagged by both', count((was, is) => was === true && is === true)],
    ['Flagged by neither', count((was, is) => was === false && is === false)],
    ['Refused by either', count((was, is) => was === null || is === null)],
  ];
}

import { InputError } from '../core/errors.ts';
import { columnsOf, isSound } from '../drift/readings.ts';
import { createWatcher, type Watcher } from '../drift/watcher.ts';
import { createScorer } from '../model/scorer.ts';
import { NO_PATIENTS } from '../predict/score-table.ts';
import { readPatients } from '../table/read-patients.ts';
import type { CheckRequest } from './request.ts';

/** Scores a table only to watch it, in constant memory. */
export async function watchTable({ model, source, settings }: CheckRequest): Promise<Watcher> {
  const { encoding, decimal, date } = settings;
  const watcher = createWatcher(model, { date });
  const scorer = createScorer(model);
  const file = await readPatients(source, model, { encoding, decimal, extra: date });
  for await (const patients of file.batches) {
    const sound = patients.filter(isSound);
    const risks = (sound.length > 0 ? scorer.risks(columnsOf(sound, model.fields)) : []).values();
    watcher.add(
      file,
      patients,
      patients.map((patient) => (isSound(patient) ? (risks.next().value as number) : null)),
    );
  }
  if (!watcher.file) throw new InputError(NO_PATIENTS);
  return watcher;
}

import { parseSettings } from '../../../shared/settings/settings.ts';
import { listColumns } from '../../../shared/table/inspect.ts';
import { spellingIn } from '../choices/columns.ts';
import { savedChoices } from '../choices/saved.ts';
import type { CheckPlan } from '../shown.ts';
import type { JobContext, ModelJob } from './context.ts';

/** The lists to choose from for a check, with the columns that the model was trained with chosen where the file has them. */
export async function plan({ source, store }: JobContext, { name, model, choices }: ModelJob): Promise<CheckPlan> {
  const saved = await savedChoices(store, name);
  const { target, followUp } = model.outcome;
  const { encoding = saved.encoding } = choices;
  const columns = await listColumns(source, parseSettings({ target, encoding, decimal: saved.decimal }));
  const spelt = spellingIn(columns.map((column) => column.name));
  const found = (column?: string): string | undefined => column && spelt(column);
  return {
    columns,
    choices: {
      encoding,
      target: found(target),
      time: found(followUp?.time),
      date: found(saved.date),
      baseline: found(saved.baseline),
    },
    hasFollowUp: followUp !== undefined,
  };
}

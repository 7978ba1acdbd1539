import { spellingFree } from '../../../shared/registry/gate/sameness.ts';
import { parseSettings } from '../../../shared/settings/settings.ts';
import { listColumns } from '../../../shared/table/inspect.ts';
import { spellingIn } from '../choices/columns.ts';
import { savedChoices } from '../choices/saved.ts';
import type { CheckPlan } from '../shown.ts';
import type { JobContext, ModelJob } from './context.ts';

/** The lists to choose from for a check. What the model was trained with is chosen, where the file has it. */
export async function plan({ source, store }: JobContext, { name, model, choices }: ModelJob): Promise<CheckPlan> {
  const saved = await savedChoices(store, name);
  const { target, positive, followUp } = model.outcome;
  const { encoding = saved.encoding } = choices;
  const columns = await listColumns(source, parseSettings({ target, encoding, decimal: saved.decimal }));
  const spelt = spellingIn(columns.map((column) => column.name));
  const found = (column?: string): string | undefined => column && spelt(column);
  const endings = columns.find((column) => column.name === found(target))?.values ?? [];
  const among = (known: string[]): string[] =>
    endings.filter((ending) => known.some((each) => spellingFree(each) === spellingFree(ending)));
  return {
    columns,
    choices: {
      encoding,
      target: found(target),
      positive: among([positive]).at(0),
      competing: followUp && among(followUp.competing),
      time: found(followUp?.time),
      date: found(saved.date),
      baseline: found(saved.baseline),
    },
    hasFollowUp: followUp !== undefined,
  };
}

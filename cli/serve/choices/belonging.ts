import type { Field } from '../../../shared/core/cohort.ts';
import { isInputError } from '../../../shared/core/errors.ts';
import { describeVersions, listModelNames } from '../../../shared/registry/catalogue.ts';
import type { VersionFacts } from '../../../shared/registry/versions.ts';
import { isValidName } from '../../../shared/store/names.ts';
import type { Store } from '../../../shared/store/store.ts';
import { openTable } from '../../../shared/table/file/open-table.ts';
import { tableLimits } from '../../../shared/table/limits.ts';
import type { TableSource } from '../../../shared/table/read-cohort.ts';
import type { Choices } from '../shown.ts';
import { namedColumns, spellingIn } from './columns.ts';
import { savedChoices } from './saved.ts';

const MAX_STEM_LENGTH = 40;

/** What the store knows under one model name, and how a file stands to it. */
export interface Belonging {
  name: string;
  saved: Choices;
  hasServed: boolean;
  /** `unused` where the name says nothing of any table yet. */
  kind: 'same-table' | 'other-table' | 'unused';
}

/** A model that was trained with flags has no saved choices, but knows its own outcome. */
export function outcomeChoices({ target, positive, followUp }: VersionFacts['outcome']): Choices {
  return { target, positive, ...followUp };
}

/** The column of the file that a field is read from. */
function sourceColumn(field: Field): string {
  return (field.kind === 'number' && field.pair?.name) || field.name;
}

async function namesIn(source: TableSource, wanted: string[], encoding?: string): Promise<string[]> {
  try {
    const table = await openTable(source, { wanted, encoding, limits: tableLimits() });
    await table.close();
    return table.names;
  } catch (error) {
    if (isInputError(error)) return [];
    throw error;
  }
}

/** A file is a model's next export if it has the outcome and most of the other columns that the model knows of. */
export async function belongingOf(
  store: Store,
  name: string,
  source: TableSource,
  encoding?: string,
): Promise<Belonging> {
  const [stored, versions] = await Promise.all([savedChoices(store, name), describeVersions(store, name)]);
  const served = versions.find(({ state }) => state === 'served');
  const known = served ?? versions.at(0);
  const saved = known && stored.target === undefined ? { ...outcomeChoices(known.outcome), ...stored } : stored;
  const fields = known?.fields.map(sourceColumn) ?? [];
  const columns = [...new Set([...fields, ...namedColumns(saved)])];
  const belonging = { name, saved, hasServed: served !== undefined };
  if (columns.length === 0) return { ...belonging, kind: 'unused' };

  const spelt = spellingIn(await namesIn(source, columns, encoding ?? saved.encoding));
  const hasOutcome = saved.target === undefined || spelt(saved.target) !== undefined;
  const hasMost = columns.filter(spelt).length > columns.length / 2;
  return { ...belonging, kind: hasOutcome && hasMost ? 'same-table' : 'other-table' };
}

/** The names of the models, and of those that so far have only settings. */
export async function takenNames(store: Store): Promise<string[]> {
  const withSettings = (await store.list('settings/')).flatMap((key) => /^settings\/(.+)\.json$/.exec(key)?.[1] ?? []);
  return [...new Set([...(await listModelNames(store)), ...withSettings.filter(isValidName)])];
}

/** A name for a new model, after its file. */
export function freeName(file: string, taken: string[]): string {
  const words = file
    .split('.')[0]
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = (words?.join('-') ?? 'model').slice(0, MAX_STEM_LENGTH);
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

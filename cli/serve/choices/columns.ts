import { readingSettings } from '../../../shared/table/settings.ts';
import { nameKey } from '../../../shared/table/words.ts';
import type { Choices } from '../shown.ts';

/** The settings that give one column a part to play, with that part in words. */
export const ROLES = {
  target: 'The outcome',
  time: 'The follow-up time',
  site: 'The hospital or site',
  date: 'The date',
  baseline: 'The existing score',
  group: 'The patient identifier',
} as const;
export const ROLE_NAMES = Object.keys(ROLES) as (keyof typeof ROLES)[];

const LISTS = ['ignore', 'keep', 'predictors', 'subgroups'] as const;

export function namedColumns(choices: Choices): string[] {
  const single = ROLE_NAMES.flatMap((role) => choices[role] ?? []);
  const listed = LISTS.flatMap((list) => choices[list] ?? []);
  return [...new Set([...single, ...listed, ...Object.keys(choices.columns ?? {})])];
}

/** Finds the file's own spelling of a name. */
export function spellingIn(names: string[]): (name: string) => string | undefined {
  const byKey = new Map(names.map((name) => [nameKey(name), name]));
  return (name) => byKey.get(nameKey(name));
}

/** The choices with each column renamed, or forgotten where `rename` gives nothing. */
export function renameColumns(choices: Choices, rename: (name: string) => string | undefined): Choices {
  const renamed = { ...choices };
  for (const role of ROLE_NAMES) renamed[role] &&= rename(renamed[role]);
  for (const list of LISTS) {
    const names = choices[list]?.flatMap((name) => rename(name) ?? []);
    renamed[list] = names?.length ? names : undefined;
  }
  const entries = Object.entries(choices.columns ?? {}).flatMap(([name, own]) => {
    const kept = rename(name);
    return kept === undefined ? [] : [[kept, own]];
  });
  return { ...renamed, columns: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

/** What holds for any table, such as the method. */
export function withoutTable(choices: Choices): Choices {
  const isOfTable = (key: string): boolean => key in readingSettings.shape || key === 'outcome' || key === 'threshold';
  return Object.fromEntries(Object.entries(choices).filter(([key]) => !isOfTable(key)));
}

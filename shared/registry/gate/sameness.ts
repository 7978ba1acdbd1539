import type { Field } from '../../core/cohort.ts';
import { levelKey } from '../../table/values.ts';
import { flagValue, nameKey } from '../../table/words.ts';

// An export that only spells a name or a level differently has changed nothing for callers.

export function sameName(first: string, second: string): boolean {
  return nameKey(first) === nameKey(second);
}

/** One key for every spelling of a level or an outcome value: `1`, `Yes` and `y` are the same event. */
export function spellingFree(level: string): string {
  const key = levelKey(level);
  return String(flagValue(key) ?? key);
}

/** Finds one of the fields by any spelling of its name. */
export function fieldFinder(fields: Field[]): (name: string) => Field | undefined {
  const byKey = new Map(fields.map((field) => [nameKey(field.name), field]));
  return (name) => byKey.get(nameKey(name));
}

import { InputError } from '../core/errors.ts';

/** The names that the user gave, each once. `kind` is what they name, in the singular. */
export function checkedNames(kind: string, given: string[], allowed: string[]): string[] {
  const unknown = given.find((name) => !allowed.includes(name));
  if (given.length > 0 && unknown === undefined) return [...new Set(given)];
  const cause = unknown === undefined ? `No ${kind} is named` : `There is no ${kind} "${unknown}"`;
  throw new InputError(`${cause}. Choose from ${allowed.join(', ')}.`);
}

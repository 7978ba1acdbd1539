import { InputError } from '../core/errors.ts';

/** Model names, versions and run IDs are each one part of a key, a path and a URL, so they need no escaping. */
export const NAME_PATTERN = /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/;

export function isValidName(name: string): boolean {
  return NAME_PATTERN.test(name);
}

/** The name itself, or an `InputError` that gives the rule. */
export function checkModelName(name: string): string {
  if (isValidName(name)) return name;
  throw new InputError(
    `${JSON.stringify(name)} cannot be a model's name. Use up to 64 of A-Z, a-z, 0-9, ".", "_" and "-", starting with a letter or digit.`,
  );
}

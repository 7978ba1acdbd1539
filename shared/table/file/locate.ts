import type { Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/messages.ts';
import { nameKey } from '../words.ts';

/** For each of a model's fields, the index of its column among the names. */
export function locateFields(names: string[], fields: Field[]): number[] {
  const keys = names.map(nameKey);
  const indices = fields.map((field) => keys.indexOf(nameKey(field.name)));
  const namesWhere = (test: (index: number) => boolean): string[] =>
    fields.filter((_, at) => test(indices[at])).map((field) => field.name);
  const absent = namesWhere((index) => index < 0);
  if (absent.length > 0) {
    const unused = names.filter((name, index) => name && !indices.includes(index));
    throw new InputError(
      `The model needs ${quoted(absent, 40)}, which the file lacks. Check the header's spelling, or add an empty column where the values are not known.${unused.length > 0 ? ` The file's other columns are ${quoted(unused)}.` : ''}`,
    );
  }
  const twice = namesWhere((index) => keys.lastIndexOf(keys[index]) !== index);
  if (twice.length > 0) throw new InputError(`The file has two columns named ${quoted(twice)}. Rename or remove one.`);
  return indices;
}

import type { Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { quoted } from '../../text/messages.ts';
import { pairOf } from '../pairs.ts';
import { nameKey } from '../words.ts';
import { encodingHint } from './encoding-notice.ts';

/** For each of a model's fields, the index of its column among the names, or else that of its column of pairs. */
export function locateFields(names: string[], fields: Field[], notices: Notice[] = []): number[] {
  const keys = names.map(nameKey);
  const indices = fields.map((field) => {
    const [own, pair] = [keys.indexOf(nameKey(field.name)), pairOf(field)];
    return own < 0 && pair ? keys.indexOf(nameKey(pair.name)) : own;
  });
  const namesWhere = (test: (index: number) => boolean): string[] =>
    fields.filter((_, at) => test(indices[at])).map((field) => field.name);
  const absent = namesWhere((index) => index < 0);
  if (absent.length > 0) {
    // Where no name is known, the first row may be a patient.
    const unused = absent.length < fields.length ? names.filter((name, index) => name && !indices.includes(index)) : [];
    const others = unused.length > 0 ? ` The file's other columns are ${quoted(unused)}.` : '';
    throw new InputError(
      `The model needs ${quoted(absent, 40)}, which the file lacks. Check the header's spelling, or add an empty column where the values are not known.${others}${encodingHint(notices)}`,
    );
  }
  const twice = namesWhere((index) => keys.lastIndexOf(keys[index]) !== index);
  if (twice.length > 0) throw new InputError(`The file has two columns named ${quoted(twice)}. Rename or remove one.`);
  return indices;
}

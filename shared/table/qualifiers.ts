/** Numbers that are written with a mark beside them: a limit, as in `<2` and `90+`, or a laboratory's `H` or `L`. */

import { type NumberStyle, readNumeral } from './numerals.ts';

const LIMIT = /^([<>]=?|=[<>]|[≤≥≦≧])\s*(.+)$|^(.*\d)\s*\+$/;
const LABORATORY_FLAG = /(?<=\d)(?:\s*(?:[([]?(?:HH?|LL?|[Hh]igh|[Ll]ow|HIGH|LOW)[)\]]?\*?|[*↑↓]+))$/;
/** Beside these, `2 L` and `2 H` are litres and hours. */
const VOLUME_OR_TIME = /^(?:[mdcµμ]?l|cc|min(?:ute)?s?|s|days?)$/i;
const MAX_QUALIFIED_LENGTH = 40;

/** The bound in `<2`, `≥90` or `90+`; NaN for any other text. */
export function readLimit(text: string, style: NumberStyle): number {
  if (text.length > MAX_QUALIFIED_LENGTH) return Number.NaN;
  const [, sign, afterSign, beforePlus] = LIMIT.exec(text.trim().normalize('NFKC')) ?? [];
  const bound = readNumeral(afterSign ?? beforePlus ?? '', style);
  // "Over 89" is how whole numbers say "90 and more".
  const endsADecade = sign === '>' && bound > 10 && bound % 10 === 9;
  return endsADecade ? bound + 1 : bound;
}

/** The number in `13.5 H` or `3.1 (L)`; NaN for any other text. */
export function readFlagged(text: string, style: NumberStyle): number {
  if (text.length > MAX_QUALIFIED_LENGTH || VOLUME_OR_TIME.test(style.unit ?? '')) return Number.NaN;
  const flag = LABORATORY_FLAG.exec(text.trimEnd());
  if (!flag) return Number.NaN;
  return readMeasurement(text.slice(0, flag.index), style);
}

/** The number that a cell of a number column stands for, whatever mark is beside it. */
export function readMeasurement(text: string, style: NumberStyle): number {
  const plain = readNumeral(text, style);
  if (!Number.isNaN(plain)) return plain;
  const limit = readLimit(text, style);
  return Number.isNaN(limit) ? readFlagged(text, style) : limit;
}

export function isMeasurement(text: string, unit?: string): boolean {
  return !Number.isNaN(readMeasurement(text, { decimal: '.', unit }));
}

/** The text without a limit's sign or a laboratory's flag. */
export function unqualified(text: string): string {
  return text.replace(/^\s*[<>=≤≥≦≧]+/, '').replace(LABORATORY_FLAG, '');
}

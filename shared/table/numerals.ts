export type DecimalMark = '.' | ',';

/** How one column writes its numbers. */
export interface NumberStyle {
  /** Decides only `1,234` and `1.234`; every other spelling speaks for itself. */
  decimal?: DecimalMark;
  /** May stand beside a number. */
  unit?: string;
  /** Whether the cells are for a model of format 1, which must get the values that release 0.1.0 read. */
  isFormat1?: boolean;
}

/** `1,234` or `1.234`: a fraction in one country, and over a thousand in the next. */
export const AMBIGUOUS_NUMERAL = /^\s*[-+−]?[1-9]\d{0,2}[.,]\d{3}\s*$/;

/** More digits than a double holds. As numbers, two such identifiers could become one. */
export const LONG_CODE = /^\s*\d{16,}\s*$/;

const UNGROUPED = /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?$/i;
const GROUPED = /^([-+]?[1-9]\d{0,2}([,.' ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const MAX_NUMERAL_LENGTH = 64;
/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const [ZERO, MINUS, POINT, COMMA] = [...'0-.,'].map((character) => character.charCodeAt(0));

/** SAS's transport files hold zero as 5.4e-79, and nothing that is measured is so small. */
const MIN_SIZE = 1e-70;

export function withTrueZero(value: number, style: NumberStyle): number {
  return Math.abs(value) < MIN_SIZE && !style.isFormat1 ? 0 : value;
}

/** The fast path, for nearly every cell: `12`, `-0.5` or `3,25`. NaN means "ask `readNumeral`". */
export function readPlainNumeral(text: string, decimal?: DecimalMark): number {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (markAt < 0 && (code === POINT || code === COMMA)) markAt = at;
    else return Number.NaN;
  }
  const count = text.length - start - (markAt < 0 ? 0 : 1);
  const places = markAt < 0 ? 0 : text.length - markAt - 1;
  if (count === 0 || (places === 3 && text[markAt] !== decimal)) return Number.NaN;
  if (count > EXACT_DIGITS) return markAt < 0 ? Number.NaN : Number(text) + 0;
  // Both operands are exact, so the quotient is the same double that `Number` gives.
  const size = digits / POWERS_OF_TEN[places];
  return start ? 0 - size : size;
}

function withoutUnit(text: string, unit: string): string {
  const [lower, wanted] = [text.toLowerCase(), unit.normalize('NFKC').toLowerCase()];
  if (lower.endsWith(wanted)) return text.slice(0, text.length - wanted.length).trim();
  return lower.startsWith(wanted) ? text.slice(wanted.length).trim() : text;
}

function bareNumeral(text: string, unit?: string): string {
  const folded = text.trim().normalize('NFKC').replace('−', '-').replaceAll('’', "'");
  return unit ? withoutUnit(folded, unit) : folded;
}

/** The number that the text spells. NaN for any other text, and for `1,234` where the style has no decimal mark. */
export function readNumeral(text: string, style: NumberStyle): number {
  const plain = readPlainNumeral(text, style.decimal);
  if (!Number.isNaN(plain) || !/[\d０-９]/.test(text) || text.trim().length > MAX_NUMERAL_LENGTH) return plain;
  const bare = bareNumeral(text, style.unit);
  let value = Number.NaN;
  if (AMBIGUOUS_NUMERAL.test(bare)) {
    if (style.decimal) value = Number(bare.replace(/[.,]/, bare.includes(style.decimal) ? '.' : ''));
  } else if (UNGROUPED.test(bare)) value = Number(bare.replace(',', '.'));
  else {
    const [, whole, separator, fraction = '0'] = GROUPED.exec(bare) ?? [];
    if (whole) value = Number(`${whole.replaceAll(separator, '')}.${fraction}`);
  }
  // Adding 0 turns -0 into 0.
  return Number.isFinite(value) ? withTrueZero(value + 0, style) : Number.NaN;
}

export function isNumeral(text: string): boolean {
  return !Number.isNaN(readNumeral(text, { decimal: '.' }));
}

/** How many zeros stand before a number's own digits, as in the code `0042`. */
export function leadingZeros(text: string): number {
  return /^\s*(0+)(?=\d)/.exec(text)?.[1].length ?? 0;
}

/** A number from a workbook or a Parquet file as text. It is never ambiguous, and a fourth decimal says so. */
export function storedNumeral(value: number): string {
  const text = String(value);
  return !Number.isInteger(value) && AMBIGUOUS_NUMERAL.test(text) ? `${text}0` : text;
}

/** The decimal mark that the text proves its writer to use, if it does. */
export function provenDecimal(text: string, unit?: string): DecimalMark | undefined {
  if (text.length > MAX_NUMERAL_LENGTH || !/\d[.,]\d/.test(text)) return undefined;
  if (!Number.isNaN(readPlainNumeral(text))) return text.includes(',') ? ',' : '.';
  const bare = bareNumeral(text, unit);
  if (Number.isNaN(readNumeral(bare, {}))) return undefined;
  const last = bare.lastIndexOf('.') > bare.lastIndexOf(',') ? '.' : ',';
  const repeats = bare.indexOf(last) !== bare.lastIndexOf(last);
  return repeats === (last === ',') ? '.' : ',';
}

/** The unit in `72 kg`, `45%` or `$120`. */
export function unitBeside(text: string): string | undefined {
  const [, before, after] =
    /^(?:([$€£¥]) ?-?[\d.,]+|-?[\d.,]+ ?([\p{L}%°€][\p{L}%/²³]*[23]?))$/u.exec(text.trim()) ?? [];
  return before ?? after;
}

import { storedDate } from '../../dates.ts';
import { storedNumeral } from '../../numerals.ts';
import { walkXml } from './xml.ts';

/** Writes a cell's number as text. */
export type NumberFormat = (value: number) => string;

const DAY_SECONDS = 86_400;
/** The days from each of Excel's two starting dates to 1970-01-01. */
const EPOCHS = { from1900: 25_569, from1904: 24_107 };
/** The digits that Excel shows at most, which drop the rounding error in 100 × 0.07. */
const SHOWN_DIGITS = 15;

/** As much of the formats that need no definition (ECMA-376, part 1, 18.8.30) as says what a number means. */
function builtInCode(id: number): string {
  if (id === 9 || id === 10) return '0%';
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
  return isDate ? 'yyyy' : '';
}

function dateFormat(epoch: number): NumberFormat {
  return (serial) => storedDate(new Date(1000 * Math.round((serial - epoch) * DAY_SECONDS)));
}

function percentage(value: number): string {
  return `${storedNumeral(Number((100 * value).toPrecision(SHOWN_DIGITS)))}%`;
}

/** A format changes what a number means, and is never allowed to round it. */
function formatOf(code: string, { is1904, isFormat1 }: FormatOptions): NumberFormat {
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, '');
  if (/[dmyhs]/i.test(symbols)) return dateFormat(is1904 ? EPOCHS.from1904 : EPOCHS.from1900);
  if (isFormat1) return storedNumeral;
  if (symbols.includes('%')) return percentage;
  if (!/^00+$/.test(symbols)) return storedNumeral;
  return (value) =>
    Number.isInteger(value) && value >= 0 ? String(value).padStart(symbols.length, '0') : storedNumeral(value);
}

interface FormatOptions {
  is1904: boolean;
  isFormat1?: boolean;
}

/** The format of each cell style. */
export function readNumberFormats(styles: Uint8Array | undefined, options: FormatOptions): NumberFormat[] {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let list = '';
  walkXml(styles, {
    open(name, attributes, decode) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) list = name;
      const { numFmtId = '0', formatCode = '' } = attributes();
      if (name === 'numFmt' && list === 'numFmts') codes.set(Number(numFmtId), decode(formatCode));
      if (name === 'xf' && list === 'cellXfs') ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => formatOf(codes.get(id) ?? builtInCode(id), options));
}

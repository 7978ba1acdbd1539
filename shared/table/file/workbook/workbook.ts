import { unzipSync } from 'fflate';
import { InputError, isInputError } from '../../../core/errors.ts';
import { checkBytes } from '../../limits.ts';
import type { Row } from '../csv.ts';
import { readNumberFormats } from './number-formats.ts';
import { readSheet, type SheetContext } from './sheet.ts';
import { cellString, walkXml } from './xml.ts';

export interface Sheet {
  name: string;
  rows: Row[];
}

type Parts = Record<string, Uint8Array | undefined>;
type WorkbookOptions = Pick<SheetContext, 'limits' | 'isFormat1'>;

/** A workbook is read whole, at several times its unpacked size, so its limit is lower than that of text. */
const MAX_UNPACKED_BYTES = 200 * 2 ** 20;

function unpack(bytes: Buffer): Parts {
  let unpacked = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      checkBytes(unpacked, MAX_UNPACKED_BYTES);
      return /\.(?:xml|rels)$/.test(name);
    },
  });
}

/** The parts that the workbook refers to, both by the reference's ID and by its type, such as "styles". */
function relatedParts(parts: Parts): Map<string, Uint8Array | undefined> {
  const related = new Map<string, Uint8Array | undefined>();
  walkXml(parts['xl/_rels/workbook.xml.rels'], {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const { Id, Type = '', Target } = attributes();
      const part = parts[Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`];
      related.set(Id, part).set(Type.slice(Type.lastIndexOf('/') + 1), part);
    },
  });
  return related;
}

function readSharedStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let [current, inText, isPhonetic] = ['', false, false];
  walkXml(part, {
    open(name) {
      if (name === 'si') current = '';
      isPhonetic ||= name === 'rPh';
      inText = name === 't' && !isPhonetic;
    },
    text(text) {
      if (inText) current += text;
    },
    close(name) {
      inText = false;
      if (name === 'rPh') isPhonetic = false;
      if (name === 'si') strings.push(cellString(current));
    },
  });
  return strings;
}

function parseWorkbook(parts: Parts, options: WorkbookOptions): Sheet[] {
  const related = relatedParts(parts);
  const sheets: { name: string; id: string }[] = [];
  let is1904 = false;
  walkXml(parts['xl/workbook.xml'], {
    open(element, attributes, decode) {
      const { name = '', date1904, ...others } = attributes();
      const [, id = ''] = Object.entries(others).find(([key]) => key.endsWith(':id')) ?? [];
      if (element === 'sheet') sheets.push({ name: decode(name), id });
      if (element === 'workbookPr') is1904 ||= date1904 === '1' || date1904 === 'true';
    },
  });
  if (sheets.length === 0) throw new Error('The archive lists no sheet.');
  const strings = readSharedStrings(related.get('sharedStrings') ?? parts['xl/sharedStrings.xml']);
  const formats = readNumberFormats(related.get('styles') ?? parts['xl/styles.xml'], { ...options, is1904 });
  return sheets.map(({ name, id }) => ({ name, rows: readSheet(related.get(id), { ...options, strings, formats }) }));
}

/** The rows of each sheet, as text. */
export async function readSheets(chunks: AsyncIterable<Buffer>, options: WorkbookOptions): Promise<Sheet[]> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkBytes(size, MAX_UNPACKED_BYTES);
    pieces.push(chunk);
  }
  try {
    return parseWorkbook(unpack(Buffer.concat(pieces)), options);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      'The file is a zip archive, but not a readable .xlsx workbook. Unpack it, or save the table as CSV.',
    );
  }
}

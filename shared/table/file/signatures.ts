import { InputError } from '../../core/errors.ts';

export type FileFormat = 'text' | 'workbook' | 'parquet';

export const SIGNATURE_BYTES = 32;

const SAS_REMEDY = "In SAS, save it as CSV with: proc export data=TABLE outfile='patients.csv' dbms=csv; run;";

/** Files that are known but not read, by their first bytes in hexadecimal or as text. */
const FOREIGN: { hex?: RegExp; text?: RegExp; kind: string; remedy: string }[] = [
  {
    text: /^\$FL[23]@/,
    kind: 'an SPSS data file',
    remedy: 'In SPSS, save it as CSV with File > Export > CSV Data.',
  },
  {
    text: /^<stata_dta>/,
    hex: /^(?:6[6-9a-f]|7[0-3])0[12]0100/,
    kind: 'a Stata data file',
    remedy: 'In Stata, save it as CSV with: export delimited using patients.csv',
  },
  { hex: /^0{24}c2ea8160/, kind: 'a SAS data set', remedy: SAS_REMEDY },
  { text: /^HEADER RECORD\*{7}LIB/, kind: 'a SAS transport file', remedy: SAS_REMEDY },
  {
    hex: /^(?:524458[23]{2}0a)?580a000000/,
    kind: 'an R data file',
    remedy: 'In R, save it as CSV with: write.csv(patients, "patients.csv")',
  },
  {
    hex: /^d0cf11e0a1b11ae1/,
    kind: 'an old .xls workbook, or one with a password',
    remedy: 'In Excel, save it as CSV, or as .xlsx without a password.',
  },
];

/** A file's format, by its first bytes. One that is known but not read is refused by name. */
export function formatOf(signature: Buffer): FileFormat {
  const [text, hex] = [signature.toString('latin1'), signature.toString('hex')];
  if (text.startsWith('PK\x03\x04')) return 'workbook';
  // A header may start with "PAR1" too, but goes on as text.
  if (/^PAR[1E]/.test(text) && /[^\P{Cc}\t\r\n]/u.test(text.slice(0, 8))) return 'parquet';
  const foreign = FOREIGN.find((format) => format.text?.test(text) || format.hex?.test(hex));
  if (!foreign) return 'text';
  throw new InputError(`The file is ${foreign.kind}, which strokecast does not read. ${foreign.remedy}`);
}

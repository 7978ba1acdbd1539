/** How names and words are compared. Training and every way of scoring go through these rules. */

const INVISIBLE = /[\p{Cc}\p{Cf}]/gu;
const PLAIN_WORD = /^[!-~]*$/;

/** Text as it is shown: on one line, without padding or control characters. */
export function cleanText(text: string): string {
  if (PLAIN_WORD.test(text)) return text;
  return text.replace(/\s+/g, ' ').replace(INVISIBLE, '').trim().normalize('NFC');
}

function foldText(text: string): string {
  if (PLAIN_WORD.test(text)) return text.toLowerCase();
  return cleanText(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[‐-―−]/g, '-');
}

// The same few names are compared over and over: for each record, and for each setting of a wide table.
const nameKeys = new Map<string, string>();
const MAX_REMEMBERED_NAMES = 10_000;
const MAX_REMEMBERED_LENGTH = 200;

/** Column names with one key are one name: `Avg Glucose`, `avg_glucose` and `avg.glucose`. */
export function nameKey(name: string): string {
  let key = nameKeys.get(name);
  if (key !== undefined) return key;
  key = foldText(name).replace(/(?<=[^ _.-])[ _.-]+(?=[^ _.-])/g, ' ');
  if (nameKeys.size >= MAX_REMEMBERED_NAMES) nameKeys.clear();
  if (name.length < MAX_REMEMBERED_LENGTH) nameKeys.set(name, key);
  return key;
}

/** Words with one key are one word: `Self-employed`, `self employed` and `SELF_EMPLOYED.` */
export function wordKey(word: string): string {
  return foldText(word).replace(/(?<=\p{L})(?:[ _-]+(?=\p{L})|\.$)/gu, (mark) => (mark === '.' ? '' : ' '));
}

const MISSING_WORDS = [
  ...['NA', 'N/A', 'N.A.', '#N/A', '<NA>', 'NaN', 'NaT', 'NULL', '(null)', '\\N', '?', '.', '-', '--'],
  ...['unknown', 'missing', 'not known', 'not recorded', 'not available'],
  // REDCap's codes and their labels, which are HL7's null flavours.
  ...['UNK', 'NASK', 'ASKU', 'NAV', 'NAVU', 'not asked', 'asked but unknown', 'no information'],
  // Stata's and SAS's.
  ...[...'abcdefghijklmnopqrstuvwxyz_'].map((letter) => `.${letter}`),
];
const MISSING_KEYS = new Set(['', ...MISSING_WORDS.map(wordKey)]);

export function isMissingWord(key: string): boolean {
  return MISSING_KEYS.has(key);
}

const DOUBTFUL_KEYS = new Set(['ni', 'inv', 'msk', 'np', 'qs', 'qi', 'trc', 'unc', 'der', 'pinf', 'ninf', 'oth']);

/** REDCap's other codes. `NI` is also Northern Ireland, so they are missing only where they cannot be a level. */
export function isDoubtfulCode(key: string): boolean {
  return DOUBTFUL_KEYS.has(key);
}

/** Zero in a count, missing among other numbers and in a flag, and a real level elsewhere, as in "alcohol: none". */
export function isNoneWord(key: string): boolean {
  return key === 'none' || key === 'nil';
}

/** Whether a word is no answer in a column of numbers or in a flag. */
export function isNoAnswer(key: string): boolean {
  return isNoneWord(key) || isDoubtfulCode(key);
}

/** `#DIV/0!`, `#NAME?`, or the `####` of a column that was too narrow. */
export function isSpreadsheetError(key: string): boolean {
  return /^#(?:[\p{L}/0]+[!?]|#+)$/u.test(key);
}

// Excel writes TRUE and FALSE in the user's language.
const FLAG_WORDS = new Map([
  ...['0', 'no', 'false', 'falsch', 'faux', 'falso'].map((word) => [word, 0] as const),
  ...['1', 'yes', 'true', 'wahr', 'vrai', 'verdadero'].map((word) => [word, 1] as const),
]);
const FLAG_MARKS = new Map(Object.entries({ n: 0, f: 0, unchecked: 0, y: 1, t: 1, checked: 1 }));

export const FLAG_SPELLINGS = [...FLAG_WORDS.keys(), ...FLAG_MARKS.keys()];

/** 1 or 0 for a key that is a whole word for yes or no. */
export function flagWord(key: string): number | undefined {
  return FLAG_WORDS.get(key);
}

/** The same, with single letters and a form's boxes. Only for a column that is a flag: elsewhere `F` may be "female". */
export function flagValue(key: string): number | undefined {
  return FLAG_WORDS.get(key) ?? FLAG_MARKS.get(key);
}

/** Whether the keys spell yes and no, and nothing else. */
export function isFlag(keys: string[]): boolean {
  const values = new Set(keys.map(flagValue));
  return values.size === 2 && !values.has(undefined);
}

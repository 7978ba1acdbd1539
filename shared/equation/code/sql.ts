import { type Input, type Language, literal, type Program } from './program.ts';

// Only what SQLite and PostgreSQL have in common is used, which rules out patterns, GREATEST and a two-argument MAX.

const DIGITS = '0123456789';
/** SQLite allows an expression a depth of 1,000, and each addition takes one. */
const MAX_TERMS_IN_A_ROW = 100;

const AFTER_MANTISSA = `LTRIM(LTRIM(x, '+-'), '.${DIGITS}')`;
/** Of anything but a plain number, SQLite would make 0 and PostgreSQL an error. */
const IS_PLAIN_NUMBER = `LTRIM(x, '+-.') <> LTRIM(x, '+-.${DIGITS}')
  AND x NOT LIKE '%.%.%' AND SUBSTR(x, 2, 1) NOT IN ('+', '-')
  AND (${AFTER_MANTISSA} = ''
    OR RTRIM(${AFTER_MANTISSA}, '${DIGITS}') IN ('e', 'e+', 'e-')
    AND LENGTH(x) - LENGTH(RTRIM(x, '${DIGITS}')) IN (1, 2))`;

/** The two numbers of a pair. What is left of any other cell is no plain number. */
const PARTS = [
  `CASE WHEN x LIKE '%/%' AND x NOT LIKE '%//%' THEN RTRIM(RTRIM(x, ' .${DIGITS}'), ' /') END`,
  `CASE WHEN x LIKE '%/%' AND x NOT LIKE '%//%' THEN LTRIM(LTRIM(x, ' .${DIGITS}'), ' /') END`,
];

const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const indent = (text: string): string => `  ${text.replaceAll('\n', '\n  ')}`;

/** Databases differ in which letters they can lower, so each lowers both sides. */
function lowered(text: string): string {
  return /^[ -~]*$/.test(text) ? quote(text.toLowerCase()) : `LOWER(${quote(text)})`;
}

/** The last step's value, where each step knows the one before by a name. The limit keeps each from being inlined. */
function inSteps(name: string, [first, ...others]: string[]): string {
  const query = others.reduce(
    (before, step) => `SELECT ${step} AS ${name}\nFROM (${before} LIMIT 1) AS step`,
    `SELECT ${first} AS ${name}`,
  );
  return `(\n${indent(query)}\n)`;
}

function pointsOf({ column, part, words, isNumber, steps }: Input): string {
  const cases = words.map(({ spellings, value }) => `WHEN x IN (${spellings.map(lowered).join(', ')}) THEN ${value}`);
  if (isNumber) cases.push(`WHEN ${IS_PLAIN_NUMBER}\n  THEN CAST(x AS DOUBLE PRECISION)`);
  return inSteps('x', [
    `LOWER(TRIM(COALESCE(CAST(patients.${quoteName(column)} AS TEXT), '')))`,
    ...(part === undefined ? [] : [PARTS[part]]),
    `CASE\n${cases.map(indent).join('\n')}\nEND`,
    ...steps.map((formula) => formula.join('\n  ')),
  ]);
}

function sumOf(terms: string[]): string {
  if (terms.length <= MAX_TERMS_IN_A_ROW) return terms.join(' + ');
  const half = Math.ceil(terms.length / 2);
  return `(${sumOf(terms.slice(0, half))}) + (${sumOf(terms.slice(half))})`;
}

function write({ remarks, intercept, inputs, risk }: Program): string {
  const total = sumOf([intercept, ...inputs.map(pointsOf)]);
  const body = [
    ...remarks.map((remark) => `-- ${remark}`),
    'patients.*,',
    `${inSteps('total', [total, risk])} AS risk`,
  ];
  return `SELECT\n${indent(body.join('\n'))}\nFROM patients\n`;
}

export const sql: Language = {
  number: literal,
  times: '*',
  minus: '-',
  ln: (argument) => `LN(${argument})`,
  asinh: (argument) => `ASINH(${argument})`,
  exp: (argument) => `EXP(${argument})`,
  above: (argument) => `(${argument} + ABS(${argument})) / 2`,
  cube: (argument) => `POWER(${argument}, 3)`,
  within: (argument, low, high) =>
    `CASE WHEN ${argument} < ${low} THEN ${low} WHEN ${argument} > ${high} THEN ${high} ELSE ${argument} END`,
  choose: (condition, value, otherwise) => `CASE WHEN ${condition} THEN ${value} ELSE ${otherwise} END`,
  unknown: 'NULL',
  and: 'AND',
  differs: '<>',
  write,
};

import { withinBy } from '../formulas.ts';
import { type Input, type Language, literal, type Program } from './program.ts';

const HELPERS = String.raw`def _fold(value):
    is_missing = value is None or str(value) in ("nan", "<NA>")
    return "" if is_missing else " ".join(str(value).split()).lower()


def _part(text, index):
    parts = (text or "").split("/")
    return parts[index].strip() if len(parts) == 2 else None


def _number(text):
    is_plain = text and re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,2})?", text)
    return float(text) if is_plain else math.nan`;

/** A string of JSON is one of Python too. */
const quote = (text: string): string => JSON.stringify(text);

function linesOf({ column, part, words, isNumber, steps }: Input): string[] {
  const cell = `cells.get(${quote(column.toLowerCase())})`;
  const otherwise = isNumber ? '_number(text)' : 'math.nan';
  const entries = words.map(({ spellings, value }) =>
    spellings.map((spelling) => `${quote(spelling.toLowerCase())}: ${value},`).join(' '),
  );
  const table = ['x = {', ...entries.map((entry) => `    ${entry}`), `}.get(text, ${otherwise})`];
  return [
    `text = ${part === undefined ? cell : `_part(${cell}, ${part})`}`,
    ...(words.length > 0 ? table : [`x = ${otherwise}`]),
    ...steps.map((formula) => (formula.length > 1 ? `x = (${formula.join('\n         ')})` : `x = ${formula[0]}`)),
    'total += x',
  ];
}

function write({ remarks, intercept, inputs, risk }: Program): string {
  const blocks = inputs.map((input) => `    ${linesOf(input).join('\n    ')}`);
  return `${remarks.map((remark) => `# ${remark}`).join('\n')}
import math
import re


${HELPERS}


def risk(patient):
    """Takes a mapping of column names to values, and gives the risk or None."""
    cells = {_fold(column): _fold(cell) for column, cell in patient.items()}
    total = ${intercept}

${blocks.join('\n\n')}

    return None if math.isnan(total) else ${risk}
`;
}

export const python: Language = {
  number: literal,
  times: '*',
  minus: '-',
  ln: (argument) => `math.log(${argument})`,
  asinh: (argument) => `math.asinh(${argument})`,
  exp: (argument) => `math.exp(${argument})`,
  // Python's max and min keep a NaN only where it comes first.
  above: (argument) => `max(${argument}, 0.0)`,
  cube: (argument) => `${argument} ** 3`,
  within: withinBy('max', 'min'),
  choose: (condition, value, otherwise) => `${value} if ${condition} else ${otherwise}`,
  unknown: 'math.nan',
  and: 'and',
  differs: '!=',
  write,
};

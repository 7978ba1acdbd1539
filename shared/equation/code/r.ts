import { withinBy } from '../formulas.ts';
import { type Input, type Language, literal, type Program } from './program.ts';

const HELPERS = `  fold <- function(text) {
    text <- as.character(text)
    if (length(text) > 0) Encoding(text)[Encoding(text) == "unknown" & validUTF8(text)] <- "UTF-8"
    tolower(trimws(gsub("[[:space:]]+", " ", text)))
  }
  # The cells in lower case. NA stands for a column that is absent.
  text_of <- function(column) {
    place <- match(fold(column), fold(names(patient)))
    if (is.na(place)) return(NA_character_)
    cell <- if (is.null(patient[[place]])) NA else patient[[place]]
    text <- if (is.numeric(cell)) sprintf("%.15g", as.numeric(cell)) else fold(cell)
    ifelse(is.na(cell), "", text)
  }
  part_of <- function(text, index) {
    ifelse(grepl("^[^/]*/[^/]*$", text), trimws(sub(c("/.*", ".*/")[index], "", text)), NA_character_)
  }
  number_of <- function(text) {
    is_plain <- grepl("^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[+-]?[0-9]{1,2})?$", text, perl = TRUE)
    as.numeric(ifelse(is_plain, text, NA))
  }`;

/** All but plain ASCII is escaped, so that the code means the same in every locale. */
function quote(text: string): string {
  const escaped = text.replace(/[^ -~]|["\\]/gu, (character) =>
    /["\\]/.test(character) ? `\\${character}` : `\\U{${character.codePointAt(0)?.toString(16)}}`,
  );
  return `"${escaped}"`;
}

function linesOf({ column, part, words, isNumber, steps }: Input): string[] {
  const cell = `text_of(${quote(column)})`;
  const known = words.map(
    ({ spellings, value }) => `x[text %in% fold(c(${spellings.map(quote).join(', ')}))] <- ${value}`,
  );
  return [
    `text <- ${part === undefined ? cell : `part_of(${cell}, ${part + 1})`}`,
    `x <- ${isNumber ? 'number_of(text)' : 'rep(NA_real_, length(text))'}`,
    ...known,
    ...steps.map((formula) => (formula.length > 1 ? `x <- (${formula.join('\n        ')})` : `x <- ${formula[0]}`)),
    'total <- total + x',
  ];
}

function write({ remarks, intercept, inputs, risk }: Program): string {
  const blocks = inputs.map((input) => `  ${linesOf(input).join('\n  ')}`);
  return `${remarks.map((remark) => `# ${remark}`).join('\n')}
# Takes a named list or a data frame, and gives a risk or NA for each patient.
risk <- function(patient) {
${HELPERS}
  total <- ${intercept}

${blocks.join('\n\n')}

  ${risk}
}
`;
}

export const r: Language = {
  number: literal,
  times: '*',
  minus: '-',
  ln: (argument) => `log(${argument})`,
  asinh: (argument) => `asinh(${argument})`,
  exp: (argument) => `exp(${argument})`,
  above: (argument) => `pmax(${argument}, 0)`,
  cube: (argument) => `${argument}^3`,
  within: withinBy('pmax', 'pmin'),
  choose: (condition, value, otherwise) => `ifelse(${condition}, ${value}, ${otherwise})`,
  unknown: 'NA_real_',
  and: '&',
  differs: '!=',
  write,
};

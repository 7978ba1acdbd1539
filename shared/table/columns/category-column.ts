import type { CategoryField } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { counted, quoted } from '../../text/messages.ts';
import { flagValue, isDoubtfulCode, isFlag, isNoneWord } from '../words.ts';
import { allLevels, type Exclusion, levelsExclusion } from './kinds.ts';
import type { TypedColumn } from './predictor.ts';
import { type Level, levelsOf, namedLevels, type Profile } from './profile.ts';
import { fieldBase, noticeOn, readLeniently, type TrainingColumn } from './read-by-field.ts';

const MIN_BOX_ROWS = 5;
/** With fewer blanks, a column of one word such as "UK" is a constant with gaps. */
const MIN_BLANK_SHARE = 0.2;
const TICKS = ['x', '✓', '✔', '√'];
const NOTHING_LISTED = 'None';

function readLevels(source: TrainingColumn, levels: string[], readAs?: CategoryField['readAs']): TypedColumn {
  const field: CategoryField = { ...fieldBase(source), kind: 'category', levels, ...(readAs && { readAs }) };
  if (field.direction && levels.length !== 2) {
    throw new InputError(
      `${quoted([field.name])} is a category of ${counted(levels.length, 'level')}, which have no order for its "direction" to follow. Remove that setting, or recode the column as numbers.`,
    );
  }
  const wording = source.settings.levels
    ? { expected: `among its levels, ${quoted(levels)}`, alternative: 'add to its "levels"' }
    : { expected: isFlag(namedLevels(levels).map(({ key }) => key)) ? 'yes or no' : 'among its levels' };
  return { field, ...readLeniently(source, field, wording) };
}

export function readGivenLevels(source: TrainingColumn, given: (string | number)[]): TypedColumn {
  const labels = namedLevels(given).map(({ label }) => label);
  return { ...readLevels(source, labels), hasGivenLevels: true };
}

/** Whether the column is a box that is ticked or left blank, where few people, if any, trouble to write "no". */
function isBox(levels: Level[], blanks: number, rows: number): boolean {
  const ticked = levels[levels.length - 1];
  if (!ticked || ticked.count < MIN_BOX_ROWS) return false;
  if (levels.length === 1) {
    const answer = TICKS.includes(ticked.key) ? 1 : flagValue(ticked.key);
    // A test with one result and many blanks was not done for most patients, which is no answer to it.
    const isResult =
      Number.isFinite(Number(ticked.key)) || /^(?:neg|no |not |none|normal|absent|[<>])/.test(ticked.key);
    return answer === undefined ? !isResult && blanks >= MIN_BLANK_SHARE * rows : answer === 1;
  }
  const noes = levels[0].count;
  return (
    isFlag(levels.map(({ key }) => key)) && 4 * noes <= Math.min(ticked.count, blanks) && 2 * blanks > ticked.count
  );
}

/** The column as a flag whose blank is no, if it is a box. */
export function readBox(source: TrainingColumn, profile: Profile): TypedColumn | undefined {
  const blanks = profile.blankCount;
  if (blanks < MIN_BOX_ROWS) return undefined;
  const levels = allLevels(profile);
  if (!isBox(levels, blanks, source.lines.length)) return undefined;
  const { key, label } = levels[levels.length - 1];
  const labels =
    levels.length === 2 ? [levels[0].label, label] : key === '1' && label !== '1' ? ['No', label] : ['0', '1'];
  const tick: [string, number][] = flagValue(key) === 1 ? [] : [[label, 1]];
  const box = readLevels(source, labels, [['', 0], ...tick]);
  const finding = `ticks and ${counted(blanks, 'blank')}, which were read as no. If they mean "not known", list "" in the column's "missing" setting.`;
  return { ...box, notices: [...box.notices, noticeOn(source, 'blank-as-no', finding)] };
}

/** A column of 0 and 1, whose stray texts must not become further levels. */
export function readNumberedFlag(source: TrainingColumn, { numbers }: Profile): TypedColumn {
  const labels = levelsOf(numbers).map(({ label }) => label);
  return readLevels(source, labels);
}

/** A list of the boxes that were ticked is blank where none was. */
function readLists(source: TrainingColumn, { blankCount, texts }: Profile, labels: string[]): TypedColumn {
  const blankIsLevel = blankCount > 0 && !texts.some(({ key }) => isNoneWord(key));
  const lists = blankIsLevel
    ? readLevels(source, [...labels, NOTHING_LISTED], [['', labels.length]])
    : readLevels(source, labels);
  const finding = `lists such as 1,3, so each was read as a level. If they are decimals, set the column's "kind" to "number".`;
  return { ...lists, notices: [...lists.notices, noticeOn(source, 'list-column', finding)] };
}

export function readCategoryColumn(source: TrainingColumn, profile: Profile): TypedColumn | Exclusion {
  // In a file that uses REDCap's codes, "NI" is one of them. "OTH" is a real answer in a category.
  const isCode = ({ key }: Level): boolean =>
    Boolean(source.column.style.hasStockCodes) && isDoubtfulCode(key) && key !== 'oth';
  const levels = allLevels(profile).filter((level) => !isCode(level));
  const exclusion = levelsExclusion(levels, profile);
  if (exclusion) return exclusion;
  const labels = levels.map(({ label }) => label);
  return source.column.style.holdsLists ? readLists(source, profile, labels) : readLevels(source, labels);
}

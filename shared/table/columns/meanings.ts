import type { NumberField } from '../../core/cohort.ts';
import { firstAtLeast, quantile } from '../../core/numbers.ts';
import { counted, quoted } from '../../text/messages.ts';
import { HIDDEN_AGES } from '../values.ts';
import { isNoneWord } from '../words.ts';
import { nameWords } from './names.ts';
import { type Profile, totalCount } from './profile.ts';
import type { TrainingColumn } from './read-by-field.ts';
import { countWithin, staysFarFromZero } from './sorted.ts';

/** A meaning that a column's values show some of its cells to have. */
interface Meaning {
  field: Pick<NumberField, 'readAs' | 'oldestAge'>;
  code: string;
  finding: string;
}

const OLDEST_SHOWN = { low: 75, high: 110 };
const FIRST_HIDDEN_AGE = 90;

/** "None" is 0 in an amount that has no other zeros and could have some. It is also how Python writes a gap. */
export function noneAsZero({ column }: TrainingColumn, { texts }: Profile, sorted: Float64Array): Meaning | undefined {
  const nones = texts.filter(({ key }) => isNoneWord(key));
  if (nones.length === 0 || !(sorted[0] > 0) || /\bage\b/.test(nameWords(column.name))) return undefined;
  const isAmount = sorted.every(Number.isInteger) || nones.some(({ label }) => label !== 'None');
  const isUsual = totalCount(nones) > sorted.length;
  if (!isAmount || (staysFarFromZero(sorted) && !isUsual)) return undefined;
  return {
    field: {
      readAs: [
        ['none', 0],
        ['nil', 0],
      ],
    },
    code: 'none-as-zero',
    finding: `${quoted(nones.map(({ label }) => label))} in ${counted(totalCount(nones), 'row')} and no zeros, so that was read as 0. If it means "not known", list it in the column's "missing" setting.`,
  };
}

/** Values near 300 above a column that runs like adults' ages. */
export function hiddenAges(sorted: Float64Array): Meaning | undefined {
  const count = countWithin(sorted, HIDDEN_AGES.low, HIDDEN_AGES.high);
  const shown = sorted.subarray(0, firstAtLeast(sorted, HIDDEN_AGES.low));
  const oldest = shown[shown.length - 1];
  const runsLikeAges = oldest >= OLDEST_SHOWN.low && oldest <= OLDEST_SHOWN.high && quantile(shown, 0.75) >= oldest / 2;
  if (count < 2 || count > shown.length || !runsLikeAges) return undefined;
  const oldestAge = Math.max(FIRST_HIDDEN_AGE, Math.floor(oldest) + 1);
  return {
    field: { oldestAge },
    code: 'hidden-ages',
    finding: `${counted(count, 'value')} near 300, which some databases write for an age over 89. They were read as ${oldestAge}, so that these patients stay the oldest. If they are real, set the column's "range".`,
  };
}

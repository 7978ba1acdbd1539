import type { Cohort } from '../../core/cohort.ts';
import { mean, take } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { percent } from '../../text/messages.ts';
import { tally } from '../hashing.ts';
import { DECISIVE_G, gStatistic, type Split, shareInside, splitBy } from './association.ts';
import { findClumping } from './clumps.ts';
import type { Copies } from './copies.ts';
import { sampleByOutcome } from './sample.ts';
import { countTwins } from './twins.ts';

/** Oversampling nearly always aims at balance, and the search for made-up rows is the audit's dearest step. */
const MIN_SHARE_OF_OVERSAMPLED = 0.15;
const MAX_DECIMALS = 4;
const MAX_COLUMNS_TRIED = 40;
const MAX_SAMPLE = 5000;
const MIN_VALUES_FOR_TWINS = 10;
const MIN_TWINS_PER_ROW = 0.25;
const MIN_EXCESS_OF_TWINS = { ratio: 1.5, z: 6 };
/** Exactly as many rows of each outcome is a sign in itself, so less will do then. */
const MIN_CLUMPING = { ratio: 1.35, z: 6 };
const MIN_CLUMPING_IF_EVEN = { ratio: 1.2, z: 4 };

const rowsWith = (outcome: number): string => `the rows ${outcome === 1 ? 'with' : 'without'} the event`;

/** The outcome whose rows have a property that the other's all but lack, if there is one. */
function markedOutcome(split: Split): number | undefined {
  if (!(gStatistic(split) >= DECISIVE_G)) return undefined;
  return [0, 1].find((side) => shareInside(split, side) >= 0.1 + 5 * shareInside(split, 1 - side));
}

function splitOf(marked: number[], sizes: number[]): Split {
  return { inside: [marked[0], marked[1]], outside: [sizes[0] - marked[0], sizes[1] - marked[1]] };
}

/** Interpolation gives values more decimals than were ever recorded, and all different, unlike a filled-in mean. */
function tooPrecise(column: Float64Array, sample: Int32Array[]): Split | undefined {
  const sides = sample.map((rows) => take(column, rows).filter((value) => !Number.isNaN(value)));
  for (let decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
    const scale = 10 ** decimals;
    const off = sides.map((values) =>
      values.filter((value) => Math.abs(value * scale - Math.round(value * scale)) > 1e-3),
    );
    // Imputation leaves such values on both sides.
    if (off.every((values, side) => values.length > 0.002 * sides[side].length)) continue;
    return splitOf(
      off.map((values) => tally(values).counts.length),
      sides.map((values) => values.length),
    );
  }
  return undefined;
}

/** Copies in a table so coarse that no one row can be called a copy. */
function describeTwins(columns: Float64Array[], numbers: Float64Array[], sides: Int32Array[]): string | undefined {
  const valueCounts = numbers.map((column) => tally(take(column, sides[0])).counts.length);
  const most = Math.max(...valueCounts);
  if (most < MIN_VALUES_FOR_TWINS) return undefined;
  const twins = countTwins(columns, numbers[valueCounts.indexOf(most)], sides);
  const side = twins.findIndex(({ pairs, byChance, error }, own) => {
    // A liking for round numbers, or a filled-in mean, makes twins on both sides.
    const other = twins[1 - own];
    const expected = byChance * Math.max(1, (other.pairs + 1) / (other.byChance + 1));
    const isPlain = pairs > MIN_EXCESS_OF_TWINS.ratio * expected && pairs - expected > MIN_EXCESS_OF_TWINS.z * error;
    const otherExcess = Math.max(0, other.pairs - other.byChance) / sides[1 - own].length;
    return isPlain && (pairs - expected) / sides[own].length > MIN_TWINS_PER_ROW + 3 * otherExcess;
  });
  return side < 0 ? undefined : `${rowsWith(side)} are copies of each other far more often than the others are`;
}

function describeClumping(numbers: Float64Array[], sides: Int32Array[], isEven: boolean): string | undefined {
  const found = findClumping(numbers, sides);
  const bar = isEven ? MIN_CLUMPING_IF_EVEN : MIN_CLUMPING;
  if (!found || found.ratio < bar.ratio || found.z < bar.z) return undefined;
  return `${rowsWith(found.outcome)} lie in clumps and along lines, as rows do that were made from each other`;
}

function describeOversampling({ fields, columns, outcome, groups }: Cohort, copies?: Copies): string | undefined {
  const evidence = (split: Split | undefined, what: string): string | undefined => {
    const side = split && markedOutcome(split);
    if (!split || side === undefined) return undefined;
    const [marked, other] = [side, 1 - side].map((which) => percent(shareInside(split, which)));
    return `${marked} of ${rowsWith(side)} ${what}, against ${other} of the others`;
  };
  const copied = evidence(copies && splitBy(outcome, (row) => copies.originals[row] !== row), 'are copies');
  if (copied) return copied;
  const numbers = columns.filter((_, index) => fields[index].kind === 'number');
  // One patient's rows are alike for a better reason.
  const patients = tally(groups).firsts;
  const sample = sampleByOutcome(take(outcome, patients), MAX_SAMPLE).map((places) => take(patients, places));
  // A few such columns may have come from another laboratory, or been imputed for one outcome.
  const tried = numbers.slice(0, MAX_COLUMNS_TRIED);
  const precise = tried.flatMap(
    (column) => evidence(tooPrecise(column, sample), 'have values between the recorded ones') ?? [],
  );
  if (2 * precise.length > tried.length) return precise[0];
  const share = mean(outcome);
  if (Math.min(share, 1 - share) < MIN_SHARE_OF_OVERSAMPLED) return undefined;
  return (
    describeTwins(columns.slice(0, MAX_COLUMNS_TRIED), tried, sample) ?? describeClumping(tried, sample, share === 0.5)
  );
}

export function oversamplingNotices(cohort: Cohort, copies?: Copies): Notice[] {
  const found = describeOversampling(cohort, copies);
  if (!found) return [];
  return [
    {
      code: 'oversampled',
      message: `The file seems to have been oversampled before upload: ${found}. Its event rate is not the real one, so the risks would be wrong and the figures too good. Use the original table; training does its own oversampling, inside the folds.`,
    },
  ];
}

import type { CategoryField } from '../core/cohort.ts';
import { sum } from '../core/numbers.ts';
import type { CategoryEncoding } from './preparation.ts';

/** A level is large, and has a feature of its own, with this many patients and this share of the rows. */
const MIN_LARGE_PATIENTS = 20;
const MIN_LARGE_SHARE = 0.02;
const MAX_SLOTS = 31;
/** Levels with fewer patients share one effect. */
const MIN_PATIENTS_PER_EFFECT = 5;

/** Marks a level that has no effect: it has a slot, or not even the pool of rare levels has enough patients. */
export const NO_EFFECT = -1;

export interface LevelPlan {
  /** Each level's rows. */
  counts: number[];
  /** The levels that have a feature of their own. */
  large: number[];
  /** For each level, the number of its effect: its own, or the one after the last level's, which rare levels share. */
  effects: number[];
}

export function planLevels({ levels, unnamed }: CategoryField, column: Float64Array, groups: Int32Array): LevelPlan {
  const counts = levels.map(() => 0);
  // Patients are counted only as far as a rule needs.
  const patients = levels.map(() => new Set<number>());
  for (let row = 0; row < column.length; row++) {
    const level = column[row];
    if (Number.isNaN(level)) continue;
    counts[level]++;
    if (patients[level].size < MIN_LARGE_PATIENTS) patients[level].add(groups[row]);
  }
  const isRare = (level: number): boolean => level === unnamed?.level || patients[level].size < MIN_PATIENTS_PER_EFFECT;
  const minRows = MIN_LARGE_SHARE * sum(counts);
  const large = [...levels.keys()]
    .filter((level) => !isRare(level) && patients[level].size >= MIN_LARGE_PATIENTS && counts[level] >= minRows)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MAX_SLOTS);
  const pooled = new Set(patients.flatMap((own, level) => (isRare(level) ? [...own] : [])));
  const pool = pooled.size >= MIN_PATIENTS_PER_EFFECT ? levels.length : NO_EFFECT;
  const effects = levels.map((_, level) => {
    if (large.includes(level)) return NO_EFFECT;
    return isRare(level) ? pool : level;
  });
  return { counts, large, effects };
}

/** Two levels are one flag. With more, the large ones are one-hot, and the others share one feature of effects. */
export function fitCategory(
  field: CategoryField,
  column: Float64Array,
  groups: Int32Array,
  feature: number,
): CategoryEncoding {
  const { levels } = field;
  const { counts, large, effects } = planLevels(field, column, groups);
  const isFlag = levels.length <= 2;
  const hasEffects = !isFlag && (large.length === 0 || effects.some((effect) => effect !== NO_EFFECT));
  const slotted = isFlag ? [1] : large;
  const means = slotted.map((level) => (counts[level] ?? 0) / Math.max(1, sum(counts)));
  const slots = levels.map((_, level) => slotted.indexOf(level));
  const encoding: CategoryEncoding = { kind: 'category', feature, means, absence: null, slots };
  if (!hasEffects) return encoding;
  const [values, variances] = [new Float32Array(levels.length), new Float32Array(levels.length)];
  return { ...encoding, effect: { feature: feature + means.length, values, variances } };
}

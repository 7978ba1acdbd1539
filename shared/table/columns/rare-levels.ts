import type { CategoryField } from '../../core/cohort.ts';
import { levelHash, levelKey } from '../values.ts';
import { isFlag } from '../words.ts';
import type { Exclusion } from './kinds.ts';
import type { TypedColumn } from './predictor.ts';

const MIN_PATIENTS = 5;
const SHARED_LABELS = ['Other', 'Other (rare)', 'Other (rarer)'];
/** With this many odd texts for each common level, the common ones are fillers such as "none". */
const MAX_ODD_TEXTS_PER_LEVEL = 3;

/** With so many levels that only one patient has, a level that training lacked is no typing error. */
const OPEN_FROM = { singles: 10, share: 0.005 };

/** For each level, its patients, counted only as far as `MIN_PATIENTS`. */
function countPatients(levels: string[], values: Float64Array, groups: Int32Array): number[] {
  const patients = levels.map((): number[] => []);
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const known = patients[values[row]];
    if (known.length < MIN_PATIENTS && !known.includes(groups[row])) known.push(groups[row]);
  }
  return patients.map((known) => known.length);
}

function hasWords(label: string): boolean {
  return /\p{L}{3}/u.test(label);
}

function shapeOf(label: string): number[] {
  return [label.length, label.split(/[ _-]+/).length, label.replace(/\D/g, '').length];
}

/** Tells whether a text is written like the common levels: no longer, and with no more words or digits. */
function likenessTest(common: string[]): (label: string) => boolean {
  const shapes = common.map(shapeOf);
  const largest = [0, 1, 2].map((measure) => Math.max(...shapes.map((shape) => shape[measure])));
  return (label) => shapeOf(label).every((size, measure) => size <= largest[measure]);
}

/** Joins some levels into one, which comes last. A rare level that is itself called "other" joins it too. */
function withoutNames(
  predictor: TypedColumn,
  field: CategoryField,
  isUnnamed: boolean[],
  isOpen: boolean,
): TypedColumn {
  const named = field.levels.filter((_, level) => !isUnnamed[level]);
  const taken = new Set(named.map((label) => levelKey(label)));
  const label = SHARED_LABELS.find((shared) => !taken.has(levelKey(shared))) ?? 'Unnamed';
  let next = 0;
  const moved = isUnnamed.map((unnamed) => (unnamed ? named.length : next++));
  const hashes = field.levels.filter((_, level) => isUnnamed[level]).map(levelHash);
  return {
    ...predictor,
    field: {
      ...field,
      levels: [...named, label],
      unnamed: { level: named.length, hashes: isOpen ? undefined : hashes.sort((a, b) => a - b) },
      // The direction goes from the first level to the second, and these have changed places.
      ...(field.direction && isUnnamed[0] && { direction: field.direction === 'rising' ? 'falling' : 'rising' }),
      ...(field.readAs && { readAs: field.readAs.map(([spelling, level]) => [spelling, moved[level]]) }),
    },
    values: predictor.values.map((level) => moved[level] ?? Number.NaN),
  };
}

/**
 * Keeps text that may be private out of the model. A level of under five patients loses its name if it is one
 * patient's, or is unlike the common levels. `wanted` is whether the user asked for the column by name.
 */
export function concealRareLevels(
  predictor: TypedColumn,
  groups: Int32Array,
  wanted: boolean,
): TypedColumn | Exclusion {
  const { field, values } = predictor;
  if (field.kind === 'number' || predictor.hasGivenLevels) return predictor;
  const patients = countPatients(field.levels, values, groups);
  const common = field.levels.filter((_, level) => patients[level] >= MIN_PATIENTS);
  if (common.length === field.levels.length) return predictor;
  if (isFlag(field.levels.map((label) => levelKey(label)))) {
    // A ticked box keeps the text that ticks it, so several patients must share that.
    return field.readAs?.some(([spelling]) => spelling !== '') && patients[1] < MIN_PATIENTS ? 'constant' : predictor;
  }
  if (common.length === 0) return wanted || !field.levels.some(hasWords) ? 'too many levels' : 'free text';

  const isLikeCommon = likenessTest(common);
  const isOdd = field.levels.map((label, level) => patients[level] < MIN_PATIENTS && !isLikeCommon(label));
  const isUnnamed = field.levels.map(
    (label, level) =>
      isOdd[level] || patients[level] <= 1 || (patients[level] < MIN_PATIENTS && levelKey(label) === 'other'),
  );
  const isOddText = (label: string, level: number): boolean => isOdd[level] && hasWords(label);
  const hasOnlyFiller = common.length === 1 && isUnnamed.filter(Boolean).length > 1;
  const isFreeText = hasOnlyFiller || field.levels.filter(isOddText).length > MAX_ODD_TEXTS_PER_LEVEL * common.length;
  if (isFreeText && !wanted) return 'free text';
  // The share of patients with a level of their own estimates how many new ones will bring a new level (Good-Turing).
  const singles = patients.filter((count) => count === 1).length;
  const isOpen = singles >= Math.max(OPEN_FROM.singles, OPEN_FROM.share * values.length);
  return isUnnamed.includes(true) ? withoutNames(predictor, field, isUnnamed, isOpen) : predictor;
}

import type { Cohort, Field, NumberField } from '../core/cohort.ts';
import { countMissing, firstAtLeast, mean, quantile, standardDeviation } from '../core/numbers.ts';
import type { ThresholdRule } from '../ensemble/threshold.ts';
import { columnsFor, levelCounts } from '../evaluate/describe.ts';
import { isHidden, MIN_PATIENTS, roundedCount } from '../evaluate/disclosure.ts';
import { countPatients } from '../evaluate/scored.ts';
import type { TrainedModel } from '../model/model.ts';
import type { FieldProfile, Quantiles, Reference } from '../model/profile.ts';

const TAIL_SHARES = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4];
const SHARES = [...TAIL_SHARES, 0.5, ...TAIL_SHARES.map((share) => 1 - share).reverse()];

const RISK: NumberField = { name: 'risk', kind: 'number', seen: [0, 1], allowed: [0, 1] };

/** In a column such as pack-years the values jump where the zeros end. */
function aroundZeros(sorted: Float64Array): number[] {
  const share = Number((firstAtLeast(sorted, Number.MIN_VALUE) / sorted.length).toFixed(2));
  return sorted[0] === 0 && share > 0 ? [share - 0.006, share + 0.006] : [];
}

function quantilesOf(sorted: Float64Array): Quantiles {
  const shares = [...SHARES, ...aroundZeros(sorted)]
    .sort((a, b) => a - b)
    .filter((share) => Math.min(share, 1 - share) * sorted.length >= MIN_PATIENTS);
  const width = quantile(sorted, 0.95) - quantile(sorted, 0.05);
  // Three digits, and more for a quantity that varies little for its size, as a temperature in kelvins does.
  const extraDigits = width > 0 ? Math.floor(Math.log10(Math.abs(quantile(sorted, 0.5)) / width)) - 1 : 0;
  const digits = 3 + Math.max(0, extraDigits);
  return { shares, values: shares.map((share) => Number(quantile(sorted, share).toPrecision(digits))) };
}

/** From the count as a report would show it, so that it gives no small one away. A hidden count is taken as 0. */
export function shownShare(count: number, total: number): number {
  if (isHidden(count)) return 0;
  return isHidden(total - count) ? 1 : Number((roundedCount(count) / total).toPrecision(3));
}

/** Wild values are left out, and the aggregates are rounded so that no patient can be counted in them. */
export function profileOf(field: Field, column: Float64Array): FieldProfile {
  const absent = countMissing(column);
  const present = column.length - absent;
  const missing = shownShare(absent, column.length);
  if (present < MIN_PATIENTS) return { missing };
  if (field.kind === 'category') {
    return { missing, shares: levelCounts(field, column).map((count) => shownShare(count, present)) };
  }
  const outOfRange = shownShare(
    column.filter((value) => value < field.seen[0] || value > field.seen[1]).length,
    present,
  );
  const [low, high] = [field.allowed[0] ?? -Infinity, field.allowed[1] ?? Infinity];
  const sorted = column.filter((value) => value >= low && value <= high).sort();
  if (sorted.length < MIN_PATIENTS) return { missing, outOfRange };
  const kept = (value: number): number => Number(value.toPrecision(5));
  return {
    missing,
    outOfRange,
    mean: kept(mean(sorted)),
    deviation: kept(standardDeviation(sorted)),
    quantiles: quantilesOf(sorted),
  };
}

export function profileRisks(risks: Float64Array): FieldProfile {
  return profileOf(RISK, risks);
}

/** The aggregates that a model keeps of a cohort. `risks` come from models that did not see the patient's outcome. */
export function profileCohort(
  { fields, threshold }: Pick<TrainedModel, 'fields' | 'threshold'>,
  cohort: Cohort,
  risks: Float64Array,
  rule?: ThresholdRule,
): { profile: FieldProfile[]; reference: Reference } {
  const flagged = risks.filter((risk) => risk >= threshold).length / risks.length;
  return {
    profile: columnsFor(fields, cohort).map((column, index) => profileOf(fields[index], column)),
    reference: {
      patients: countPatients(cohort.groups),
      events: countPatients(cohort.groups, (row) => cohort.outcome[row] === 1),
      risk: profileRisks(risks),
      flagged: Number(flagged.toFixed(2)),
      rule: rule && { threshold: rule.threshold, flagShare: rule.flagShare, sensitivity: rule.sensitivity },
    },
  };
}

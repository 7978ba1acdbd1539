import type { Cohort, NumberField } from '../core/cohort.ts';
import { mean, standardDeviation } from '../core/numbers.ts';
import type { TrainedModel } from '../model/model.ts';
import type { FieldProfile } from '../model/profile.ts';
import type { Notice } from '../results/summary.ts';
import { describeRange } from '../table/values.ts';
import { nameKey } from '../table/words.ts';
import { findChangedUnit, type Trained } from '../units/changed.ts';
import { findConversion } from '../units/conversion.ts';
import { type UnitChange, unitChangeNotice } from '../units/notice.ts';
import { standIns } from './stand-ins.ts';

const MIN_VALUES = 50;
/** Evenly spaced rows show as much as all of them. */
const MAX_VALUES = 10_000;
/** Without quantiles, only this many values beyond the range show that training had no such patients. */
const MIN_SHARE_BEYOND_WITHOUT_QUANTILES = 0.1;

/** A model of format 1 has a mean and a deviation, so the column is reduced to the same and judged as a whole. */
function changeOfMoments({ values: usual, range }: Trained, values: Float64Array): UnitChange | undefined {
  const beyond = values.filter((value) => value < range[0] || value > range[1]).length;
  if (beyond < MIN_SHARE_BEYOND_WITHOUT_QUANTILES * values.length) return undefined;
  const moments = { missing: 0, mean: mean(values), deviation: standardDeviation(values) };
  const conversion = findConversion(usual, standIns(moments, { seen: range }));
  return conversion && { ...conversion, share: 1 };
}

function changeIn(
  field: NumberField,
  profile: FieldProfile,
  rows: number,
  column: Float64Array,
): UnitChange | undefined {
  const stride = Math.ceil(column.length / MAX_VALUES);
  const values = column.filter((value, row) => row % stride === 0 && Number.isFinite(value)).sort();
  if (values.length < MIN_VALUES || profile.mean === undefined) return undefined;
  const count = rows * (1 - profile.missing);
  const wild = count * (profile.outOfRange ?? 0);
  const trained = { values: standIns(profile, field), count, wild, range: field.seen };
  return profile.quantiles ? findChangedUnit(trained, values) : changeOfMoments(trained, values);
}

/** The columns that are, wholly or in part, in another unit than in a model's training. They are matched by name. */
export function unitChanges(
  { fields, profile = [], training }: Pick<TrainedModel, 'fields' | 'profile' | 'training'>,
  patients: Pick<Cohort, 'fields' | 'columns'>,
  keep: string[] = [],
): Notice[] {
  const kept = new Set(keep.map(nameKey));
  const numbers = new Map<string, Float64Array>();
  for (const [index, { name, kind }] of patients.fields.entries()) {
    if (kind === 'number' && !kept.has(nameKey(name))) numbers.set(nameKey(name), patients.columns[index]);
  }
  return profile.flatMap((trained, index) => {
    const field = fields[index];
    const column = numbers.get(nameKey(field.name));
    if (!column || field.kind !== 'number') return [];
    const change = changeIn(field, trained, training.rows, column);
    const usual = `those in training (${describeRange(field.seen, field.unit)})`;
    return change ? [unitChangeNotice(field.name, change, usual)] : [];
  });
}

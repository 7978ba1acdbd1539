import type { Field } from '../../core/cohort.ts';
import type { ColumnStyle } from '../file/styles.ts';
import { pairOf, partNames } from '../pairs.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import { nameKey } from '../words.ts';
import type { ColumnPlan } from './raw-column.ts';

/** For training, a column of pairs becomes two, unless the settings say what it is or the file has its parts too. */
function trainingPlans(plan: ColumnPlan, settings: ReadingSettings, keys: Set<string>): ColumnPlan[] {
  const { name, style } = plan;
  const { kind, levels, unit = style.unit } = settingsOfColumn(settings, name);
  const parts = style.pairs && name && kind !== 'category' && !levels ? partNames(name, style.pairs) : undefined;
  if (!parts || parts.some((part) => keys.has(nameKey(part)))) return [{ ...plan, style: { ...style, unit } }];
  return parts.map((partName, part) => ({
    ...plan,
    name: partName,
    style: { ...style, unit: settingsOfColumn(settings, partName).unit ?? unit },
    pair: { name, part: part === 0 ? 0 : 1 },
  }));
}

/** For a model, its fields say how their columns are written. */
function modelPlans(plan: ColumnPlan, fields: Field[], keys: Set<string>): ColumnPlan[] {
  const isColumn = (name?: string): boolean => name !== undefined && nameKey(name) === nameKey(plan.name);
  const own = fields.find((field) => isColumn(field.name));
  const parts = fields.filter((field) => isColumn(pairOf(field)?.name) && !keys.has(nameKey(field.name)));
  const styleOf = (field?: Field): ColumnStyle => ({ ...plan.style, unit: field?.unit });
  if (parts.length === 0) return [{ ...plan, style: styleOf(own) }];
  return parts.map((field) => ({ ...plan, name: field.name, style: styleOf(field), pair: pairOf(field) }));
}

/** The columns to collect from a file's. */
export function planColumns(
  names: string[],
  styles: ColumnStyle[],
  settings: ReadingSettings,
  fields?: Field[],
): ColumnPlan[] {
  const keys = new Set(names.map(nameKey));
  const dateKey = settings.date === undefined ? undefined : nameKey(settings.date);
  return names.flatMap((name, index) => {
    const plan = { name, index, style: styles[index], holdsDates: nameKey(name) === dateKey };
    return fields ? modelPlans(plan, fields, keys) : trainingPlans(plan, settings, keys);
  });
}

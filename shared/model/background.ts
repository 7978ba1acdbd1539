import { cellMeans, MIN_PATIENTS_PER_AVERAGE } from '../core/cells.ts';
import { type Dataset, onePerPatient } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { rankOrder } from '../core/metrics.ts';
import { range } from '../core/numbers.ts';
import { asUsual, type Preparation } from '../prepare/preparation.ts';

const GROUPS = 8;

/** What explanations compare a patient with: the average patient of each eighth of the cohort, by risk. */
export function backgroundOf({ encodings }: Preparation, data: Dataset, risks: Float64Array): Matrix {
  const patients = onePerPatient(rankOrder(risks), data.groups);
  const count = Math.min(GROUPS, Math.floor(patients.length / MIN_PATIENTS_PER_AVERAGE));
  const edge = (group: number): number => Math.floor((group * patients.length) / count);
  const cells = Array.from({ length: count }, (_, group) => patients.subarray(edge(group), edge(group + 1)));
  const background = cellMeans(data.expected ?? data.x, cells, range(data.x.width));
  const { values, width } = background;
  for (const encoding of encodings) {
    for (let at = encoding.feature; at < values.length; at += width) values[at] = asUsual(encoding, values[at]);
  }
  return background;
}

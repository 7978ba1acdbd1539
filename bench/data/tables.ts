import type { Cohort } from '../../shared/core/cohort.ts';
import { createRandom } from '../../shared/core/random.ts';
import { prepareRows } from '../../shared/prepare/preparation.ts';
import { prepare } from '../../shared/prepare/prepare.ts';
import { RESAMPLERS } from '../../shared/resample/registry.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import type { Options } from '../harness/suite.ts';
import type { Arrays } from './arrays.ts';
import { loadCohort, realSources, type Source, type Split, splitCohort } from './cohorts.ts';
import { generateCohort, generatedName } from './generated.ts';
import { writeScratch } from './held-out.ts';

export interface Table {
  name: string;
  load(): Promise<Cohort>;
}

export function real(...names: string[]): Table[] {
  return realSources(...names).map((source) => ({ name: source.name, load: () => loadCohort(source) }));
}

export function generated(rows: number, width: number): Table {
  return { name: generatedName(rows, width), load: async () => generateCohort(rows, width) };
}

export const SMALL: Table = generated(600, 12);
export const WIDE: Table = generated(1500, 200);

/** The stroke table, or the synthetic sample of the same shape where there is none or the run is a smoke run. */
export function strokeSource({ quick }: Options): Source {
  const [source] = realSources('stroke-spd');
  if (source && !quick) return source;
  const file = writeScratch('sample.csv', sampleCsv(quick ? { rows: 600, logOddsShift: 1.5 } : {}));
  return { name: 'synthetic sample', file, target: 'stroke', ignore: [], keep: [] };
}

/** Imputed, encoded and scaled from the training side, as `train` does it. */
export function prepared({ train, test }: Split, impute: 'model' | 'mean' = 'model'): Arrays {
  const { preparation, data } = prepare(train, { impute, useMissingness: false, seed: 1 });
  return { train: data, test: prepareRows(preparation, test.columns), testOutcome: test.outcome };
}

export function oversampled(arrays: Arrays): Arrays {
  return { ...arrays, train: RESAMPLERS.smote(arrays.train, createRandom(1, 'smote')) };
}

/** The first paper's form of a table: integer codes for categories, mean imputation and plain SMOTE. */
export async function oversampledCodes(source: Source): Promise<Arrays> {
  const cohort = await loadCohort(source);
  cohort.fields = cohort.fields.map(({ name }) => ({ name, kind: 'number', seen: [0, 0], allowed: [null, null] }));
  const arrays = prepared(splitCohort(cohort), 'mean');
  for (const column of arrays.train.columns) column.steps = undefined;
  return oversampled(arrays);
}

export function shapeOf({ train }: Arrays): string {
  return `${train.x.rows.toLocaleString('en')} × ${train.x.width}`;
}

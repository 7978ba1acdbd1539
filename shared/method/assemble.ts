import { type Cohort, cohortRows } from '../core/cohort.ts';
import { realTarget } from '../core/dataset.ts';
import { take } from '../core/numbers.ts';
import { type Combined, type CombineOptions, combine } from '../ensemble/combine.ts';
import type { TrainedMember } from '../ensemble/member.ts';
import { createScorer } from '../model/scorer.ts';
import type { Preparation } from '../prepare/preparation.ts';
import { narrowPreparation } from '../prepare/prepare.ts';
import type { PreparedFold } from './fold.ts';

/** What one split has learned. */
export interface Learned<Member extends TrainedMember = TrainedMember> {
  prepared: PreparedFold;
  members: (Member & { name: string })[];
  /** For a compact model, the only fields that it may ask for. */
  only?: number[];
}

export interface Assembled extends Combined {
  /** The cohort's fields that it needs. */
  fields: number[];
  preparation: Preparation;
}

/** A model's risks for a split's test rows, and the threshold that it had set without them. */
export interface Verdict {
  risk: Float64Array;
  threshold: number;
}

/** Makes a split's members into one model. */
export function assemble(
  cohort: Cohort,
  { prepared, members, only }: Learned,
  settings: Omit<CombineOptions, 'offset'>,
): Assembled {
  const { data, preparation, train, offset, options } = prepared;
  return {
    ...combine(realTarget(data), members, { ...settings, offset }),
    fields: only ?? [...cohort.fields.keys()],
    preparation: only ? narrowPreparation(preparation, cohortRows(cohort, train), only, options) : preparation,
  };
}

/** Scores rows as the model would if it were served. */
export function verdictOn(cohort: Cohort, rows: Int32Array, model: Assembled): Verdict {
  const columns = model.fields.map((field) => take(cohort.columns[field], rows));
  return { risk: createScorer(model).risks(columns), threshold: model.threshold };
}

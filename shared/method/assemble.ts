import type { Cohort } from '../core/cohort.ts';
import { realTarget } from '../core/dataset.ts';
import { logit, sigmoid, take } from '../core/numbers.ts';
import { unthinned } from '../core/thin.ts';
import { type Combined, type CombineOptions, combine } from '../ensemble/combine.ts';
import { logOddsOf } from '../ensemble/ensemble.ts';
import type { TrainedMember } from '../ensemble/member.ts';
import { type ThresholdRule, thresholdBy } from '../ensemble/threshold.ts';
import { readyToScore } from '../learners/fitted.ts';
import { backgroundOf } from '../model/background.ts';
import { type Gaps, varianceOf } from '../model/gaps/blank.ts';
import { fitGaps } from '../model/gaps/fit-gaps.ts';
import { levelAfterAveraging } from '../model/gaps/fit-level.ts';
import { fitUncertainty } from '../model/intervals/fit-uncertainty.ts';
import type { TrainedModel } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { PreparedFold } from './fold.ts';

/** What one split has learned. */
export interface Learned<Member extends TrainedMember = TrainedMember> {
  prepared: PreparedFold;
  members: (Member & { name: string })[];
  /** For a compact model, the only fields that it may ask for. */
  only?: number[];
  /** A caller may leave out any field, but a fold's model only ever meets this cohort. */
  isServed?: boolean;
}

export interface Assembled extends Combined {
  threshold: number;
  /** The cohort's fields that it needs. */
  fields: number[];
  preparation: Preparation;
  gaps: Gaps;
}

/** A model's risks for a split's test rows, and the threshold that it had set without them. */
export interface Verdict {
  risk: Float64Array;
  threshold: number;
}

/** Makes a split's members into one model, with all that a scorer needs. */
export function assemble(
  cohort: Cohort,
  { prepared, members, only, isServed = false }: Learned,
  settings: Omit<CombineOptions, 'offset'> & ThresholdRule,
): Assembled {
  const { data, train, offset, options } = prepared;
  const combined = combine(realTarget(data), members, { ...settings, offset });
  const population = unthinned(realTarget(data), offset);
  const ready = combined.ensemble.members.map(({ name, fitted }) => ({ name, fitted: readyToScore(fitted) }));
  const scored = { ...combined.ensemble, members: ready };
  const fields = only ?? [...cohort.fields.keys()];
  const encodings = fields.map((field) => prepared.preparation.encodings[field]);
  // The imputers have served the learners. The scorer averages over gaps instead.
  const preparation = { width: data.x.width, encodings, imputers: fields.map(() => null) };
  const inputs = {
    preparation,
    columns: fields.map((field) => take(cohort.columns[field], train)),
    data,
    weight: population.weight,
    risks: combined.risks,
    logOddsOf: logOddsOf.bind(null, scored),
    seed: options.seed,
  };
  const gaps = fitGaps(inputs, (place) => isServed || cohort.columns[fields[place]].some(Number.isNaN));
  const { shift, risks } = levelAfterAveraging(inputs, gaps);
  const { intercept, slope } = scored.calibration;
  const ensemble = { ...scored, calibration: { intercept: intercept + shift, slope } };
  const threshold = thresholdBy(settings, population, risks);
  return { members: combined.members, ensemble, threshold, risks, fields, preparation, gaps };
}

/** What the served model needs beyond a risk: its intervals, and the references of its explanations. */
export function servingParts(
  { data, offset, preparation }: PreparedFold,
  { fields, gaps, risks }: Assembled,
): Required<Pick<TrainedModel, 'uncertainty' | 'background'>> {
  const strengths = gaps.blanks.map((blank) => (blank ? varianceOf(blank) : 0));
  const strongestFirst = [...fields.keys()].sort((a, b) => strengths[b] - strengths[a]);
  const columns = strongestFirst.map((place) => data.columns[fields[place]]);
  const ownRisks = risks.map((risk) => sigmoid(logit(risk) - offset));
  return {
    uncertainty: fitUncertainty(data, columns, ownRisks, offset),
    background: backgroundOf(preparation, data, risks),
  };
}

/** Scores rows as the model would if it were served. */
export function verdictOn(cohort: Cohort, rows: Int32Array, model: Assembled): Verdict {
  const columns = model.fields.map((field) => take(cohort.columns[field], rows));
  return { risk: createScorer(model).risks(columns), threshold: model.threshold };
}

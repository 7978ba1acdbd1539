import type { CategoryField, NumberField } from '../core/cohort.ts';
import type { Line } from '../core/line.ts';
import { type Ensemble, logOddsOfScores } from '../ensemble/ensemble.ts';
import { type Additive, scoreAdditive } from '../learners/scoring/additive.ts';
import type { TrainedModel } from '../model/model.ts';
import { adjusted, UNCHANGED } from '../model/recalibration.ts';
import {
  type CategoryEncoding,
  encode,
  type NumberEncoding,
  STRAIGHT_WITHIN,
  valueFeatures,
} from '../prepare/preparation.ts';

/** A simple model in the user's units: the log-odds are the intercept plus one term for each field, within limits. */
export interface Equation {
  intercept: number;
  terms: Term[];
  limits: [low: number, high: number];
}

export type Term = NumberTerm | LevelTerm;

export interface NumberTerm {
  kind: 'number';
  field: NumberField;
  /** For a skewed field, x is asinh(value / knee). Otherwise it is the value. */
  knee: number | null;
  centre: number;
  spread: number;
  /** Beyond these, x grows only logarithmically. */
  tails: [low: number, high: number];
  slope: number;
  /** Each adds `weight × (x − knot)³` above its knot. */
  bends: { knot: number; weight: number }[];
}

export interface LevelTerm {
  kind: 'category';
  field: CategoryField;
  /** One per level. The commonest has 0. */
  points: number[];
}

export type EquationParts = Pick<TrainedModel, 'fields' | 'profile' | 'preparation' | 'ensemble' | 'recalibration'>;

/** Stands in where the stacker kept no member, so that every patient has the same risk. */
const NO_EFFECTS: Additive = {
  kind: 'additive',
  intercept: 0,
  features: new Int32Array(),
  slopes: new Float64Array(),
  curves: [],
};

/** `undefined` unless the model is one additive member, calibrated by straight lines. */
export function equationOf(model: EquationParts): Equation | undefined {
  const { members, stackShare, cut } = model.ensemble;
  const fit = members[0]?.fitted ?? NO_EFFECTS;
  if (members.length > 1 || fit.kind !== 'additive' || stackShare !== 1 || cut !== null) return undefined;

  const { line, limits } = calibrationOf(model.ensemble, model.recalibration);
  let intercept = line.intercept + line.slope * fit.intercept;
  const terms = model.fields.map((field, index): Term => {
    const encoding = model.preparation.encodings[index];
    const part = partOf(fit, valueFeatures(encoding), line.slope);
    if (field.kind === 'number') return numberTerm(field, encoding as NumberEncoding, part);
    const points = levelPoints(field, encoding as CategoryEncoding, part, model.preparation.width);
    const shares = model.profile?.[index].shares ?? [1];
    const reference = points[shares.indexOf(Math.max(...shares))];
    intercept += reference;
    return { kind: 'category', field, points: points.map((point) => point - reference) };
  });
  return { intercept, terms, limits };
}

/** The steps from the member's score to the log-odds are lines, some with limits. Together they are one such line. */
function calibrationOf(ensemble: Ensemble, recalibration = UNCHANGED): { line: Line; limits: [number, number] } {
  const [voter = { calibration: { intercept: 0, slope: 0 }, weight: 0 }] = ensemble.voters;
  const stacker = { intercept: ensemble.intercept, slope: voter.weight };
  const line = [voter.calibration, stacker, ensemble.calibration, recalibration].reduce((inner, outer) => ({
    intercept: adjusted(outer, inner.intercept),
    slope: outer.slope * inner.slope,
  }));
  const extremes = Float64Array.of(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const ends = logOddsOfScores(ensemble, [extremes], extremes.length).map((end) => adjusted(recalibration, end));
  return { line, limits: [Math.min(...ends), Math.max(...ends)] };
}

/** What some features add to the fit's score, times a factor. */
function partOf({ features, slopes, curves }: Additive, own: number[], factor: number): Additive {
  const isOwn = (feature: number): boolean => own.includes(feature);
  return {
    ...NO_EFFECTS,
    features: features.filter(isOwn),
    slopes: slopes.filter((_, place) => isOwn(features[place])).map((slope) => factor * slope),
    curves: curves
      .filter(({ feature }) => isOwn(feature))
      .map((curve) => ({ ...curve, weights: curve.weights.map((weight) => factor * weight) })),
  };
}

/** Scores each level, so that it does not matter how levels are encoded. */
function levelPoints({ levels }: CategoryField, encoding: CategoryEncoding, part: Additive, width: number): number[] {
  const { x } = encode({ encodings: [encoding], width }, [[...levels.keys()]]);
  return Array.from(scoreAdditive(part, x));
}

/** Undoes the standard score, in which the fit has its slope and knots. */
function numberTerm(field: NumberField, { knee, centre, spread }: NumberEncoding, part: Additive): NumberTerm {
  const bends = part.curves.flatMap(({ knots, weights }) =>
    knots.map((knot, index) => ({ knot: centre + knot * spread, weight: weights[index] / spread ** 3 })),
  );
  return {
    kind: 'number',
    field,
    knee,
    centre,
    spread,
    tails: [centre - STRAIGHT_WITHIN * spread, centre + STRAIGHT_WITHIN * spread],
    slope: (part.slopes[0] ?? 0) / spread,
    bends: bends.filter(({ weight }) => weight !== 0),
  };
}

import { fitLine, type Line } from '../core/line.ts';
import { logit } from '../core/numbers.ts';
import { eventRate, type Target } from '../core/target.ts';
import { calibrate, calibratedLoss } from './calibrate.ts';
import { type Blend, calibrated, type Ensemble, risksOfScores, vote } from './ensemble.ts';
import type { TrainedMember } from './member.ts';
import { fitStacker } from './stacker.ts';
import { thresholdFor } from './threshold.ts';

export interface CombineOptions {
  voting: 'soft' | 'hard';
  /** In a hard vote, each voter says yes to this share of the events. */
  sensitivity: number;
  /** One equation has nobody to vote with. */
  simple?: boolean;
  /** Added to the log-odds, where training saw a larger share of events than the cohort has. */
  offset: number;
}

export interface Combined {
  ensemble: Ensemble;
  /** Out of fold. */
  risks: Float64Array;
  /** For every member given, kept or not: its own calibration and its weight in the stack. */
  members: { calibration: Line; weight: number }[];
}

// An equal vote would give the weakest member as much say as the stack that has weighed it.
const STACK_SHARE = 0.9;
// In log-likelihood, where 2 is about what chance gives one time in twenty.
const MIN_VOTE_GAIN = 2;
const MIN_WEIGHT = 0.02;

/** The stack's say in a soft vote. It has all of it, unless the members' votes clearly improve on it. */
function softShare(target: Target, stacked: Pick<Blend, 'voters' | 'intercept'>, scores: Float64Array[]): number {
  if (scores.length < 2) return 1;
  const [alone, voted] = [1, STACK_SHARE].map((stackShare) => {
    const { votes } = vote({ ...stacked, stackShare, cut: null }, scores, target.outcome.length);
    return calibratedLoss(target, votes, calibrate(target, votes, { intercept: 0, slope: 1 }));
  });
  return alone - voted > MIN_VOTE_GAIN ? STACK_SHARE : 1;
}

/** Stacks, votes and calibrates, all from out-of-fold scores of real patients. */
export function combine(
  target: Target,
  members: (TrainedMember & { name: string })[],
  options: CombineOptions,
): Combined {
  const { outcome, weight } = target;
  const all = members.map((member) => {
    const calibration = calibrate(target, member.outOfFold);
    return { ...member, calibration, logOdds: member.outOfFold.map((score) => calibrated(calibration, score)) };
  });
  const useful = all.filter(({ calibration }) => calibration.slope > 0);
  const first = fitStacker(target, useful);
  const kept = useful.filter((_, member) => first.weights[member] >= MIN_WEIGHT);
  const { intercept, weights } = kept.length === useful.length ? first : fitStacker(target, kept);

  const isHard = options.voting === 'hard' && !options.simple && kept.length > 0;
  const cutOf = (logOdds: Float64Array): number | null =>
    isHard ? thresholdFor(target, logOdds, options.sensitivity) : null;
  const voters = kept.map(({ calibration, logOdds }, member) => ({
    calibration,
    weight: weights[member],
    cut: cutOf(logOdds),
  }));
  const scores = kept.map(({ outOfFold }) => outOfFold);
  const stackShare = isHard ? 1 / (kept.length + 1) : softShare(target, { voters, intercept }, scores);
  const { stack } = vote({ voters, intercept, stackShare, cut: null }, scores, outcome.length);
  const uncalibrated = { voters, intercept, stackShare, cut: cutOf(stack) };
  const { votes } = vote(uncalibrated, scores, outcome.length);
  // A soft vote of calibrated members is nearly calibrated already.
  const line = isHard
    ? calibrate(target, votes)
    : fitLine(outcome, votes, {
        weights: weight,
        start: { intercept: 0, slope: 1 },
        prior: { slope: 1, precision: 10 },
      });
  const { intercept: level, slope } = kept.length > 0 ? line : { intercept: logit(eventRate(target)), slope: 0 };
  const blend: Blend = { ...uncalibrated, calibration: { intercept: level + options.offset, slope } };

  return {
    ensemble: { ...blend, members: kept.map(({ name, fitted }) => ({ name, fitted })) },
    risks: risksOfScores(blend, scores, outcome.length),
    members: all.map((member) => ({ calibration: member.calibration, weight: weights[kept.indexOf(member)] ?? 0 })),
  };
}

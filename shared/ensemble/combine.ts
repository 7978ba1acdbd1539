import { fitLine, type Line } from '../core/line.ts';
import { logit, mean } from '../core/numbers.ts';
import { type Blend, calibrated, type Ensemble, risksOfScores, vote } from './ensemble.ts';
import { calibrate, type TrainedMember } from './member.ts';
import { fitStacker } from './stacker.ts';

export interface CombineOptions {
  voting: 'soft' | 'hard';
  sensitivity: number;
  /** Added to the log-odds, where training saw a larger share of events than the cohort has. */
  offset: number;
}

export interface Combined {
  ensemble: Ensemble;
  threshold: number;
  /** The out-of-fold risks that set the threshold. */
  risks: Float64Array;
  /** For every member given, kept or not: its own calibration and its weight in the stack. */
  members: { calibration: Line; weight: number }[];
}

// An equal vote would give the weakest member as much say as the stack that has weighed it.
const STACK_SHARE = 0.9;
const MIN_WEIGHT = 0.02;

/** The highest threshold that flags at least this share of the events. */
export function thresholdFor(outcome: ArrayLike<number>, risks: Float64Array, sensitivity: number): number {
  const events = risks.filter((_, row) => outcome[row] === 1).sort();
  return events[events.length - Math.max(1, Math.ceil(sensitivity * events.length - 1e-9))];
}

/** Stacks, votes, calibrates and sets the threshold, all from out-of-fold scores of real patients. */
export function combine(
  outcome: Uint8Array,
  members: (TrainedMember & { name: string })[],
  options: CombineOptions,
): Combined {
  const all = members.map((member) => {
    const calibration = calibrate(outcome, member.outOfFold);
    return { ...member, calibration, logOdds: member.outOfFold.map((score) => calibrated(calibration, score)) };
  });
  const useful = all.filter(({ calibration }) => calibration.slope > 0);
  const first = fitStacker(outcome, useful);
  const kept = useful.filter((_, member) => first.weights[member] >= MIN_WEIGHT);
  const { intercept, weights } = kept.length === useful.length ? first : fitStacker(outcome, kept);

  const isHard = options.voting === 'hard' && kept.length > 0;
  const cutOf = (logOdds: Float64Array): number | null =>
    isHard ? thresholdFor(outcome, logOdds, options.sensitivity) : null;
  const voters = kept.map(({ calibration, logOdds }, member) => ({
    calibration,
    weight: weights[member],
    cut: cutOf(logOdds),
  }));
  const scores = kept.map(({ outOfFold }) => outOfFold);
  const stackShare = isHard || kept.length === 0 ? 1 / (kept.length + 1) : STACK_SHARE;
  const { stack } = vote({ voters, intercept, stackShare, cut: null }, scores, outcome.length);
  const uncalibrated = { voters, intercept, stackShare, cut: cutOf(stack) };
  const { votes } = vote(uncalibrated, scores, outcome.length);
  // A soft vote of calibrated members is nearly calibrated already.
  const line = isHard
    ? calibrate(outcome, votes)
    : fitLine(outcome, votes, { start: { intercept: 0, slope: 1 }, prior: { slope: 1, precision: 10 } });
  const { intercept: level, slope } = kept.length > 0 ? line : { intercept: logit(mean(outcome)), slope: 0 };
  const blend: Blend = { ...uncalibrated, calibration: { intercept: level + options.offset, slope } };

  const risks = risksOfScores(blend, scores, outcome.length);
  return {
    ensemble: { ...blend, members: kept.map(({ name, fitted }) => ({ name, fitted })) },
    threshold: thresholdFor(outcome, risks, options.sensitivity),
    risks,
    members: all.map((member) => ({ calibration: member.calibration, weight: weights[kept.indexOf(member)] ?? 0 })),
  };
}

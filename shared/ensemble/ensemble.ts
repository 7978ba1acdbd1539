import type { Line } from '../core/line.ts';
import type { Matrix } from '../core/matrix.ts';
import { logit, sigmoid } from '../core/numbers.ts';
import { type Fitted, score } from '../learners/fitted.ts';

/** How members' scores become one risk. */
export interface Blend {
  /** One per member. */
  voters: Voter[];
  /** The stacker's intercept. Its weights are the voters'. */
  intercept: number;
  /** The stack's share of the vote. The members share the rest equally. */
  stackShare: number;
  /** In a hard vote, the log-odds at which the stack says yes. `null` for a soft vote. */
  cut: number | null;
  calibration: Line;
}

export interface Voter {
  calibration: Line;
  weight: number;
  /** As `Blend.cut`. */
  cut: number | null;
}

export interface Ensemble extends Blend {
  /** Members that the stacker gave no weight are not here. */
  members: { name: string; fitted: Fitted }[];
}

// No member is trusted to tell one in 100,000 from one in a million.
const MAX_LOG_ODDS = 11.5;

export function calibrated({ intercept, slope }: Line, score: number): number {
  const logOdds = intercept + slope * score;
  // Comparing is quicker than `clamp`, and this runs for every member of every coalition.
  return Math.abs(logOdds) > MAX_LOG_ODDS ? Math.sign(logOdds) * MAX_LOG_ODDS : logOdds;
}

function ballot(logOdds: number, cut: number | null): number {
  return cut === null ? sigmoid(logOdds) : +(logOdds >= cut);
}

function addToStack({ calibration, weight }: Voter, scores: Float64Array, stack: Float64Array): void {
  for (let row = 0; row < stack.length; row++) stack[row] += weight * calibrated(calibration, scores[row]);
}

function addBallots({ calibration, cut }: Voter, scores: Float64Array, votes: Float64Array): void {
  for (let row = 0; row < votes.length; row++) votes[row] += ballot(calibrated(calibration, scores[row]), cut);
}

/** The stack's log-odds, and the vote as the score that the last calibration takes. */
export function vote(
  blend: Omit<Blend, 'calibration'>,
  scores: Float64Array[],
  rows: number,
): Record<'stack' | 'votes', Float64Array> {
  const { voters, intercept, stackShare, cut } = blend;
  const stack = new Float64Array(rows).fill(intercept);
  voters.forEach((voter, member) => {
    addToStack(voter, scores[member], stack);
  });
  if (stackShare === 1 && cut === null) return { stack, votes: stack };
  const votes = new Float64Array(rows);
  voters.forEach((voter, member) => {
    addBallots(voter, scores[member], votes);
  });
  for (let row = 0; row < rows; row++) {
    const share = stackShare * ballot(stack[row], cut) + ((1 - stackShare) * votes[row]) / (voters.length || 1);
    votes[row] = cut === null ? logit(share) : share;
  }
  return { stack, votes };
}

export function logOddsOfScores(blend: Blend, scores: Float64Array[], rows: number): Float64Array {
  const { votes } = vote(blend, scores, rows);
  for (let row = 0; row < rows; row++) votes[row] = calibrated(blend.calibration, votes[row]);
  return votes;
}

export function risksOfScores(blend: Blend, scores: Float64Array[], rows: number): Float64Array {
  return logOddsOfScores(blend, scores, rows).map(sigmoid);
}

export function logOddsOf(ensemble: Ensemble, x: Matrix): Float64Array {
  const scores = ensemble.members.map(({ fitted }) => score(fitted, x));
  return logOddsOfScores(ensemble, scores, x.rows);
}

export function risksOf(ensemble: Ensemble, x: Matrix): Float64Array {
  return logOddsOf(ensemble, x).map(sigmoid);
}

import type { Line } from '../core/line.ts';
import type { Matrix } from '../core/matrix.ts';
import { clamp, logit, sigmoid } from '../core/numbers.ts';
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
  return clamp(intercept + slope * score, -MAX_LOG_ODDS, MAX_LOG_ODDS);
}

function ballot(logOdds: number, cut: number | null): number {
  return cut === null ? sigmoid(logOdds) : +(logOdds >= cut);
}

/** The stack's log-odds, and the vote as the score that the last calibration takes. */
export function vote(
  blend: Omit<Blend, 'calibration'>,
  scores: Float64Array[],
  rows: number,
): Record<'stack' | 'votes', Float64Array> {
  const { voters, intercept, stackShare, cut } = blend;
  const [stack, votes] = [new Float64Array(rows), new Float64Array(rows)];
  for (let row = 0; row < rows; row++) {
    let stacked = intercept;
    let ballots = 0;
    for (let member = 0; member < voters.length; member++) {
      const logOdds = calibrated(voters[member].calibration, scores[member][row]);
      stacked += voters[member].weight * logOdds;
      ballots += ballot(logOdds, voters[member].cut);
    }
    const share = stackShare * ballot(stacked, cut) + (voters.length && ((1 - stackShare) * ballots) / voters.length);
    stack[row] = stacked;
    votes[row] = cut === null ? logit(share) : share;
  }
  return { stack, votes };
}

export function risksOfScores(blend: Blend, scores: Float64Array[], rows: number): Float64Array {
  const { votes } = vote(blend, scores, rows);
  for (let row = 0; row < rows; row++) votes[row] = sigmoid(calibrated(blend.calibration, votes[row]));
  return votes;
}

export function risksOf(ensemble: Ensemble, x: Matrix): Float64Array {
  return risksOfScores(
    ensemble,
    ensemble.members.map(({ fitted }) => score(fitted, x)),
    x.rows,
  );
}

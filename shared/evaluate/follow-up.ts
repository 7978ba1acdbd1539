import { type Cohort, ENDING, type FollowUp } from '../core/cohort.ts';
import { mean, range, sum, take } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { targetOf } from '../outcome/target-of.ts';
import { riskGroupEdges } from './calibration-plot.ts';
import { isHidden, MIN_PATIENTS, rounded, roundedCount, type Shown, shownCount } from './disclosure.ts';
import type { Point } from './intervals.ts';
import { edgesReached } from './ladder.ts';
import { inEveryPass, reweighted, rowsByPart, type Scored } from './scored.ts';

/** Where the rows stood at one time. */
export interface Standing extends Record<'observed' | 'events' | 'competing' | 'censored', Shown> {
  time: number;
}

export interface RiskGroup {
  /** The group's risks are from `from` to under `to`. */
  from: number;
  to: number;
  rows: number;
  meanRisk: number;
  /** The share who have had the event, by time. */
  incidence: Point[];
}

export interface FollowUpFigures {
  horizon: number;
  standings: Standing[];
  riskGroups: RiskGroup[];
}

const STANDINGS = 5;
const CURVE_STEPS = 20;
const MAX_RISK_GROUPS = 4;

/** Whether weights can make these rows stand for all: none was lost, or enough were seen through to the horizon. */
export function canJudge({ followUp }: Cohort, rows: Int32Array): boolean {
  if (!followUp) return true;
  const { time, ending, horizon } = followUp;
  const anyLost = rows.some((row) => ending[row] === ENDING.censored && time[row] < horizon);
  return !anyLost || rows.filter((row) => time[row] >= horizon).length >= MIN_PATIENTS;
}

/** A site or a period loses patients at a rate of its own, so its weights are estimated from its rows alone. */
export function onTheirOwn(scored: Scored, cohort: Cohort, rows: Int32Array): Scored {
  return cohort.followUp ? reweighted(scored, targetOf(cohort, rows)) : scored;
}

function standingAt({ time, ending }: FollowUp, at: number): Standing {
  const ended = [0, 0, 0];
  for (let row = 0; row < time.length; row++) {
    // A patient who was last seen at this very time is still observed.
    const hasEnded = ending[row] === ENDING.censored ? time[row] < at : time[row] <= at;
    if (hasEnded) ended[ending[row]]++;
  }
  return {
    time: at,
    observed: shownCount(time.length - sum(ended)),
    events: shownCount(ended[ENDING.event]),
    competing: shownCount(ended[ENDING.competing]),
    censored: shownCount(ended[ENDING.censored]),
  };
}

function evenSteps(horizon: number, steps: number): number[] {
  return Array.from(range(steps), (step) => (step + 1 === steps ? horizon : (horizon * (step + 1)) / steps));
}

/** The weight of the events by each time. Over all the weight, and with Kaplan-Meier's, it is Aalen and Johansen's curve. */
export function eventsBy(
  times: number[],
  { outcome, weight }: Target,
  time: Float64Array,
  entries: Int32Array,
): number[] {
  const events = entries.filter((entry) => outcome[entry] === 1);
  return times.map((at) => events.reduce((total, entry) => (time[entry] <= at ? total + weight[entry] : total), 0));
}

/** The curve has a point only where enough events lie between it and its neighbours. */
function shownIncidence(times: number[], events: number[], rows: number): Point[] {
  const last = events.length - 1;
  const points = [{ x: 0, value: 0 }];
  let before = 0;
  for (const [step, total] of events.entries()) {
    if (isHidden(total - before) || (step < last && isHidden(events[last] - total))) continue;
    points.push({ x: times[step], value: roundedCount(total) / roundedCount(rows) });
    before = total;
  }
  return points;
}

export function describeFollowUp(scored: Scored, followUp: FollowUp): FollowUpFigures {
  const { risk, weight } = scored;
  const { horizon } = followUp;
  const time = inEveryPass(scored, followUp.time);
  const times = evenSteps(horizon, CURVE_STEPS);
  const edges = riskGroupEdges(scored, risk.toSorted(), MAX_RISK_GROUPS);
  const groupOfEntry = risk.map((value) => edgesReached(edges, value));
  const riskGroups = rowsByPart(groupOfEntry, edges.length + 1).map((entries, group) => {
    const weights = take(weight, entries);
    return {
      from: rounded(edges[group - 1] ?? 0),
      to: rounded(edges[group] ?? 1),
      rows: roundedCount(sum(weights)),
      meanRisk: rounded(mean(take(risk, entries), weights)),
      incidence: shownIncidence(times, eventsBy(times, scored, time, entries), sum(weights)),
    };
  });
  return { horizon, standings: evenSteps(horizon, STANDINGS).map((at) => standingAt(followUp, at)), riskGroups };
}

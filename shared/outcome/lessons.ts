import type { FollowUp } from '../core/cohort.ts';
import { firstAtLeast, logit, sum, take, where } from '../core/numbers.ts';
import type { Lessons, Target } from '../core/target.ts';

// Timing assumes that effects keep their size over time, and weights do not. With this many events, weights suffice.
const EVENTS_TO_DO_WITHOUT = 2000;
/** An event is timed only as finely as the losses around it: between cuts that are this share of the patients apart. */
const LOST_BETWEEN_CUTS = 0.05;

interface Lesson {
  row: number;
  outcome: number;
  weight: number;
  shift: number;
}

/** The cohort's own course. */
interface Course {
  /** The share who had had the event before a time. */
  incidenceAt(time: number): number;
  /** The share who were seen to have it from then on. */
  seenFrom(time: number): number;
}

function courseOf({ time }: FollowUp, { outcome, weight }: Target): Course {
  const events = where(time.length, (row) => outcome[row] === 1).sort((a, b) => time[a] - time[b]);
  const [times, total] = [take(time, events), sum(weight)];
  const incidence = [0];
  for (const [place, row] of events.entries()) incidence.push(incidence[place] + weight[row] / total);
  return {
    incidenceAt: (at) => incidence[firstAtLeast(times, at)],
    seenFrom: (at) => (events.length - firstAtLeast(times, at)) / total,
  };
}

/** From before all times to after all. */
function cutsOf({ time }: FollowUp, lost: Int32Array): number[] {
  const step = Math.ceil(LOST_BETWEEN_CUTS * time.length);
  const cuts = take(time, lost)
    .sort()
    .filter((_, place) => place % step === step >> 1);
  return [Number.NEGATIVE_INFINITY, ...cuts, Number.POSITIVE_INFINITY];
}

/**
 * What weights waste: how long a lost patient stayed well, and when an event came. Under proportional odds, a patient's
 * log-odds at an earlier time are those at the horizon, shifted as the cohort's are. So being well at one time and ill
 * at the next are two rows of a yes/no table. `undefined` where nobody was lost, or there are events enough.
 */
export function lessonsOf(followUp: FollowUp, target: Target): Lessons | undefined {
  const { time, horizon } = followUp;
  const lost = where(time.length, (row) => target.weight[row] === 0);
  const trust = 1 - sum(target.outcome) / EVENTS_TO_DO_WITHOUT;
  if (lost.length === 0 || trust <= 0) return undefined;

  const { incidenceAt, seenFrom } = courseOf(followUp, target);
  const cuts = cutsOf(followUp, lost);
  const final = incidenceAt(Number.POSITIVE_INFINITY);
  const lessons: Lesson[] = [];
  /** The row's state when the cohort had reached `incidence`, blended with its weighted state at the horizon. */
  const teach = (row: number, outcome: number, incidence: number): void => {
    const weight = trust + (outcome === target.outcome[row] ? (1 - trust) * target.weight[row] : 0);
    const shift = (trust / weight) * (logit(Math.min(incidence, final)) - logit(final));
    if (incidence > 0) lessons.push({ row, outcome, weight, shift });
  };
  for (let row = 0; row < time.length; row++) {
    if (target.outcome[row]) {
      const next = cuts.findIndex((cut) => cut > time[row]);
      teach(row, 0, incidenceAt(cuts[next - 1]));
      teach(row, 1, incidenceAt(cuts[next]));
    } else if (time[row] >= horizon) teach(row, 0, final);
    // A patient who died is well for as long as the others who were then in view would be followed. One who was lost has no weight.
    else teach(row, 0, incidenceAt(time[row]) + target.weight[row] * seenFrom(time[row]));
  }
  return {
    rows: Int32Array.from(lessons, ({ row }) => row),
    outcome: Uint8Array.from(lessons, ({ outcome }) => outcome),
    weight: Float64Array.from(lessons, ({ weight }) => weight),
    shifts: Float32Array.from(lessons, ({ shift }) => shift),
  };
}

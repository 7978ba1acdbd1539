import { logit, sigmoid } from '../../core/numbers.ts';
import type { Gap, Guess } from './guess.ts';

/** A patient's log-odds, over all that the gaps might be. */
export interface Average {
  gaps: Gap[];
  risk: number;
  mean: number;
  variance: number;
  /** The gap whose states were taken one by one, with the log-odds of each. */
  lead?: { gap: Gap; logOdds: number[] };
}

/** Below this variance in log-odds, four cumulants describe a gap well enough. */
const MIN_LEAD_VARIANCE = 0.1;

export function varianceOfGap({ belief, blank }: Gap): number {
  return belief.variance + blank.interaction;
}

/** The gap that moves the risk most, if it moves it enough to be taken state by state. */
export function leadOf({ gaps }: Guess): Gap | undefined {
  let lead = gaps[0];
  for (const gap of gaps) if (varianceOfGap(gap) > varianceOfGap(lead)) lead = gap;
  return lead && (varianceOfGap(lead) >= MIN_LEAD_VARIANCE || lead.belief.anchors.length > 1) ? lead : undefined;
}

/** The effect of the gaps other than the lead: its slope on the lead's position, and its cumulants given that. */
interface Rest {
  slope: number;
  variance: number;
  third: number;
  fourth: number;
}

/** Gaps that go together add more than their variances. Each passes its weight back to those that it follows. */
function addLinks(rest: Rest, gaps: Gap[], lead: Gap | undefined): void {
  const ofRest = gaps.map((gap) => (gap === lead ? 0 : gap.belief.slope));
  const ofLead = gaps.map((gap) => Number(gap === lead));
  let covariance = 0;
  let leadVariance = 1e-9;
  for (let place = gaps.length - 1; place >= 0; place--) {
    const { belief, ownVariance, links } = gaps[place];
    for (const link of links) {
      ofRest[link.place] += link.slope * ofRest[place];
      ofLead[link.place] += link.slope * ofLead[place];
    }
    const counted = gaps[place] === lead ? 0 : belief.positionVariance * belief.slope * belief.slope;
    rest.variance += ownVariance * ofRest[place] * ofRest[place] - counted;
    covariance += ownVariance * ofRest[place] * ofLead[place];
    leadVariance += ownVariance * ofLead[place] * ofLead[place];
  }
  rest.slope = covariance / leadVariance;
  rest.variance = Math.max(0, rest.variance - rest.slope * covariance);
}

function restOf(gaps: Gap[], lead: Gap | undefined): Rest {
  const rest = { slope: 0, variance: 0, third: 0, fourth: 0 };
  for (const gap of gaps) {
    if (gap === lead) continue;
    rest.variance += varianceOfGap(gap);
    rest.third += gap.belief.third;
    rest.fourth += gap.belief.fourth;
  }
  if (gaps.some(({ links }) => links.length > 0)) addLinks(rest, gaps, lead);
  return rest;
}

/** The mean of `sigmoid(logOdds + rest)`, by the three points that have the rest's first four moments. */
function smoothed({ variance, third, fourth }: Rest): (logOdds: number) => number {
  if (variance < 1e-8) return sigmoid;
  const spread = Math.sqrt(variance);
  const skew = third / (variance * spread);
  const kurtosis = Math.max(3 + fourth / (variance * variance), 1 + skew * skew);
  const reach = Math.sqrt(kurtosis - 0.75 * skew * skew);
  const up = reach + skew / 2;
  const down = reach - skew / 2;
  const upChance = 1 / (2 * reach * up);
  const downChance = 1 / (2 * reach * down);
  const middleChance = Math.max(0, 1 - upChance - downChance);
  const upFactor = Math.exp(-up * spread);
  const downFactor = Math.exp(down * spread);
  return (logOdds) => {
    const against = Math.exp(-logOdds);
    return upChance / (1 + against * upFactor) + middleChance / (1 + against) + downChance / (1 + against * downFactor);
  };
}

/**
 * `scored` has the model's log-odds for each of the lead's anchors; without a lead, for the row as it stands. The
 * risk rises with each of them, and nothing else here depends on a field that has a direction.
 */
export function average({ gaps, shift }: Guess, lead: Gap | undefined, scored: number[]): Average {
  const rest = restOf(gaps, lead);
  const riskAt = smoothed(rest);
  if (!lead) return { gaps, risk: riskAt(scored[0] + shift), mean: scored[0] + shift, variance: rest.variance };

  const { effects, blocks, positions } = lead.blank;
  const { chances, anchors, likely, effect, position } = lead.belief;
  const level = shift - (effect - effects[likely]);
  const logOdds = new Array<number>(chances.length);
  let risk = 0;
  let mean = 0;
  let squares = 0;
  for (let state = 0; state < chances.length; state++) {
    const block = anchors[blocks[state]] < 0 ? blocks[likely] : blocks[state];
    const alone = scored[block] + effects[state] - effects[anchors[block]];
    logOdds[state] = alone + level + rest.slope * (positions[state] - position);
    risk += chances[state] * riskAt(logOdds[state]);
    mean += chances[state] * logOdds[state];
    squares += chances[state] * logOdds[state] ** 2;
  }
  const variance = Math.max(0, squares - mean * mean) + rest.variance;
  return { gaps, risk, mean, variance, lead: { gap: lead, logOdds } };
}

/** The fields for which a plausible value would put the log-odds on the other side of `cut`. */
export function decisiveFields({ gaps, risk, mean, variance, lead }: Average, cut: number): number[] {
  const averaged = logit(risk);
  const fields: number[] = [];
  for (const gap of gaps) {
    const { lowest, highest, plausible } = gap.belief;
    let farthest = mean + (averaged >= cut ? lowest : highest);
    if (gap === lead?.gap)
      farthest = (averaged >= cut ? Math.min : Math.max)(...plausible.map((state) => lead.logOdds[state]));
    // Averaging moves the log-odds off their mean. With this field known, the others' part of that is left.
    farthest += (averaged - mean) * Math.max(0, 1 - varianceOfGap(gap) / (variance + 1e-9));
    if (averaged >= cut ? farthest < cut : farthest >= cut) fields.push(gap.field);
  }
  return fields.sort((a, b) => a - b);
}

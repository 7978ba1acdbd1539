import type { Random } from '../core/random.ts';

/** The years within which the sample's true risks apply. */
const HORIZON = 10;
/** The study closes when its patients have been in it for between these many years. */
const STUDY_YEARS = { shortest: 8, longest: 14 };

interface Prospects {
  age: number;
  /** Of a stroke within ten years, if nobody died of anything else. */
  risk: number;
  /** From 0 to 1. Were nobody to die or leave, a patient whose luck is under the risk would have a stroke by then. */
  luck: number;
  deaths: boolean;
}

interface FollowedUp {
  years: number;
  stroke: number | 'died';
  /** The cumulative incidence of stroke at ten years. */
  trueRisk: number;
}

/** A stroke, another death and leaving each come at a constant yearly rate, and the first ends the follow-up. */
export function drawFollowUp(random: Random, { age, risk, luck, deaths }: Prospects): FollowedUp {
  const strokeRate = -Math.log1p(-risk) / HORIZON;
  const deathRate = deaths ? 0.003 * Math.exp(0.08 * (age - 43)) : 0;
  const leavingRate = 0.025 * Math.exp(0.025 * (age - 43));
  const wait = (chance: number, rate: number): number => -Math.log1p(-chance) / rate;

  const untilStroke = wait(luck, strokeRate);
  const untilDeath = deaths ? wait(random.float(), deathRate) : Infinity;
  const untilLeaving = wait(random.float(), leavingRate);
  const untilClosing = STUDY_YEARS.shortest + random.float() * (STUDY_YEARS.longest - STUDY_YEARS.shortest);
  const years = Math.min(untilStroke, untilDeath, untilLeaving, untilClosing);

  const eitherRate = strokeRate + deathRate;
  return {
    // Rounding up keeps each ending on its own side of the horizon.
    years: Math.ceil(100 * years) / 100,
    stroke: years === untilDeath ? 'died' : Number(years === untilStroke),
    trueRisk: (strokeRate / eitherRate) * -Math.expm1(-eitherRate * HORIZON),
  };
}

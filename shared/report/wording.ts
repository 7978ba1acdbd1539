import { grouped, shortPercent } from '../text/figures.ts';
import { counted } from '../text/messages.ts';
import type { Figures, ThresholdRule, TrainingFigures } from './figures.ts';

const TIME_UNIT = /(?<![a-z])(year|month|week|day|hour)s?(?![a-z])/i;

/** Over what time the risk runs, if that is known: "within 10 years". */
export function periodOf({ period, followUp }: Figures['outcome']): string | null {
  if (period || !followUp) return period;
  const unit = TIME_UNIT.exec(followUp.time)?.[1].toLowerCase();
  return unit ? `within ${counted(followUp.horizon, unit)}` : `by “${followUp.time}” = ${grouped(followUp.horizon)}`;
}

/** What is predicted, and over what period, as the words that follow "Risk of". */
export function predicted(outcome: Figures['outcome']): string {
  const { meaning, target, positive } = outcome;
  const event = meaning ?? (/^(1|y|yes|t|true)$/i.test(positive) ? `“${target}”` : `“${target}” = ${positive}`);
  return [event, periodOf(outcome)].filter(Boolean).join(' ');
}

export function findWarning({ warnings }: Figures, code: string): Figures['warnings'][number] | undefined {
  return warnings.find((warning) => warning.code === code);
}

/** Whether a validation's figures leave out the patients that the model was trained on. */
export function isNewOnly(figures: Figures): boolean {
  return figures.kind === 'validation' && figures.overlap.shown === 'new';
}

export function cohortSize(figures: Figures): string {
  const { rows, patients } = figures.performance;
  const people = counted(patients, isNewOnly(figures) ? 'new patient' : 'patient');
  return patients < rows ? `${counted(rows, 'row')} of ${people}` : people;
}

/** The words that follow "The threshold was". */
export function thresholdRule({ threshold, flagShare, sensitivity }: ThresholdRule): string {
  if (threshold !== undefined) return 'fixed in the settings';
  if (flagShare !== undefined) return `set to flag ${shortPercent(flagShare)} of patients`;
  return sensitivity === undefined ? 'set on these patients' : `set to catch ${shortPercent(sensitivity)} of events`;
}

/** Which predictors move the served model's risk. Selection decides that only for some members. */
export function usesText({ ensemble, cohort, effects }: TrainingFigures): string {
  const members = ensemble.members.filter(({ weight }) => weight > 0);
  const selected = ensemble.chosen.filter(({ served }) => served).length;
  const all = counted(cohort.length, 'predictor');
  if (members.length === 0) return 'No member earned a place, so the model gives every patient the same risk.';
  if (effects.length < cohort.length) return `The model uses ${effects.length} of the ${all}, and asks for no others.`;
  const narrowed = members.filter(({ columns }) => columns === 'selected').length;
  if (narrowed === 0 || selected === cohort.length) return `The model uses all ${all}.`;
  if (narrowed === members.length) {
    return `The model uses ${selected} of the ${all}. It asks for the others only to fill in missing values.`;
  }
  return `The model uses all ${all}, though ${narrowed} of its ${members.length} members learned from a selection of ${selected}.`;
}

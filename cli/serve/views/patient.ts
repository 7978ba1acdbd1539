import type { Field } from '../../../shared/core/cohort.ts';
import { sum } from '../../../shared/core/numbers.ts';
import type { Model } from '../../../shared/model/model.ts';
import type { Prediction } from '../../../shared/predict/prediction.ts';
import { predicted } from '../../../shared/report/wording.ts';
import { type Format, signed } from '../../../shared/text/figures.ts';
import { listed } from '../../../shared/text/messages.ts';
import type { Bar, BarChart, PatientResult } from '../shown-patient.ts';
import { labelOf } from './form.ts';
import { formatBeside } from './risk-text.ts';

/** Smaller contributions are summed in one last bar, until the user asks for all. */
export const MAX_BARS = 12;
const MAX_GAPS_NAMED = 5;
/** Keeps changes that round to nothing from filling the chart. */
const MIN_SPAN = 0.01;

interface Contribution {
  label: string;
  value: string;
  change: number;
}

function largestFirst(fields: Field[], { contributions = {} }: Prediction): Field[] {
  return fields.toSorted((a, b) => Math.abs(contributions[b.name]) - Math.abs(contributions[a.name]));
}

/** The field that was asked for, or else the number that moves this patient's risk most. */
export function fieldToVary({ fields }: Model, scored: Prediction, asked?: string): Field {
  const ranked = largestFirst(fields, scored);
  return ranked.find(({ name }) => name === asked) ?? ranked.find(({ kind }) => kind === 'number') ?? ranked[0];
}

function contributionChart(all: Contribution[], caption: string): BarChart {
  const rest = all.slice(MAX_BARS - 1);
  const summed = { label: `${rest.length} other fields`, value: '', change: sum(rest.map(({ change }) => change)) };
  const few = all.length > MAX_BARS ? [...all.slice(0, MAX_BARS - 1), summed] : undefined;

  const changes = [...all, ...(few ?? [])].map(({ change }) => change);
  const low = Math.min(0, ...changes);
  const span = Math.max(MIN_SPAN, Math.max(0, ...changes) - low);
  const bar = ({ label, value, change }: Contribution): Bar => ({
    label,
    value,
    figure: signed(1)(100 * change),
    from: (Math.min(0, change) - low) / span,
    to: (Math.max(0, change) - low) / span,
    tone: change > 0 ? 'up' : 'down',
  });
  return { mark: -low / span, bars: all.map(bar), few: few?.map(bar), caption };
}

function captionOf({ risk, baseline = 0, approximate }: Prediction, format: Format): string {
  return [
    `Percentage points, which lead from the model's baseline of ${format(baseline)} to ${format(risk as number)}.`,
    ...(approximate ? ['With this many fields they are approximate.'] : []),
    'They describe the model, not causes: changing a value need not change what happens to the patient.',
  ].join(' ');
}

export function showPatient(
  { fields, outcome, threshold }: Model,
  patient: Record<string, unknown>,
  scored: Prediction,
): Omit<PatientResult, 'curve'> {
  const { riskLow, riskHigh, flagged, imputed, warnings, contributions = {} } = scored;
  const risk = scored.risk as number;
  const format = formatBeside(risk, threshold);
  const ranked = largestFirst(fields, scored);
  const unknown = ranked.filter(({ name }) => imputed.includes(name));
  const gaps = `Not known: ${listed(unknown.map(labelOf), MAX_GAPS_NAMED)}. The risk rests on what is likely, given the rest.`;
  const shares = ranked.map((field) => ({
    label: labelOf(field),
    value: unknown.includes(field) ? 'not known' : String(patient[field.name] ?? ''),
    change: contributions[field.name],
  }));
  return {
    title: `Risk of ${predicted(outcome)}`,
    risk: format(risk),
    interval:
      riskLow === null || riskHigh === null ? undefined : `95% interval: ${format(riskLow)} to ${format(riskHigh)}`,
    flag: flagged ? { tone: 'bad', text: 'Flagged' } : { tone: 'plain', text: 'Not flagged' },
    threshold: `${flagged ? 'At or above' : 'Below'} the threshold of ${format(threshold)}`,
    warnings: unknown.length > 0 ? [gaps, ...warnings] : warnings,
    contributions: contributionChart(shares, captionOf(scored, format)),
  };
}

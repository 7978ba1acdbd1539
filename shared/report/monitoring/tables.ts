import { type InputShift, MIN_EFFECT } from '../../drift/input-shifts.ts';
import { mostChangedLevel } from '../../drift/shift.ts';
import type { Shown } from '../../evaluate/disclosure.ts';
import type { FieldProfile } from '../../model/profile.ts';
import type { Estimate } from '../../results/summary.ts';
import { decimals, finePercent, grouped, signed, withInterval } from '../../text/figures.ts';
import type { MonitorFigures, ShownTotals } from './figures.ts';

// Rows of text, the first of which is the head, for the report and the terminal alike.

const UNKNOWN = '–';

export const EFFECT_NOTE = `An effect is in log-odds: 0.1 is about a tenth of a small risk. That of the values is how far their shift moves the mean risk; that of the gaps, how far the further gaps move a patient's risk. One matters from ${MIN_EFFECT}, where it is also beyond chance.`;

function countText(count: Shown): string {
  return typeof count === 'number' ? grouped(count) : `≤${count.high}`;
}

/** Nothing where either count is hidden. */
export function shareOf(part: Shown, whole: Shown): number | undefined {
  return typeof part === 'number' && typeof whole === 'number' ? part / whole : undefined;
}

function shareText(part: Shown, whole: Shown): string {
  const share = shareOf(part, whole);
  return share === undefined ? `${countText(part)} rows` : finePercent(share);
}

function percentText(share: number | null | undefined): string {
  return typeof share === 'number' ? finePercent(share) : UNKNOWN;
}

function estimateText(estimate: Estimate | null | undefined, digits: number): string {
  return estimate ? withInterval(estimate, decimals(digits)) : UNKNOWN;
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

export function overviewRows({ totals, expected, outcomes }: MonitorFigures): string[][] {
  const labelled = outcomes && [
    ['Rows with an outcome', countText(outcomes.rows), UNKNOWN],
    ['Observed / expected', estimateText(totals.observedToExpected, 2), estimateText(expected.observedToExpected, 2)],
    ['Calibration slope', estimateText(outcomes.calibrationSlope, 2), estimateText(expected.calibrationSlope, 2)],
    ['AUC', estimateText(outcomes.auc, 3), estimateText(expected.auc, 3)],
  ];
  return [
    ['Figure', 'Here', capitalised(expected.when)],
    ['Mean risk', percentText(totals.meanRisk), percentText(expected.risk.mean)],
    ['Flagged', shareText(totals.flagged, totals.scored), percentText(expected.flagged)],
    ['Refused', shareText(totals.refused, totals.rows), UNKNOWN],
    ['With a gap', shareText(totals.imputed, totals.scored), UNKNOWN],
    ['Out of range', shareText(totals.outOfRange, totals.scored), UNKNOWN],
    ...(labelled ?? []),
  ];
}

/** A category is shown by the level that differs most. */
export function inputLabel(shift: InputShift): string {
  return shift.levels ? `${shift.label}: ${shift.levels[mostChangedLevel(shift)]}` : shift.label;
}

/** A number's mean, or that level's share. */
export function usualValue(shift: InputShift, { mean, shares }: FieldProfile): number | undefined {
  return mean ?? shares?.[mostChangedLevel(shift)];
}

function inputRow(shift: InputShift): string[] {
  const { training, here, effect, gapEffect, matters } = shift;
  const [now, before] = [here, training].map((profile) => {
    const value = usualValue(shift, profile);
    return value === undefined || shift.levels ? percentText(value) : grouped(Number(value.toPrecision(3)));
  });
  const mark = (what: 'values' | 'gaps'): string => (matters.includes(what) ? ' (matters)' : '');
  return [
    inputLabel(shift),
    `${now} (was ${before})`,
    signed(2)(effect) + mark('values'),
    `${finePercent(here.missing)} (was ${finePercent(training.missing)})`,
    decimals(2)(gapEffect) + mark('gaps'),
  ];
}

export function inputRows(shifts: InputShift[]): string[][] {
  return [['Input', 'Mean or share', 'Effect of values', 'Missing', 'Effect of gaps'], ...shifts.map(inputRow)];
}

export function periodRows({ calendar, outcomes }: MonitorFigures): string[][] {
  const figuresOf = (period: ShownTotals): string[] => [
    countText(period.rows),
    percentText(period.meanRisk),
    shareText(period.flagged, period.scored),
    shareText(period.refused, period.rows),
    ...(outcomes ? [estimateText(period.observedToExpected, 2)] : []),
  ];
  if (!calendar) return [];
  return [
    [
      capitalised(calendar.unit),
      'Rows',
      'Mean risk',
      'Flagged',
      'Refused',
      ...(outcomes ? ['Observed / expected'] : []),
    ],
    ...calendar.periods.map((period) => [period.label, ...figuresOf(period)]),
  ];
}

import type { EventCount } from '../../drift/event-rate.ts';
import type { InputShift } from '../../drift/input-shifts.ts';
import type { Calendar } from '../../drift/periods.ts';
import { profileOf, profileRisks } from '../../drift/profile-cohort.ts';
import { columnsOf, isSound } from '../../drift/readings.ts';
import { type Expected, referenceOf } from '../../drift/reference.ts';
import type { SampledPatient, Totals } from '../../drift/watcher.ts';
import { isHidden, MIN_PATIENTS, rounded, type Shown, shownCount } from '../../evaluate/disclosure.ts';
import { Z_95 } from '../../evaluate/intervals.ts';
import type { Model } from '../../model/model.ts';
import type { FieldProfile } from '../../model/profile.ts';
import type { Estimate, Metrics, Notice } from '../../results/summary.ts';
import { figuresOfModel } from '../figures.ts';

/** So many inputs get a chart of their own. */
const MAX_CHARTED_INPUTS = 4;

/** Some patients' counts, rounded and with the small ones hidden, as in every report. */
export interface ShownTotals
  extends Record<'rows' | 'scored' | 'flagged' | 'refused' | 'imputed' | 'outOfRange', Shown> {
  meanRisk: number | null;
  observedToExpected: Estimate | null;
}

export interface PeriodFigures extends ShownTotals {
  start: number;
  label: string;
  /** Of the first inputs of `shifts`. */
  inputs: Pick<FieldProfile, 'missing' | 'mean' | 'shares'>[];
}

/** What a monitoring's `report.json` holds. The page is made from it alone. */
export interface MonitorFigures extends ReturnType<typeof figuresOfModel> {
  kind: 'monitoring';
  file: string;
  verdict: string;
  findings: Notice[];
  notices: Notice[];
  totals: ShownTotals;
  risk: FieldProfile;
  expected: Omit<Expected, 'inputs'> & Pick<Metrics, 'auc' | 'calibrationSlope' | 'observedToExpected'>;
  shifts: InputShift[];
  calendar?: { unit: Calendar['unit']; periods: PeriodFigures[] };
  /** Where the table has outcomes. The rates that would give a small count away are left out. */
  outcomes?: { rows: Shown } & Partial<Pick<Metrics, 'auc' | 'calibrationSlope'>>;
}

export interface Monitored
  extends Pick<MonitorFigures, 'name' | 'file' | 'verdict' | 'findings' | 'notices' | 'shifts'> {
  model: Model;
  totals: Totals;
  sample: SampledPatient[];
  calendar?: Calendar;
  outcomes?: { rows: number; count: EventCount; metrics: Metrics | null; byPeriod: Map<number, EventCount> };
}

function ratioOf(count: EventCount | undefined): Estimate | null {
  if (!count || isHidden(count.observed) || isHidden(count.weight - count.observed)) return null;
  const value = (shownCount(count.observed) as number) / count.expected;
  const margin = Math.exp(Z_95 * Math.sqrt(count.variance / (count.expected * count.observed)));
  return { value: rounded(value), low: rounded(value / margin), high: rounded(value * margin) };
}

function shownTotals(
  { scored, flagged, refused, imputed, outOfRange, riskSum }: Totals,
  count?: EventCount,
): ShownTotals {
  return {
    rows: shownCount(scored + refused),
    scored: shownCount(scored),
    flagged: shownCount(flagged),
    refused: shownCount(refused),
    imputed: shownCount(imputed),
    outOfRange: shownCount(outOfRange),
    meanRisk: scored >= MIN_PATIENTS ? rounded(riskSum / scored) : null,
    observedToExpected: ratioOf(count),
  };
}

function periodFigures({ model, sample, shifts, outcomes }: Monitored, calendar: Calendar): PeriodFigures[] {
  const scored = sample.filter(isSound);
  const starts = scored.map(({ day }) => calendar.startOfKey(day));
  const charted = shifts
    .slice(0, MAX_CHARTED_INPUTS)
    .map(({ name }) => model.fields.findIndex((field) => field.name === name));
  return calendar.periods.map((period) => {
    const { start, label } = period;
    const patients = scored.filter((_, row) => starts[row] === start);
    const columns = columnsOf(patients, model.fields);
    const inputs = charted.map((input) => {
      const { missing, mean, shares } = profileOf(model.fields[input], columns[input]);
      return { missing, mean, shares };
    });
    const totals = shownTotals(period, outcomes?.byPeriod.get(start));
    return { start, label, ...totals, inputs: patients.length >= MIN_PATIENTS ? inputs : [] };
  });
}

export function monitorFigures(monitored: Monitored): MonitorFigures {
  const { model, name, file, verdict, findings, notices, shifts, sample, calendar, outcomes } = monitored;
  const { inputs: _, ...expected } = referenceOf(model);
  const { auc, calibrationSlope, observedToExpected } = model.metrics;
  return {
    kind: 'monitoring',
    ...figuresOfModel(model, name),
    file,
    verdict,
    findings,
    notices,
    totals: shownTotals(monitored.totals, outcomes?.count),
    risk: profileRisks(Float64Array.from(sample, ({ risk }) => risk ?? Number.NaN)),
    expected: { ...expected, auc, calibrationSlope, observedToExpected },
    shifts,
    calendar: calendar && { unit: calendar.unit, periods: periodFigures(monitored, calendar) },
    outcomes: outcomes && {
      rows: shownCount(outcomes.rows),
      auc: outcomes.metrics?.auc,
      calibrationSlope: outcomes.metrics?.calibrationSlope,
    },
  };
}

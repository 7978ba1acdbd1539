import { type Judge, judgeSample } from '../drift/input-findings.ts';
import { type Calendar, calendarOf } from '../drift/periods.ts';
import { referenceOf } from '../drift/reference.ts';
import { totalOf, type Watcher } from '../drift/watcher.ts';
import { createScorer } from '../model/scorer.ts';
import { type MonitorFigures, monitorFigures } from '../report/monitoring/figures.ts';
import { renderMonitorReport } from '../report/monitoring/report.ts';
import type { Notice } from '../results/summary.ts';
import { counted } from '../text/messages.ts';
import { checkOutcomes } from './monitor-outcomes.ts';
import type { CheckRequest } from './request.ts';
import type { MonitorSummary } from './summaries.ts';
import { watchTable } from './watch-table.ts';

/** With fewer, only a gross change can be told from chance. */
const MIN_TELLING_ROWS = 100;

export interface Monitoring {
  summary: MonitorSummary;
  figures: MonitorFigures;
  /** The HTML page. */
  report: string;
}

/** A recent change is diluted by the periods before it, so the latest patients are also judged by themselves. */
function latestFindings(judge: Judge, { sample }: Watcher, calendar: Calendar, known: Notice[]): Notice[] {
  const starts = sample.map(({ day }) => calendar.startOfKey(day));
  const since = (from: number) => sample.filter((_, row) => starts[row] >= from);
  const first = calendar.periods.findLast(({ start }) => since(start).length >= MIN_TELLING_ROWS);
  if (!first || first === calendar.periods[0]) return [];
  const subjectOf = ({ code, columns }: Notice): string => (code === 'refused-rows' ? code : String(columns));
  const subjects = new Set(known.map(subjectOf));
  return judgeSample(judge, since(first.start))
    .findings.filter((finding) => !subjects.has(subjectOf(finding)))
    .map((finding) => ({ ...finding, message: `From ${first.label} on: ${finding.message}` }));
}

function sizeNotices(rows: number): Notice[] {
  if (rows >= MIN_TELLING_ROWS) return [];
  const message = `With ${counted(rows, 'row')}, only a gross change can be told from chance. Monitor ${MIN_TELLING_ROWS} patients or more at a time.`;
  return [{ code: 'too-few-patients', message }];
}

function verdictOf(findings: Notice[], hasOutcomes: boolean): string {
  if (findings.length > 0)
    return `${counted(findings.length, 'change')} that ${findings.length === 1 ? 'matters was' : 'matter were'} found`;
  return hasOutcomes
    ? 'No change that matters was found, in the patients or in their outcomes'
    : 'No change that matters was found in the patients; their outcomes were not checked';
}

/**
 * Compares recent patients with those whom the model was made for. It writes nothing. A watcher that has seen the
 * whole table spares a pass over it.
 */
export async function monitorModel(request: CheckRequest, watched?: Watcher): Promise<Monitoring> {
  const { model, name, source, settings } = request;
  const watcher = watched ?? (await watchTable(request));
  const { names = [], notices = [] } = watcher.file ?? {};
  const calendar = watcher.date === undefined ? undefined : calendarOf(watcher.date, watcher);
  const judge = { model, scorer: createScorer(model), keep: settings.keep };
  const inputs = judgeSample(judge, watcher.sample);
  const latest = calendar ? latestFindings(judge, watcher, calendar, inputs.findings) : [];
  const labelled = await checkOutcomes({ ...request, settings: { ...settings, date: watcher.date } }, names, calendar);

  const ofInputs = [...inputs.findings, ...latest];
  // Risks from a wrong unit are wrong for that reason, and recalibrating them would be bad advice.
  const hasWrongUnit = ofInputs.some(({ code }) => code === 'unit-change');
  const findings = hasWrongUnit ? ofInputs : [...ofInputs, ...labelled.findings];
  const totals = totalOf(watcher.days.values());
  const { riskSum, ...counts } = totals;
  const rows = counts.scored + counts.refused;
  // Both readings of the table may remark on the same thing.
  const said = new Set([...findings, ...notices].map(({ code }) => code));
  const others = [...notices, ...labelled.notices.filter(({ code }) => !said.has(code)), ...sizeNotices(rows)];
  const { risk, flagged } = referenceOf(model);
  const expected = { mean: risk.mean, flagged };
  const summary: MonitorSummary = {
    name,
    version: model.version,
    threshold: model.threshold,
    verdict: verdictOf(findings, labelled.outcomes !== undefined),
    changed: findings.length > 0,
    findings,
    warnings: [...findings, ...others],
    rows,
    counts,
    risk:
      counts.scored > 0 ? { mean: riskSum / counts.scored, flagged: counts.flagged / counts.scored, expected } : null,
    shifts: inputs.shifts.map(({ name, effect, gapEffect, matters }) => ({
      name,
      effect,
      gapEffect,
      matters: matters.length > 0,
    })),
    metrics: labelled.outcomes?.metrics ?? null,
  };
  const figures = monitorFigures({
    model,
    name,
    file: source.name,
    verdict: summary.verdict,
    findings,
    notices: others,
    totals,
    sample: watcher.sample,
    shifts: inputs.shifts,
    calendar,
    outcomes: labelled.outcomes,
  });
  return { summary, figures, report: renderMonitorReport(figures) };
}

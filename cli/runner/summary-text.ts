import type { DataSummary, MetricName, Summary } from '../../shared/results/summary.ts';
import { shortPercent, withInterval } from '../../shared/text/figures.ts';
import { counted, percent, printable } from '../../shared/text/messages.ts';
import { DEFAULT_NAME, DEFAULT_STORE } from '../defaults.ts';
import { alignColumns, noticeLines, sections } from '../terminal.ts';

const SHOWN_METRICS: [MetricName, string][] = [
  ['auc', 'AUC'],
  ['averagePrecision', 'Average precision'],
  ['brier', 'Brier score'],
  ['calibrationSlope', 'Calibration slope'],
  ['observedToExpected', 'Observed/expected'],
  ['recall', 'Recall (sensitivity)'],
  ['specificity', 'Specificity'],
  ['precision', 'Precision'],
];

function dataLines(data: DataSummary, selected: string[]): string[] {
  const { rows, events, target, positive, group, predictors, excluded } = data;
  const lines = [
    ['Table', counted(rows, 'row') + (group === null ? '' : `, grouped by "${group}"`)],
    ['Event', `"${target}" is "${positive}", in ${counted(events, 'row')} (${percent(events / rows)})`],
    ['Selected', `${selected.length} of ${predictors.length} predictors: ${selected.join(', ')}`],
  ];
  if (excluded.length > 0)
    lines.push(['Left out', excluded.map(({ name, reason }) => `${name} (${reason})`).join(', ')]);
  return alignColumns(lines);
}

function figureLines({ metrics, logistic, threshold }: Summary): string[] {
  return [
    ...alignColumns([
      ['Held out (95% interval)', 'This model', 'Logistic regression'],
      ...SHOWN_METRICS.map(([name, label]) => [label, withInterval(metrics[name]), withInterval(logistic[name])]),
    ]),
    `A patient is flagged at a risk of ${shortPercent(threshold)} or more.`,
  ];
}

function verdictLines({ name, version, promoted, heldBack }: Summary, store: string): string[] {
  if (promoted) return [`Version ${version} is now served as "${name}".`];
  const command = [`strokecast promote ${version}`];
  if (name !== DEFAULT_NAME) command.push(`--name ${name}`);
  if (store !== DEFAULT_STORE) command.push(`--store ${/^[\w./:-]+$/.test(store) ? store : `"${printable(store)}"`}`);
  return [
    ...noticeLines(`Version ${version} of "${name}" is kept, but held back from serving:`, heldBack),
    `To serve it as it is: ${command.join(' ')}`,
  ];
}

/** What `train` prints, for a local run and a cloud run alike. */
export function summaryText(summary: Summary, store = DEFAULT_STORE): string {
  const { paths } = summary;
  return sections(
    dataLines(summary.data, summary.selected),
    figureLines(summary),
    noticeLines('Warnings:', summary.warnings),
    noticeLines('Compared with the version that was served:', summary.changes),
    verdictLines(summary, store),
    alignColumns([
      ['Model', paths.model],
      ['Report', paths.report],
    ]),
  );
}

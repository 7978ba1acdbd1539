import type { DataSummary, Estimate, MetricName, Notice, Summary } from '../../shared/core/summary.ts';
import { alignColumns, printable } from '../terminal.ts';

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

const count = (value: number): string => value.toLocaleString('en-US');
const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** JSON turns a figure that could not be estimated into null. */
function interval(estimate: Estimate): string {
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((figure) => figure?.toFixed(3) ?? '?');
  return `${value} (${low} to ${high})`;
}

function dataLines(data: DataSummary, selected: string[]): string[] {
  const { rows, events, target, positive, group, predictors, excluded } = data;
  const lines = [
    ['Rows', count(rows) + (group === null ? '' : `, grouped by "${group}"`)],
    ['Event', `"${target}" is "${positive}", in ${count(events)} rows (${percent(events / rows)})`],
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
      ...SHOWN_METRICS.map(([name, label]) => [label, interval(metrics[name]), interval(logistic[name])]),
    ]),
    `A patient is flagged at a risk of ${percent(threshold)} or more.`,
  ];
}

function noticeLines(heading: string, notices: Notice[]): string[] {
  return notices.length === 0 ? [] : [heading, ...notices.map(({ message }) => `- ${printable(message)}`)];
}

/** What `train` prints, for a local run and a cloud run alike. */
export function summaryText(summary: Summary): string {
  const { name, version, promoted, paths } = summary;
  const sections = [
    dataLines(summary.data, summary.selected),
    figureLines(summary),
    noticeLines('Warnings:', summary.warnings),
    noticeLines('Compared with the version that was served:', summary.changes),
    promoted
      ? [`Version ${version} is now served as "${name}".`]
      : noticeLines(`Version ${version} of "${name}" is kept, but held back from serving:`, summary.heldBack),
    alignColumns([
      ['Model', paths.model],
      ['Report', paths.report],
    ]),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

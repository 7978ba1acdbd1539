import type { Baseline, Performance, Point } from '../../evaluate/performance.ts';
import { ROUND_THRESHOLDS } from '../../evaluate/thresholds.ts';
import { METRIC_NAMES, type Metrics } from '../../results/summary.ts';
import { lineChart, reference, rocChart, type Series, SHARES } from '../charts.ts';
import type { Figures } from '../figures.ts';
import { decimals, type Format, grouped, percent, shortPercent, signed, withInterval } from '../format.ts';
import { METRICS } from '../metrics.ts';
import { columns, type Html, html, note, type Section } from '../page.ts';
import { confusionTable, estimateCell, explained, table } from '../tables.ts';

const perThousand: Format = (share) => decimals(1)(1000 * share);

type Curve = 'roc' | 'precisionRecall' | 'netBenefit';
type Lines = Pick<Baseline, Curve> & { labels: [own: string, other: string] };

/** The columns of the metrics table, and the lines that the charts draw beside the model's. */
function rivals(figures: Figures): { metrics: [string, Metrics][]; lines?: Lines } {
  if (figures.kind === 'training') {
    const { performance, logistic } = figures;
    const label = 'Logistic regression';
    return {
      metrics: [
        ['This model', performance.metrics],
        [label, logistic.metrics],
      ],
      lines: { labels: ['This model', label], ...logistic },
    };
  }
  const { without } = figures.overlap;
  const inTraining: [string, Metrics] = ['In training', figures.training.metrics];
  if (!without) return { metrics: [['This cohort', figures.performance.metrics], inTraining] };
  const label = 'New patients only';
  const netBenefit = without.thresholds.map((row) => ({ x: row.threshold, value: row.netBenefit.value }));
  return {
    metrics: [['All rows', figures.performance.metrics], [label, without.metrics], inTraining],
    lines: { labels: ['All rows', label], roc: without.roc, precisionRecall: without.precisionRecall, netBenefit },
  };
}

function bothLines(own: Point[], lines: Lines | undefined, curve: Curve): Series[] {
  return [
    { label: lines?.labels[0] ?? 'This model', points: own },
    { label: lines?.labels[1], points: lines?.[curve] ?? [] },
  ];
}

function precisionChart({ precisionRecall, events, rows }: Performance, lines?: Lines): Html {
  return lineChart({
    title: 'Precision and recall',
    x: { label: 'Events caught (recall)', ...SHARES },
    y: { label: 'Flagged patients with the event', ...SHARES },
    series: [
      ...bothLines(precisionRecall, lines, 'precisionRecall'),
      reference('Chance', [0, events / rows], [1, events / rows]),
    ],
    note: 'The more events are to be caught, the more of the flags are false alarms.',
  });
}

function calibrationChart({ calibration: { curve, groups } }: Performance): Html {
  const reach = Math.max(0.001, ...[...curve, ...groups].flatMap((point) => [point.x, point.high]));
  const axis = { domain: [0, Math.min(1, 1.05 * reach)] as [number, number], format: shortPercent };
  return lineChart({
    title: 'Calibration',
    x: { label: 'Predicted risk', ...axis },
    y: { label: 'Observed event rate', ...axis },
    series: [
      { label: 'Smoothed', points: curve, colour: 0 },
      { label: 'Groups of equal size', points: groups, look: 'dots', colour: 6 },
      reference('Ideal', [0, 0], [1, 1]),
    ],
    note: 'On the diagonal, a risk of 10% means that one in ten such patients has the event.',
  });
}

function decisionChart({ thresholds, events, rows }: Performance, lines?: Lines): Html {
  const top = (1.1 * events) / rows;
  const end = thresholds.at(-1)?.threshold ?? 1;
  const own = thresholds.map((row) => ({ x: row.threshold, ...row.netBenefit }));
  const flagAll = thresholds.map((row) => ({ x: row.threshold, value: row.flagAll }));
  return lineChart({
    title: 'Decision curve',
    x: { label: 'Threshold', domain: [0, end], format: shortPercent },
    y: {
      label: 'Net benefit per 1,000 patients',
      domain: [-0.15 * top, top],
      format: (share) => grouped(Number((1000 * share).toPrecision(3))),
    },
    series: [
      ...bothLines(own, lines, 'netBenefit'),
      { label: 'Flag everyone', look: 'reference', points: [{ x: 0, value: events / rows }, ...flagAll] },
      reference('Flag no one', [0, 0], [end, 0], 0),
    ],
    note: 'Events caught, less false alarms weighed by the threshold. The model helps where it lies above both grey lines.',
  });
}

export function performanceSection(figures: Figures): Section {
  const { performance } = figures;
  const { metrics, lines } = rivals(figures);
  const method =
    figures.kind === 'training'
      ? `Every patient was scored by a model that was built from start to end without them, in ${figures.settings.folds} folds. The intervals take those models as given, so they leave out how much another training table would change them. Against logistic regression, the AUC differs by ${withInterval(figures.logistic.aucDifference, signed(3))} and the Brier score by ${withInterval(figures.logistic.brierDifference, signed(4))}.`
      : 'Every patient was scored by the saved model.';
  const body = html`${table({
    caption: 'Measures, with 95% intervals',
    head: ['Measure', ...metrics.map(([title]) => title)],
    rows: METRIC_NAMES.map((name) => {
      const { label, meaning, format } = METRICS[name];
      return [explained(label, meaning), ...metrics.map(([, values]) => estimateCell(values[name], format))];
    }),
  })}
${note(`Intervals come from ${grouped(performance.resamples)} resamples of patients. ${method} Shaded bands are 95% intervals, point by point.`)}
${columns([
  rocChart(
    'ROC curve',
    bothLines(performance.roc, lines, 'roc'),
    'The nearer the top left corner, the better the ranking.',
  ),
  precisionChart(performance, lines),
  calibrationChart(performance),
  decisionChart(performance, lines),
])}`;
  return { id: 'performance', title: 'Performance', body };
}

export function thresholdSection(figures: Figures): Section {
  const { thresholds, confusion } = figures.performance;
  const rows = thresholds
    .filter(({ threshold }) => ROUND_THRESHOLDS.includes(threshold))
    .map((row) => [
      shortPercent(row.threshold),
      ...[row.flagged, row.recall, row.specificity, row.precision].map(percent),
      estimateCell(row.netBenefit, perThousand),
    ]);
  const byFold = figures.kind === 'training' && figures.settings.threshold === undefined;
  const body = html`<p>The model flags a risk of ${percent(figures.threshold)} or more.
${byFold && `That threshold was set to catch ${shortPercent(figures.settings.sensitivity)} of events. The counts below use the threshold that each fold set in the same way, without the patients that it judged.`}</p>
${confusionTable('Confusion matrix', confusion)}
${
  rows.length > 0
    ? table({
        caption: 'Other thresholds',
        head: ['Threshold', 'Flagged', 'Sensitivity', 'Specificity', 'Precision', 'Net benefit'],
        rows,
      })
    : html`<p>The risks are too few or too alike for a table of thresholds.</p>`
}
${note('Net benefit is per 1,000 patients. A threshold of 10% says that one caught event is worth nine false alarms. That is a clinical choice, which the data cannot make.')}`;
  return { id: 'thresholds', title: 'Thresholds', body };
}

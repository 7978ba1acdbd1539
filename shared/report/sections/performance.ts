import type { ShownMetrics } from '../../evaluate/metrics.ts';
import type { Lines, Performance } from '../../evaluate/performance.ts';
import { METRIC_NAMES } from '../../results/summary.ts';
import { grouped, shortPercent, signed, withInterval } from '../../text/figures.ts';
import { lineChart, reference, rocChart, type Series, SHARES } from '../charts.ts';
import { decisionChart } from '../decision-chart.ts';
import type { Figures, TrainingFigures } from '../figures.ts';
import { METRICS } from '../metrics.ts';
import { columns, type Html, html, note, type Section } from '../page.ts';
import { estimateCell, explained, table } from '../tables.ts';
import { isNewOnly } from '../wording.ts';

const LOGISTIC = 'Logistic regression';

/** The columns of the metrics table, the model's own first. */
function metricColumns(figures: Figures): [string, ShownMetrics][] {
  const own = figures.performance.metrics;
  if (figures.kind === 'training') return Object.entries({ 'This model': own, [LOGISTIC]: figures.logistic.metrics });
  if (figures.kind === 'recalibration') return Object.entries({ After: own, Before: figures.before });
  const { all } = figures.overlap;
  const here = all ? { 'New patients only': own, 'All rows': all } : { 'This cohort': own };
  return Object.entries({ ...here, 'In training': figures.training.metrics });
}

function seriesOf(figures: Figures, curve: keyof Lines, points: Series['points']): Series[] {
  const own = { label: isNewOnly(figures) ? 'New patients only' : 'This model', points };
  return figures.kind === 'training' ? [own, { label: LOGISTIC, points: figures.logistic[curve] }] : [own];
}

function precisionChart(figures: Figures): Html {
  const { precisionRecall, eventRate } = figures.performance;
  return lineChart({
    title: 'Precision and recall',
    x: { label: 'Events caught (recall)', ...SHARES },
    y: { label: 'Flagged patients with the event', ...SHARES },
    series: [
      ...seriesOf(figures, 'precisionRecall', precisionRecall),
      reference('Chance', [0, eventRate], [1, eventRate]),
    ],
    note: 'The more events are to be caught, the more of the flags are false alarms.',
  });
}

function calibrationChart({ calibration: { curve, groups }, eventRate }: Performance): Html {
  const reach = Math.max(eventRate, ...[...curve, ...groups].flatMap((point) => [point.x, point.high]));
  const axis = { domain: [0, Math.min(1, 1.05 * reach)] as [number, number], format: shortPercent };
  return lineChart({
    title: 'Calibration',
    x: { label: 'Predicted risk', ...axis },
    y: { label: 'Observed event rate', ...axis },
    series: [
      { label: 'Smoothed', points: curve, colour: 0 },
      { label: 'Groups of patients', points: groups, look: 'dots', colour: 6 },
      reference('Ideal', [0, 0], [1, 1]),
    ],
    note: 'On the diagonal, a risk of 10% means that one in ten such patients has the event.',
  });
}

function crossValidation({ performance: { passes }, ensemble, logistic, sites, settings }: TrainingFigures): string {
  const folds = `${ensemble.selections.length - 1} folds${sites ? ' of whole sites' : ''}`;
  return [
    `Every patient was scored by a model that was built from start to end without them, in ${folds}.`,
    passes > 1 && `That was done ${passes} times, on new folds, and the figures are averages.`,
    'The AUC compares patients within a fold, and the intervals are widened for what another training table would change.',
    settings.threshold === undefined &&
      'The last five measures use the threshold that each fold set for itself, which no tested patient helped to choose, so they differ a little from those at the served threshold.',
    `Against logistic regression, the AUC differs by ${withInterval(logistic.aucDifference, signed(3))} and the Brier score by ${withInterval(logistic.brierDifference, signed(4))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function method(figures: Figures): string {
  if (figures.kind === 'training') return crossValidation(figures);
  if (figures.kind === 'validation') return 'Every patient was scored by the saved model.';
  return 'Every patient was scored with an adjustment and a threshold that were fitted without them.';
}

export function performanceSection(figures: Figures): Section {
  const { performance } = figures;
  const sources = metricColumns(figures);
  const hasGaps = sources.some(([, metrics]) => METRIC_NAMES.some((name) => !metrics[name]));
  const benefits = performance.thresholds.flatMap(({ threshold, netBenefit }) =>
    netBenefit ? [{ x: threshold, ...netBenefit }] : [],
  );
  const body = html`${table({
    caption: `Measures${figures.followUp ? ' at the horizon' : ''}, with 95% intervals`,
    head: ['Measure', ...sources.map(([title]) => title)],
    rows: METRIC_NAMES.map((name) => {
      const { label, meaning, format } = METRICS[name];
      return [explained(label, meaning), ...sources.map(([, metrics]) => estimateCell(metrics[name], format))];
    }),
  })}
${hasGaps && note('A dash stands for a figure that cannot be computed, or that would give back a hidden count. Thresholds has its bounds.')}
${note(`Intervals come from ${grouped(performance.resamples)} resamples of patients. ${method(figures)} Shaded bands are 95% intervals, point by point.`)}
${columns([
  rocChart(
    'ROC curve',
    seriesOf(figures, 'roc', performance.roc),
    'The nearer the top left corner, the better the ranking.',
  ),
  precisionChart(figures),
  calibrationChart(performance),
  decisionChart('Decision curve', performance, seriesOf(figures, 'netBenefit', benefits)),
])}`;
  return { id: 'performance', title: 'Performance', body };
}

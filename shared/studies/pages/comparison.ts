import { basename } from 'node:path';
import { barChart } from '../../report/bar-chart.ts';
import { rocChart } from '../../report/charts.ts';
import { METRICS } from '../../report/metrics.ts';
import { type Content, columns, html, note, renderPage, type Section } from '../../report/page.ts';
import { estimateCell, table } from '../../report/tables.ts';
import { clearSign } from '../../report/verdict/comparisons.ts';
import { thresholdRule } from '../../report/wording.ts';
import type { MetricName } from '../../results/summary.ts';
import { shortPercent, signed, withInterval } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import { type ComparedRow, type Comparison, labelOf } from '../compare.ts';
import { auditNotes, chosenColumns } from './parts.ts';
import { sizeOf } from './wording.ts';

const MAX_CURVES = 5;

function nameOf({ learner, selector, resampler }: ComparedRow): string {
  return [labelOf(learner), ...[selector, resampler].filter((stage) => stage !== 'none')].join(' + ');
}

function bestOf(baseline: ComparedRow, leader: ComparedRow): string {
  const auc = ({ metrics }: ComparedRow): string => METRICS.auc.format(metrics.auc.value);
  if (leader.difference.auc.value <= 0) return `Plain logistic regression is best, with an AUC of ${auc(baseline)}.`;
  return `The best method is ${nameOf(leader)}, with an AUC of ${auc(leader)}: ${withInterval(leader.difference.auc, signed(3))} against logistic regression.`;
}

export function verdictOf({ rows: [baseline, ...others] }: Comparison): string {
  if (others.length === 0) return 'Only logistic regression was run, so there is nothing to compare.';
  const better = others.filter(({ difference }) => clearSign(difference.auc) > 0).length;
  const worse = others.filter(({ difference }) => clearSign(difference.auc) < 0).length;
  const counts = `${better} clearly above logistic regression in AUC, ${worse} clearly below, and ${others.length - better - worse} not told apart from it`;
  const caution =
    better > 0 && others.length > 1 ? ' The best of many is partly the luckiest, so confirm it on other patients.' : '';
  return `${bestOf(baseline, others[0])} Of ${counted(others.length, 'method')}: ${counts}.${caution}`;
}

function metricsTable(caption: string, rows: ComparedRow[], names: MetricName[]): Content {
  return table({
    caption,
    head: ['Method', ...names.map((name) => METRICS[name].label)],
    rows: rows.map((row) => [
      nameOf(row),
      ...names.map((name) => estimateCell(row.metrics[name], METRICS[name].format)),
    ]),
  });
}

function rankingSection({ rows }: Comparison): Section {
  const gainCell = ({ difference: { auc } }: ComparedRow): Content =>
    clearSign(auc) !== 0 ? html`<mark>${estimateCell(auc, signed(3))}</mark>` : estimateCell(auc, signed(3));
  const body = html`${table({
    caption: 'Against logistic regression, with 95% intervals',
    head: ['Method', 'AUC', 'Difference in AUC', 'Difference in Brier score'],
    rows: rows.map((row) => {
      const own = [nameOf(row), estimateCell(row.metrics.auc, METRICS.auc.format)];
      return row.baseline
        ? { cells: [...own, 'the baseline'], look: 'strong' }
        : [...own, gainCell(row), estimateCell(row.difference.brier, signed(4))];
    }),
  })}
${note('A higher AUC and a lower Brier score are better. Differences are paired: both methods are measured on the same resamples of patients. A marked interval leaves out zero. The intervals count the variation of training, but are not widened for the number of methods.')}
${columns([
  barChart({
    title: 'AUC',
    bars: rows.map((row) => ({ label: nameOf(row), value: row.metrics.auc.value, colour: Number(!row.baseline) })),
    format: METRICS.auc.format,
    full: 1,
  }),
  rocChart(
    rows.length > MAX_CURVES ? 'ROC curves of the baseline and the leaders' : 'ROC curves',
    rows.slice(0, MAX_CURVES).map((row) => ({ label: nameOf(row), points: row.roc })),
  ),
])}`;
  return { id: 'ranking', title: 'Ranking', body };
}

export function renderComparison(comparison: Comparison): string {
  const { file, data, warnings, settings, rows, selections } = comparison;
  const threshold =
    settings.threshold === undefined
      ? `In each fold, each method’s threshold was ${thresholdRule(settings)} among the training rows.`
      : `A patient is flagged at a risk of ${shortPercent(settings.threshold)} or more.`;
  const choices = selections.map(({ selector, folds }) => ({ label: selector, folds }));
  return renderPage({
    kicker: `strokecast comparison · ${basename(file)} · seed ${settings.seed}`,
    title: `Methods for predicting ${data.target}`,
    opening: html`<div class="verdict"><h2>In short</h2><p>${verdictOf(comparison)}</p>
<p>The table has ${sizeOf(data)}. Every method was tested on the same ${settings.folds} folds. Imputation, scaling, resampling, selection, ${settings.gridSearch && 'the grid search, '}calibration and the threshold were learned from each fold’s training part alone.</p></div>${auditNotes(warnings)}`,
    sections: [
      rankingSection(comparison),
      {
        id: 'risks',
        title: 'Risks',
        body: metricsTable('Precision of the ranking, and calibration', rows, [
          'averagePrecision',
          'brier',
          'calibrationSlope',
          'observedToExpected',
        ]),
      },
      {
        id: 'flags',
        title: 'Flags',
        body: html`<p>${threshold}</p>${metricsTable('At the threshold', rows, ['recall', 'specificity', 'precision', 'f1'])}`,
      },
      ...(choices.length === 0
        ? []
        : [
            {
              id: 'columns',
              title: 'Columns',
              body: chosenColumns('Folds in which each selector kept a column', data, choices),
            },
          ]),
    ],
  });
}

import type { Lines } from '../../evaluate/performance.ts';
import { decimals, signed } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import { rocChart, type Series } from '../charts.ts';
import { decisionChart } from '../decision-chart.ts';
import type { Figures } from '../figures.ts';
import { columns, html, type Section } from '../page.ts';
import { estimateCell, table } from '../tables.ts';

export function baselineSection({ baseline, performance }: Figures): Section | undefined {
  if (!baseline) return undefined;
  const { name, isRisk, rows, model, metrics, aucDifference } = baseline;
  const both = (curve: keyof Lines): Series[] => [
    { label: 'This model', points: model[curve] },
    { label: name, points: baseline[curve], colour: 3 },
  ];
  const whom =
    rows < performance.rows ? `the ${counted(rows, 'row')} that have a value of “${name}”` : 'the same patients';
  const scale = isRisk
    ? 'Its values lie between 0 and 1, and are taken as risks.'
    : 'For the decision curve, the score was turned into a risk by a logistic regression on these patients, which can only favour it.';
  const body = html`<p>The model and the existing score are compared on ${whom}. ${scale}</p>
${table({
  caption: 'Ranking, with 95% intervals',
  head: ['Source', 'AUC'],
  rows: [
    ['This model', estimateCell(model.auc, decimals(3))],
    [name, estimateCell(metrics.auc, decimals(3))],
    { cells: ['Difference, paired', estimateCell(aucDifference, signed(3))], look: 'strong' },
  ],
})}
${columns([rocChart('ROC curves', both('roc')), decisionChart('Decision curves', { ...performance, ...baseline }, both('netBenefit'))])}`;
  return { id: 'baseline', title: 'Against the existing score', body };
}

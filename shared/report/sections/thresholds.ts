import { type Performance, perThousand } from '../../evaluate/performance.ts';
import { ROUND_THRESHOLDS, type ThresholdRow } from '../../evaluate/thresholds.ts';
import { decimals, shortPercent } from '../../text/figures.ts';
import type { Figures } from '../figures.ts';
import { shareText, shownText } from '../format.ts';
import { type Content, html, note, type Section } from '../page.ts';
import { confusionTable, estimateCell, type Row, table } from '../tables.ts';
import { isNewOnly, thresholdRule } from '../wording.ts';

export function servedRow({ performance, threshold }: Figures): ThresholdRow {
  return performance.thresholds.find((row) => row.threshold === threshold) as ThresholdRow;
}

function thresholdRows({ performance, threshold: served }: Figures): Row[] {
  const digits = performance.eventRate < 0.005 ? 2 : 1;
  const listed = performance.thresholds.filter(
    ({ threshold }) => threshold === served || ROUND_THRESHOLDS.includes(threshold),
  );
  return listed.map((row) => {
    const cells = [
      `${shortPercent(row.threshold)}${row.threshold === served ? ' (served)' : ''}`,
      ...[row.flagged, row.recall, row.specificity, row.precision].map((share) => shareText(share)),
      estimateCell(row.netBenefit, (share) => decimals(digits)(1000 * share)),
    ];
    return row.threshold === served ? { cells, look: 'strong' } : cells;
  });
}

function capacityTable(performance: Performance): Content {
  if (performance.byShare.length < 2) return undefined;
  const rows = performance.byShare.map(({ share, threshold, confusion }) => {
    const { flagged, caught, missed, falseAlarms } = perThousand(confusion, performance);
    const counts = [flagged, caught, missed, falseAlarms].map((count) => shownText(count));
    return [`Highest ${shortPercent(share)}`, shortPercent(threshold), ...counts];
  });
  return html`${table({
    caption: 'By share flagged, per 1,000 patients',
    head: ['Risks', 'Threshold', 'Flagged', 'Events caught', 'Events missed', 'False alarms'],
    rows,
  })}
${note(html`For a service that can follow up only so many patients: the setting <code>flagShare</code> sets the threshold this way. Patients with equal risks are flagged together.`)}`;
}

export function thresholdSection(figures: Figures): Section {
  const { performance, followUp, threshold } = figures;
  const sentences = [
    `The model flags a risk of ${shortPercent(threshold)} or more.`,
    figures.kind !== 'validation' && `That threshold was ${thresholdRule(figures.settings)}.`,
    figures.kind !== 'validation' && 'Here and in the tiles above, it is applied to the held-out risks.',
    isNewOnly(figures) && 'The counts are of new patients only.',
    followUp && 'The counts are estimates of what would be seen if every patient were followed to the horizon.',
  ];
  const body = html`<p>${sentences.filter(Boolean).join(' ')}</p>
${confusionTable('At the served threshold', performance.confusion)}
${table({
  caption: 'By threshold',
  head: ['Threshold', 'Flagged', 'Sensitivity', 'Specificity', 'Precision', 'Net benefit'],
  rows: thresholdRows(figures),
})}
${note('Net benefit is per 1,000 patients. A threshold of 10% says that one caught event is worth nine false alarms. That is a clinical choice, which the data cannot make.')}
${capacityTable(performance)}`;
  return { id: 'thresholds', title: 'Thresholds', body };
}

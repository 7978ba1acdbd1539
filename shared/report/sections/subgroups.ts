import { calibrationFault } from '../../evaluate/bounds.ts';
import type { Subgroup } from '../../evaluate/subgroups.ts';
import type { Figures } from '../figures.ts';
import { countText, decimals, grouped, percent, shortPercent } from '../format.ts';
import { html, note, type Section } from '../page.ts';
import { estimateCell, type Row, table } from '../tables.ts';

const wholePercent = (share: number): string => shortPercent(Number(share.toFixed(2)));

function subgroupRow({ label, rows, events, meanRisk, metrics }: Subgroup): Row {
  const counts = [grouped(rows), countText(events), percent(meanRisk)];
  if (!metrics) {
    const mostlyEvents = 2 * (typeof events === 'number' ? events : events.low) > rows;
    return [label, ...counts, `too few ${mostlyEvents ? 'non-events' : 'events'} to judge`];
  }
  const fault = calibrationFault(metrics);
  return [
    html`${label}${fault && html` <mark>risks ${fault}</mark>`}`,
    ...counts,
    ...[metrics.auc, metrics.observedToExpected, metrics.calibrationSlope].map((one) => estimateCell(one, decimals(2))),
    ...[metrics.recall, metrics.specificity].map((rate) => estimateCell(rate, wholePercent)),
  ];
}

export function subgroupSection({ subgroups }: Figures): Section {
  const tables = subgroups.map(({ column, groups }) =>
    table({
      caption: `By ${column}`,
      head: ['Group', 'Rows', 'Events', 'Mean risk', 'AUC', 'Obs./expected', 'Slope', 'Sensitivity', 'Specificity'],
      rows: groups.map(subgroupRow),
    }),
  );
  const body =
    tables.length > 0
      ? html`${tables}${note('A group needs ten patients with the event and ten without. Within a band of a strong predictor, such as age, the AUC is bound to be lower than overall, and one threshold gives different sensitivities.')}`
      : html`<p>No column for sex or age was found. Name columns in the setting <code>subgroups</code> to split the figures by them.</p>`;
  return { id: 'subgroups', title: 'Subgroups', body };
}

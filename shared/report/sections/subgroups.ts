import { calibrationFault } from '../../evaluate/bounds.ts';
import { MIN_PATIENTS } from '../../evaluate/disclosure.ts';
import type { Group } from '../../evaluate/group.ts';
import { decimals, finePercent, grouped } from '../../text/figures.ts';
import type { Figures } from '../figures.ts';
import { shareText, shownText, wholePercent } from '../format.ts';
import { type Content, type Html, html, note, type Section } from '../page.ts';
import { estimateCell, type Row, table } from '../tables.ts';
import { isNewOnly } from '../wording.ts';

function whyUnjudged({ rows, events }: Group): string {
  if (typeof events === 'number' && 2 * events > rows) return 'too few non-events to judge';
  return typeof events === 'number' && events > MIN_PATIENTS
    ? 'too few known outcomes to judge'
    : 'too few events to judge';
}

function groupRow(group: Group, withFlags: boolean): Row {
  const { label, rows, events, meanRisk, metrics } = group;
  const counts = [
    grouped(rows),
    shownText(events),
    finePercent(meanRisk),
    ...(withFlags ? [shareText(group.flagged, wholePercent)] : []),
  ];
  if (!metrics) return [label, ...counts, whyUnjudged(group)];
  const fault = calibrationFault(metrics);
  const rate = (name: 'recall' | 'specificity'): Content =>
    metrics[name] ? estimateCell(metrics[name], wholePercent) : shareText(group[name], wholePercent);
  return [
    html`${label}${fault && html` <mark>risks ${fault}</mark>`}`,
    ...counts,
    ...[metrics.auc, metrics.observedToExpected, metrics.calibrationSlope].map((one) => estimateCell(one, decimals(2))),
    ...(withFlags ? [rate('recall'), rate('specificity')] : []),
  ];
}

export function groupTable(caption: string, groups: Group[], withFlags = false): Html {
  const measures = ['AUC', 'Observed / expected', 'Slope'];
  return table({
    caption,
    head: [
      'Group',
      'Rows',
      'Events',
      'Mean risk',
      ...(withFlags ? ['Flagged', ...measures, 'Sensitivity', 'Specificity'] : measures),
    ],
    rows: groups.map((group) => groupRow(group, withFlags)),
  });
}

export function subgroupSection(figures: Figures): Section {
  const whose = isNewOnly(figures) ? ', new patients only' : '';
  const tables = figures.subgroups.map(({ label, groups }) => groupTable(`By ${label}${whose}`, groups, true));
  const body =
    tables.length > 0
      ? html`${tables}${note('Flags are at the served threshold. A group needs ten patients with the event and ten without. Within a band of a strong predictor, such as age, the AUC is bound to be lower than overall, and one threshold gives different sensitivities.')}`
      : html`<p>No column for sex or age was found. Name columns in the setting <code>subgroups</code> to split the figures by them.</p>`;
  return { id: 'subgroups', title: 'Subgroups', body };
}

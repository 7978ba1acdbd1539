import { MIN_PATIENTS } from '../../evaluate/disclosure.ts';
import type { FlaggedGroup, Group } from '../../evaluate/group.ts';
import { calibrationFault } from '../../results/bounds.ts';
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

const COUNTS = ['Group', 'Rows', 'Events', 'Mean risk'];
const MEASURES = ['AUC', 'Observed / expected', 'Slope'];

function countCells({ label, rows, events, meanRisk, metrics }: Group): Content[] {
  const fault = metrics && calibrationFault(metrics);
  return [
    html`${label}${fault && html` <mark>risks ${fault}</mark>`}`,
    grouped(rows),
    shownText(events),
    finePercent(meanRisk),
  ];
}

function measureCells(group: Group): Content[] {
  if (!group.metrics) return [whyUnjudged(group)];
  const { auc, observedToExpected, calibrationSlope } = group.metrics;
  return [auc, observedToExpected, calibrationSlope].map((estimate) => estimateCell(estimate, decimals(2)));
}

export function groupTable(caption: string, groups: Group[]): Html {
  const rows = groups.map((group) => [...countCells(group), ...measureCells(group)]);
  return table({ caption, head: [...COUNTS, ...MEASURES], rows });
}

function subgroupRow(group: FlaggedGroup): Row {
  const { metrics, flagged } = group;
  const rate = (name: 'recall' | 'specificity'): Content =>
    metrics?.[name] ? estimateCell(metrics[name], wholePercent) : shareText(group[name], wholePercent);
  const rates = metrics ? [rate('recall'), rate('specificity')] : [];
  return [...countCells(group), shareText(flagged, wholePercent), ...measureCells(group), ...rates];
}

export function subgroupSection(figures: Figures): Section {
  const whose = isNewOnly(figures) ? ', new patients only' : '';
  const tables = figures.subgroups.map(({ label, groups }) =>
    table({
      caption: `By ${label}${whose}`,
      head: [...COUNTS, 'Flagged', ...MEASURES, 'Sensitivity', 'Specificity'],
      rows: groups.map(subgroupRow),
    }),
  );
  const body =
    tables.length > 0
      ? html`${tables}${note('Flags are at the served threshold. A group needs ten patients with the event and ten without. Within a band of a strong predictor, such as age, the AUC is bound to be lower than overall, and one threshold gives different sensitivities.')}`
      : html`<p>No column for sex or age was found. Name columns in the setting <code>subgroups</code> to split the figures by them.</p>`;
  return { id: 'subgroups', title: 'Subgroups', body };
}

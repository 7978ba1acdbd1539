import type { SiteFigures } from '../../evaluate/sites.ts';
import { counted } from '../../text/messages.ts';
import type { Figures } from '../figures.ts';
import { type ForestRow, forestPlot } from '../forest-plot.ts';
import { columns, firstAndRest, html, note, type Section } from '../page.ts';
import { groupTable } from './subgroups.ts';

const MAX_SITES = 20;
const MAX_PLOTTED = 40;

function plotRows({ groups, newSite }: SiteFigures, name: keyof SiteFigures['newSite']): ForestRow[] {
  const rows = groups.flatMap(({ label, metrics }) => (metrics ? [{ label, estimate: metrics[name] }] : []));
  const summary = newSite[name] ? [{ label: 'A new site', estimate: newSite[name], isSummary: true }] : [];
  return [...rows.slice(0, MAX_PLOTTED), ...summary];
}

export function siteSection({ sites, kind, data }: Figures): Section | undefined {
  if (!sites) return undefined;
  const { count, groups, newSite } = sites;
  const measured = groups.filter(({ metrics }) => metrics).length;
  const sentences = [
    `The column “${data.site}” names ${counted(count, 'site')}.`,
    kind === 'training' && 'Each site’s patients were scored by a model that learned from other sites only.',
    count > groups.length && `Those with under ten patients (${count - groups.length}) are not listed.`,
    measured > MAX_PLOTTED && `The plots show the largest ${MAX_PLOTTED}.`,
  ];
  const plots = [
    forestPlot({ title: 'AUC', rows: plotRows(sites, 'auc'), line: 0.5, note: 'The upright line is chance, 0.5.' }),
    forestPlot({
      title: 'Observed / expected',
      rows: plotRows(sites, 'observedToExpected'),
      line: 1,
      isRatio: true,
      note: 'The upright line is 1. To its left, the risks are too high.',
    }),
  ];
  const reading =
    newSite.auc || newSite.observedToExpected
      ? 'A site’s whisker is its 95% interval. That of a new site is where the figure would lie at 95 in 100 sites like these, by a random-effects meta-analysis.'
      : 'It takes three sites with enough events to say what to expect at a new one.';
  const body = html`<p>${sentences.filter(Boolean).join(' ')}</p>
${measured > 0 && columns(plots)}${note(reading)}
${firstAndRest(groups, MAX_SITES, (part, isRest) => groupTable(isRest ? 'Smaller sites' : 'By site, largest first', part))}`;
  return { id: 'sites', title: 'Sites', body };
}

export function temporalSection({ temporal, kind, data }: Figures): Section | undefined {
  if (!temporal) return undefined;
  const method =
    kind === 'training' &&
    'They were scored by a model that learned from the earlier ones only. The served model learned from all.';
  const body = html`<p>By the column “${data.date}”, the latest fifth of the patients are those from ${temporal.label} on. ${method}</p>
${groupTable('The latest fifth', [{ ...temporal, label: `From ${temporal.label}` }])}`;
  return { id: 'temporal', title: 'The latest patients', body };
}

import type { RiskGroup } from '../../evaluate/follow-up.ts';
import { finePercent, grouped, shortPercent } from '../../text/figures.ts';
import { quoted } from '../../text/messages.ts';
import { lineChart } from '../charts.ts';
import type { Figures } from '../figures.ts';
import { shownText } from '../format.ts';
import { columns, html, type Section } from '../page.ts';
import { table } from '../tables.ts';

function groupName({ from, to }: RiskGroup): string {
  if (from === 0) return to === 1 ? 'Any risk' : `Under ${shortPercent(to)}`;
  return to === 1 ? `${shortPercent(from)} and over` : `${shortPercent(from)} to ${shortPercent(to)}`;
}

export function followUpSection({ followUp, data, performance }: Figures): Section | undefined {
  if (!followUp) return undefined;
  const { horizon, standings, riskGroups } = followUp;
  const { competing = [] } = data;
  const time = data.followUp?.time ?? 'Time';
  const counts =
    competing.length > 0
      ? (['observed', 'events', 'competing', 'censored'] as const)
      : (['observed', 'events', 'censored'] as const);
  const titles = {
    observed: 'Still observed',
    events: 'Had the event',
    competing: 'Competing event',
    censored: 'Lost (censored)',
  };
  const incidence = lineChart({
    title: 'Observed incidence by predicted risk',
    x: { label: time, domain: [0, horizon] },
    y: { label: 'Have had the event', format: shortPercent },
    series: riskGroups.map((group) => ({ label: groupName(group), points: group.incidence })).reverse(),
    note: 'A curve has a point only where enough events lie between it and the last.',
  });
  const atHorizon = table({
    caption: 'At the horizon',
    head: ['Predicted risk', 'Mean risk', 'Observed'],
    rows: riskGroups.toReversed().map((group) => {
      const end = group.incidence.find(({ x }) => x === horizon);
      return [groupName(group), finePercent(group.meanRisk), end ? finePercent(end.value) : 'too few'];
    }),
  });
  const body = html`<p>The risk is that of the event by ${grouped(horizon)} in the column “${time}”, and every figure is for that horizon. The incidence by then is ${finePercent(performance.eventRate)}.
A patient who was lost earlier is stood in for by like patients who stayed.
${competing.length > 0 && `A patient whose follow-up ended in ${quoted(competing)} is known not to have had the event.`}</p>
${table({
  caption: 'Who was still observed',
  head: ['Time', ...counts.map((count) => titles[count])],
  rows: standings.map((standing) => [
    grouped(Number(standing.time.toPrecision(6))),
    ...counts.map((count) => shownText(standing[count])),
  ]),
})}
${columns([incidence, atHorizon])}`;
  return { id: 'follow-up', title: 'Follow-up', body };
}

import { COUNT_STEP, MAX_HIDDEN } from '../../evaluate/disclosure.ts';
import type { Notice } from '../../results/summary.ts';
import { finePercent } from '../../text/figures.ts';
import { type Content, columns, firstAndRest, type Html, html, note, renderPage, type Section } from '../page.ts';
import { table } from '../tables.ts';
import { predicted } from '../wording.ts';
import { riskChart, trendCharts } from './charts.ts';
import type { MonitorFigures } from './figures.ts';
import { EFFECT_NOTE, inputRows, overviewRows, periodRows } from './tables.ts';

const MAX_INPUTS = 15;

function textTable(caption: string, [head, ...rows]: string[][]): Html {
  return table({ caption, head, rows });
}

function listOf(heading: string, notices: Notice[]): Content {
  const items = notices.map(({ message }) => html`<li>${message}</li>`);
  return notices.length > 0 && html`<dt>${heading}</dt><dd><ul>${items}</ul></dd>`;
}

function opening({ file, verdict, findings, notices, expected }: MonitorFigures): Html {
  const isQuiet = findings.length === 0;
  const advice = isQuiet && html`<dt>What to do</dt><dd>Nothing for now. Monitor the next export too.</dd>`;
  return html`<p>The patients of ${file}, compared with those ${expected.when}.</p>
<section class="verdict${!isQuiet && ' doubtful'}" id="verdict"><h2>${verdict}</h2>
<dl>${advice}${listOf('Findings', findings)}${listOf('Notes', notices)}</dl></section>`;
}

function riskSection(figures: MonitorFigures): Section {
  const body = html`${columns([textTable('The risks, here and before', overviewRows(figures)), riskChart(figures)])}
${note(`A risk of ${finePercent(figures.threshold)} or more is flagged. Counts are rounded to ${COUNT_STEP}, and those up to ${MAX_HIDDEN} are hidden.`)}`;
  return { id: 'risks', title: figures.outcomes ? 'Risks and outcomes' : 'Risks', body };
}

function inputSection({ shifts }: MonitorFigures): Section {
  const tables = firstAndRest(shifts, MAX_INPUTS, (part, isRest) =>
    textTable(isRest ? 'Further inputs' : 'Inputs, by how far their change moves the risk', inputRows(part)),
  );
  return { id: 'inputs', title: 'Inputs', body: html`${tables}${note(EFFECT_NOTE)}` };
}

function periodSections(figures: MonitorFigures): Section[] {
  const { calendar } = figures;
  if (!calendar) return [];
  const body = html`${columns(trendCharts(figures, calendar), 'narrow')}
${textTable(`Each ${calendar.unit}`, periodRows(figures))}`;
  return [{ id: 'periods', title: `By ${calendar.unit}`, body }];
}

export function renderMonitorReport(figures: MonitorFigures): string {
  return renderPage({
    kicker: `strokecast monitoring report · ${figures.name} · version ${figures.version}`,
    title: `Risk of ${predicted(figures.outcome)}`,
    opening: opening(figures),
    sections: [
      riskSection(figures),
      ...(figures.shifts.length > 0 ? [inputSection(figures)] : []),
      ...periodSections(figures),
    ],
  });
}

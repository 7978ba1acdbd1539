import type { Shown } from '../../evaluate/disclosure.ts';
import type { Notice } from '../../results/summary.ts';
import { shortPercent } from '../../text/figures.ts';
import type { Figures } from '../figures.ts';
import { shownText } from '../format.ts';
import { type Content, type Html, html, note } from '../page.ts';
import { isNewOnly, periodOf } from '../wording.ts';
import { verdictText } from './verdict.ts';

function audit(warnings: Notice[]): Content {
  if (warnings.length === 0) return 'Nothing to report.';
  return html`<ul>${warnings.map(({ message }) => html`<li>${message}</li>`)}</ul>`;
}

function tiles(figures: Figures): Html {
  const { threshold, performance, outcome } = figures;
  const { events, flagged, caught, missed, falseAlarms } = performance.perThousand;
  const counts: [Shown, string][] = [
    [flagged, 'are flagged'],
    [caught, 'events are caught'],
    [missed, 'events are missed'],
    [falseAlarms, 'flags are false alarms'],
  ];
  const period = outcome.followUp && ` ${periodOf(outcome)}`;
  const hasBounds = counts.some(([count]) => typeof count !== 'number');
  return html`<p><b>Of 1,000 ${isNewOnly(figures) && 'new '}patients, ${shownText(events)} have the event${period}.</b> At the served threshold, a risk of ${shortPercent(threshold)}:</p>
<ul class="tiles">${counts.map(([count, meaning]) => html`<li><b>${shownText(count)}</b> ${meaning}</li>`)}</ul>
${hasBounds && note('A bound stands for a figure that rests on too few patients to be shown.')}`;
}

/** What stands above the sections: what is predicted, the verdict, and what happens to 1,000 patients. */
export function opening(figures: Figures): Html {
  const { outcome, file, warnings } = figures;
  const { headline, answers, isDoubtful } = verdictText(figures);
  const rows = answers.map(([question, answer]) => html`<dt>${question}</dt><dd>${answer}</dd>\n`);
  return html`<p>The event is the value “${outcome.positive}” in the column “${outcome.target}” of ${file}.
${!periodOf(outcome) && html`The period over which it was counted is not stated (setting <code>outcome.period</code>).`}</p>
<section class="verdict${isDoubtful && ' doubtful'}" id="verdict"><h2>${headline}</h2>
<dl>${rows}<dt>The audit</dt><dd>${audit(warnings)}</dd></dl></section>
${tiles(figures)}`;
}

import type { RunDescription } from '../../../shared/api/description.ts';
import type { Overview, ShownVersion } from '../page-routes.ts';
import { bullets, byId, type Child, element, fill, paragraph, reportLink } from './dom.ts';
import { count, interval, time } from './format.ts';

const VERSION_STATES = {
  served: ['tag good', 'Served'],
  'previously-served': ['tag', 'Served earlier'],
  'held-back': ['tag warn', 'Held back'],
};

const RUN_STATES = {
  running: ['tag', 'Running'],
  succeeded: ['tag good', 'Finished'],
  failed: ['tag bad', 'Failed'],
};

export function showVersions({ name, versions }: Overview): void {
  const row = ({ version, state, heldBack, file, uploadedAt, training, auc }: ShownVersion): Child[][] => [
    [element('code', {}, version)],
    [tag(VERSION_STATES[state]), bullets(heldBack.map(({ message }) => message))],
    [file, element('small', {}, time(uploadedAt))],
    [`${count(training.rows)} (${count(training.events)})`],
    [interval(auc)],
    [reportLink(name, version)],
  ];
  const headings = ['Version', 'State', 'File', 'Rows (events)', 'AUC (95% interval)', 'Report'];
  fill(byId('versions'), table('Versions', headings, versions.map(row)));
}

export function showRuns(runs: RunDescription[]): void {
  const row = ({ name, file, state, startedAt, progress, cause, version }: RunDescription): Child[][] => [
    [file],
    [time(startedAt)],
    [tag(RUN_STATES[state]), element('small', {}, state === 'running' ? progress : cause?.message)],
    [version ? reportLink(name, version) : 'None'],
  ];
  fill(byId('runs'), table('Runs', ['File', 'Started', 'State', 'Report'], runs.map(row)));
}

function tag([style, text]: string[]): HTMLElement {
  return element('span', { class: style }, text);
}

/** On a phone each row becomes a card, whose cells take their labels from `data-label`. */
function table(label: string, headings: string[], rows: Child[][][]): HTMLElement {
  if (rows.length === 0) return paragraph(element('span', { class: 'quiet' }, 'None yet.'));
  const cell = (children: Child[], at: number): HTMLElement =>
    element('td', { 'data-label': headings[at] }, element('div', {}, ...children));
  return element(
    'table',
    { class: 'listing', 'aria-label': label },
    element('thead', {}, element('tr', {}, ...headings.map((heading) => element('th', { scope: 'col' }, heading)))),
    element('tbody', {}, ...rows.map((cells) => element('tr', {}, ...cells.map(cell)))),
  );
}

import { raw } from 'hono/html';
import type { Confusion } from '../core/metrics.ts';
import type { Shown } from '../evaluate/disclosure.ts';
import type { Estimate } from '../results/summary.ts';
import { type Format, span } from '../text/figures.ts';
import { shownText } from './format.ts';
import { type Content, type Html, html } from './page.ts';

/** The first cell heads the row. In a row with too few cells, the last one takes the room that is left. */
export type Row = Content[] | { cells: Content[]; look: 'strong' | 'inner' };

export interface Table {
  caption: string;
  head: Content[];
  rows: Row[];
  /** Sentences, not figures. */
  prose?: boolean;
}

const MAX_ROWS_KEPT_TOGETHER = 8;
/** With more columns, a phone shows each row as a card. */
const MAX_ON_A_PHONE = 3;
/** With more, an interval goes under its figure at any width, and a tablet shows cards too. */
const MAX_ON_ONE_LINE = 6;
/** With more, no screen or sheet has room, so there are always cards. */
const MAX_COLUMNS = 10;

/** A heading without its tags. It is escaped already. */
function asLabel(title: Content): Content {
  return raw(String(html`${title}`).replace(/<[^>]*>/g, ''));
}

function renderRow(row: Row, labels: Content[], width: number): Html {
  const [first, ...cells] = Array.isArray(row) ? row : row.cells;
  const room = width - cells.length;
  const data = cells.map((content, cell) => {
    const label = labels[cell + 1] && html` data-label="${labels[cell + 1]}"`;
    return html`<td${cell === cells.length - 1 && room > 1 ? html` colspan="${room}"` : label}>${content}</td>`;
  });
  return html`<tr${!Array.isArray(row) && html` class="${row.look}"`}><th scope="row">${first}</th>${data}</tr>\n`;
}

export function table({ caption, head, rows, prose }: Table): Html {
  const asCards = head.length > MAX_ON_A_PHONE;
  const labels = asCards ? head.map(asLabel) : [];
  const looks = [
    prose ? 'prose' : 'figures',
    asCards && 'cards',
    head.length > MAX_ON_ONE_LINE && 'crowded',
    head.length > MAX_COLUMNS && 'overfull',
    !prose && head.length <= MAX_ON_ONE_LINE && rows.length <= MAX_ROWS_KEPT_TOGETHER && 'short',
  ];
  return html`<div class="table ${looks.filter(Boolean).join(' ')}">
<table><caption>${caption}</caption>
<thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map((row) => renderRow(row, labels, head.length))}</tbody></table></div>`;
}

/** A figure with its interval in smaller type. */
export function estimateCell(estimate: Estimate | null | undefined, format: Format): Content {
  if (!estimate) return '–';
  return html`${format(estimate.value)} <small>(${span(estimate, format)})</small>`;
}

/** A heading with a line of explanation under it. */
export function explained(title: string, explanation: string): Html {
  return html`${title} <small>${explanation}</small>`;
}

export function confusionTable(caption: string, counts: Record<keyof Confusion, Shown>): Html {
  const cell = (count: Shown, meaning: string): Html => html`${shownText(count)} <small>${meaning}</small>`;
  return table({
    caption,
    head: ['Patients', 'With the event', 'Without'],
    rows: [
      ['Flagged', cell(counts.truePositives, 'caught'), cell(counts.falsePositives, 'false alarms')],
      ['Not flagged', cell(counts.falseNegatives, 'missed'), cell(counts.trueNegatives, 'rightly passed')],
    ],
  });
}

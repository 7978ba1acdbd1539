import type { Confusion } from '../core/metrics.ts';
import type { Estimate } from '../results/summary.ts';
import { type Format, grouped, span } from './format.ts';
import { type Content, type Html, html } from './page.ts';

/** The first cell heads the row. In a row with too few cells, the last one takes the room that is left. */
export type Row = Content[] | { cells: Content[]; look: 'strong' | 'inner' };

export interface Table {
  /** It also names the table's scrolling region. */
  caption: string;
  head: Content[];
  rows: Row[];
  /** Sentences, not figures. */
  prose?: boolean;
}

const MOST_ROWS_KEPT_TOGETHER = 14;
/** With more columns, a phone shows each row as a card. */
const MOST_ON_A_PHONE = 3;
/** With more, an interval goes under its figure at any width. */
const MOST_ON_ONE_LINE = 6;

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
  const asCards = head.length > MOST_ON_A_PHONE && head.every((title) => typeof title === 'string');
  const looks = [
    prose ? 'prose' : 'figures',
    asCards && 'cards',
    head.length > MOST_ON_ONE_LINE && 'crowded',
    !prose && rows.length <= MOST_ROWS_KEPT_TOGETHER && 'short',
  ];
  return html`<div class="scroll ${looks.filter(Boolean).join(' ')}" role="group" aria-label="${caption}" tabindex="0">
<table><caption>${caption}</caption>
<thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map((row) => renderRow(row, asCards ? head : [], head.length))}</tbody></table></div>`;
}

/** A figure with its interval in smaller type. */
export function estimateCell(estimate: Estimate, format: Format): Html {
  return html`${format(estimate.value)} <small>(${span(estimate, format)})</small>`;
}

/** A heading with a line of explanation under it. */
export function explained(title: string, explanation: string): Html {
  return html`${title} <small>${explanation}</small>`;
}

export function confusionTable(caption: string, counts: Confusion): Html {
  const cell = (count: number, meaning: string): Html => html`${grouped(count)} <small>${meaning}</small>`;
  return table({
    caption,
    head: ['Patients', 'With the event', 'Without'],
    rows: [
      ['Flagged', cell(counts.truePositives, 'caught'), cell(counts.falsePositives, 'false alarms')],
      ['Not flagged', cell(counts.falseNegatives, 'missed'), cell(counts.trueNegatives, 'rightly passed')],
    ],
  });
}

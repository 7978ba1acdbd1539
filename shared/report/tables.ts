import type { Confusion } from '../core/metrics.ts';
import type { Estimate } from '../core/summary.ts';
import { type Format, grouped, span } from './format.ts';
import { type Content, type Html, html } from './page.ts';

/** The first cell heads the row. In a row with too few cells, the last one takes the room that is left. */
export type Row = Content[] | { cells: Content[]; look: 'strong' | 'inner' };

export interface Table {
  /** Unique on its page, since it also names the table's scrolling region. */
  caption: string;
  head: Content[];
  rows: Row[];
  /** Sentences, not figures. */
  prose?: boolean;
}

const MOST_ROWS_KEPT_TOGETHER = 14;

function renderRow(row: Row, width: number): Html {
  const {
    cells: [first, ...cells],
    look,
  } = Array.isArray(row) ? { cells: row, look: undefined } : row;
  const room = width - cells.length;
  const wide = (cell: number): Content => cell === cells.length - 1 && room > 1 && html` colspan="${room}"`;
  return html`<tr${look && html` class="${look}"`}><th scope="row">${first}</th>${cells.map(
    (content, cell) => html`<td${wide(cell)}>${content}</td>`,
  )}</tr>\n`;
}

export function table({ caption, head, rows, prose }: Table): Html {
  const short = !prose && rows.length <= MOST_ROWS_KEPT_TOGETHER;
  return html`<div class="scroll${short && ' short'}" role="group" aria-label="${caption}" tabindex="0">
<table${prose && html` class="prose"`}><caption>${caption}</caption>
<thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map((row) => renderRow(row, head.length))}</tbody></table></div>`;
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

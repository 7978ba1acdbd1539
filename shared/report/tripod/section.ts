import type { Figures } from '../figures.ts';
import { type Html, html, type Section } from '../page.ts';
import { table } from '../tables.ts';
import { commonItems, type Item } from './common.ts';
import { itemsOfKind } from './kinds.ts';

function answer([, , known, needed]: Item): Html {
  return html`${known} ${needed && html`<mark>Authors:</mark> ${needed}`}`;
}

export function tripodSection(figures: Figures): Section {
  const items = [...commonItems(figures), ...itemsOfKind(figures)];
  items.sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10) || (a < b ? -1 : 1));
  const body = html`<p>The numbers follow the TRIPOD+AI checklist (Collins and others, BMJ 2024;385:e078378); the words are ours. <mark>Authors:</mark> marks what only the study’s authors can supply.</p>
${table({
  caption: 'TRIPOD+AI items',
  head: ['Item', 'This study'],
  prose: true,
  rows: items.map((item) => [`${item[0]}. ${item[1]}`, answer(item)]),
})}`;
  return { id: 'tripod', title: 'Appendix: TRIPOD+AI', body };
}

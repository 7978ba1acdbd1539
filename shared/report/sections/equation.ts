import type { Figures } from '../figures.ts';
import { html, type Section } from '../page.ts';
import { type Row, table } from '../tables.ts';

export function equationSection({ equation }: Figures): Section | undefined {
  if (!equation) return undefined;
  const rows = equation.rows.map(({ name, lines, example, points }, place): Row => {
    const cells = [name, lines.map((line) => html`<div>${line}</div>`), example, points];
    return place === equation.rows.length - 1 ? { cells, look: 'strong' } : cells;
  });
  const body = html`<p>This is the whole model, in the table’s own units. Add up the points of every row. <code>strokecast export</code> prints it as SQL, Python or R.</p>
${table({ caption: 'Points, with a worked patient', head: ['Input', 'Points', 'Worked patient', 'Their points'], rows })}
${equation.closing.map((paragraph) => html`<p>${paragraph}</p>`)}`;
  return { id: 'equation', title: 'The equation', body };
}

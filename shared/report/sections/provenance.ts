import type { Figures } from '../figures.ts';
import { html, note, type Section } from '../page.ts';
import { table } from '../tables.ts';

export function provenanceSection(figures: Figures): Section {
  const settings = Object.entries(figures.settings)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const body = html`${table({
    caption: 'What made this report',
    head: ['Item', 'Value'],
    prose: true,
    rows: [
      ['Table', figures.file],
      ['SHA-256 of its data', html`<code>${figures.dataHash}</code>`],
      ['Model', html`${figures.name}, version <code>${figures.version}</code>`],
      ['Seed', figures.settings.seed],
      ['Software', `strokecast ${figures.release}`],
      ['Settings', html`<pre>${settings.join('\n')}</pre>`],
    ],
  })}
${note(html`Every figure on this page is also in the <code>report.json</code> that was written with it. Neither holds a patient’s row.`)}`;
  return { id: 'provenance', title: 'Provenance', body };
}

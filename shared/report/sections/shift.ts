import type { Shift } from '../../drift/shift.ts';
import { rounded } from '../../evaluate/disclosure.ts';
import type { FieldProfile } from '../../model/profile.ts';
import { decimals, finePercent, grouped, signed } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import type { ValidationFigures } from '../figures.ts';
import { type Content, html, note, type Section } from '../page.ts';
import { type Row, table } from '../tables.ts';

const NOTABLE_SHIFT = 0.2;

function profileCell({ mean, deviation = 0, shares }: FieldProfile, level: number): Content {
  const short = (value: number): string => grouped(rounded(value));
  if (mean !== undefined) return html`${short(mean)} <small>(SD ${short(deviation)})</small>`;
  return shares ? finePercent(shares[level]) : 'too few';
}

function shiftRow({ levels, training, here, difference, outsideRange }: Shift, name: string): Row {
  const gaps = here.shares?.map((share, level) => Math.abs(share - (training.shares?.[level] ?? share))) ?? [];
  const level = levels?.length === 2 ? 1 : Math.max(0, gaps.indexOf(Math.max(...gaps)));
  const size = difference === null ? '–' : (levels ? decimals(2) : signed(2))(difference);
  return [
    levels ? `${name}: ${levels[level]}` : name,
    profileCell(training, level),
    profileCell(here, level),
    Math.abs(difference ?? 0) >= NOTABLE_SHIFT ? html`<mark>${size}</mark>` : size,
    html`${finePercent(here.missing)} <small>(was ${finePercent(training.missing)})</small>`,
    levels ? '–' : finePercent(outsideRange),
  ];
}

export function shiftSection({ shift, training, data, cohort }: ValidationFigures): Section {
  const labels = new Map(cohort.map(({ name, label }) => [name, label]));
  const bySize = shift.toSorted((a, b) => Math.abs(b.difference ?? 0) - Math.abs(a.difference ?? 0));
  const body = html`<p>The share of rows with the event is ${finePercent(data.events / data.rows)} here, and was ${finePercent(training.events / training.rows)} in the ${counted(training.rows, 'training row')}.</p>
${table({
  caption: 'Inputs here and in training, largest difference first',
  head: ['Input', 'Training', 'Here', 'Difference', 'Missing', 'Out of range'],
  rows: bySize.map((input) => shiftRow(input, labels.get(input.name) ?? input.name)),
})}
${note(`Numbers are means; a category shows the level that differs most. The difference is in standard deviations, and is marked from ${NOTABLE_SHIFT}. Out of range are values beyond any seen in training.`)}`;
  return { id: 'shift', title: 'Differences from training', body };
}

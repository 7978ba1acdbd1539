import { sum } from '../../core/numbers.ts';
import type { Shift } from '../../drift/shift.ts';
import type { Described, Distribution } from '../../evaluate/describe.ts';
import type { Count } from '../../evaluate/disclosure.ts';
import type { FieldProfile } from '../../model/profile.ts';
import { counted } from '../../text/messages.ts';
import type { Figures, ValidationFigures } from '../figures.ts';
import { countText, decimals, grouped, percent, signed, withUnit } from '../format.ts';
import { type Content, firstAndRest, html, note, type Section } from '../page.ts';
import { explained, type Row, table } from '../tables.ts';

const MOST_PREDICTORS = 25;
const NOTABLE_SHIFT = 0.2;

function countCell(count: Count, rows: number): Content {
  return html`${countText(count)}${typeof count === 'number' && html` <small>(${percent(count / rows)})</small>`}`;
}

function quartileCell({ quartiles }: Distribution): Content {
  if (!quartiles) return 'too few';
  const [low, median, high] = quartiles.map(grouped);
  return html`${median} <small>(${low} to ${high})</small>`;
}

function predictorRows(predictor: Described, totals: number[]): Row[] {
  const sides = [predictor.withEvent, predictor.withoutEvent];
  const counts = (pick: (side: Distribution) => Count): Content[] =>
    sides.map((side, index) => countCell(pick(side), totals[index]));
  const name = withUnit(predictor);
  const { levels } = predictor;
  const missing = predictor.missing > 0 ? [['missing', ...counts((side) => side.missing)]] : [];
  const inner = (rows: Content[][]): Row[] => rows.map((cells) => ({ cells, look: 'inner' }));
  if (!levels) return [[name, ...sides.map(quartileCell)], ...inner(missing)];
  // Of two levels, one says it all.
  if (levels.length === 2) return [[`${name}: ${levels[1]}`, ...counts((side) => side.counts[1])], ...inner(missing)];
  const byLevel = levels.map((level, index) => [level, ...counts((side) => side.counts[index])]);
  return [[name, ''], ...inner([...byLevel, ...missing])];
}

export function cohortSection({ data, cohort }: Figures): Section {
  const totals = [data.events, data.rows - data.events];
  const missing = sum(cohort.map((predictor) => predictor.missing));
  const excluded = data.excluded.map(({ name, reason }) => `${name} (${reason})`).join(', ');
  const byOutcome = (caption: string, predictors: Described[]): Content =>
    table({
      caption,
      head: [
        'Predictor',
        explained('With the event', counted(totals[0], 'row')),
        explained('Without', counted(totals[1], 'row')),
      ],
      rows: predictors.flatMap((predictor) => predictorRows(predictor, totals)),
    });
  const body = html`<p>${counted(data.rows, 'row')}, ${grouped(data.events)} with the event (${percent(data.events / data.rows)}), and ${counted(cohort.length, 'predictor')} with ${counted(missing, 'missing value')}.
${excluded && `Left out: ${excluded}.`}</p>
${firstAndRest(cohort, MOST_PREDICTORS, (part, isRest) => byOutcome(isRest ? 'Further predictors' : 'Predictors by outcome', part))}
${note('Numbers are medians with their quartiles; categories are counts. A count under five is hidden, and the largest count beside it is then a range, so that no patient can be singled out.')}`;
  return { id: 'cohort', title: 'The cohort', body };
}

function profileCell({ mean, deviation = 0, shares }: FieldProfile, level: number): Content {
  const short = (value: number): string => grouped(Number(value.toPrecision(3)));
  if (mean !== undefined) return html`${short(mean)} <small>(SD ${short(deviation)})</small>`;
  return shares ? percent(shares[level]) : 'too few';
}

function shiftRow({ name, levels, training, here, difference, outsideRange }: Shift): Row {
  const gaps = here.shares?.map((share, level) => Math.abs(share - (training.shares?.[level] ?? share))) ?? [];
  const level = levels?.length === 2 ? 1 : Math.max(0, gaps.indexOf(Math.max(...gaps)));
  const size = difference === null ? '–' : (levels ? decimals(2) : signed(2))(difference);
  return [
    levels ? `${name}: ${levels[level]}` : name,
    profileCell(training, level),
    profileCell(here, level),
    Math.abs(difference ?? 0) >= NOTABLE_SHIFT ? html`<mark>${size}</mark>` : size,
    html`${percent(here.missing)} <small>(was ${percent(training.missing)})</small>`,
    levels ? '–' : percent(outsideRange),
  ];
}

export function shiftSection({ shift, training, data }: ValidationFigures): Section {
  const bySize = shift.toSorted((a, b) => Math.abs(b.difference ?? 0) - Math.abs(a.difference ?? 0));
  const body = html`<p>The event rate is ${percent(data.events / data.rows)} here, and was ${percent(training.events / training.rows)} in the ${counted(training.rows, 'training row')}.</p>
${table({
  caption: 'Inputs here and in training, largest difference first',
  head: ['Input', 'Training', 'Here', 'Difference', 'Missing', 'Out of range'],
  rows: bySize.map(shiftRow),
})}
${note(`Numbers are means; a category shows the level that differs most. The difference is in standard deviations, and is marked from ${NOTABLE_SHIFT}. Out of range are values beyond any seen in training.`)}`;
  return { id: 'shift', title: 'Differences from training', body };
}

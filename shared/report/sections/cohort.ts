import type { Described, Distribution } from '../../evaluate/describe.ts';
import { COUNT_STEP, MAX_HIDDEN, type Shown } from '../../evaluate/disclosure.ts';
import { finePercent, grouped } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import type { Figures } from '../figures.ts';
import { shownText, withUnit } from '../format.ts';
import { type Content, firstAndRest, html, note, type Section } from '../page.ts';
import { explained, type Row, table } from '../tables.ts';
import { isNewOnly } from '../wording.ts';

const MAX_PREDICTORS = 25;

function countCell(count: Shown, rows: number): Content {
  if (typeof count !== 'number') return shownText(count);
  return html`${grouped(count)} <small>(${finePercent(Math.min(1, count / rows))})</small>`;
}

function quartileCell({ quartiles }: Distribution): Content {
  if (!quartiles) return 'too few';
  const [low, median, high] = quartiles.map(grouped);
  return html`${median} <small>(${low} to ${high})</small>`;
}

function predictorRows(predictor: Described, totals: number[]): Row[] {
  const sides = [predictor.withEvent, predictor.withoutEvent];
  const counts = (pick: (side: Distribution) => Shown): Content[] =>
    sides.map((side, index) => countCell(pick(side), totals[index]));
  const name = withUnit(predictor);
  const { levels } = predictor;
  const missing = predictor.missing === 0 ? [] : [['missing', ...counts((side) => side.missing)]];
  const inner = (rows: Content[][]): Row[] => rows.map((cells) => ({ cells, look: 'inner' }));
  if (!levels) return [[name, ...sides.map(quartileCell)], ...inner(missing)];
  // Of two levels, one says it all.
  if (levels.length === 2) return [[`${name}: ${levels[1]}`, ...counts((side) => side.counts[1])], ...inner(missing)];
  const byLevel = levels.map((level, index) => [level, ...counts((side) => side.counts[index])]);
  return [[name, ''], ...inner([...byLevel, ...missing])];
}

export function cohortSection(figures: Figures): Section {
  const { data, cohort, followUp } = figures;
  const { rows, events } = figures.performance;
  const totals = [events, rows - events];
  const incomplete = cohort.filter(({ missing }) => missing !== 0).length;
  const excluded = data.excluded.map(({ name, reason }) => `${name} (${reason})`).join(', ');
  const byOutcome = (predictors: Described[], isRest: boolean): Content =>
    table({
      caption: isRest ? 'Further predictors' : 'Predictors by outcome',
      head: [
        'Predictor',
        explained('With the event', counted(totals[0], 'row')),
        explained(followUp ? 'None seen' : 'Without', counted(totals[1], 'row')),
      ],
      rows: predictors.flatMap((predictor) => predictorRows(predictor, totals)),
    });
  const body = html`<p>${counted(rows, 'row')}${isNewOnly(figures) && ' of new patients'}, ${grouped(events)} with the event${followUp && ' seen by the horizon'} (${finePercent(events / rows)}), and ${counted(cohort.length, 'predictor')}, of which ${incomplete || 'none'} had missing values.
${excluded && `Left out: ${excluded}.`}</p>
${firstAndRest(cohort, MAX_PREDICTORS, byOutcome)}
${note(`Numbers are medians with their quartiles; categories are counts. Throughout this report, a count of ${MAX_HIDDEN} or fewer is hidden, other counts but the totals are rounded to the nearest ${COUNT_STEP}, and their rates are worked out from the rounded counts.`)}`;
  return { id: 'cohort', title: 'The cohort', body };
}

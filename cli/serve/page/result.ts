import type { ModelDescription } from '../../../shared/api/description.ts';
import type { Prediction } from '../../../shared/predict/predictor.ts';
import { bullets, type Child, element, notice, paragraph } from './dom.ts';
import { percent, points } from './format.ts';

/** Smaller contributions are summed in one last bar. */
const MOST_BARS = 12;
const MOST_NAMED = 10;

interface Bar {
  label: string;
  value: string;
  change: number;
}

export function outcomeInWords({ outcome }: ModelDescription): string {
  return [outcome.meaning ?? `${outcome.target} = ${outcome.positive}`, outcome.period].filter(Boolean).join(' ');
}

export function resultView(model: ModelDescription, values: Map<string, string | null>, scored: Prediction): Child[] {
  const { flagged, imputed, warnings, contributions = {}, baseline = 0, approximate } = scored;
  const risk = percent(scored.risk as number);
  const bars = Object.entries(contributions).map(([label, change]) => {
    return { label, change, value: imputed.includes(label) ? 'imputed' : (values.get(label) ?? '') };
  });
  return [
    element('h3', {}, `Risk of ${outcomeInWords(model)}`),
    element(
      'p',
      { class: 'verdict' },
      element('span', { id: 'risk' }, risk),
      element('span', { class: flagged ? 'tag bad' : 'tag' }, flagged ? 'Flagged' : 'Not flagged'),
      element('span', {}, `${flagged ? 'At or above' : 'Below'} the threshold of ${percent(model.threshold)}`),
    ),
    imputed.length > 0 &&
      notice('warn', `Imputed: ${shortList(imputed)}`, paragraph('The risk rests on a guess at what was not known.')),
    warnings.length > 0 && notice('warn', 'Take care', bullets(warnings)),
    element('h3', {}, 'What moves this risk'),
    chart(largest(bars)),
    element(
      'p',
      { class: 'quiet' },
      `Percentage points, which lead from the model's baseline of ${percent(baseline)} to ${risk}. `,
      approximate && 'With this many fields they are approximate. ',
      'They describe the model, not causes: changing a value need not change what happens to the patient.',
    ),
  ];
}

function shortList(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function largest(bars: Bar[]): Bar[] {
  const sorted = bars.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change));
  if (sorted.length <= MOST_BARS) return sorted;
  const rest = sorted.splice(MOST_BARS - 1);
  const change = rest.reduce((total, bar) => total + bar.change, 0);
  return [...sorted, { label: `${rest.length} other fields`, value: '', change }];
}

/** A table with bars in it, so that a screen reader gets the same figures. */
function chart(bars: Bar[]): HTMLElement {
  const changes = bars.map(({ change }) => change);
  const low = Math.min(0, ...changes);
  // A floor on the scale keeps changes that round to nothing from filling the chart.
  const span = Math.max(0.01, Math.max(0, ...changes) - low);
  const share = (size: number): string => `${(100 * size) / span}%`;
  const rows = bars.map(({ label, value, change }) => {
    const bar = element('span', { class: change > 0 ? 'bar up' : 'bar down' });
    Object.assign(bar.style, { marginLeft: share(Math.min(0, change) - low), width: share(Math.abs(change)) });
    return element(
      'tr',
      {},
      element('th', { scope: 'row' }, label, ' ', element('span', { class: 'quiet' }, value)),
      element('td', { class: 'track' }, bar),
      element('td', { class: 'figure' }, points(change)),
    );
  });
  const table = element('table', { id: 'contributions', 'aria-label': 'Contributions' }, element('tbody', {}, ...rows));
  table.style.setProperty('--zero', share(-low));
  return table;
}

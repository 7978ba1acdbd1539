import type { Effect } from '../../evaluate/effects.ts';
import { decimals, finePercent, shortPercent } from '../../text/figures.ts';
import { barChart } from '../bar-chart.ts';
import { lineChart } from '../charts.ts';
import type { Figures } from '../figures.ts';
import { withUnit } from '../format.ts';
import { type Content, columns, firstAndRest, type Html, html, note, type Section } from '../page.ts';

const MAX_SHOWN = 12;

function effectChart(effect: Effect, top: number): Html {
  const { label, unit, points } = effect;
  if (points.some(({ value }) => typeof value === 'string')) {
    const bars = points.map(({ value, risk }) => ({ label: String(value), value: risk }));
    return barChart({ title: label, bars, format: finePercent, full: top });
  }
  return lineChart({
    title: label,
    small: true,
    x: { label: withUnit({ label: 'Value', unit }) },
    y: { label: 'Mean risk', domain: [0, top], format: shortPercent },
    series: [{ points: points.map(({ value, risk }) => ({ x: Number(value), value: risk })) }],
  });
}

export function effectsSection({ effects }: Figures): Section {
  const top = 1.1 * Math.max(1e-6, ...effects.map(({ points }) => Math.max(...points.map(({ risk }) => risk))));
  const digits = top < 0.01 ? 4 : 2;
  const charts = (part: Effect[], isRest: boolean): Content => {
    const varied = part.filter((effect) => effect.points.length > 1);
    // Curves and bars differ in height, so each kind keeps to its own rows.
    const kinds = ['number', 'string'].map((kind) => varied.filter(({ points }) => typeof points[0].value === kind));
    return [
      barChart({
        title: isRest ? 'Importance, continued' : 'Importance',
        bars: part.map(({ label, importance }) => ({ label, value: importance })),
        full: effects[0].importance,
        format: (share) => decimals(digits)(100 * share),
      }),
      note(
        'Importance is how far a patient’s risk moves, on average and in percentage points, as the predictor runs over its values. Below, on one scale, is the mean risk if every patient had a given value and all else stayed the same.',
      ),
      kinds.map((kind) =>
        columns(
          kind.map((effect) => effectChart(effect, top)),
          'narrow',
        ),
      ),
    ];
  };
  const body = html`<p>These charts describe the model, not causes: changing a predictor need not change a patient’s real risk.</p>
${firstAndRest(effects, MAX_SHOWN, charts)}`;
  return { id: 'effects', title: 'What drives the risk', body };
}

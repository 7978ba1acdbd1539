import { periodLabel } from '../../drift/periods.ts';
import type { FieldProfile } from '../../model/profile.ts';
import { type Format, shortPercent } from '../../text/figures.ts';
import { type ChartPoint, lineChart, type Series, SHARES } from '../charts.ts';
import type { Content, Html } from '../page.ts';
import type { MonitorFigures, PeriodFigures } from './figures.ts';
import { inputLabel, shareOf, usualValue } from './tables.ts';

type Calendar = NonNullable<MonitorFigures['calendar']>;

interface Trend {
  title: string;
  /** What the figure used to be. */
  usual: number | null | undefined;
  figureOf(period: PeriodFigures): Omit<ChartPoint, 'x'> | number | null | undefined;
  /** A share, whose axis starts at 0. */
  isShare: boolean;
}

export function riskChart({ risk, expected }: MonitorFigures): Content {
  const curve = (label: string, { quantiles }: FieldProfile): Series => ({
    label,
    points: quantiles?.shares.map((share, at) => ({ x: share, value: quantiles.values[at] })) ?? [],
  });
  if (!risk.quantiles || risk.quantiles.shares.length < 2) return undefined;
  return lineChart({
    title: 'The spread of the risks',
    x: { label: 'Patients, from the lowest risk to the highest', ...SHARES },
    y: { label: 'Risk', format: shortPercent },
    series: [curve('Here', risk), curve(`As ${expected.when}`, expected.risk)],
  });
}

function trendChart(
  { unit, periods }: Calendar,
  { title, usual, figureOf, isShare }: Trend,
  when: string,
): Html | false {
  const length = unit === 'month' ? 1 : 3;
  const first = periods[0].start;
  const placeOf = ({ start }: PeriodFigures): number => (start - first) / length;
  const points = periods.flatMap((period) => {
    const value = figureOf(period) ?? undefined;
    return value === undefined ? [] : [{ x: placeOf(period), ...(typeof value === 'number' ? { value } : value) }];
  });
  const ends: [number, number] = [-0.5, placeOf(periods[periods.length - 1]) + 0.5];
  const level = typeof usual === 'number' ? ends.map((x) => ({ x, value: usual })) : [];
  const highest = Math.max(...[...points, ...level].map(({ value }) => value));
  const label: Format = (place) => (Number.isInteger(place) ? periodLabel(first + length * place, unit) : '');
  return (
    points.length > 0 &&
    lineChart({
      title,
      small: true,
      x: { label: unit === 'month' ? 'Month' : 'Quarter', domain: ends, format: label },
      y: { label: '', ...(isShare && { domain: [0, Math.min(1, 1.2 * highest) || 0.01], format: shortPercent }) },
      series: [
        { label: 'Here', points, look: 'dots' },
        { label: `As ${when}`, points: level },
      ],
    })
  );
}

/** The risks and outcomes by period, and the inputs that have shifted most. */
export function trendCharts({ expected, shifts }: MonitorFigures, calendar: Calendar): Html[] {
  const charted = shifts.slice(0, Math.max(...calendar.periods.map(({ inputs }) => inputs.length)));
  const ofInputs = charted.map((shift, at): Trend => {
    if (shift.gapEffect > Math.abs(shift.effect)) {
      const title = `${shift.label}: missing`;
      return { title, usual: shift.training.missing, figureOf: ({ inputs }) => inputs[at]?.missing, isShare: true };
    }
    return {
      title: shift.levels ? inputLabel(shift) : `${shift.label}: mean`,
      usual: usualValue(shift, shift.training),
      figureOf: ({ inputs }) => inputs[at] && usualValue(shift, inputs[at]),
      isShare: shift.levels !== null,
    };
  });
  const trends: Trend[] = [
    { title: 'Mean risk', usual: expected.risk.mean, figureOf: ({ meanRisk }) => meanRisk, isShare: true },
    {
      title: 'Flagged',
      usual: expected.flagged,
      figureOf: ({ flagged, scored }) => shareOf(flagged, scored),
      isShare: true,
    },
    { title: 'Observed / expected', usual: 1, figureOf: (period) => period.observedToExpected, isShare: false },
    ...ofInputs,
  ];
  return trends.flatMap((trend) => trendChart(calendar, trend, expected.when) || []);
}

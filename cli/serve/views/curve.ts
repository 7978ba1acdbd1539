import { scaleLinear } from 'd3-scale';
import type { Field, NumberField } from '../../../shared/core/cohort.ts';
import type { Prediction } from '../../../shared/predict/prediction.ts';
import { createValueReader } from '../../../shared/table/values.ts';
import { grouped, shortPercent } from '../../../shared/text/figures.ts';
import type { Bar, BarChart, Curve, LineChart } from '../shown-patient.ts';
import { labelOf, labelWithUnit } from './form.ts';
import { MAX_BARS } from './patient.ts';
import { formatBeside, riskFormat } from './risk-text.ts';

const STEPS = 40;
const MAX_TICKS = 6;
/** The characters that fit under the chart on the narrowest phone. */
const MAX_AXIS_CHARACTERS = 24;

export interface Trials {
  values: (number | string)[];
  /** The patient's own value among them, where it is known. */
  own?: number | string;
}

interface Point {
  value: number | string;
  risk: number;
  low: number;
  high: number;
}

/** Every level, or even steps over the training range, which is widened to take in the patient. */
export function valuesToTry(field: Field, cell: unknown): Trials {
  const read = createValueReader(field)(String(cell ?? ''));
  const known = typeof read === 'number' && !Number.isNaN(read) ? read : undefined;
  if (field.kind === 'category')
    return { values: field.levels, own: known === undefined ? known : field.levels[known] };

  const ends = known === undefined ? field.seen : [...field.seen, known];
  const along = scaleLinear([0, STEPS], [Math.min(...ends), Math.max(...ends)]);
  const steps = Array.from({ length: STEPS + 1 }, (_, step) => along(step));
  return { values: [...new Set([...steps, ...ends])].sort((a, b) => a - b), own: known };
}

/** Every second tick is dropped until their texts fit side by side. */
function fitting(ticks: number[]): number[] {
  const width = Math.max(...ticks.map((tick) => grouped(tick).length)) + 1;
  const fits = ticks.length === 1 || (ticks.length - 1) * width <= MAX_AXIS_CHARACTERS;
  return fits ? ticks : fitting(ticks.filter((_, index) => index % 2 === 0));
}

function lineChart(field: NumberField, points: Point[], threshold: number, own?: Trials['own']): LineChart {
  const [first, last] = [points[0], points[points.length - 1]];
  const x = scaleLinear([Number(first.value), Number(last.value)], [0, 1]);
  const y = scaleLinear([0, Math.max(threshold, ...points.map(({ high }) => high))], [0, 1]).nice(MAX_TICKS - 2);
  const place = ({ value, risk, low, high }: Point) => ({
    x: x(Number(value)),
    y: y(risk),
    low: y(low),
    high: y(high),
  });
  const at = ({ value, risk }: Point): string => `${riskFormat()(risk)} at ${grouped(Number(value))}`;

  const patient = points.find(({ value }) => value === own);
  const key = [
    ...(patient ? ['the dot is this patient'] : []),
    ...(points.some(({ low, high }) => low < high) ? ['the band is the 95% interval'] : []),
  ];
  return {
    points: points.map(place),
    patient: patient && place(patient),
    threshold: y(threshold),
    xTicks: fitting(x.ticks(MAX_TICKS)).map((tick) => ({ at: x(tick), text: grouped(tick) })),
    yTicks: y.ticks(MAX_TICKS - 2).map((tick) => ({ at: y(tick), text: shortPercent(tick) })),
    caption: `The risk by ${labelWithUnit(field)}, with all else as entered: from ${at(first)} to ${at(last)}. ${['The dashed line is the threshold', ...key].join('; ')}.`,
  };
}

function levelChart(field: Field, points: Point[], threshold: number, own?: Trials['own']): BarChart {
  const highest = Math.max(threshold, ...points.map(({ risk }) => risk));
  const bar = ({ value, risk }: Point): Bar => ({
    label: String(value),
    value: value === own ? 'this patient' : '',
    figure: formatBeside(risk, threshold)(risk),
    from: 0,
    to: risk / highest,
    tone: value === own ? 'down' : 'plain',
  });
  const ranked = points.toSorted((a, b) => b.risk - a.risk);
  const isMany = points.length > MAX_BARS;
  const few = ranked.filter(({ value }, rank) => rank < MAX_BARS - 1 || value === own);
  return {
    mark: threshold / highest,
    bars: (isMany ? ranked : points).map(bar),
    few: isMany ? few.map(bar) : undefined,
    caption: `The risk by ${labelOf(field)}, with all else as entered. The line is the threshold.`,
  };
}

/** `varied` has a prediction for each of the values. */
export function showCurve(field: Field, trials: Trials & { varied: Prediction[] }, threshold: number): Curve {
  const { values, own, varied } = trials;
  const points = varied.flatMap(({ risk, riskLow, riskHigh }, index) =>
    risk === null ? [] : [{ value: values[index], risk, low: riskLow ?? risk, high: riskHigh ?? risk }],
  );
  return field.kind === 'number'
    ? { field: field.name, line: lineChart(field, points, threshold, own) }
    : { field: field.name, levels: levelChart(field, points, threshold, own) };
}

import type { Cohort } from '../../core/cohort.ts';
import { mean, range, standardDeviation, take } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';
import type { Notice } from '../../results/summary.ts';
import { percent } from '../../text/messages.ts';
import { tally } from '../hashing.ts';
import { DECISIVE_G, gStatistic, type Split, shareInside, splitBy } from './association.ts';
import type { Copies } from './copies.ts';
import { sampleByOutcome } from './sample.ts';

/** Oversampling nearly always aims at balance, and the search for interpolated rows is the audit's dearest step. */
const LEAST_SHARE_OF_OVERSAMPLED = 0.15;
const MOST_DECIMALS = 4;
const SAMPLE = 5000;
const PROBES = 100;
const NEIGHBOURS = 8;
const MOST_DIMENSIONS = 8;
/** A row lies between two others if it is this near their line, as a share of its distance to the nearer. */
const STRAIGHT = 0.05;

/** The outcome whose rows have a property that the other's all but lack, if there is one. */
function markedOutcome(split: Split): number | undefined {
  if (!(gStatistic(split) >= DECISIVE_G)) return undefined;
  return [0, 1].find((side) => shareInside(split, side) >= 0.1 + 5 * shareInside(split, 1 - side));
}

function splitOf(marked: number[], sizes: number[]): Split {
  return { inside: [marked[0], marked[1]], outside: [sizes[0] - marked[0], sizes[1] - marked[1]] };
}

/** Interpolation gives values more decimals than were ever recorded, and all different, unlike a filled-in mean. */
function tooPrecise(column: Float64Array, sample: Int32Array[]): Split | undefined {
  const sides = sample.map((rows) => take(column, rows).filter((value) => !Number.isNaN(value)));
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    const scale = 10 ** decimals;
    const off = sides.map((values) =>
      values.filter((value) => Math.abs(value * scale - Math.round(value * scale)) > 1e-3),
    );
    // Imputation leaves such values on both sides.
    if (off.every((values, side) => values.length > 0.002 * sides[side].length)) continue;
    return splitOf(
      off.map((values) => tally(values).counts.length),
      sides.map((values) => values.length),
    );
  }
  return undefined;
}

/** Whether a row lies on the straight line between two of its nearest neighbours. */
function liesBetween(points: Float64Array[], probe: number): boolean {
  const distances = new Float64Array(points[0].length);
  for (const axis of points)
    for (let row = 0; row < axis.length; row++) distances[row] += (axis[row] - axis[probe]) ** 2;
  const nearest: number[] = [];
  for (let row = 0; row < distances.length; row++) {
    if (distances[row] === 0 || distances[row] >= distances[nearest[NEIGHBOURS - 1]]) continue;
    nearest[Math.min(nearest.length, NEIGHBOURS - 1)] = row;
    nearest.sort((a, b) => distances[a] - distances[b]);
  }
  // On a coarse grid, rows line up along an axis by chance.
  const oblique = nearest.filter((row) => points.filter((axis) => axis[row] !== axis[probe]).length > 1);
  const cosine = (a: number, b: number): number =>
    points.reduce((total, axis) => total + (axis[a] - axis[probe]) * (axis[b] - axis[probe]), 0) /
    Math.sqrt(distances[a] * distances[b]);
  return oblique.some((a) => oblique.some((b) => a < b && cosine(a, b) < -Math.sqrt(1 - STRAIGHT ** 2)));
}

/** Finds interpolated rows even after rounding. With under three measurements, real rows line up too. */
function collinear(columns: Float64Array[], sample: Int32Array[]): Split | undefined {
  const fine = columns.filter((column) => tally(take(column, sample[0])).counts.length > 20).slice(0, MOST_DIMENSIONS);
  if (fine.length < 3) return undefined;
  const sides = sample.map((rows) => rows.filter((row) => fine.every((column) => !Number.isNaN(column[row]))));
  const probes = sides.map((rows) => sampleRows(range(rows.length), PROBES, createRandom(0, 'probes')));
  const between = sides.map((rows, side) => {
    const points = fine.map((column) => {
      const axis = take(column, rows);
      const scale = standardDeviation(axis) || 1;
      return axis.map((value) => value / scale);
    });
    return probes[side].filter((probe) => liesBetween(points, probe)).length;
  });
  return splitOf(
    between,
    probes.map((some) => some.length),
  );
}

function describeOversampling({ fields, columns, outcome }: Cohort, copies?: Copies): string | undefined {
  const evidence = (split: Split | undefined, what: string): string | undefined => {
    const side = split && markedOutcome(split);
    if (!split || side === undefined) return undefined;
    const [marked, other] = [side, 1 - side].map((which) => percent(shareInside(split, which)));
    return `${marked} of the rows ${side === 1 ? 'with' : 'without'} the event ${what}, against ${other} of the others`;
  };
  const copied = evidence(copies && splitBy(outcome, (row) => copies.originals[row] !== row), 'are copies');
  if (copied) return copied;
  const numbers = columns.filter((_, index) => fields[index].kind === 'number');
  const sample = sampleByOutcome(outcome, SAMPLE);
  const precise = numbers.flatMap(
    (column) => evidence(tooPrecise(column, sample), 'have values between the recorded ones') ?? [],
  );
  // One such column may only have come from another laboratory.
  if (precise.length >= Math.min(2, Math.max(1, numbers.length))) return precise[0];
  const share = mean(outcome);
  if (Math.min(share, 1 - share) < LEAST_SHARE_OF_OVERSAMPLED) return undefined;
  return evidence(collinear(numbers, sample), 'lie on a line between two others');
}

export function oversamplingNotices(cohort: Cohort, copies?: Copies): Notice[] {
  const found = describeOversampling(cohort, copies);
  if (!found) return [];
  return [
    {
      code: 'oversampled',
      message: `The file seems to have been oversampled before upload: ${found}. Its event rate is not the real one, so the risks would be wrong and the figures too good. Use the original table; training does its own oversampling, inside the folds.`,
    },
  ];
}

import { countMissing, firstAtLeast, mean, range, standardDeviation, take } from '../../core/numbers.ts';
import { createRandom, type Random, sampleRows } from '../../core/random.ts';
import { tally } from '../hashing.ts';

/** How one outcome's rows compare with the other's. */
export interface Clumping {
  outcome: number;
  /** About 1 for two smooth clouds, whatever their densities. */
  ratio: number;
  z: number;
}

const MAX_PROBES = 150;
const MAX_AXES = 12;
const MAX_ROWS = 2000;
const MIN_ROWS = 100;
const MIN_VALUES_OF_AXIS = 13;
const MAX_SHARE_MISSING = 0.1;
/** The nearest neighbour is compared with this one, which is beyond most clumps. */
const FAR_NEIGHBOUR = 20;

/** Ranks from 0 to 1, with ties and gaps spread at random, so that neither a long tail nor a coarse grid makes clumps. */
function spreadRanks(values: Float64Array, random: Random): Float64Array {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const { ids, counts } = tally(values);
  return values.map((value, row) =>
    Number.isNaN(value)
      ? random.float()
      : (firstAtLeast(sorted, value) + counts[ids[row]] * random.float()) / sorted.length,
  );
}

/** The log of how much further a row's far neighbour is than its nearest. In a smooth cloud only the dimension decides it. */
function isolation(axes: Float64Array[], probe: number): number {
  const squares = new Float64Array(axes[0].length);
  for (const axis of axes) {
    for (let row = 0; row < axis.length; row++) squares[row] += (axis[row] - axis[probe]) ** 2;
  }
  squares[probe] = Infinity;
  const nearest = new Float64Array(FAR_NEIGHBOUR).fill(Infinity);
  for (const square of squares) {
    if (square >= nearest[FAR_NEIGHBOUR - 1]) continue;
    const place = firstAtLeast(nearest, square);
    nearest.copyWithin(place + 1, place);
    nearest[place] = square;
  }
  return Math.log(nearest[FAR_NEIGHBOUR - 1] / nearest[0]);
}

/** Rows that were made from other rows lie in clumps and along lines, even once rounded. `sides` has each outcome's rows. */
export function findClumping(numbers: Float64Array[], sides: Int32Array[]): Clumping | undefined {
  const random = createRandom(0, 'clumps');
  const count = Math.min(MAX_ROWS, ...sides.map((rows) => rows.length));
  if (count < MIN_ROWS) return undefined;
  const samples = sides.map((rows) => sampleRows(rows, count, random));
  const isAxis = (values: Float64Array): boolean =>
    countMissing(values) <= MAX_SHARE_MISSING * count && tally(values).counts.length >= MIN_VALUES_OF_AXIS;
  const columns = numbers.filter((column) => samples.every((rows) => isAxis(take(column, rows)))).slice(0, MAX_AXES);
  if (columns.length < 2) return undefined;
  const probes = sampleRows(range(count), MAX_PROBES, random);
  const isolations = samples.map((rows) => {
    const axes = columns.map((column) => spreadRanks(take(column, rows), random));
    return Float64Array.from(probes, (probe) => isolation(axes, probe));
  });
  const means = isolations.map((values) => mean(values));
  const outcome = Number(means[1] > means[0]);
  const error = Math.hypot(...isolations.map((values) => standardDeviation(values))) / Math.sqrt(probes.length);
  return { outcome, ratio: means[outcome] / means[1 - outcome], z: Math.abs(means[1] - means[0]) / error };
}

import { byOutcome } from '../../core/dataset.ts';
import { range, sum, take } from '../../core/numbers.ts';
import type { Random } from '../../core/random.ts';
import { classWeights, type Target } from '../../core/target.ts';
import { kernels, put } from '../../kernels/kernels.ts';

/** The rows that each tree of a forest learns from, with a count for each. */
export interface Bags {
  /** What one bag's counts add up to. */
  size: number;
  /** Copies what it needs to the kernel's memory, and returns what fills the next tree's bag. */
  load(): (random: Random) => void;
}

const CERTAIN = 65_536;
const MAX_COUNT = 255;

/** Rows drawn in proportion to their weights. Each class is drawn on its own, so that no tree misses a rare one. */
export function bootstrapSamples(target: Target, maxDraws: number): Bags {
  const size = Math.min(target.outcome.length, maxDraws);
  const [others, events] = classWeights(target);
  const eventDraws = Math.ceil((size * events) / (others + events) - 1e-9);
  const classes = byOutcome(range(target.outcome.length), target.outcome).map((rows, side) => {
    const weights = take(target.weight, rows);
    const heaviest = weights.reduce((a, b) => Math.max(a, b), 0);
    const chances = rows.map((_, place) => Math.ceil((CERTAIN * weights[place]) / heaviest));
    return { rows, chances, draws: side ? eventDraws : size - eventDraws };
  });
  return {
    size,
    load() {
      const loaded = classes.map(({ rows, chances, draws }) => [put(rows), put(chances), rows.length, draws]);
      return (random) => {
        for (const [rows, chances, count, draws] of loaded)
          kernels.drawRows(rows, chances, count, draws, random.seed());
      };
    },
  };
}

/** Every row, as often as whole numbers can match its weight. What rounding takes from one row goes to the next. */
export function wholeTable({ outcome, weight }: Target): Bags {
  const unit = weight.reduce((a, b) => Math.min(a, b), 1);
  const owed = [0, 0];
  const counts = outcome.map((side, row) => {
    owed[side] += weight[row] / unit;
    const count = Math.round(owed[side]);
    owed[side] -= count;
    return Math.min(count, MAX_COUNT);
  });
  return {
    size: sum(counts),
    load() {
      const address = put(counts);
      return () => kernels.setBag(address);
    },
  };
}

import { sum } from '../core/numbers.ts';

/** What the rows of each group say, as sums of their weights. */
export interface Evidence {
  patients: Float64Array;
  events: Float64Array;
  /** The events that the other fields lead one to expect. */
  expected: Float64Array;
}

/** The effects that are weighed, in log-odds. */
const GRID = Float64Array.from({ length: 81 }, (_, step) => (step - 40) * 0.15);
/** The prior mixes normal curves of these spreads, so one strong level stands out among many that do nothing. */
const SPREADS = [0.1, 0.3, 0.6, 1.2, 2.5];
/** Groups lent to each spread, so that a few groups cannot rule one out. */
const LENT_GROUPS = 0.1;
const ROUNDS = 25;

const CURVES = SPREADS.map((spread) => {
  const heights = GRID.map((effect) => Math.exp(-0.5 * (effect / spread) ** 2));
  const total = sum(heights);
  return heights.map((height) => height / total);
});
const ODDS_RATIOS = GRID.map(Math.exp);

/** For each spread: the chance of a group's events, up to a factor, and that chance times the effect and its square. */
function weigh(patients: number, events: number, expected: number): Record<'mass' | 'first' | 'second', number[]> {
  const risk = patients > 0 ? expected / patients : 0;
  const logs = GRID.map((effect, step) => events * effect - patients * Math.log1p(risk * (ODDS_RATIOS[step] - 1)));
  const highest = Math.max(...logs);
  const [mass, first, second] = [0, 1, 2].map(() => SPREADS.map(() => 0));
  GRID.forEach((effect, step) => {
    const likelihood = Math.exp(logs[step] - highest);
    for (let spread = 0; spread < SPREADS.length; spread++) {
      const chance = likelihood * CURVES[spread][step];
      mass[spread] += chance;
      first[spread] += chance * effect;
      second[spread] += chance * effect * effect;
    }
  });
  return { mass, first, second };
}

function mixed(shares: number[], values: number[]): number {
  return shares.reduce((total, share, spread) => total + share * values[spread], 0);
}

/** Expectation-maximisation of each spread's share of the prior. */
function fitShares(masses: number[][]): number[] {
  let shares = SPREADS.map(() => 1 / SPREADS.length);
  for (let round = 0; round < ROUNDS; round++) {
    const claims = SPREADS.map(() => LENT_GROUPS);
    for (const mass of masses) {
      const total = mixed(shares, mass);
      for (let spread = 0; spread < claims.length; spread++) claims[spread] += (shares[spread] * mass[spread]) / total;
    }
    shares = claims.map((claim) => claim / sum(claims));
  }
  return shares;
}

/** Empirical Bayes: the posterior mean and variance of each group's log odds ratio, under a prior learned from all. */
export function shrinkEffects({ patients, events, expected }: Evidence): { means: number[]; variances: number[] } {
  const groups = Array.from(patients, (count, group) => weigh(count, events[group], expected[group]));
  const shares = fitShares(groups.filter((_, group) => patients[group] > 0).map(({ mass }) => mass));
  const means = groups.map(({ mass, first }) => mixed(shares, first) / mixed(shares, mass));
  const squares = groups.map(({ mass, second }) => mixed(shares, second) / mixed(shares, mass));
  return { means, variances: squares.map((square, group) => square - means[group] ** 2) };
}

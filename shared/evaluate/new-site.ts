import { mean, sum } from '../core/numbers.ts';
import type { Estimate } from '../results/summary.ts';
import { Z_95 } from './intervals.ts';

/** One site's figure, on a scale on which it is about normal. */
export interface Finding {
  value: number;
  variance: number;
}

const MIN_SITES = 3;
const BISECTIONS = 50;
const T_95 = [12.7062, 4.3027, 3.1824, 2.7764];

/** The 97.5th percentile of Student's t: beyond the table, Fisher's expansion (Abramowitz and Stegun, 26.7.5). */
function studentBound(freedom: number): number {
  const z = Z_95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return T_95[freedom - 1] ?? sum(terms.map((term, power) => term / freedom ** power));
}

function pool(findings: Finding[], between: number): { centre: number; precision: number; scatter: number } {
  const weights = findings.map(({ variance }) => 1 / (variance + between));
  const values = findings.map(({ value }) => value);
  const centre = mean(values, weights);
  const scatter = sum(values.map((value, site) => weights[site] * (value - centre) ** 2));
  return { centre, precision: sum(weights), scatter };
}

/** Paule and Mandel's variance between sites: that at which the scatter is what chance would give. */
function varianceBetween(findings: Finding[]): number {
  let low = 0;
  let high = sum(findings.map(({ value }) => (value - findings[0].value) ** 2));
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (pool(findings, middle).scatter > findings.length - 1) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The sites' average, and where the figure of 95 in 100 new sites would lie: the prediction interval of a
 * random-effects meta-analysis (Higgins, Thompson and Spiegelhalter, J R Stat Soc A 2009;172:137).
 */
export function atNewSite(findings: Finding[]): Estimate | null {
  if (findings.length < MIN_SITES) return null;
  const between = varianceBetween(findings);
  const { centre, precision } = pool(findings, between);
  const reach = studentBound(findings.length - 2) * Math.sqrt(between + 1 / precision);
  return { value: centre, low: centre - reach, high: centre + reach };
}

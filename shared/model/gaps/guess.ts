import type { Matrix } from '../../core/matrix.ts';
import { type Encoding, valueFeatures } from '../../prepare/preparation.ts';
import { type Belief, createBeliefs, withinReach } from './belief.ts';
import { type Blank, type Gaps, varianceOf } from './blank.ts';
import { createRegressions, type Regression } from './regression.ts';

/** One missing field of one patient. */
export interface Gap {
  field: number;
  blank: Blank;
  belief: Belief;
  /** The variance of the position that neither the known fields nor the patient's earlier gaps explain. */
  ownVariance: number;
  /** How the position moves with those of earlier gaps, which are given by their places. */
  links: { place: number; slope: number }[];
}

/** What is believed of one patient's missing fields. */
export interface Guess {
  gaps: Gap[];
  /** What the gaps add to the log-odds on average, beyond the likely states that stand in the row. */
  shift: number;
}

/** Takes a prepared row's missing fields, and writes their likely states into it. */
export type Guesser = (x: Matrix, row: number, missing: number[]) => Guess;

export function writeState(
  { features, states }: Pick<Blank, 'features' | 'states'>,
  state: number,
  values: Float32Array,
  start: number,
): void {
  for (let at = 0; at < features.length; at++) values[start + features[at]] = states.values[state * states.width + at];
}

/** The order in which gaps inform each other: only a single feature can be a source, and the strongest go first. */
function ranksOf(blanks: Gaps['blanks']): Int32Array {
  const strengths = blanks.map((blank) => (blank?.loading ? varianceOf(blank) : -1));
  const ranks = new Int32Array(blanks.length);
  [...blanks.keys()]
    .sort((a, b) => strengths[b] - strengths[a])
    .forEach((field, rank) => {
      ranks[field] = rank;
    });
  return ranks;
}

const KNOWN = -2;
const UNKNOWN = -1;

/**
 * A field with a declared direction never changes a belief, since the risk could then move either way with it. What
 * it says of the gaps is a straight line in the log-odds, which counts only where it runs in that direction.
 */
export function createGuesser({ blanks, directions }: Gaps, encodings: Encoding[]): Guesser {
  const fieldOf = new Int32Array(directions.length);
  encodings.forEach((encoding, field) => {
    for (const feature of valueFeatures(encoding)) fieldOf[feature] = field;
  });
  const ranks = ranksOf(blanks);
  const tools = blanks.map(
    (blank) => blank && { blank, regressionOn: createRegressions(blank), beliefIn: createBeliefs(blank) },
  );
  const directed = [...directions.keys()].filter((feature) => directions[feature] !== 0);
  // For the patient at hand: each field's place among the gaps, and the line in each directed feature.
  const places = new Int32Array(blanks.length).fill(KNOWN);
  const [pulls, offsets] = [new Float64Array(directions.length), new Float64Array(directions.length)];

  /** `chained` is the position's regression on the earlier gaps as well as on the known fields. */
  function link(gap: Gap, earlier: Gap[], chained: Regression, marginal: Regression): void {
    const { sources } = gap.blank;
    gap.ownVariance *= chained.unexplained / (marginal.unexplained + 1e-9);
    for (let source = 0; source < sources.length; source++) {
      const place = places[fieldOf[sources[source]]];
      if (place >= 0) gap.links.push({ place, slope: chained.slopes[source] * earlier[place].blank.loading });
    }
  }

  function addGap(guess: Guess, field: number, values: Float32Array, start: number): void {
    const own = tools[field];
    if (!own) return;
    const { blank, regressionOn, beliefIn } = own;
    const { sources, sourceMeans } = blank;
    let known = 0;
    let linked = 0;
    for (let source = 0; source < sources.length; source++) {
      const place = places[fieldOf[sources[source]]];
      if (place === KNOWN) known |= 1 << source;
      else if (place !== UNKNOWN) linked |= 1 << source;
    }
    const marginal = regressionOn(known);
    const { slopes } = marginal;
    let position = 0;
    for (let source = 0; source < sources.length; source++) {
      if (directions[sources[source]] !== 0) continue;
      position += slopes[source] * (values[start + sources[source]] - sourceMeans[source]);
    }
    position = withinReach(blank, position);
    const belief = beliefIn(position, marginal.unexplained);
    for (let source = 0; directed.length > 0 && source < sources.length; source++) {
      pulls[sources[source]] += belief.slope * slopes[source];
      offsets[sources[source]] += belief.slope * slopes[source] * sourceMeans[source];
    }
    writeState(blank, belief.likely, values, start);
    guess.shift += belief.effect + belief.slope * (position - belief.position) - blank.effects[belief.likely];
    const gap: Gap = { field, blank, belief, ownVariance: belief.positionVariance, links: [] };
    if (linked !== 0) link(gap, guess.gaps, regressionOn(known | linked), marginal);
    if (blank.loading !== 0) places[field] = guess.gaps.length;
    guess.gaps.push(gap);
  }

  return ({ values, width }, row, missing) => {
    const start = row * width;
    const guess: Guess = { gaps: [], shift: 0 };
    for (const field of missing) places[field] = UNKNOWN;
    for (const feature of directed) {
      pulls[feature] = 0;
      offsets[feature] = 0;
    }
    if (missing.length > 1) missing.sort((a, b) => ranks[a] - ranks[b]);
    for (const field of missing) addGap(guess, field, values, start);
    for (const field of missing) places[field] = KNOWN;
    for (const feature of directed) {
      const agrees = pulls[feature] * directions[feature] > 0;
      if (agrees) guess.shift += pulls[feature] * values[start + feature] - offsets[feature];
    }
    return guess;
  };
}

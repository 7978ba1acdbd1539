import type { Matrix } from '../../core/matrix.ts';

/** A vote among the nearest prototypes. */
export interface Neighbours {
  kind: 'neighbours';
  features: Int32Array;
  /** Averages of patients with the same outcome, in place of the patients. */
  prototypes: Matrix;
  /** The weight of each prototype's vote: positive for the event, negative against. */
  votes: Float32Array;
  /** How many of the nearest have a say. */
  count: number;
}

// Each side is lent this share of the whole vote, so that a unanimous one is not certainty.
const DOUBT = 0.002;

/** A vote fades to nothing at the first prototype that is left out, so the score has no jumps and ties do not matter. */
export function scoreNeighbours({ features, prototypes, votes, count }: Neighbours, x: Matrix): Float64Array {
  const scores = new Float64Array(x.rows);
  const { rows, width, values } = prototypes;
  const row = new Float32Array(width);
  const [distances, sorted] = [new Float64Array(rows), new Float64Array(rows)];
  for (let index = 0; index < x.rows; index++) {
    for (let feature = 0; feature < width; feature++) row[feature] = x.values[index * x.width + features[feature]];
    for (let prototype = 0, at = 0; prototype < rows; prototype++) {
      let distance = 0;
      for (let feature = 0; feature < width; feature++) {
        const gap = row[feature] - values[at++];
        distance += gap * gap;
      }
      distances[prototype] = distance;
    }
    sorted.set(distances);
    sorted.sort();
    const reach = count < rows ? sorted[count] : 2 * sorted[rows - 1];
    let yes = 0;
    let no = 0;
    for (let prototype = 0; prototype < rows; prototype++) {
      const nearness = reach - distances[prototype];
      if (nearness <= 0) continue;
      const vote = votes[prototype] * nearness * nearness;
      if (vote > 0) yes += vote;
      else no -= vote;
    }
    const doubt = DOUBT * (yes + no);
    scores[index] = doubt > 0 ? Math.log((yes + doubt) / (no + doubt)) : 0;
  }
  return scores;
}

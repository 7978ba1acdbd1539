import { loadRow, type Trees } from '../../learners/scoring/trees.ts';
import type { Pair } from './game.ts';

/** Trees cut down to the nodes at which a patient and a reference part ways. */
export interface Forks {
  /** The leaves of trees without a fork, and the reference's leaves of trees with just one. */
  base: number;
  /** For each field, what it gains in those trees with one fork. */
  gains: Float64Array;
  /** The first fork of each other tree. */
  roots: number[];
  /** Three entries per fork: its field, then where the reference and the patient go. `~node` is a leaf of the trees. */
  table: number[];
}

export const REFERENCE = 1;
export const PATIENT = 2;

export function forksOf(trees: Trees, { rows, fieldOfFeature, featuresOfField }: Pair): Forks {
  const { features, values, children, derived } = trees;
  const slots = 1 + rows.width + derived.length;
  const [reference, patient] = [0, 1].map((row) => loadRow(trees, rows, row, new Float32Array(slots)));
  const fieldOf = new Int32Array(slots);
  fieldOf.set(fieldOfFeature);
  fieldOf.set(
    derived.map((extra) => fieldOfFeature[extra.features[0]]),
    rows.width,
  );
  // Whose value each field has on the way down, once a fork has settled it.
  const sides = new Uint8Array(featuresOfField.length);
  const table: number[] = [];

  function descend(start: number): number {
    let node = start;
    for (let feature = features[node]; feature >= 0; feature = features[node]) {
      const ofReference = children[node] + +(reference[feature + 1] > values[node]);
      const ofPatient = children[node] + +(patient[feature + 1] > values[node]);
      if (ofReference !== ofPatient && sides[fieldOf[feature]] === 0)
        return fork(fieldOf[feature], ofReference, ofPatient);
      node = sides[fieldOf[feature]] === PATIENT ? ofPatient : ofReference;
    }
    return ~node;
  }

  function fork(field: number, ofReference: number, ofPatient: number): number {
    sides[field] = REFERENCE;
    const without = descend(ofReference);
    sides[field] = PATIENT;
    const within = descend(ofPatient);
    sides[field] = 0;
    table.push(field, without, within);
    return table.length - 3;
  }

  const gains = new Float64Array(featuresOfField.length);
  const roots: number[] = [];
  let base = 0;
  for (let tree = 0; tree < trees.roots.length; tree++) {
    const root = descend(trees.roots[tree]);
    if (root < 0) base += values[~root];
    else if (table[root + REFERENCE] >= 0 || table[root + PATIENT] >= 0) roots.push(root);
    else {
      base += values[~table[root + REFERENCE]];
      gains[table[root]] += values[~table[root + PATIENT]] - values[~table[root + REFERENCE]];
    }
  }
  return { base, gains, roots, table };
}

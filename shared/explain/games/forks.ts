import { loadRow, type Trees } from '../../learners/scoring/trees.ts';
import type { Pair } from './game.ts';

/** Trees cut down to the nodes at which a patient and a reference part ways. */
export interface Forks {
  /** Trees of at most two forks on any path are multiplied out: a constant, a gain per field, and gains of pairs. */
  base: number;
  gains: Float64Array;
  /** Two fields for each of `pairGains`. */
  pairs: number[];
  pairGains: number[];
  /** The first fork of each other tree. */
  roots: number[];
  /** Three entries per fork: its field, then where the reference and the patient go. `~node` is a leaf of the trees. */
  table: number[];
}

export const REFERENCE = 1;
export const PATIENT = 2;

function isLast(table: number[], fork: number): boolean {
  return fork < 0 || (table[fork + REFERENCE] < 0 && table[fork + PATIENT] < 0);
}

/** The leaf that one of the two reaches from a leaf or a last fork. */
function leafOf(table: number[], fork: number, side: number): number {
  return ~(fork < 0 ? fork : table[fork + side]);
}

function addPair({ pairs, pairGains }: Forks, first: number, second: number, gain: number): void {
  pairs.push(first, second);
  pairGains.push(gain);
}

function addTree(forks: Forks, root: number, values: Float32Array): void {
  const { table, gains } = forks;
  if (root < 0) {
    forks.base += values[~root];
    return;
  }
  const first = table[root];
  const without = table[root + REFERENCE];
  const within = table[root + PATIENT];
  if (!isLast(table, without) || !isLast(table, within)) {
    forks.roots.push(root);
    return;
  }
  const ofNeither = values[leafOf(table, without, REFERENCE)];
  const ofFirst = values[leafOf(table, within, REFERENCE)];
  forks.base += ofNeither;
  gains[first] += ofFirst - ofNeither;
  if (within >= 0) addPair(forks, first, table[within], values[leafOf(table, within, PATIENT)] - ofFirst);
  if (without < 0) return;
  const gain = values[leafOf(table, without, PATIENT)] - ofNeither;
  gains[table[without]] += gain;
  addPair(forks, first, table[without], -gain);
}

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

  const forks: Forks = {
    base: 0,
    gains: new Float64Array(featuresOfField.length),
    pairs: [],
    pairGains: [],
    roots: [],
    table,
  };
  for (let tree = 0; tree < trees.roots.length; tree++) addTree(forks, descend(trees.roots[tree]), values);
  return forks;
}

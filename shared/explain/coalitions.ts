import { range } from '../core/numbers.ts';
import { createRandom, shuffle } from '../core/random.ts';

/** Up to this many fields, every coalition is scored. */
const MOST_EXACT_FIELDS = 10;
/** About how many rows a sampled explanation may score. */
const SAMPLED_ROWS = 30_000;
/** A round is one order and its reverse for each reference. More would change little, however few the fields. */
const MOST_ROUNDS = 32;

/** A series of coalitions: rows that take some fields from the patient and the rest from one reference row. */
export interface Series {
  reference: number;
  /** Coalitions are numbered from 0, which is the reference itself, to `last`, which is the patient. */
  last: number;
  includes(coalition: number, field: number): boolean;
  /** Adds this series' Shapley values to `shares`, given the risk of each coalition. */
  credit(risks: Float64Array, shares: Float64Array): void;
}

/** The mean of the series' Shapley values is the explanation. */
export function planCoalitions(fields: number, references: number): { plan: Series[]; approximate: boolean } {
  const approximate = fields > MOST_EXACT_FIELDS;
  return { plan: (approximate ? sampledOrders : everyCoalition)(fields, references), approximate };
}

/** A coalition's number has one bit per field. */
function everyCoalition(fields: number, references: number): Series[] {
  const last = 2 ** fields - 1;
  // The share of all orders in which a field comes straight after a given coalition, by the coalition's size.
  const weightOfSize = [1 / fields];
  for (let size = 1; size < fields; size++) weightOfSize[size] = (weightOfSize[size - 1] * size) / (fields - size);
  const sizes = new Uint8Array(last + 1);
  for (let coalition = 1; coalition <= last; coalition++) sizes[coalition] = sizes[coalition >> 1] + (coalition & 1);

  const includes = (coalition: number, field: number): boolean => ((coalition >> field) & 1) === 1;
  const credit = (risks: Float64Array, shares: Float64Array): void => {
    for (let coalition = 0; coalition < last; coalition++) {
      for (let field = 0; field < fields; field++) {
        if (includes(coalition, field)) continue;
        shares[field] += weightOfSize[sizes[coalition]] * (risks[coalition | (1 << field)] - risks[coalition]);
      }
    }
  };
  return Array.from({ length: references }, (_, reference) => ({ reference, last, includes, credit }));
}

function sampledOrders(fields: number, references: number): Series[] {
  const rounds = Math.max(1, Math.min(MOST_ROUNDS, Math.floor(SAMPLED_ROWS / (2 * references * (fields - 1)))));
  // Every patient gets the same orders, so an explanation does not depend on the rest of its batch.
  const random = createRandom(0, 'explain');
  return Array.from({ length: rounds * references }, (_, pair) => {
    const places = shuffle(range(fields), random);
    // With its reverse, an order shares out every interaction of two fields exactly.
    const reversed = places.map((place) => fields - 1 - place);
    return [oneOrder(places, pair % references), oneOrder(reversed, pair % references)];
  }).flat();
}

/** The fields join one at a time, so a coalition's number is its size. */
function oneOrder(places: Int32Array, reference: number): Series {
  return {
    reference,
    last: places.length,
    includes: (coalition, field) => places[field] < coalition,
    credit(risks, shares) {
      for (let field = 0; field < places.length; field++) {
        shares[field] += risks[places[field] + 1] - risks[places[field]];
      }
    },
  };
}

import { range } from '../core/numbers.ts';
import { createRandom, shuffle } from '../core/random.ts';

/** Up to this many fields, every coalition is scored. */
const MOST_EXACT_FIELDS = 10;
/** About how many rows a sampled explanation may score. */
const SAMPLED_ROWS = 30_000;
/** A round is one order and its reverse for each reference. More would change little, however few the fields. */
const MOST_ROUNDS = 32;

/** A series of coalitions: rows that take some players from the patient, and the rest from one reference row. */
export interface Series {
  /** The fields that take part. */
  players: Int32Array;
  /** Coalitions are numbered from 0, which is the reference itself, to `last`, which is the patient. */
  last: number;
  includes(coalition: number, place: number): boolean;
  /** Adds this series' Shapley values to the fields' `shares`, given the risk of each coalition. */
  credit(risks: Float64Array, shares: Float64Array): void;
}

/** An explanation is the mean of the Shapley values of one series per draw. */
export interface Plan {
  draws: { reference: number; order: Int32Array }[];
  seriesOf(players: Int32Array): Series;
  approximate: boolean;
}

export function planCoalitions(fields: number, references: number): Plan {
  if (fields > MOST_EXACT_FIELDS) {
    return { draws: sampledOrders(fields, references), seriesOf: oneAtATime, approximate: true };
  }
  const draws = Array.from({ length: references }, (_, reference) => ({ reference, order: range(fields) }));
  return { draws, seriesOf: everyCoalition, approximate: false };
}

function sampledOrders(fields: number, references: number): Plan['draws'] {
  const rounds = Math.max(1, Math.min(MOST_ROUNDS, Math.floor(SAMPLED_ROWS / (2 * references * (fields - 1)))));
  // Every patient gets the same orders, so an explanation does not depend on the rest of its batch.
  const random = createRandom(0, 'explain');
  return Array.from({ length: rounds * references }, (_, pair) => {
    const drawn = shuffle(range(fields), random);
    // With its reverse, an order shares out every interaction of two fields exactly.
    return [drawn, drawn.toReversed()].map((order) => ({ reference: pair % references, order }));
  }).flat();
}

/** The players join in order, so a coalition's number is its size. */
function oneAtATime(players: Int32Array): Series {
  return {
    players,
    last: players.length,
    includes: (coalition, place) => place < coalition,
    credit(risks, shares) {
      for (let place = 0; place < players.length; place++) shares[players[place]] += risks[place + 1] - risks[place];
    },
  };
}

/** A coalition's number has one bit per player. */
function everyCoalition(players: Int32Array): Series {
  const count = players.length;
  const last = 2 ** count - 1;
  const includes = (coalition: number, place: number): boolean => ((coalition >> place) & 1) === 1;
  return {
    players,
    last,
    includes,
    credit(risks, shares) {
      // The share of all orders in which a player comes straight after a given coalition, by the coalition's size.
      const weights = [1 / count];
      for (let size = 1; size < count; size++) weights[size] = (weights[size - 1] * size) / (count - size);
      const sizes = new Uint8Array(last);
      for (let coalition = 0; coalition < last; coalition++) {
        sizes[coalition] = sizes[coalition >> 1] + (coalition & 1);
        for (let place = 0; place < count; place++) {
          if (includes(coalition, place)) continue;
          shares[players[place]] += weights[sizes[coalition]] * (risks[coalition | (1 << place)] - risks[coalition]);
        }
      }
    },
  };
}

import { range } from '../core/numbers.ts';
import { createRandom, shuffle } from '../core/random.ts';

/** Up to this many fields, every coalition is scored. */
const MAX_EXACT_FIELDS = 10;
/** About how many coalitions a sampled explanation may score. */
const SAMPLED_COALITIONS = 30_000;
/** A round is one order and its reverse for each reference. More would change little, however few the fields. */
const MAX_ROUNDS = 32;

/**
 * Coalitions: rows that take some players from the patient, and the rest from one reference row. They are numbered
 * from 0, which is the reference itself, to the last, which is the patient. Of `subsets`, a coalition's number has
 * one bit per player. In a `chain` the players join in order, and its number is its size.
 */
export interface Series {
  kind: 'subsets' | 'chain';
  /** The fields that take part. */
  players: number[];
}

/** An explanation is the mean of the Shapley values of one series per order. */
export interface Plan {
  kind: Series['kind'];
  /** For each reference, some orders of all the fields. */
  orders: number[][][];
}

export function planCoalitions(fields: number, references: number): Plan {
  if (fields <= MAX_EXACT_FIELDS) {
    return { kind: 'subsets', orders: Array.from({ length: references }, () => [[...range(fields)]]) };
  }
  const rounds = Math.max(1, Math.min(MAX_ROUNDS, Math.floor(SAMPLED_COALITIONS / (2 * references * (fields - 1)))));
  // Every patient gets the same orders, so an explanation does not depend on the rest of its batch.
  const random = createRandom(0, 'explain');
  const orders = Array.from({ length: references }, (): number[][] => []);
  for (let pair = 0; pair < rounds * references; pair++) {
    const drawn = shuffle([...range(fields)], random);
    // With its reverse, an order shares out every interaction of two fields exactly.
    orders[pair % references].push(drawn, drawn.toReversed());
  }
  return { kind: 'chain', orders };
}

/** `takesPart` is 1 or 0 for each field. In a random order, a branch on it would often be guessed wrongly. */
export function seriesOf(kind: Series['kind'], orders: number[][], takesPart: Uint8Array): Series[] {
  return orders.map((order) => {
    const players = order.slice();
    let count = 0;
    for (let place = 0; place < order.length; place++) {
      players[count] = order[place];
      count += takesPart[order[place]];
    }
    players.length = count;
    return { kind, players };
  });
}

export function countCoalitions({ kind, players }: Series): number {
  return kind === 'chain' ? players.length + 1 : 1 << players.length;
}

export function includes({ kind }: Series, coalition: number, place: number): boolean {
  return kind === 'chain' ? place < coalition : ((coalition >> place) & 1) === 1;
}

/** How many players each subset has. */
const SIZES = new Uint8Array(2 ** MAX_EXACT_FIELDS);
for (let subset = 1; subset < SIZES.length; subset++) SIZES[subset] = SIZES[subset >> 1] + (subset & 1);

function creditSubsets(players: number[], risks: Float64Array, shares: Float64Array): void {
  const count = players.length;
  // The share of all orders in which a player comes straight after a given coalition, by the coalition's size.
  const weights = [1 / count];
  for (let size = 1; size < count; size++) weights[size] = (weights[size - 1] * size) / (count - size);
  const end = 1 << count;
  for (let place = 0; place < count; place++) {
    const bit = 1 << place;
    let share = 0;
    for (let joined = bit; joined < end; joined = (joined + 1) | bit) {
      share += weights[SIZES[joined] - 1] * (risks[joined] - risks[joined ^ bit]);
    }
    shares[players[place]] += share;
  }
}

/** Adds a series' Shapley values to the fields' `shares`, given the risk of each coalition. */
export function credit({ kind, players }: Series, risks: Float64Array, shares: Float64Array): void {
  if (kind === 'subsets') creditSubsets(players, risks, shares);
  else for (let place = 0; place < players.length; place++) shares[players[place]] += risks[place + 1] - risks[place];
}

/**
 * Turns what coalitions add into what they are worth, in place: each becomes the sum over those that it contains.
 * A player's own entry is at `entryOf`.
 */
export function accumulate({ kind }: Series, values: Float64Array): void {
  if (kind === 'chain') {
    for (let size = 1; size < values.length; size++) values[size] += values[size - 1];
    return;
  }
  for (let bit = 1; bit < values.length; bit *= 2) {
    for (let joined = bit; joined < values.length; joined = (joined + 1) | bit) values[joined] += values[joined ^ bit];
  }
}

/** The first coalition that has this player. */
export function entryOf({ kind }: Series, place: number): number {
  return kind === 'chain' ? place + 1 : 1 << place;
}

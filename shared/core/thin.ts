import { byOutcome, type DatasetView, narrowView } from './dataset.ts';
import { range } from './numbers.ts';
import { type Random, sampleRows } from './random.ts';
import type { Target } from './target.ts';

/** At most `most` of the rows, in order, with the share kept of the non-events and of the events. The commoner class is thinned first. */
export function thinRows(
  rows: Int32Array,
  outcome: Uint8Array,
  most: number,
  random: Random,
): { kept: Int32Array; shares: number[] } {
  if (rows.length <= most) return { kept: rows, shares: [1, 1] };
  const classes = byOutcome(rows, outcome);
  const samples = classes.map((own, side) =>
    sampleRows(own, Math.max(most >> 1, most - classes[1 - side].length), random),
  );
  const kept = new Int32Array(samples[0].length + samples[1].length);
  kept.set(samples[0]);
  kept.set(samples[1], samples[0].length);
  return { kept: kept.sort(), shares: samples.map((sample, side) => sample.length / classes[side].length || 1) };
}

/** The same for a view, whose weights keep the balance of its classes. */
export function thinView(view: DatasetView, most: number, random: Random): DatasetView {
  if (view.rows.length <= most) return view;
  const { kept, shares } = thinRows(range(view.rows.length), view.outcome, most, random);
  const thinned = narrowView(view, kept);
  const largest = Math.max(...shares);
  return { ...thinned, weight: thinned.weight.map((weight, row) => (weight * largest) / shares[thinned.outcome[row]]) };
}

/** A thinned sample's rows, weighted back to the whole's share of events. `offset` is the difference in log-odds. */
export function unthinned({ outcome, weight }: Target, offset: number): Target {
  return { outcome, weight: weight.map((own, row) => (outcome[row] ? own : own / Math.exp(offset))) };
}

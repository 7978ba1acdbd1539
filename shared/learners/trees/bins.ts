import type { DatasetView } from '../../core/dataset.ts';
import type { Target } from '../../core/target.ts';
import { kernels, put, view, withScratch } from '../../kernels/kernels.ts';

const MAX_BINS = 256;

/** A view with each value replaced by its bin. Its features are numbered by their place in `features`. */
export interface Binned extends Target {
  features: Int32Array;
  /** Feature after feature. */
  bins: Uint8Array;
  binCounts: Int32Array;
  /** For each feature, the lowest and highest value of each of 256 bins. */
  bounds: Float32Array;
}

export function binView({ data, rows, features, outcome, weight }: DatasetView, maxBins: number = MAX_BINS): Binned {
  return withScratch(() => {
    const values = put(data.x.values);
    const rowList = put(rows);
    const bins = kernels.allocate(rows.length * features.length);
    const bounds = kernels.allocateZeros(features.length * MAX_BINS * 8);
    const binCounts = features.map((feature, place) =>
      kernels.binFeature(
        values + feature * 4,
        data.x.width,
        rowList,
        rows.length,
        maxBins,
        bins + place * rows.length,
        bounds + place * MAX_BINS * 8,
      ),
    );
    return {
      features,
      outcome,
      weight,
      bins: view(Uint8Array, bins, rows.length * features.length).slice(),
      binCounts,
      bounds: view(Float32Array, bounds, features.length * MAX_BINS * 2).slice(),
    };
  });
}

/** Makes this the table that the tree kernels grow on, until the scratch memory is released. */
export function loadBinned({ features, outcome, bins, binCounts, bounds }: Binned): void {
  kernels.setTable(outcome.length, features.length, put(bins), put(binCounts), put(bounds), put(outcome));
}

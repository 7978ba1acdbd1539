/** Aggregates of one input over the training table. `missing` and `shares` (one per level) are fractions. */
export interface FieldProfile {
  missing: number;
  mean?: number;
  deviation?: number;
  shares?: number[];
}

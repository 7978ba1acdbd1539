const STEPS = 32;
const REACH = 36;
const TABLE = Float64Array.from({ length: 2 * REACH * STEPS + 1 }, (_, step) => Math.exp(step / STEPS - REACH));

/** `Math.exp` to 13 digits, at a fraction of its cost: a table, and a short series for the rest. */
export function quickExp(value: number): number {
  if (!(Math.abs(value) < REACH)) return Math.exp(value);
  const step = ((value + REACH) * STEPS + 0.5) | 0;
  const rest = value - (step / STEPS - REACH);
  return TABLE[step] * (1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120))))));
}

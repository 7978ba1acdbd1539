/** How a yes/no property of rows goes with the outcome. Each pair is [without the event, with it]. */
export interface Split {
  inside: [number, number];
  outside: [number, number];
}

/** About p = 0.0000005, which a table of 2,000 columns reaches by chance once in a thousand times. */
export const DECISIVE_G = 25;

export function splitBy(outcome: Uint8Array, isInside: (row: number) => boolean): Split {
  const counts = new Int32Array(4);
  for (let row = 0; row < outcome.length; row++) counts[(isInside(row) ? 2 : 0) + outcome[row]]++;
  return { inside: [counts[2], counts[3]], outside: [counts[0], counts[1]] };
}

/** The share of the rows with this outcome that are inside. */
export function shareInside({ inside, outside }: Split, outcome: number): number {
  return inside[outcome] / (inside[outcome] + outside[outcome]);
}

/** The likelihood-ratio statistic. Where the property and the outcome are independent it is χ² with one degree. */
export function gStatistic({ inside, outside }: Split): number {
  const total = inside[0] + inside[1] + outside[0] + outside[1];
  let half = 0;
  for (const side of [inside, outside]) {
    for (const outcome of [0, 1]) {
      const expected = ((side[0] + side[1]) * (inside[outcome] + outside[outcome])) / total;
      if (side[outcome] > 0) half += side[outcome] * Math.log(side[outcome] / expected);
    }
  }
  return 2 * half;
}

/** The standard error of an AUC (Hanley and McNeil, Radiology 1982;143:29). */
export function aucError(area: number, events: number, others: number): number {
  const square = area * area;
  const spread =
    area * (1 - area) +
    (events - 1) * (area / (2 - area) - square) +
    (others - 1) * ((2 * square) / (1 + area) - square);
  return Math.sqrt(Math.max(0, spread) / (events * others));
}

import type { Dataset } from '../core/dataset.ts';
import type { Random } from '../core/random.ts';

/** One character per original column: `1` to use it, `0` to leave it out. */
export type Mask = string;

export interface SearchSettings {
  population: number;
  iterations: number;
  /** The search stops after this many iterations without a better cost. */
  patience: number;
}

/** Masks out, costs in. The state is plain data, so a search can pause while its masks are scored elsewhere. */
export interface Selector<State = unknown> {
  /** `data` holds training rows only. */
  start(data: Dataset, settings: SearchSettings, random: Random): State;
  ask(state: State): Mask[];
  /** Takes one cost per mask asked; lower is better. `null` ends the search, and the cheapest mask seen wins. */
  tell(state: State, costs: number[], random: Random): State | null;
}

export function maskOf(columnCount: number, uses: (column: number) => boolean): Mask {
  return Array.from({ length: columnCount }, (_, column) => (uses(column) ? '1' : '0')).join('');
}

export function columnsOf(mask: Mask): number[] {
  return [...mask].flatMap((bit, column) => (bit === '1' ? [column] : []));
}

/** A first generation: every column, then random halves. */
export function firstMasks(columnCount: number, population: number, random: Random): Mask[] {
  return Array.from({ length: population }, (_, index) =>
    maskOf(columnCount, () => index === 0 || random.float() < 0.5),
  );
}

/** For a selector that knows from the start which masks are worth scoring. */
export function shortlist(list: Selector<Mask[]>['start']): Selector<Mask[]> {
  return { start: list, ask: (masks) => masks, tell: () => null };
}

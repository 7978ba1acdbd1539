/** Every cohort is cut into this many folds, so a split holds out a fifth. */
export const SPLITS = 5;

export interface Options {
  quick?: boolean;
  build: boolean;
  tables?: string[];
  cohorts?: string;
  splits: number;
  cached?: boolean;
}

/** Measures, and returns a section of Markdown. */
export type Suite = (options: Options) => Promise<string>;

/** Those that `--tables` asks for. A smoke run takes the first. */
export function wanted<Item extends { name: string }>(items: Item[], { tables, quick }: Options): Item[] {
  if (tables) return items.filter(({ name }) => tables.some((part) => name.includes(part)));
  return quick ? items.slice(0, 1) : items;
}

export function splitCount({ quick, splits }: Options): number {
  return quick ? 1 : splits;
}

import { bpso } from './bpso.ts';
import { maskOf, type Selector, shortlist } from './selector.ts';

export const SELECTORS: Record<string, Selector> = {
  bpso,
  none: shortlist(({ columns }) => [maskOf(columns.length, () => true)]),
};

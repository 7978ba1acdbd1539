import { boruta } from './boruta.ts';
import { bpso } from './bpso.ts';
import { genetic } from './genetic.ts';
import { mutualInformation } from './mutual-information.ts';
import { maskOf, type Selector, shortlist } from './selector.ts';

export const SELECTORS: Record<string, Selector> = {
  bpso,
  genetic,
  boruta,
  'mutual-information': mutualInformation,
  none: shortlist(({ columns }) => [maskOf(columns.length, () => true)]),
};

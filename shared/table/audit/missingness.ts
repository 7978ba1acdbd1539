import type { Notice } from '../../results/summary.ts';
import { listed, percent, quoted } from '../../text/messages.ts';
import { gStatistic, splitBy } from './association.ts';
import type { Suspect } from './sample.ts';

/** p = 0.001 for one column. The bar rises with the number of columns that have gaps. */
const SIGNIFICANT_G = 10.83;
const MIN_ODDS_RATIO = 1.5;

/** Names the columns in which a gap says something about the outcome. */
export function missingnessNotices(suspects: Suspect[], outcome: Uint8Array): Notice[] {
  const gapped = suspects
    .map(({ field, values }) => ({ name: field.name, split: splitBy(outcome, (row) => Number.isNaN(values[row])) }))
    .filter(({ split }) => split.inside[0] + split.inside[1] > 0);
  const bar = SIGNIFICANT_G + 2 * Math.log(Math.max(1, gapped.length / 5));
  const informative = gapped.filter(({ split }) => {
    const [missingOdds, filledOdds] = [split.inside, split.outside].map(
      ([others, events]) => (events + 0.5) / (others + 0.5),
    );
    return gStatistic(split) >= bar && Math.abs(Math.log(missingOdds / filledOdds)) >= Math.log(MIN_ODDS_RATIO);
  });
  if (informative.length === 0) return [];
  informative.sort((a, b) => gStatistic(b.split) - gStatistic(a.split));
  const rate = ([others, events]: [number, number]): string => percent(events / (others + events));
  const findings = informative.map(
    ({ name, split }) => `${quoted([name])} (${rate(split.inside)} against ${rate(split.outside)})`,
  );
  return [
    {
      code: 'informative-missingness',
      message: `Patients with a missing value have the event at another rate than the rest: ${listed(findings, 5)}. Find out why the values are missing. A gap changes a patient's risk only if the "useMissingness" setting is on.`,
      columns: informative.map(({ name }) => name),
    },
  ];
}
